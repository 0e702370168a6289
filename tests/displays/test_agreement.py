"""The same situations on the box, the table view, phones and in text."""

import pytest

from gravekeeper.core.rules.actions import Action
from gravekeeper.games.mansion import bot as mansion_bot
from gravekeeper.games.moss import bot as moss_bot
from support.displays import DISPLAYS, TableView
from support.text import squares_named


def board(game, *rows):
    return f'game = "{game}"\nname = "Test"\nmap = """\n' + "\n".join(rows) + '\n"""'


YARD = board("moss", "S . . . . . . . . G", ". . . . . . . . . .", "T . . . . . . . * U")
LANE = board("moss", "S . . . G . .", "# # # # # . *")
CELL = board("mansion", "S . H # H H H H", ". . # # . . . .", ". . . . . . . E")
FIGHT = ["place A1", "place C1", "place E1", "place F1", "place G1", "move C1 B1", "fight Ann"]
PACED = ["box", "table", "phone"]
"""Text never waits or asks: a typed line is its own yes, and a printed chore stays on the screen."""


@pytest.fixture(params=DISPLAYS)
def display(request, tmp_path, browser, tidy):
    return tidy(DISPLAYS[request.param](tmp_path, browser))


def asked(display, *question):
    return question if display.asks else None


def test_setting_up_on_a_board_and_the_first_offers(display):
    display.start("moss", "Mo", "Ann", board=YARD)
    assert display.chores() == ["Put fuel on J3.", "Put the splooge on A1."]
    assert display.play("place I3", *(f"grow {s}" for s in ("B1", "C1", "C2", "B2", "A2", "A3"))) == []
    assert display.offers() == {"Raise", "Swap", "End turn"}
    assert display.play("end") == [] and display.offers() == {"Move", "Take", "End turn"}


def test_at_tally_depth_the_forgotten_chores_are_named_and_cost_no_press(display):
    display.start("mansion", "Zed", "Ann,Bob", dice="table")
    assert display.chores() == [
        "Stand Ann on a start square.",
        "Stand Bob on a start square.",
        "Put 7 zombies on free bloody hands.",
    ]
    assert display.offers() == {"Fight", "End turn"}
    assert display.play("end", "search") == ["Lay a chip on that bloody hand."]
    assert display.play("fight Ann 2", "pass Ann", "roll 1 6 6") == [
        "Take Ann off the board.",
        "Put a zombie on a free bloody hand.",
        "Ann discards a weapon card.",
    ]
    assert display.offers() == {"Search", "Fight", "Escape", "End turn"}


def test_raising_a_zombie_opens_its_grave_and_an_undo_closes_it(display):
    display.start("moss", "Mo", "Ann").chores()
    assert display.play("raise") == ["Trade that cube for an open grave."]
    assert display.undo() is None
    assert display.chores() == ["Trade the open grave for its cube.", "Take that zombie off the board."]


def test_people_play_a_bots_seat_once_the_board_is_dropped(display):
    display.start("moss", "Mo", "Ann", board=True, bots=["Mo"]).chores()
    forgets = "The box will forget where the pieces stand. The bots stop, and people play their seats."
    assert display.do("tally") == asked(display, "Drop the board?", forgets)
    display.chores()
    assert display.offers() == {"Raise", "Gateway", "End turn"}
    display.play("end")
    assert display.state["turn"] == "Ann"


def test_a_bots_placings_name_all_ten_zombies(display):
    display.start("mansion", "Zed", "Ann,Bob,Cy", board=True, bots=["Zed"]).chores()
    for _ in range(3):
        display.do(display.moment.game.line(display.moment.game.legal(display.moment.state)[:1], "board"))
    (placed, *_) = display.waiting()
    assert placed.startswith("Put zombies on") and len(squares_named([placed])) == 10


def test_a_bot_that_takes_fuel_names_its_square(display, monkeypatch):
    script = iter(["place I3", "take J3", "end"])
    monkeypatch.setattr(moss_bot, "command", lambda game, *_: game.parse(next(script), "board"))
    display.start("moss", "Mo", "Ann", board=YARD, bots=["Ann"])
    assert display.chores()[-1] == "Stand Ann on I3."
    assert display.play(*(f"grow {s}1" for s in "BCDEFG"), "end") == ["Take the fuel off J3."]


def test_bots_that_kill_a_zombie_name_its_square(display, monkeypatch):
    script = iter(["place A3", "place C3", "kill B3", "end", "end"])
    monkeypatch.setattr(moss_bot, "command", lambda game, *_: game.parse(next(script), "board"))
    pen = board("moss", "S . . . . . . . G", ". . . . . . . . .", "* . * . . . . . .")
    display.start("moss", "Mo", "Ann,Bob", board=pen, bots=["Ann", "Bob"], dice="table").chores()
    display.play(*(f"grow {s}1" for s in "BCDEFG"), "fix add zombie B3", "end")
    assert display.play("roll 6 6 1", "roll 6 6 1") == ["Take the zombie off B3."]


