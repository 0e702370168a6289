"""Who plays, and by which rules: all that is fixed before the first turn."""

import unicodedata
from collections.abc import Sequence
from typing import Literal

from msgspec import Struct

from gravekeeper.core.rules.actions import Malformed, quoted
from gravekeeper.core.rules.dice import RollOff

LONGEST_NAME = 12
COLOURS = ("Red", "Blue", "Yellow", "White", "Orange", "Pink", "Purple", "Green")
BOT_LEVELS = ("easy", "normal")
Source = Literal["box", "table"]

# Persian and Indic spelling need these two; all other invisible characters could only mislead.
_JOINERS = "\u200c\u200d"


class Seat(Struct, frozen=True, omit_defaults=True):
    name: str
    side: str
    colour: str
    bot: str = ""
    """The bot's level. Empty for a person."""


class Setup(Struct, frozen=True):
    game: str
    seats: tuple[Seat, ...]
    """Side by side, in the order of the game's sides."""
    rules: dict[str, str] = {}
    dice: Source = "box"
    cards: Source = "table"
    decks: dict[str, tuple[int, ...]] = {}
    board: str | None = None
    """The board file's text. None at tally depth."""
    roll_off: RollOff = ()
    """The roll for a contested seat, if there was one."""

    @property
    def names(self) -> tuple[str, ...]:
        return tuple(seat.name for seat in self.seats)

    def side(self, side: str) -> tuple[int, ...]:
        return tuple(number for number, seat in enumerate(self.seats) if seat.side == side)


def tidy(name: str) -> str:
    return unicodedata.normalize("NFC", " ".join(name.split()))


def folded(text: str) -> str:
    """The form in which names and commands are compared."""
    return tidy(tidy(text).casefold().replace("ı", "i").replace("i\u0307", "i"))  # Turkish has two of each i


def is_plain(text: str) -> bool:
    return all(letter.isprintable() or letter in _JOINERS for letter in text)


def check_names(names: Sequence[str]) -> None:
    seen: set[str] = set()
    for name in names:
        if not 1 <= len(name) <= LONGEST_NAME:
            raise Malformed(f"A name has 1 to {LONGEST_NAME} characters; {quoted(name)} has {len(name)}.")
        if "," in name or not is_plain(name):
            raise Malformed(f"A name has no commas or control characters: {quoted(name)}.")
        if folded(name) in seen:
            raise Malformed(f"Two players are called {quoted(name)}.")
        seen.add(folded(name))
