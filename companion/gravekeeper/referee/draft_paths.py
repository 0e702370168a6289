"""Finding a draft's row again, after another display may have changed the draft.

No display keeps a draft. It keeps the path to a row, and makes its change to the draft as it is saved now, so
that it undoes nobody else's. A path names each row by its label, and a player's row by the player, so a row
that has gone, or that is somebody else's now, is never taken for the one that was meant.
"""

from collections import Counter
from collections.abc import Sequence

from gravekeeper.referee.draft import Draft
from gravekeeper.referee.draft_rows import DraftRow
from gravekeeper.referee.referee import Stale
from gravekeeper.words.messages import msg
from gravekeeper.words.wording import ENGLISH

Path = tuple[str, ...]
CHANGED_ELSEWHERE = msg("The set-up was changed elsewhere. Look again.")


def keyed(draft: Draft, rows: Sequence[DraftRow]) -> dict[str, DraftRow]:
    """The rows by their steps in a path. A player may be called Colours, so a step has its label's kind."""
    words, found = ENGLISH.naming([seat.name for seat in draft.choices.seats]), {}
    alike: Counter[str] = Counter()
    for row in rows:
        key = f"{type(row.label).__name__} {words(row.label)}"
        alike[key] += 1
        found[f"{alike[key]} {key}"] = row
    return found


def row_at(draft: Draft, rows: Sequence[DraftRow], path: Path) -> DraftRow:
    """`rows` are the draft's first. Raises `Stale` if the path no longer leads anywhere."""
    row = keyed(draft, rows).get(path[0])
    if row is None or (path[1:] and row.section is None):
        raise Stale(CHANGED_ELSEWHERE)
    return row_at(draft, row.section.rows(draft), path[1:]) if row.section and path[1:] else row
