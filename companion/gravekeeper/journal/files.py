"""Files that a power cut leaves whole, and the lock on a data folder."""

import fcntl
import os
import threading
from collections.abc import Iterator
from contextlib import contextmanager, suppress
from pathlib import Path


def sync(path: Path) -> None:
    """A new file's name is only safe once its folder is synced."""
    handle = os.open(path, os.O_RDONLY)
    try:
        os.fsync(handle)
    finally:
        os.close(handle)


def write_whole(path: Path, content: bytes) -> None:
    """A failure leaves whatever was there before."""
    draft = path.with_name(f".gravekeeper-{os.getpid()}-{threading.get_ident()}.part")
    try:
        draft.write_bytes(content)
        sync(draft)
        draft.replace(path)
    finally:
        with suppress(OSError):
            draft.unlink()
    sync(path.parent)


@contextmanager
def locked(folder: Path) -> Iterator[None]:
    """Held by whoever creates, moves or replaces the database, so that two programs never both do."""
    folder.mkdir(parents=True, exist_ok=True)
    handle = os.open(folder, os.O_RDONLY)
    try:
        fcntl.flock(handle, fcntl.LOCK_EX)
        yield
        os.fsync(handle)
    finally:
        os.close(handle)


def numbered(folder: Path, stem: str, suffix: str = "") -> list[Path]:
    """Such as damaged-2 and damaged-1, the newest first. A Pi's clock could not put them in order."""
    found = {_number(path, stem, suffix): path for path in folder.glob(f"{stem}-*{suffix}")}
    return [found[number] for number in sorted(found, reverse=True) if number]


def next_numbered(folder: Path, stem: str, suffix: str = "") -> Path:
    last = max((_number(path, stem, suffix) for path in numbered(folder, stem, suffix)), default=0)
    return folder / f"{stem}-{last + 1}{suffix}"


def _number(path: Path, stem: str, suffix: str) -> int:
    digits = path.name.removeprefix(f"{stem}-").removesuffix(suffix)
    return int(digits) if digits.isdecimal() else 0


def printable_name(path: Path) -> str:
    """A name on disk need not be UTF-8, but whatever is shown or stored must be."""
    return os.fsencode(path.name).decode(errors="replace")
