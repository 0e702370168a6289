"""A game at one revision, and who is looking at it. Both are frozen, so any thread may draw from them."""

from typing import NamedTuple

from gravekeeper.core.game import Game, State
from gravekeeper.core.rules.actions import named
from gravekeeper.journal.rows import Entry

LOGGED_ENTRIES = 60


class Viewer(NamedTuple):
    host: bool = False
    seat: int | None = None


class Moment(NamedTuple):
    number: int
    game: Game
    state: State
    """The whole truth, hands included."""
    entries: tuple[Entry, ...]
    """The latest few, oldest first."""
    summary: tuple[tuple[str, str], ...] = ()
    sealed: bool = False
    unmoved: bool = False
    """Whether the last entry is a bot's move that has yet to be made on the cardboard."""
    thinking: int | None = None
    claimed: tuple[int, ...] = ()

    @property
    def revision(self) -> int:
        return self.entries[-1].number

    def named(self, text: str) -> str:
        return named(text, self.game.setup.names)
