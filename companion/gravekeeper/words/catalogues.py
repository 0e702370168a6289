"""Reading a gettext catalogue. English needs none to be read, since its words are the messages' ids."""

import io
import os
from gettext import GNUTranslations
from pathlib import Path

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
