"""Making a sound database out of a damaged one and its backups.

- Entries are only ever added, so a sound copy of one is the right one, whichever file it comes from.
- Otherwise the first file wins, and the others only fill its gaps.
- Each game comes out whole, or is left out and listed as damaged. An unfinished one may instead go back to
  before its first gap, where it is a whole game too.
- What comes out passes `soundness.examine`, so the same damage is never salvaged twice.
"""

import sqlite3
from collections.abc import Iterator, Sequence
from contextlib import closing, suppress
from pathlib import Path
from typing import Any, NamedTuple

import msgspec

from gravekeeper.journal import stored
from gravekeeper.journal.database import connect
from gravekeeper.journal.errors import Damaged, Unavailable
from gravekeeper.journal.pages import rows_in
from gravekeeper.journal.soundness import DAMAGED, DELETED, check_preference, winner_at

_UNSOUND = (Damaged, msgspec.DecodeError, RecursionError)
_HIGHEST_NUMBER = 2**31 - 1


class Salvaged(NamedTuple):
    games: int
    damaged: list[int]
    cut_short: list[int]
    choices_lost: bool
    ruined: bool
    """Whether the first file gave nothing at all."""


def salvage(sources: Sequence[Path], target: Path) -> Salvaged:
    with closing(connect(target)) as database, database:
        database.execute("PRAGMA foreign_keys = OFF")
        database.execute("PRAGMA cache_size = -2000")
        database.execute("BEGIN")
        work = _Salvage(database)
        work.take_from(sources[0])
        ruined = not (database.total_changes or work.spoilt_choices)
        for source in sources[1:]:
            work.take_from(source)
        return work.finish(ruined)


class _Salvage:
    def __init__(self, database: sqlite3.Connection) -> None:
        self._database = database
        self._secrets: dict[int, object] = {}
        self._foreign: set[int] = set()
        """Games for another release, whose rows are kept unjudged."""
        self._seen: set[int] = set()
        self._indexed: set[tuple[int, int]] = set()
        """Entries that there once were."""
        self._last_number = 0
        self.spoilt_choices: set[object] = set()

    def take_from(self, source: Path) -> None:
        """A row's table is known by its shape."""
        strangers = {number for number, row in _headers(source) if not self._take_header(number, row)}
        for rowid, row in rows_in(source):
            match rowid, row:
                case None, [int(game), int(number), int()] if game not in strangers:
                    self._indexed.add((game, number))
                case int(), [int(game), int(number), str(), _] if _is_number(game) and game not in strangers:
                    self._take_entry(game, number, row)
                case int(), ["games", int(last)] if _is_number(last):
                    self._last_number = max(self._last_number, last)
                case int(), [str(name), value]:
                    self._take_preference(name, value)

    def _take_header(self, number: int, row: list[Any]) -> bool:
        """False for another game that has the same number."""
        self._seen.add(number)
        try:
            stored.header_from(row)
        except Unavailable:
            if number not in self._secrets:
                self._foreign.add(number)
        except _UNSOUND:
            return True
        self._database.execute("INSERT OR IGNORE INTO games VALUES (?, ?, ?, ?, ?, ?, ?, ?, ?, ?)", row)
        return bool(self._secrets.setdefault(number, row[3]) == row[3])

    def _take_entry(self, game: int, number: int, row: list[Any]) -> None:
        self._indexed.add((game, number))
        with suppress(*_UNSOUND):
            if game not in self._foreign:
                stored.check_row(*row)
            self._database.execute("INSERT OR IGNORE INTO entries VALUES (?, ?, ?, ?)", row)
            self._seen.add(game)

    def _take_preference(self, name: str, value: object) -> None:
        try:
            check_preference(name, value)
        except _UNSOUND:
            self.spoilt_choices.add(name)
        else:
            self._database.execute("INSERT OR IGNORE INTO preferences VALUES (?, ?)", (name, value))

    def finish(self, ruined: bool) -> Salvaged:
        execute = self._database.execute
        choices = dict(execute("SELECT name, value FROM preferences").fetchall())
        deleted, known = (set(msgspec.json.decode(choices.get(name, "[]"))) for name in (DELETED, DAMAGED))
        kept: list[int] = []
        damaged: list[int] = []
        cut_short = []
        # A damaged row may claim a number that was never given out.
        seen = {game for game in self._seen if game <= (self._last_number or game)}
        for game in sorted((seen | set(self._secrets)) - deleted):
            length = None if game in self._foreign else self._whole_length(game)
            (damaged if length == 0 else kept).append(game)
            if length and (game, length) in self._indexed:
                cut_short.append(game)
        for table, column in (("games", "number"), ("entries", "game")):
            listing = stored.as_json(kept)
            execute(f"DELETE FROM {table} WHERE {column} NOT IN (SELECT value FROM json_each(?))", (listing,))
        listing = stored.as_json(sorted({*known, *damaged} - {*kept, *deleted}))
        execute("INSERT OR REPLACE INTO preferences VALUES (?, ?)", (DAMAGED, listing))
        execute("DELETE FROM sqlite_sequence")
        execute(
            "INSERT INTO sqlite_sequence VALUES ('games', ?)", (max(0, self._last_number, *kept, *damaged),)
        )
        lost = bool(self.spoilt_choices - set(choices))
        return Salvaged(len(kept), [game for game in damaged if game not in known], cut_short, lost, ruined)

    def _whole_length(self, game: int) -> int:
        """Drops whatever follows a gap, and brings the header into line. 0 if the game cannot be kept."""
        execute = self._database.execute
        numbers = execute("SELECT number FROM entries WHERE game = ? ORDER BY number", (game,)).fetchall()
        length: int = sum(row[0] == at for at, row in enumerate(numbers))
        header = execute("SELECT winner FROM games WHERE number = ?", (game,)).fetchone()
        with suppress(*_UNSOUND):
            if header and length:
                winner = winner_at(self._database, game, length - 1)
                if header[0] and not winner:
                    return 0
                execute("DELETE FROM entries WHERE game = ? AND number >= ?", (game, length))
                update = "UPDATE games SET winner = ?, sealed = sealed AND ? WHERE number = ?"
                execute(update, (winner, winner is not None, game))
                return length
        return 0


def _is_number(value: int) -> bool:
    return 0 < value <= _HIGHEST_NUMBER


def _headers(source: Path) -> Iterator[tuple[int, list[Any]]]:
    for rowid, row in rows_in(source):
        if len(row) == 10 and rowid and _is_number(rowid):
            yield rowid, [rowid, *row[1:]]
