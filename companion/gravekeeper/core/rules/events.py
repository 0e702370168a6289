"""What happened. Events are public, and are stored as they are."""

from msgspec import Struct

from gravekeeper.words.messages import Message, Who


class Die(Struct, frozen=True, omit_defaults=True):
    size: int
    face: int
    seat: int
    """Who threw it."""
    won: bool = False


class Team(Struct, frozen=True, omit_defaults=True):
    """One side of a throw."""

    name: Message | Who
    dice: tuple[Die, ...]
    total: int
    bonus: int = 0
    won: bool = False


class Event(Struct, frozen=True, omit_defaults=True, gc=False):
    kind: str
    """Picks the picture and the sound, from the game's cues."""
    text: Message
    throw: tuple[Team, ...] = ()


class Outcome(Struct, frozen=True):
    winner: str
    """A side, or `DRAW`."""
    reason: Message


DRAW = "draw"
