"""Where the Moss sheet goes beyond the published rules, it says so, and says what the box does."""

import pytest

from gravekeeper.core.rules.setup import Setup
from gravekeeper.games.catalogue import GAMES
from printing.reading import Kit


def lone_players_growth(opening):
    """In each turn of round 1, against three robbers."""
    moss = GAMES["moss"]
    rules = moss.rules(
        moss.complete(Setup("moss", moss.usual_seats({"moss": 1, "robbers": 3}), {"opening": opening}))
    )
    ledger, grown = rules.opening(None), []
    while ledger.round == 1:
        grown.append(rules.growth(ledger))
        ledger = rules.order.next(ledger, [])
    return grown[::2]


@pytest.mark.parametrize(("opening", "grown"), [("round", [6, 6, 6]), ("turn", [6, 3, 3])])
def test_the_opening_growth_is_by_the_turn_and_not_by_the_player(tmp_path, opening, grown):
    assert lone_players_growth(opening) == grown
    text = Kit(tmp_path, "moss", f"--rule=opening={opening}").part("Rules")[0].text
    ours = "Our ruling: a player with several turns in that round grows 6 cubes in every one."
    assert (ours in text) == ("several turns" in text) == (opening == "round")


def test_a_tank_burns_ten_and_stopping_sooner_is_our_ruling(usual_kit):
    burning = usual_kit("moss").part("Rules")[0].text.partition("Burn,")[2].partition("Kill,")[0]
    published, ours = burning.split("Our ruling:")
    assert "until 10 are gone" in published
    assert "up to" not in burning and "as many as" not in burning
    assert "may end sooner, at a dead end or by your choice" in ours and "tank is spent" in ours
