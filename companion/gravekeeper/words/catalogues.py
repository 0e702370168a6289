"""Reading a gettext catalogue. English needs none to be read, since its words are the messages' ids."""

import io
import os
from collections.abc import Callable
from gettext import GNUTranslations
from pathlib import Path
from typing import NamedTuple

from gravekeeper.words.wording import ENGLISH, Wording

VARIABLE = "GRAVEKEEPER_CATALOGUE"
"""Names a .po file to show in place of English."""


class UnreadableCatalogue(Exception):
    pass


def chosen_wording() -> Wording:
    named = os.environ.get(VARIABLE)
    return read_catalogue(Path(named)) if named else ENGLISH


def read_catalogue(path: Path) -> Wording:
    from babel.messages import mofile, pofile  # slow to load, and English does without

    compiled = io.BytesIO()
    try:
        with path.open(encoding="utf-8-sig") as file:
            mofile.write_mo(compiled, pofile.read_po(file, abort_invalid=True))
        return Wording(GNUTranslations(io.BytesIO(compiled.getvalue())))
    except (OSError, ValueError, pofile.PoFileError) as error:
        raise UnreadableCatalogue(f"{str(path)!r} cannot be read as a UTF-8 .po file: {error}") from None


class Contents(NamedTuple):
    texts: dict[str, str]
    """A term's key is its context, U+0004 and its id."""
    plurals: dict[str, list[str]]
    form: Callable[[int], int]
    """Which of a plural's forms a count takes."""


def contents(words: Wording) -> Contents:
    """For a display that does its own wording. gettext has no public way to list a catalogue."""
    inside = vars(words.catalogue)
    found = Contents({}, {}, inside.get("plural", lambda count: int(count != 1)))
    for key, text in inside.get("_catalog", {}).items():
        if isinstance(key, tuple):
            found.plurals.setdefault(key[0], []).append(text)
        elif key:
            found.texts[key] = text
    return found
