"""The published probabilities, by putting every possible throw through the referee."""

from fractions import Fraction
from itertools import product

import pytest

from gravekeeper.core.rules.actions import Action
from gravekeeper.core.rules.setup import Setup
from gravekeeper.games.catalogue import GAMES
from support.games import in_memory


def table(key, sides, lines, **rules):
    rulebook = GAMES[key]
    seats = rulebook.seats(
        {side.key: names.split(",") for side, names in zip(rulebook.sides, sides, strict=True)}
    )
    referee = in_memory(Setup(key, seats, rules, dice="table"), 0)
    for line in lines:
        referee.submit(referee.game.parse(line, "tally"), referee.revision)
    return referee


def enumerated(referee, happened):
    """Follows further rolls. A tie that is rolled again is as if it had not been thrown."""
    game, before = referee.game, referee.game.public(referee.state)
    results = []
    for faces in product(*(range(1, size + 1) for size in before["dice"])):
        entry = referee.submit([Action("roll", numbers=faces)], referee.revision)
        after = game.public(referee.state)
        if not after["dice"]:
            results.append(happened(before, after))
        elif entry.events[-1].kind != "tie":
            results.append(second_roll(referee, happened))
        referee.undo(referee.revision, force=True)
    return Fraction(sum(results)) / len(results)


_second_rolls = {}


def second_roll(referee, happened):
    """Once for each state, leaving out the faces of the first roll, which the rules do not look at again."""
    key = (referee.game, referee.state.ledger.phase, referee.state.ledger.won_once)
    if key not in _second_rolls:
        _second_rolls[key] = enumerated(referee, happened)
    return _second_rolls[key]


def knockout(before, after):
    return after["robbers"]["Ann"]["down"]


def kill(before, after):
    return after["zombies"] < before["zombies"]


@pytest.mark.parametrize(
    ("ties", "lines", "happened", "chance"),
    [
        ("nothing", ["raise", "attack Ann"], knockout, "55/216"),
        ("nothing", ["raise", "end", "kill Bob"], kill, "15625/46656"),
        ("moss", ["raise", "attack Ann"], knockout, "91/216"),
        ("reroll", ["raise", "attack Ann"], knockout, "55/180"),
        ("robber", ["raise", "end", "kill Bob"], kill, "25921/46656"),
        ("reroll", ["raise", "end", "kill Bob"], kill, "15625/32400"),
    ],
)
def test_moss(ties, lines, happened, chance):
    referee = table("moss", ["Mo", "Ann,Bob"], lines, ties=ties)
    assert enumerated(referee, happened) == Fraction(chance) == referee.game.stakes(referee.state).chance


@pytest.mark.parametrize(
    ("fight", "chance"),
    [("Ann 1", "17/22"), ("Ann 2", "5/11"), ("Ann 3", "225/1216"), ("Ann,Bob 1", "829/849")],
)
def test_unarmed_humans(fight, chance):
    referee = table("mansion", ["Zed", "Ann,Bob"], [f"fight {fight}"])
    assert enumerated(referee, kill) == Fraction(chance) == referee.game.stakes(referee.state).chance


@pytest.mark.parametrize("ties", ["reroll", "human", "zombie"])
@pytest.mark.parametrize("weapon", [0, 2, 5])
def test_the_odds_shown_for_an_armed_human_are_the_true_ones(ties, weapon):
    lines = ["fix weapons Ann 1", "fight Ann 2", f"weapon Ann {weapon}"]
    referee = table("mansion", ["Zed", "Ann,Bob"], lines, ties=ties)
    assert referee.game.stakes(referee.state).chance == enumerated(referee, kill)
