"""Reading and writing games and preferences. Every write is one transaction, synced before it returns."""

import sqlite3
from collections.abc import Iterator
from contextlib import contextmanager
from datetime import datetime
from pathlib import Path
from typing import Any, TypeVar

import msgspec

from gravekeeper.core.release import VERSION
from gravekeeper.core.rules.setup import Setup
from gravekeeper.journal import format1
from gravekeeper.journal.database import connect, explained, open_database
from gravekeeper.journal.errors import Damaged, StorageError, TooNew
from gravekeeper.journal.rows import FORMAT, Entry, Saved
from gravekeeper.words.messages import msg

T = TypeVar("T")
_HEADER = "SELECT format, number, setup, secret, seeded, started, program, sealed, winner FROM games"
_NEXT_TOUCH = "(SELECT coalesce(max(touched), 0) + 1 FROM games)"
_STILL_OPEN = "AND secret = ? AND NOT sealed"
_TOUCH = (
    f"UPDATE games SET format = {FORMAT}, winner = ?, setup = coalesce(?, setup), touched = {_NEXT_TOUCH}"
    f" WHERE number = ? {_STILL_OPEN}"
)
_APPEND = "INSERT INTO entries SELECT number, ?, ?, ? FROM games WHERE number = ?"
_APPEND_AS_USUAL = (
    f"{_APPEND} {_STILL_OPEN} AND format = {FORMAT} AND winner IS ? AND touched + 1 = {_NEXT_TOUCH}"
)


class Overtaken(Exception):
    """Another program wrote to, sealed or deleted the game first."""


def _json(value: object) -> str:
    return msgspec.json.encode(value, order="deterministic").decode()


