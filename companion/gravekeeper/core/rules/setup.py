"""Who plays, and by which rules: all that is fixed before the first turn."""

import unicodedata
from collections.abc import Sequence
from typing import Literal

from msgspec import Struct

from gravekeeper.core.rules.actions import Malformed, quoted
from gravekeeper.core.rules.dice import RollOff
from gravekeeper.words.messages import msg, plural

LONGEST_NAME = 12
COLOUR_NAMES = {
    "Red": msg("Red"),
    "Blue": msg("Blue"),
    "Yellow": msg("Yellow"),
    "White": msg("White"),
    "Orange": msg("Orange"),
    "Pink": msg("Pink"),
    "Purple": msg("Purple"),
    "Green": msg("Green"),
}
COLOURS = tuple(COLOUR_NAMES)
BOT_LEVELS = ("easy", "normal")
BOT_NAMES = {"easy": msg("easy bot"), "normal": msg("normal bot")}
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
    edition: str = ""
    """Of the rules, as in `core.rules.edition`. Empty in games that were saved before editions were."""

    @property
    def names(self) -> tuple[str, ...]:
        return tuple(seat.name for seat in self.seats)

    @property
    def has_bots(self) -> bool:
        return any(seat.bot for seat in self.seats)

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
            raise Malformed(
                plural(
                    "A name has 1 to {count} character; {name} has {length}.",
                    "A name has 1 to {count} characters; {name} has {length}.",
                    LONGEST_NAME,
                    name=quoted(name),
                    length=len(name),
                )
            )
        if "," in name or not is_plain(name):
            raise Malformed(msg("A name has no commas or control characters: {text}.", text=quoted(name)))
        if folded(name) in seen:
            raise Malformed(msg("Two players are called {text}.", text=quoted(name)))
        seen.add(folded(name))
