"""All that the table view can send. Each is JSON whose `type` is the tag given here."""

from typing import Annotated

from msgspec import Meta, Struct

Number = Annotated[int, Meta(ge=0, lt=2**31)]


class _Request(Struct, frozen=True, forbid_unknown_fields=True):
    pass


class Join(_Request, frozen=True, tag="join"):
    code: str


class Hello(_Request, frozen=True, tag="hello"):
    """Does nothing. It tells a page that has just joined whether its browser kept the cookie."""


class ForgetPhones(_Request, frozen=True, tag="forget"):
    sure: bool = False


class Withdraw(_Request, frozen=True, tag="withdraw"):
    """The phone no longer asks for a seat."""


class ListGames(_Request, frozen=True, tag="games"):
    pass


class Look(_Request, frozen=True, tag="step"):
    game: Number
    step: Number


class _AtSeat(_Request, frozen=True):
    game: Number
    seat: Number


class Claim(_AtSeat, frozen=True, tag="claim"):
    ask: bool = False
    """If the seat needs a yes, ask for one in place of being refused."""


class Answer(_AtSeat, frozen=True, tag="answer"):
    """The host's, to the phone that asks for the seat and shows this mark."""

    mark: str
    yes: bool


class Free(_AtSeat, frozen=True, tag="free"):
    pass


class Rename(_AtSeat, frozen=True, tag="rename"):
    name: str


class _AtRevision(_Request, frozen=True):
    """Refused unless the game stands just as the page saw it."""

    game: Number
    revision: Number


class Ask(_AtRevision, frozen=True, tag="ask"):
    topic: Number
    answers: tuple[Number, ...] = ()


class Play(_AtRevision, frozen=True, tag="play"):
    line: str
    order: tuple[Number, ...] = ()
    """The line's players, in the order in which they were picked."""
    sure: bool = False


class Undo(_AtRevision, frozen=True, tag="undo"):
    sure: bool = False


class Redo(_AtRevision, frozen=True, tag="redo"):
    pass


class Moved(_AtRevision, frozen=True, tag="moved"):
    """The chores have been done on the cardboard."""


SeatChange = Claim | Answer | Free | Rename
Command = Play | Undo | Redo | Moved
TableRequest = Join | Hello | ForgetPhones | Withdraw | ListGames | Look | Ask | SeatChange | Command
