"""Leaving the game by one report is asked about alike on every display."""

import pytest

from support.displays import DISPLAYS


@pytest.mark.parametrize("kind", DISPLAYS)
def test_escaping_asks_first(kind, tmp_path, browser, tidy):
    display = tidy(DISPLAYS[kind](tmp_path, browser))
    display.start("mansion", "Zed", "Ann,Bob").play("end")
    question = ("Escape?", "Ann will take no more turns in this game.")
    assert display.do("exit") == (question if display.asks else None)
    assert display.state["turn"] == "Bob"
