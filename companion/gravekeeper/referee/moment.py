"""A game at one revision. It is frozen, so any thread may draw from it."""

from typing import NamedTuple

from gravekeeper.bots.player import bot_to_move
from gravekeeper.core.game import Game, State
from gravekeeper.core.rules.actions import ROLL
from gravekeeper.core.rules.events import Outcome
from gravekeeper.journal.rows import Entry
from gravekeeper.referee.chore_list import ChoreList


class Moment(NamedTuple):
    number: int
    game: Game
    state: State
    """The whole truth, hands included. Show only what `game` derives from it for showing."""
    last: Entry
    chores: ChoreList = ChoreList()
    sealed: bool = False

    @property
    def revision(self) -> int:
        return self.last.number

    @property
    def thinking(self) -> int | None:
        """The bot whose choice is awaited. At a table, even a bot's dice wait for a press."""
        game, state = self.game, self.state
        seat = bot_to_move(game, state)
        rolling = seat is not None and game.waiting(state).dice and game.may(state, seat, ROLL)
        return None if rolling else seat

    @property
    def outcome(self) -> Outcome | None:
        """A bot's winning move is made on the cardboard before its result is told."""
        return None if self.chores.bot_waiting else self.state.outcome
