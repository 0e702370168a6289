"""Once a game's secret is out, the file takes no more of it, whatever an open program believes."""

import sqlite3
from contextlib import closing

from support.box import Box


def test_an_ordinary_press_is_not_saved_in_a_game_sealed_meanwhile(tmp_path):
    """An export seals only finished games, whose winner any press would change. This is the seal alone."""
    with Box(tmp_path) as box, closing(sqlite3.connect(tmp_path / "games.db")) as database:
        box.deal_in("moss", "Mo", "Ann")
        with database:
            database.execute("UPDATE games SET sealed = 1")
        box.press("end")
        assert database.execute("SELECT count(*) FROM entries").fetchone() == (1,)
        assert "sealed" in box.words and box.state["turn"] == "Mo"
