"""Each of the Mansion bots' purposes, in a position where it is plainly right."""

import pytest

from gravekeeper.core.boards.grid import beside, names_in
from gravekeeper.core.rules.setup import BOT_LEVELS

LONE_ZOMBIE = "# " * 25 + "z"
"""A row with a zombie that can reach nobody, so that the game goes on."""


def corridor(*rows):
    return "\n".join(f"{row} {'# ' * (26 - len(row.split()))}" for row in (*rows, "#", LONE_ZOMBIE))


@pytest.mark.parametrize("level", BOT_LEVELS)
def test_a_human_takes_an_exit(scene, level):
    table = scene("mansion", corridor("E . . . 1 . H"), level).turn_of(1)
    assert table.play() == ["move A1"]
    assert table.winner == "humans"


def test_a_human_spends_the_smallest_move_card_that_gets_them_out(scene):
    table = scene("mansion", corridor("E . . . . . 1")).with_player(1, moves=(1, 2, 3)).turn_of(1)
    assert table.play() == ["dash 2", "move A1"]


def test_a_human_goes_out_of_their_way_to_search(scene):
    table = scene("mansion", corridor("E" + " ." * 20 + " 1", "# " * 19 + "H . .")).turn_of(1)
    assert table.play()[0] == "move T2"
    assert len(table.state.ledger.humans[1].weapons) == 1


def test_humans_gang_up_on_a_zombie_before_fighting_it(scene):
    table = scene(
        "mansion", corridor("E" + " ." * 16 + " z . . 1", "# " * 16 + ". . . . 2", "# " * 16 + ". . . . .")
    ).turn_of(1)
    table.play(turns=2)
    assert set(table.state.ledger.fight.humans) == {1, 2}


def test_a_human_stays_out_of_reach_of_three_zombies(scene):
    table = scene(
        "mansion",
        corridor(
            "E . . . . . . . . . . . . . z . . . . . . . . .",
            ". . . . . . . . . . . . . . z . . . . . 1 . . .",
            ". . . . . . . . . . . . . . z . . . . . . . . .",
        ),
    ).turn_of(1)
    table.play(turns=2)
    fight = table.state.ledger.fight
    assert fight is None or fight.zombies < 3


@pytest.mark.parametrize(
    ("rows", "hand", "line"),
    [
        ((". z .", "z 1 z"), (0, 1, 5), "weapon Red 5"),
        ((". z .", ". 1 ."), (1, 5), "weapon Red 5"),
        ((". z .", "z 1 z"), (0,), "pass Red"),
        (("2 z 3", ". 1 ."), (5,), "pass Red"),
    ],
)
def test_a_weapon_is_spent_only_where_it_matters(scene, rows, hand, line):
    table = scene("mansion", corridor(*rows, ". " * 20 + "E")).with_player(1, weapons=hand)
    assert table.say("fight Red").play() == [line]


def test_zombies_set_upon_a_human_three_at_once(scene):
    table = scene("mansion", corridor(". z . . . z .", ". . . 1 . . . . . . . . E", ". . . . . z ."))
    table.play()
    assert table.state.ledger.fight.zombies == 3


def test_zombies_pick_off_the_straggler_and_leave_the_pair(scene):
    table = scene(
        "mansion",
        corridor(
            "1 . . . z . . . . .",
            "2 . . . z . . 3 . . . . . . . . . . . . . . E",
            "# # # # . z . . . .",
        ),
    )
    table.play()
    assert (table.state.ledger.fight.humans, table.state.ledger.fight.zombies) == ((3,), 3)


def test_a_zombie_blocks_the_door_that_a_human_is_about_to_leave_by(scene):
    table = scene("mansion", corridor("E . . . . . 1", "# . # # # # #", "# . # # # # #", "# z # # # # #"))
    table.with_player(1, moves=(3,)).play()
    table.play()
    assert table.winner is None
    assert table.squares("zombies") & {"B1", "B2"}


def test_scattered_zombies_mass_between_the_humans_and_the_exit(scene):
    empty = ". " * 26
    rows = [". " * 8 + "z " + ". " * 17, *[empty] * 4, "E " + ". " * 24 + "1", *[empty] * 4]
    table = scene("mansion", "\n".join([*rows, ". . z . . . . z " + ". " * 18]))
    for _ in range(4):
        table.play()
        table.say("end")
    zombies = table.state.position.zombies
    assert all(name[1:] in "567" for name in names_in(zombies))
    assert zombies & beside(beside(zombies) | zombies) == zombies
    assert max(names_in(zombies))[0] < "H"


def test_a_new_zombie_rises_ahead_of_the_humans(scene):
    table = scene("mansion", corridor("E . . H . . . . 1 . . . . H")).with_ledger(round=4)
    assert table.play()[-1] == "spawn D1"


def test_a_fallen_bot_places_its_zombie_for_the_zombie_team(scene):
    table = scene("mansion", corridor("E . H . . . 2 . . . . H . . z 1", "# " * 15 + "z")).turn_of(1)
    table.say("fight Red", "roll 1 6 6")
    assert table.game.waiting(table.state).seats == (1,)
    assert table.game.line(table.choice(1), "board") == "place C1"


def test_the_cards_that_others_hold_cannot_change_a_choice(scene):
    def choices(weapon, dash):
        table = scene("mansion", corridor("E . . . . . . 2 . . . z", ". . . . . . . . . 1 . z"))
        table.with_player(2, weapons=(weapon,), moves=(dash,))
        zombies = [table.choice(0, str(seed)) for seed in range(3)]
        return (
            zombies,
            [table.turn_of(1).choice(1, str(seed)) for seed in range(3)],
            table.turn_of(2).choice(2),
        )

    weak, strong = choices(0, 1), choices(5, 3)
    assert weak[:2] == strong[:2]
    assert weak[2] != strong[2], "the holder's own choice shows that these cards matter"


def test_zombies_leave_the_exit_to_hunt_a_human_who_hides(scene):
    def guards_left(round_now):
        table = scene("mansion", corridor("E z z" + " ." * 22 + " 1")).with_ledger(round=round_now)
        table.play()
        return table.squares("zombies") & {"B1", "C1"}

    assert guards_left(3)
    assert not guards_left(21)
