"""`--bot`, as a person at a terminal meets it."""

import pytest

from gravekeeper.core.rules.setup import BOT_LEVELS
from support.text import replies

TABLES = {
    "moss": "play moss --moss Mo --robbers Ann,Bob --board cemetery --bot Mo,Ann,Bob",
    "mansion": "play mansion --zombie Zed --humans Ann,Bob --board manor --bot Zed,Ann,Bob",
}


@pytest.mark.parametrize("level", BOT_LEVELS)
@pytest.mark.parametrize("key", TABLES)
def test_a_table_of_bots_plays_to_a_win_and_a_seed_repeats_it(tmp_path, key, level):
    arguments = f"{TABLES[key]} --bot-level {level} --seed 7"
    (first,), (second,) = replies(tmp_path, arguments), replies(tmp_path, arguments)
    assert first["state"]["winner"] not in (None, "draw")
    assert first["state"] == second["state"]


def test_a_moss_bot_answers_each_turn_and_beats_a_robber_who_does_nothing(tmp_path):
    arguments = "play moss --moss Mo --robbers Ann --board cemetery --bot Mo --seed 1"
    answers = replies(tmp_path, arguments, "place", *["end", "roll"] * 80)
    assert answers[1]["state"]["squares"]["moss"]
    assert all(answer["state"]["turn"] != "Mo" or answer["state"]["dice"] for answer in answers)
    assert answers[-1]["state"]["winner"] == "moss"


def test_a_bot_team_mate_moves_after_a_person_and_undo_takes_both_back(tmp_path):
    arguments = "play mansion --zombie Zed --humans Ann,Bob --board manor --bot Zed --bot Bob --seed 1"
    _, placed, ended, undone = replies(tmp_path, arguments, "place A18", "end", "undo force")
    assert placed["state"]["turn"] == "Ann"
    assert ended["state"]["squares"]["humans"].get("Bob") != placed["state"]["squares"]["humans"]["Bob"]
    assert undone["state"] == placed["state"]
