"""What players do, and the two ways in which it can be turned down."""

import re
from collections.abc import Sequence

from msgspec import Struct

_STAND_IN = re.compile(r"\{(\d)\}")


class Action(Struct, frozen=True, omit_defaults=True, gc=False):
    """One step of play. Seats are numbers, so a player can be renamed in the middle of a game.

    An action that names no square is also called a deed: it is what a ledger records.
    """

    verb: str
    seats: tuple[int, ...] = ()
    squares: tuple[int, ...] = ()
    numbers: tuple[int, ...] = ()
    words: tuple[str, ...] = ()


END = Action("end")
ROLL = Action("roll")
"""Without faces: a request that the box roll."""


class Refusal(Exception):
    """The rules forbid this now. The reason fits the OLED, and names players with `who`."""


class Malformed(ValueError):
    """A line, a set-up or a file could not be understood. The message may quote it."""


def who(seat: int) -> str:
    """A stand-in for a player's name, which each display fills in with `named`."""
    return f"{{{seat}}}"


def named(text: str, names: Sequence[str]) -> str:
    return _STAND_IN.sub(lambda found: names[int(found[1])], text)


def counted(number: int, thing: str) -> str:
    return f"{number} {thing}" if number == 1 else f"{number} {thing}s"


def listed(things: Sequence[str], last: str = "and") -> str:
    *others, final = things
    return f"{', '.join(others)} {last} {final}" if others else final


def quoted(text: str) -> str:
    """Somebody's text, cut short and with control characters escaped, for an error message."""
    return repr(text if len(text) <= 40 else text[:40] + "…")
