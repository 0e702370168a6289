"""Bots at a real table: they think on another thread, and wait while people move their pieces."""

from collections.abc import Callable
from concurrent.futures import Future
from contextlib import suppress
from functools import partial
from threading import Thread
from typing import Any

from gravekeeper.bots.player import LAST_BOT_ROUND, bot_to_move, choose
from gravekeeper.core.rules import dice
from gravekeeper.core.rules.actions import ROLL, Action, Refusal
from gravekeeper.journal.errors import StorageError
from gravekeeper.journal.rows import Entry
from gravekeeper.referee.bot_moves import moves_a_piece
from gravekeeper.referee.referee import Referee
from gravekeeper.referee.table import Table

Call = Callable[[Callable[[], Any]], Future[Any]]
"""Runs a function on the thread that owns the table. It may be used from any thread."""


def _left_alone(referee: Referee) -> bool:
    """Bots in a stalemate would play for ever. Now and then they look whether any person still takes part."""
    round_ = referee.game.round(referee.state)
    if not round_ or round_ % LAST_BOT_ROUND or referee.game.waiting(referee.state).dice:
        return False
    by_people = (entry for entry in referee.standing_entries_backwards() if entry.bot is None)
    return referee.game.round(referee.state_after(next(by_people))) <= round_ - LAST_BOT_ROUND // 2


def _thought(referee: Referee, seat: int) -> Callable[[], list[Action]]:
    """Holds only frozen values, and only what the seat may see, so any thread can run it."""
    game, state = referee.game, referee.state
    if _left_alone(referee):
        return lambda: [Action("draw")]
    seed = f"{dice.fingerprint(referee.saved.secret)}:{referee.last.live}"
    return partial(choose, game, game.seen_by(state, seat), seat, seed)


def play_bots(referee: Referee) -> list[Entry]:
    """Let the bots play until a person must, with no pauses."""
    entries = []
    while (seat := bot_to_move(referee.game, referee.state)) is not None:
        entries.append(referee.submit(_thought(referee, seat)(), referee.revision, bot=seat))
    return entries


class BotSeats:
    def __init__(self, table: Table, call: Callable[[Callable[[], None]], object]) -> None:
        self._table = table
        self._call = call
        self._asked: tuple[Referee, int] | None = None
        self._moved: tuple[int, int] | None = None
        """The game and revision whose move was last made on the cardboard."""
        self._recall(None)
        table.listeners.append(self._recall)
        self.listeners: list[Callable[[], None]] = []
        """Told when a move has been acknowledged, which no journal entry shows."""

    @property
    def unmoved(self) -> Entry | None:
        """A bot's move that somebody has yet to make on the cardboard."""
        referee = self._table.referee
        if referee is None or self._moved == (referee.saved.number, referee.revision):
            return None
        last = referee.last
        # A run of placings waits once, at its end.
        if last.bot is None or referee.game.placing(referee.state) == last.bot:
            return None
        return last if moves_a_piece(last) else None

    @property
    def thinking(self) -> int | None:
        """The bot whose choice is awaited. Dice are never a bot's to roll here: they wait for a press."""
        referee = self._table.referee
        seat = None if referee is None else bot_to_move(referee.game, referee.state)
        if referee is None or seat is None:
            return None
        rolling = referee.game.waiting(referee.state).dice and referee.game.may(referee.state, seat, ROLL)
        return None if rolling else seat

    def acknowledge(self, revision: int) -> None:
        referee = self._table.referee
        if referee and referee.revision == revision:
            self._moved = (referee.saved.number, revision)
            with suppress(StorageError):  # at worst, a resume shows the move again
                self._table.journal.prefer("moved", self._moved)
            for listener in self.listeners:
                listener()

    def _recall(self, entry: Entry | None) -> None:
        """As a game takes the table, so that nobody is asked to make the same move twice."""
        if entry is None and self._table.referee:
            self._moved = None
            with suppress(StorageError):
                self._moved = self._table.journal.preference("moved", tuple[int, int])

    def prompt(self) -> None:
        """Set the next bot thinking, if one is due and is not at it already."""
        referee, seat = self._table.referee, self.thinking
        if referee is None or seat is None or self.unmoved or self._asked == (referee, referee.revision):
            return
        self._asked = (referee, revision := referee.revision)
        thought = _thought(referee, seat)

        def think() -> None:
            self._call(partial(self._play, referee, revision, seat, thought()))

        Thread(target=think, name="bot", daemon=True).start()

    def _play(self, referee: Referee, revision: int, seat: int, actions: list[Action]) -> None:
        """An undo or a change of game while the bot thought makes its answer void."""
        if self._table.referee is referee and referee.revision == revision:
            try:
                referee.submit(actions, revision, bot=seat)
            except Refusal:
                if referee.revision == revision:
                    raise

    def retry(self) -> None:
        """After a move could not be saved."""
        self._asked = None
