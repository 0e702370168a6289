"""People and bots at one keyboard."""

import re

from support.text import replies

MOSS = "play moss --moss Mo --robbers Ann,Bob --board {board} --seed 1 --dice table --bot Ann,Bob"


def board(tmp_path, game, rows):
    (tmp_path / "board.toml").write_text(f'game="{game}"\nname="Test"\nmap="""\n{rows}"""')
    return tmp_path / "board.toml"


def test_bots_who_are_left_alone_in_a_stalemate_call_a_draw(tmp_path):
    cells = board(tmp_path, "mansion", "SE.S.HHH\n########\nHHHHHHH.\n########\n.#######")
    game = f"play mansion --zombie Zed --humans Ann,Bob --board {cells} --bot Zed,Bob --seed 1"
    state = replies(tmp_path, game, "place A1", "fix put Bob A5", "move B1")[-1]["state"]
    assert (state["winner"], state["round"]) == ("draw", 60)


def test_a_person_rolls_when_bots_try_to_kill_their_zombie(tmp_path):
    pen = board(tmp_path, "moss", "S......#\n######.G\n*.*#####")
    lines = ["grow B1 C1 D1 E1 F1 G1", "fix add zombie B3", "end"]
    assert replies(tmp_path, MOSS.format(board=pen), *lines)[-1]["state"]["dice"] == [6, 6, 6]


def test_undo_and_redo_tell_of_the_bots_moves(tmp_path):
    game = "play mansion --zombie Zed --humans Ann --board manor --bot Zed"
    _, placed, undone, redone = replies(tmp_path, game, "place", "undo", "redo")
    assert any("So are the bots' moves" in line for line in undone["say"]) and undone["state"]["round"] == 0
    put_back = " ".join(line for line in undone["say"] if line.startswith("To do. Undo"))
    assert set(re.findall(r"[A-Z]\d+", put_back)) >= set(placed["state"]["squares"]["zombies"])
    news = [[line for line in reply["say"] if not line.startswith("To do")] for reply in (redone, placed)]
    assert news[0] == ["Redone.", *news[1]] and redone["state"] == placed["state"]


def test_people_take_over_when_the_board_is_dropped(tmp_path):
    game = "play mansion --zombie Zed --humans Ann --board manor --bot Zed"
    state = replies(tmp_path, game, "place", "tally", "end")[-1]["state"]
    assert (state["turn"], state["round"]) == ("Zed", 2)
