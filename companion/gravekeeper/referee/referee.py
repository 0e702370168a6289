"""One game in progress. Every change is checked, then committed, and only then shown."""

from collections.abc import Callable, Iterator, Sequence
from functools import partial
from itertools import takewhile

from msgspec.structs import replace

from gravekeeper.core.game import Game, State
from gravekeeper.core.rules import dice
from gravekeeper.core.rules.actions import ROLL, Action, Malformed, Refusal, named, who
from gravekeeper.core.rules.events import Event
from gravekeeper.core.rules.setup import COLOURS, LONGEST_NAME, Setup, check_names, tidy
from gravekeeper.games import catalogue
from gravekeeper.journal.database import explained
from gravekeeper.journal.journal import Journal, Overtaken
from gravekeeper.journal.rows import Command, Entry, Kind, Saved

_LONGEST_NAMES = ["W" * LONGEST_NAME] * len(COLOURS)
_LONGEST_DEED = 56


class NeedsForce(Refusal):
    """The undo would take back something that chance decided."""


class WouldEnd(Refusal):
    """The command would end the game, and nobody has confirmed that. The reason says how it would."""


class Stale(Refusal):
    """The game has moved on since the player last saw it."""


class Referee:
    """Use it from one thread. A change succeeds whole, or raises `Refusal` or `StorageError`."""

    game: Game
    state: State
    """The whole truth, hands included. Show the table only what `game` derives from it for that."""

    def __init__(self, journal: Journal, saved: Saved) -> None:
        self._journal = journal
        self.listeners: list[Callable[[Entry], None]] = []
        self._load(saved)

    @classmethod
    def start(cls, journal: Journal, setup: Setup, secret: bytes, *, seeded: bool) -> "Referee":
        game = Game.new(catalogue.rulebook(setup.game), setup)
        state = game.opening()
        events = (
            Event("start", f"Dice fingerprint: {dice.fingerprint(secret)}"),
            *game.opening_events(state),
        )
        first = Entry(0, "start", 0, events=events, command=Command((), {}))
        return cls(journal, journal.create(game.setup, secret, seeded, first, game.encode(state)))

    def _load(self, saved: Saved) -> None:
        game = Game(catalogue.rulebook(saved.setup.game), saved.setup)
        last = self._journal.last(saved.number)
        self._counters, self.state = self._at(game, saved.number, last.live)
        self.saved, self.game, self.last = saved, game, last

    def _at(self, game: Game, number: int, live: int) -> tuple[dict[str, int], State]:
        command = self._journal.entry(number, live).command
        with explained():
            return command.counters if command else {}, game.decode(self._journal.state(number, live))

    @property
    def revision(self) -> int:
        return self.last.number

    def named(self, text: str) -> str:
        return named(text, self.game.setup.names)

    def submit(
        self, actions: Sequence[Action], revision: int, *, bot: int | None = None, may_end: bool = True
    ) -> Entry:
        """One game command: its actions are accepted, and later undone, together."""
        self._check(revision)
        game, state, counters = self.game, self.state, dict(self._counters)
        events: list[Event] = []
        faces: tuple[int, ...] = ()
        dealt: list[int] = []

        def draw(stream: str, size: int) -> int:
            counters[stream] = counters.get(stream, 0) + 1
            return dice.draw(self.saved.secret, stream, counters[stream] - 1, size)

        for action in actions:
            game.form(action, state.depth)
            if state.outcome and not self.state.outcome:
                raise Refusal("The game would end before the last of those squares.")
            if not all(0 <= seat < len(game.setup.seats) for seat in action.seats):
                raise Malformed("There is no such seat.")
            if action == ROLL:
                faces = tuple(draw(dice.DICE, size) + 1 for size in game.waiting(state).dice)
                action = Action("roll", numbers=faces)
            elif action.verb == "roll" and game.setup.dice == "box":
                raise Refusal("The box rolls the dice in this game: just say roll.")
            state, happened, _ = game.apply(state, action)
            events += happened
            while deal := game.waiting(state).deal:
                dealt.append(deal.cards[draw(deal.deck, len(deal.cards))])
                state, happened, _ = game.apply(state, Action("deal", numbers=(dealt[-1],)))
                events += happened
        if state.outcome and not may_end:
            raise WouldEnd(f"{game.rulebook.victory(state.outcome.winner)}. {state.outcome.reason}")
        number = self.revision + 1
        command = Command(tuple(actions), counters, faces, tuple(dealt), bot)
        return self._commit(Entry(number, "play", number, 0, tuple(events), command), state, counters)

    def bot_moves(self) -> list[Entry]:
        """What bots have done since a person last acted, the latest first."""
        return list(takewhile(lambda entry: entry.bot is not None, self.standing_entries_backwards()))

    def check_undo(self, *, force: bool = False) -> list[Entry]:
        """What an undo would take back: whatever bots have done, then the last command that a person gave."""
        entries = []
        for entry in self.standing_entries_backwards():
            entries.append(entry)
            if entry.bot is None:
                break
        if not entries[-1].number:
            raise Refusal("There is nothing to undo.")
        if not force and any(entry.command and entry.command.by_chance for entry in entries):
            raise NeedsForce("Dice or cards have been seen since. Only a forced undo goes back.")
        return entries

    def undo(self, revision: int, *, force: bool = False) -> Entry:
        self._check(revision)
        *bot_moves, mine = self.check_undo(force=force)
        live = self._journal.entry(self.saved.number, mine.number - 1).live
        counters, state = self._at(self.game, self.saved.number, live)
        also = " So are the bots' moves." if bot_moves else ""
        kind: Kind = "forced undo" if force else "undo"
        event = Event(kind, f"Undone{' by force' if force else ''}: {_deed(mine, state)}{also}")
        number = self.revision + 1
        return self._commit(Entry(number, kind, live, number, (event,)), state, counters)

    def redo(self, revision: int) -> Entry:
        self._check(revision)
        if not self.last.redo:
            raise Refusal("There is nothing to redo.")
        before = self._journal.entry(self.saved.number, self.last.redo - 1)
        counters, state = self._at(self.game, self.saved.number, before.live)
        restored = takewhile(lambda entry: entry.number != self.last.live, self._backwards_from(before.live))
        events = (
            Event("redo", "Redone."),
            *(event for entry in list(restored)[::-1] for event in entry.events),
        )
        return self._commit(
            Entry(self.revision + 1, "redo", before.live, before.redo, events), state, counters
        )

    def rename(self, seat: int, name: str) -> Entry:
        """No step of undo: the rules never see a name."""
        self._check(self.revision)
        seats = list(self.game.setup.seats)
        seats[seat] = replace(seats[seat], name=tidy(name))
        setup = replace(self.game.setup, seats=tuple(seats))
        check_names(setup.names)
        event = Event("rename", f"{seats[seat].colour} is now called {who(seat)}.")
        entry = Entry(self.revision + 1, "rename", self.last.live, self.last.redo, (event,), renamed=seat)
        return self._commit(entry, self.state, self._counters, setup)

    def seal(self) -> None:
        """Call before the secret is shown to anyone: knowing it, they would know the dice to come."""
        if not self.saved.sealed:
            try:
                self._journal.seal(self.saved.number, self.revision)
            except Overtaken:
                raise self._overtaken() from None
            self.saved = replace(self.saved, sealed=True)

    def catch_up(self) -> None:
        """Take in whatever another program has done to this game."""
        saved = self._journal.game(self.saved.number)
        if saved is None or saved.secret != self.saved.secret:
            raise Refusal(f"Game {self.saved.number} is no longer among the saved games.")
        if saved.sealed != self.saved.sealed or self._journal.last(saved.number).number != self.revision:
            self._load(saved)
            self._publish(replace(self.last, events=()))

    def entries(self, first: int = 0) -> list[Entry]:
        return self._journal.entries(self.saved.number, first)

    def standing_entries(self) -> list[Entry]:
        """The start and the commands that have not been undone, oldest first."""
        return list(_chain(self.entries().__getitem__, self.last.live))[::-1]

    def standing_entries_backwards(self) -> Iterator[Entry]:
        """Reads only as far back as it is asked to."""
        return self._backwards_from(self.last.live)

    def _backwards_from(self, live: int) -> Iterator[Entry]:
        return _chain(partial(self._journal.entry, self.saved.number), live)

    def state_after(self, entry: Entry) -> State:
        return self._at(self.game, self.saved.number, entry.live)[1]

    def _check(self, revision: int) -> None:
        if revision != self.revision:
            raise Stale("The game has moved on. Look again.")
        if self.saved.sealed:
            raise Refusal("The game is over, and sealed: its dice secret has been shown.")

    def _commit(
        self, entry: Entry, state: State, counters: dict[str, int], setup: Setup | None = None
    ) -> Entry:
        winner = state.outcome.winner if state.outcome else None
        stored = self.game.encode(state) if entry.command else None
        try:
            self._journal.append(self.saved, entry, stored, winner, setup)
        except Overtaken:
            raise self._overtaken() from None
        self.last, self.state, self._counters = entry, state, counters
        self.saved = replace(self.saved, winner=winner, setup=setup or self.saved.setup)
        if setup:
            self.game = Game(self.game.rulebook, setup)
        self._publish(entry)
        return entry

    def _overtaken(self) -> Refusal:
        self.catch_up()
        self._check(self.revision)
        return Stale("Another program has played on in this game. Look again.")

    def _publish(self, entry: Entry) -> None:
        for listener in list(self.listeners):
            listener(entry)


def _chain(entry: Callable[[int], Entry], live: int) -> Iterator[Entry]:
    while live:
        yield entry(live)
        live = entry(live - 1).live
    yield entry(0)


def _deed(entry: Entry, before: State) -> str:
    """A command in a sentence, short enough for the OLED."""
    assert entry.command
    first, *others = entry.command.actions
    if first.verb == "end":
        return f"the end of {who(before.ledger.turn)}'s turn."
    told = entry.events[0].text if entry.events and first.verb != "roll" and not others else ""
    return told if 0 < len(named(told, _LONGEST_NAMES)) <= _LONGEST_DEED else f"the last {first.verb}."