def test_a_rolls_result_stays_though_a_bot_is_next(display, monkeypatch):
    script = iter([*FIGHT[1:], "end"])
    monkeypatch.setattr(mansion_bot, "command", lambda game, *_: game.parse(next(script), "board"))
    display.start("mansion", "Zed", "Ann", board=CELL, bots=["Zed"], dice="table").chores()
    display.play(FIGHT[0])
    assert display.do("roll 12 1") is None
    assert display.waiting() == ["Take the zombie off B1.", "Ann takes 1 move card."]
    assert display.state["turn"] == ("Zed" if display.asks else "Ann")
    if isinstance(display, TableView):
        assert display.page.locator("#dice.current .team").count() == 2


@pytest.mark.parametrize("display", ["table", "phone"], indirect=True)
def test_dice_that_move_nothing_stay_on_the_page_while_a_bot_plays_on(display, monkeypatch):
    script = iter(["grow B1 C1 D1 E1 F1 G1", "zombie G3 H3 Ann", "end"])
    monkeypatch.setattr(moss_bot, "command", lambda game, *_: game.parse(next(script), "board"))
    display.start("moss", "Mo", "Ann", board=YARD, bots=["Mo"], dice="table").chores()
    display.do("place I3")
    display.waiting()
    display.play("fix add zombie G3")
    display.play("roll 6 6 1")
    assert display.moment.last.bot == 0 and display.state["turn"] == "Ann"
    assert "Ann fights the zombie off." in display.page.locator("#news").inner_text()
    assert display.page.locator("#dice.current .team").count() == 2


@pytest.mark.parametrize("display", PACED, indirect=True)
def test_a_bots_winning_move_comes_before_the_result(display):
    display.start("moss", "Mo", "Ann", board=LANE, bots=["Mo"]).chores()
    display.do("place G2")
    assert display.waiting() == ["Put cubes on B1, C1, D1 and E1."] and not display.shows_the_result()
    if isinstance(display, TableView):
        assert "wins" not in display.page.locator("#table").inner_text()
    display.chores()
    assert display.shows_the_result()
    if isinstance(display, TableView):
        assert "The moss wins" in display.page.locator("#log").inner_text()


def test_a_bots_move_waits_through_a_correction(display):
    display.start("moss", "Mo", "Ann", board=True, bots=["Mo"]).chores()
    display.do(display.moment.game.line(display.moment.game.legal(display.moment.state)[:1], "board"))
    (grown, *_) = display.waiting()
    fuel = next(at for at, item in display.state["squares"]["items"].items() if item == "fuel")
    display.do(f"fix remove fuel {fuel}")
    told = display.chores()
    assert told[0] == grown and grown.startswith("Put cubes") and f"Take the fuel off {fuel}." in told


def test_undoing_a_bots_move_asks_first_and_then_names_what_to_put_back(display):
    display.start("moss", "Mo", "Ann", board=LANE, bots=["Mo"]).chores()
    display.play("place G2")
    assert display.undo() == asked(display, "Undo?", "This also takes back 1 bot move.")
    assert display.chores() == ["Take the cubes off B1, C1, D1 and E1.", "Take Ann off G2."]


@pytest.mark.parametrize("last", ["roll 1 6", "concede humans"])
def test_whatever_ends_the_game_asks_first_even_real_dice(display, last):
    display.start("mansion", "Zed", "Ann", dice="table").chores()
    display.play(*["fight Ann 1"] * last.startswith("roll"))
    question = display.do(last)
    assert display.state["winner"] == "zombies"
    assert question == asked(
        display, "End the game?", f"The zombies win. {display.moment.state.outcome.reason.id}"
    )


@pytest.mark.parametrize("display", PACED, indirect=True)
def test_no_correction_is_offered_while_pieces_are_placed(display):
    display.start("mansion", "Zed", "Ann", board=CELL).chores()
    assert display.corrections() == set()
    display.play(*FIGHT[:5])
    assert {"Put Ann", "Shift zombie", "Whose turn"} < display.corrections()


def raises(*_):
    raise ZeroDivisionError


@pytest.mark.parametrize(
    "strategy", [raises, lambda *_: [Action("end")], lambda *_: []], ids=["raises", "illegal", "idle"]
)
def test_a_person_takes_the_seat_of_a_bot_that_fails(display, strategy, monkeypatch):
    monkeypatch.setattr(moss_bot, "command", strategy)
    display.start("moss", "Mo", "Ann", board=YARD, bots=["Ann"]).chores()
    assert display.moment.last.events[0].kind == "takeover"
    display.play("place I3")
    assert display.state["squares"]["robbers"] == {"Ann": "I3"}
