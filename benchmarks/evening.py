"""What the box costs a table: presses, and time spent waiting for announcements. The clock is simulated."""

import random
import sys
from collections import Counter
from collections.abc import Iterator
from pathlib import Path
from tempfile import TemporaryDirectory

from benchmarks.rig import Result
from gravekeeper.games.catalogue import GAMES
from gravekeeper.words.wording import ENGLISH

GAMES_EACH = 20


def evening() -> Iterator[Result]:
    sys.path.insert(0, str(Path(__file__).parents[1] / "tests"))
    from support.shadow import TABLES, PatientBox, play_a_game

    for key in TABLES:
        turns, presses, waits, chance = 0, Counter[str](), [], random.Random("evening")
        with TemporaryDirectory() as folder, PatientBox(Path(folder)) as box:
            for _ in range(GAMES_EACH):
                played, pressed, held_up = play_a_game(box, key, chance)
                turns, presses, waits = turns + played, presses + pressed, [*waits, held_up.total()]
        title = ENGLISH(GAMES[key].short_title)
        counted = f"{presses.total()} presses", f"{turns} turns"
        yield Result(f"Presses a turn, {title}", *counted, presses.total() / turns, 2.5, "")
        spread = f"at most {max(waits):.0f} s", f"{GAMES_EACH} games"
        yield Result(
            f"Held up by announcements in a game, {title}", *spread, sum(waits) / GAMES_EACH, 60, " s"
        )