class Journal:
    def __init__(self, folder: Path | None) -> None:
        """With no folder, nothing is kept: that is for replaying a record."""
        self._folder = folder
        self._connection: sqlite3.Connection | None = None
        self.set_aside: Path | None = None
        """Where a damaged database was moved to, if one was found."""

    @property
    def _database(self) -> sqlite3.Connection:
        """Opened on first use, so that a disk that was full at the start is tried again."""
        if self._connection is None:
            if self._folder is None:
                self._connection = connect(None)
            else:
                self._connection, self.set_aside = open_database(self._folder)
        return self._connection

    def close(self) -> None:
        if self._connection is not None:
            self._connection.close()
            self._connection = None

    def create(self, setup: Setup, secret: bytes, seeded: bool, first: Entry, state: bytes) -> Saved:
        started = datetime.now().astimezone().isoformat(timespec="seconds")
        with self._transaction() as database:
            number = database.execute(
                "INSERT INTO games (format, setup, secret, seeded, started, program, touched)"
                f" VALUES (?, ?, ?, ?, ?, ?, {_NEXT_TOUCH})",
                (FORMAT, _json(setup), secret, seeded, started, VERSION),
            ).lastrowid
            assert number is not None
            database.execute(_APPEND, (*_row(first, state), number))
        return Saved(number, setup, secret, seeded, started, VERSION)

    def append(
        self, game: Saved, entry: Entry, state: bytes | None, winner: str | None, setup: Setup | None = None
    ) -> None:
        """The primary key makes this fail if another program got there first, so a game cannot fork."""
        row = _row(entry, state)
        with self._in_use() as database:
            try:
                # Nearly every press leaves the header as it is, and so is one statement and few pages.
                usual = (*row, game.number, game.secret, winner)
                if setup is None and database.execute(_APPEND_AS_USUAL, usual).rowcount:
                    return
                with database:
                    database.execute("BEGIN IMMEDIATE")
                    header = (winner, setup and _json(setup), game.number, game.secret)
                    if not database.execute(_TOUCH, header).rowcount:
                        raise Overtaken
                    database.execute(_APPEND, (*row, game.number))
            except sqlite3.IntegrityError:
                raise Overtaken from None

    def seal(self, game: int, revision: int) -> None:
        with self._transaction() as database:
            if self.last(game).number != revision:
                raise Overtaken
            database.execute("UPDATE games SET sealed = 1 WHERE number = ?", (game,))

    def delete(self, game: int) -> None:
        with self._transaction() as database:
            database.execute("DELETE FROM games WHERE number = ?", (game,))
            database.execute("DELETE FROM preferences WHERE name = ?", (f"moved:{game}",))

    def moved(self, game: int) -> int:
        """The last revision whose chores were confirmed, or -1. Format 1 kept this for one game only."""
        if (revision := self.preference(f"moved:{game}", int)) is not None:
            return revision
        which, revision = self.preference("moved", tuple[int, int]) or (game, -1)
        return revision if which == game else -1

    def note_moved(self, game: int, revision: int) -> None:
        self.prefer(f"moved:{game}", revision)

    def game(self, number: int) -> Saved | None:
        return next(iter(self._headers("WHERE number = ?", number)), None)

    def numbers(self) -> list[int]:
        return [row[0] for row in self._rows("SELECT number FROM games ORDER BY number")]

    def recent(self, most: int, *, unfinished: bool = False) -> list[Saved]:
        """The last one played comes first."""
        return self._headers(
            f"{'WHERE winner IS NULL' if unfinished else ''} ORDER BY touched DESC LIMIT ?", most
        )

    def last(self, game: int) -> Entry:
        return _entry(self._one("entry", "ORDER BY number DESC LIMIT 1", game))

    def entry(self, game: int, number: int) -> Entry:
        return _entry(self._one("entry", "AND number = ?", game, number))

    def state(self, game: int, number: int) -> bytes:
        row = self._one("CAST(state AS BLOB)", "AND number = ?", game, number)
        with explained():
            return format1.state_from(row)

    def entries(self, game: int, first: int = 0) -> list[Entry]:
        rows = self._rows(
            "SELECT entry FROM entries WHERE game = ? AND number >= ? ORDER BY number", game, first
        )
        return [_entry(row[0]) for row in rows]

    def preference(self, name: str, kind: type[T]) -> T | None:
        rows = self._rows("SELECT value FROM preferences WHERE name = ?", name)
        with explained():
            return msgspec.json.decode(rows[0][0], type=kind) if rows else None

    def prefer(self, name: str, value: object) -> None:
        with self._transaction() as database:
            database.execute("INSERT OR REPLACE INTO preferences VALUES (?, ?)", (name, _json(value)))

    def _headers(self, clause: str, *values: int) -> list[Saved]:
        headers = []
        for row in self._rows(f"{_HEADER} {clause}", *values):
            version, number, setup, secret, seeded, started, program, sealed, winner = row
            with explained():
                if msgspec.convert(version, int) > FORMAT:
                    raise TooNew(version)
                setup = msgspec.json.decode(setup, type=Setup)
            headers.append(Saved(number, setup, secret, bool(seeded), started, program, bool(sealed), winner))
        return headers

    def _one(self, column: str, clause: str, *values: int) -> Any:
        rows = self._rows(f"SELECT {column} FROM entries WHERE game = ? {clause}", *values)
        if not rows or rows[0][0] is None:
            raise Damaged(msg("Game {number} is damaged or has been deleted.", number=values[0]))
        return rows[0][0]

    def _rows(self, query: str, *values: int | str) -> list[Any]:
        with self._in_use() as database:
            return database.execute(query, values).fetchall()

    @contextmanager
    def _transaction(self) -> Iterator[sqlite3.Connection]:
        with self._in_use() as database, database:
            database.execute("BEGIN IMMEDIATE")
            yield database

    @contextmanager
    def _in_use(self) -> Iterator[sqlite3.Connection]:
        database = self._database
        try:
            with explained():
                yield database
        except Damaged as error:
            if self._folder is not None and not database.in_transaction:
                self.close()
                self._connection, aside = open_database(self._folder, thorough=True)
                if aside:
                    raise Damaged(
                        msg("The saved games were damaged, and are set aside in {folder}.", folder=aside.name)
                    ) from error
            raise
        except StorageError:
            if self._folder is not None and not database.in_transaction:
                self.close()  # a file that was opened read-only stays so until it is opened again
            raise


def _row(entry: Entry, state: bytes | None) -> tuple[int, str, str | None]:
    return entry.number, _json(entry), state.decode() if state else None


def _entry(row: str) -> Entry:
    """A game that began in format 1 has rows of both formats."""
    with explained():
        try:
            return msgspec.json.decode(row, type=Entry)
        except msgspec.ValidationError:
            return format1.entry_from(row)
