"""Opening the SQLite file: its settings, its format version, and what to do when it is damaged."""

import fcntl
import os
import sqlite3
from collections.abc import Iterator
from contextlib import closing, contextmanager, suppress
from itertools import count
from pathlib import Path

import msgspec

from gravekeeper.journal.errors import Damaged, StorageError, TooNew
from gravekeeper.words.messages import msg

FILE_NAME = "games.db"
LAYOUT = 1
"""Of the tables. Each game's row gives the format of what they hold for it."""

_SCHEMA = f"""
BEGIN IMMEDIATE;
CREATE TABLE IF NOT EXISTS games (
    number INTEGER PRIMARY KEY AUTOINCREMENT,
    format INTEGER NOT NULL,
    setup TEXT NOT NULL,
    secret BLOB NOT NULL,
    seeded INTEGER NOT NULL,
    started TEXT NOT NULL,
    program TEXT NOT NULL,
    sealed INTEGER NOT NULL DEFAULT 0,
    winner TEXT,
    touched INTEGER NOT NULL
);
CREATE INDEX IF NOT EXISTS games_by_touch ON games (touched);
CREATE TABLE IF NOT EXISTS entries (
    game INTEGER NOT NULL REFERENCES games ON DELETE CASCADE,
    number INTEGER NOT NULL,
    entry TEXT NOT NULL,
    state TEXT,
    PRIMARY KEY (game, number)
);
CREATE TABLE IF NOT EXISTS preferences (name TEXT PRIMARY KEY, value TEXT NOT NULL);
PRAGMA user_version = {LAYOUT};
COMMIT;
"""

_DAMAGED = msg("The saved games are damaged.")
_CAUSES = {
    sqlite3.SQLITE_FULL: msg("The disk is full."),
    sqlite3.SQLITE_READONLY: msg("The disk is read-only."),
    sqlite3.SQLITE_CANTOPEN: msg("The data folder is read-only or missing."),
    sqlite3.SQLITE_BUSY: msg("Another program is holding the saved games."),
    sqlite3.SQLITE_LOCKED: msg("Another program is holding the saved games."),
    sqlite3.SQLITE_PROTOCOL: msg("Another program is holding the saved games."),
    sqlite3.SQLITE_PERM: msg("The saved games belong to another user."),
    sqlite3.SQLITE_NOMEM: msg("The machine is out of memory."),
    sqlite3.SQLITE_IOERR: msg("The disk is full, read-only or failing."),
}


@contextmanager
def explained() -> Iterator[None]:
    """Turn whatever the disk, SQLite or the decoder raises into a `StorageError`."""
    try:
        yield
    except sqlite3.Error as error:
        code = getattr(error, "sqlite_errorcode", sqlite3.SQLITE_CORRUPT) & 0xFF
        if code in _CAUSES:
            raise StorageError(_CAUSES[code]) from error
        raise Damaged(_DAMAGED) from error
    except (msgspec.DecodeError, UnicodeDecodeError) as error:
        raise Damaged(_DAMAGED) from error
    except OSError as error:
        raise StorageError(
            msg("The data folder cannot be used: {cause}.", cause=str(error.strerror))
        ) from error


def connect(path: Path | None) -> sqlite3.Connection:
    """With no path, a journal in memory."""
    if path and not path.exists():
        path.touch()  # SQLite would ignore the umask, and on a Pi the service shares this file with its owner
    connection = sqlite3.connect(path or ":memory:", timeout=2, isolation_level=None, check_same_thread=False)
    try:
        connection.execute("PRAGMA journal_mode = WAL")
        connection.execute("PRAGMA synchronous = FULL")
        connection.execute("PRAGMA foreign_keys = ON")
        connection.execute("PRAGMA cache_size = -48")  # KiB; play only ever touches the newest pages
        if connection.execute("PRAGMA user_version").fetchone()[0] == 0:
            connection.executescript(_SCHEMA)
    except BaseException:
        connection.close()
        raise
    return connection


def open_database(folder: Path, *, thorough: bool = False) -> tuple[sqlite3.Connection, Path | None]:
    """Returns the connection, and where the old file was put if it was damaged.

    Reading every page takes too long for each start, so that is only done once something looks wrong.
    """
    path = folder / FILE_NAME
    with explained():
        folder.mkdir(parents=True, exist_ok=True)
    with _locked(folder):
        try:
            with explained():
                _inspect(path, thorough)
                return connect(path), None
        except Damaged:
            with explained():
                aside = _set_aside(folder)
                return connect(path), aside


def _inspect(path: Path, thorough: bool) -> None:
    """Read-only: closing any other connection would fold the log into a file that must stay untouched."""
    if not path.exists():
        return
    with closing(sqlite3.connect(f"{path.absolute().as_uri()}?mode=ro", uri=True)) as reader:
        version = reader.execute("PRAGMA user_version").fetchone()[0]
        if version > LAYOUT:
            raise TooNew(version)
        # The end of each table: enough to catch a ruined file, at a cost that does not grow with it.
        for table in ("games", "entries", "preferences") if version else ():
            reader.execute(f"SELECT * FROM {table} ORDER BY rowid DESC LIMIT 1").fetchall()
        if thorough:
            with closing(connect(None)) as sound:
                missing = _columns(sound) - _columns(reader)
            if missing or reader.execute("PRAGMA integrity_check(1)").fetchone()[0] != "ok":
                raise Damaged(_DAMAGED)


def _columns(connection: sqlite3.Connection) -> set[tuple[str, str]]:
    return set(connection.execute("SELECT t.name, c.name FROM sqlite_master t, pragma_table_info(t.name) c"))


@contextmanager
def _locked(folder: Path) -> Iterator[None]:
    """Two programs that start together must not both create, or both set aside, the database."""
    with explained():
        handle = os.open(folder, os.O_RDONLY)
    try:
        fcntl.flock(handle, fcntl.LOCK_EX)
        yield
        with explained():
            os.fsync(handle)  # a new file's name is only safe once its folder is synced
    finally:
        os.close(handle)


def _set_aside(folder: Path) -> Path:
    aside = next(path for number in count(1) if not (path := folder / f"damaged-{number}").exists())
    aside.mkdir()
    for suffix in ("-wal", "-shm", ""):
        with suppress(FileNotFoundError):
            (folder / f"{FILE_NAME}{suffix}").rename(aside / f"{FILE_NAME}{suffix}")
    return aside
