"""What earlier releases stored must open, whole. The folders beside this file are never regenerated."""

import json
import shutil
from pathlib import Path

import pytest

from gravekeeper.app.settings.file import Settings
from support.box import Box
from support.text import replies, run

FORMATS = sorted(Path(__file__).parent.glob("format-*[0-9]"))


@pytest.fixture(params=FORMATS, ids=lambda folder: folder.name)
def old(request, tmp_path):
    shutil.copy(request.param / "games.db", tmp_path)
    return request.param


def as_in(expected, state):
    """Later releases may add fields."""
    return {key: state[key] for key in expected}


def test_each_game_resumes_plays_on_with_the_same_dice_and_undoes_to_its_start(old, tmp_path):
    games = json.loads((old / "expected.json").read_text(encoding="utf-8"))
    assert {(game["start"]["game"], game["start"]["squares"] is None) for game in games} == {
        (key, tally) for key in ("moss", "mansion") for tally in (True, False)
    }
    for game in games:
        answers = replies(tmp_path, f"resume {game['number']}", *game["lines"], *["undo force"] * 200)
        for expected, answer in zip(game["states"], answers, strict=False):
            assert answer["ok"] and as_in(expected, answer["state"]) == expected
        assert as_in(game["start"], answers[-1]["state"]) == game["start"]


def test_old_exports_verify_and_so_do_new_exports_of_old_games(old, tmp_path):
    records = sorted(old.glob("record-*.json"))
    assert len(records) == 4
    for record in records:
        again = tmp_path / "again.json"
        again.write_text(
            run(tmp_path, f"export {json.loads(record.read_bytes())['number']} --json").stdout,
            encoding="utf-8",
        )
        for file in (record, again):
            result = run(tmp_path, ["verify", file])
            assert result.exit_code == 0, result.output
    assert len(json.loads(run(tmp_path, "history --json").stdout)["games"]) == 9


def test_the_box_keeps_its_tokens_and_choices(old, tmp_path):
    with Box(tmp_path, Settings(), ready_made_tokens=False) as box:
        box.tap("04010203040506")
        setup = box.table.referee.game.setup
        assert (setup.game, setup.rules["ties"], setup.dice, len(setup.side("robbers"))) == (
            "moss",
            "moss",
            "table",
            2,
        )
        box.menu()
        box.go_to("Sound")
        assert box.shows("off")
