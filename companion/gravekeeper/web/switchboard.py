"""Where pages meet the table. All but `call` and `watchers` belongs to the table's thread."""

from collections.abc import Callable

from gravekeeper.core.rules.actions import Refusal
from gravekeeper.journal.rows import Entry
from gravekeeper.referee.bot_seats import BotSeats, Call
from gravekeeper.referee.referee import Referee, Stale
from gravekeeper.referee.summary import summary
from gravekeeper.referee.table import Table
from gravekeeper.web.table.guests import Guests
from gravekeeper.web.table.moment import LOGGED_ENTRIES, Moment
from gravekeeper.words.wording import Wording


class Switchboard:
    def __init__(self, table: Table, bots: BotSeats, call: Call, words: Wording) -> None:
        self.words = words
        self.table = table
        self.bots = bots
        self.call = call
        self.guests: Guests | None = None
        """None while phones are off."""
        self.watchers: list[Callable[[], None]] = []
        """One for each open page. They only wake it: a change is on a button's path."""
        self._read: tuple[Entry, Moment] | None = None
        table.listeners.append(self._heard)
        bots.listeners.append(self.changed)

    def close(self) -> None:
        self.table.listeners.remove(self._heard)
        self.bots.listeners.remove(self.changed)

    def changed(self) -> None:
        for watcher in list(self.watchers):
            watcher()

    def _heard(self, entry: Entry | None) -> None:
        if self.guests:
            seats = self.table.referee.game.setup.seats if self.table.referee else ()
            (self.guests.note_names if entry else self.guests.reseat)(seats)
        self.changed()

    def referee(self, game: int, revision: int | None = None) -> Referee:
        """The referee, provided that the page has seen where the game stands."""
        referee = self.table.referee
        if referee is None:
            raise Refusal("No game is on the table.")
        if referee.saved.number != game or revision not in (None, referee.revision):
            raise Stale("The game has moved on. Look again.")
        return referee

    def moment(self) -> Moment | None:
        return self.moment_of(self.table.referee) if self.table.referee else None

    def moment_of(self, referee: Referee) -> Moment:
        """The journal is read once for each change, however many pages are open."""
        if self._read is None or self._read[0] is not referee.last:
            recent = referee.entries(max(0, referee.revision - LOGGED_ENTRIES))
            entries = tuple(entry for entry in recent if entry.number <= referee.revision)
            figures = tuple(summary(referee)) if referee.state.outcome else ()
            self._read = (
                referee.last,
                Moment(referee.saved.number, referee.game, referee.state, entries, figures),
            )
        return self._read[1]._replace(
            sealed=referee.saved.sealed,
            unmoved=self.bots.unmoved is not None,
            thinking=self.bots.thinking,
            claimed=tuple(self.guests.claimed()) if self.guests else (),
        )
