"""Each of the Moss bots' purposes, in a position where it is plainly right."""

import pytest

from gravekeeper.core.boards.grid import beside
from gravekeeper.core.rules.setup import BOT_LEVELS


def verbs(lines):
    return [line.split()[0] for line in lines]


@pytest.mark.parametrize("level", BOT_LEVELS)
def test_moss_takes_the_gateway_round_a_robber(scene, level):
    table = scene("moss", ". G . .\n. 1 . .\n. . m @", level)
    assert table.play() == ["grow C2 C1 B1"]
    assert table.winner == "moss"


def test_moss_runs_for_the_gateway_while_the_robber_is_far_off(scene):
    table = scene("moss", "G . . . . . . @ . . . . . . . . . . . . . . . . 1")
    assert table.play()[0] == "grow G1 F1 E1"


@pytest.mark.parametrize("level", BOT_LEVELS)
def test_moss_defends_the_splooge_when_running_would_lose_it(scene, level):
    picture = """
        G . . . . . . m m m m @ . . . 1
        # # # # # # # # # # # # . . . .
    """
    careless = scene("moss", picture, level).say("grow G1 F1 E1", "end")
    careless.play()
    assert careless.winner == "robbers"
    table = scene("moss", picture, level)
    table.play(turns=2)
    assert table.winner is None


def test_moss_moves_the_splooge_out_of_reach(scene):
    table = scene("moss", "G . . . . . . . . m @ . . . . 1").say("grow I1 H1 G1")
    assert table.play() == ["swap J1", "end"]


def test_moss_grows_to_a_tombstone_and_raises_its_zombie(scene):
    table = scene(
        "moss",
        """
        G . . . . . . . . . . . . . . @ . . . . . . . . . 1
        # # # # # # # # # # # # # # . . . . . . . . . . . .
        # # # # # # # # # # # # # # . T . . . . . . . . . .
        """,
    )
    assert verbs(table.play())[:2] == ["grow", "raise"]
    assert table.squares("graves") == {"P3"}


def test_moss_opens_no_grave_that_would_cut_it_off_from_the_gateway(scene):
    table = scene(
        "moss", "G . . . . . . . . T . . @ . . . . . . . . . . . . 1\n" + "# " * 9 + ". " + "# " * 16
    )
    table.say("grow L1 K1 J1").play()
    assert "J1" in table.squares("moss")
    assert not table.squares("graves")


def test_a_zombie_attacks_the_robber_who_is_about_to_cut_the_splooge(scene):
    table = scene(
        "moss",
        """
        G . . . . . . . . . . . . @ . . .
        # # # # # # # # # # # # . . 1 . .
        # # # # # # # # # # # # . . . . z
        # # # # # # # # # # # # . . 2 . .
        """,
    ).say("grow M1 L1 K1")
    table.play()
    assert table.state.ledger.rolling == 1


def test_moss_lifts_its_idlest_cubes_when_the_supply_is_short(scene):
    row = "m " * 24
    table = scene("moss", f"G . {'# ' * 23} 1\n. . {'# ' * 23} .\n. {row} @\n. {row} m\n" + "# " * 25 + "m")
    lines = table.play()
    assert verbs(lines)[:4] == ["lift", "lift", "lift", "grow"]
    assert all("H" <= line.split()[1][0] <= "R" for line in lines[:3])


@pytest.mark.parametrize("level", BOT_LEVELS)
def test_a_robber_cuts_through_to_the_splooge(scene, level):
    table = scene("moss", "G . . @ m m . . 1", level).turn_of(1)
    assert table.play() == ["move G1", "cut F1", "move F1", "cut E1", "move E1", "cut D1"]
    assert table.winner == "robbers"


def test_a_robber_cuts_the_leading_edge_before_it_reaches_the_gateway(scene):
    table = scene(
        "moss",
        """
        G . . m m m m m m m m m m m m @
        # . . . . . . 1 . . . . . . . .
        """,
    ).turn_of(1)
    table.play()
    assert "D1" not in table.squares("moss")
    table.play()
    assert table.winner is None


def test_a_robber_ends_clear_of_spores_when_that_costs_nothing(scene):
    table = scene("moss", "G . . . . . . . . . . . . @ . . . . . 1 m").turn_of(1)
    table.play()
    assert not table.state.ledger.robbers[1].sick


@pytest.mark.parametrize("flame", ["chain", "spread"])
def test_a_robber_burns_a_way_that_is_too_thick_to_cut(scene, flame):
    table = (
        scene("moss", "G . . @ m m m m 1", flame=flame).turn_of(1).with_player(1, flamethrower=True, fuel=1)
    )
    assert table.play()[0] == "burn H1 G1 F1 E1"
    assert table.winner == "robbers"


def test_a_robber_picks_up_the_flamethrower_and_fuel_and_uses_them(scene):
    table = scene("moss", "G . . . . . . . . . @ m m m m m m m m . U F 1").turn_of(1)
    assert {"take V1", "take U1"} <= set(lines := table.play())
    assert "burn" in verbs(lines)


def test_a_robber_leaves_the_fuel_for_the_one_with_the_flamethrower(scene):
    table = scene("moss", "G . . . . . @ . . . . . . . 1 U . . . . 2").turn_of(1)
    table.with_player(2, flamethrower=True).play()
    assert table.squares("fuel") == {"P1"}


def test_a_robber_passes_fuel_to_the_one_with_the_flamethrower(scene):
    table = scene("moss", "G . . . . . @ . . . . . . . 1 2", passing="on").turn_of(1)
    table.with_player(1, fuel=1).with_player(2, flamethrower=True)
    assert table.play()[0] == "give Blue fuel"


def test_a_robber_joins_another_to_kill_a_zombie(scene):
    table = scene(
        "moss",
        """
        G . . . . . . @ . . . . . . . . 2 z . . .
        # # # # # # # # # # # # # # # . . . . . 1
        """,
    ).turn_of(1)
    assert table.play()[-1] == "kill R1"
    position = table.state.position
    assert position.robbers[1] & beside(position.zombies)
