"""One table's game: a ledger, and at board depth a position in front of it."""

from collections.abc import Sequence
from functools import cached_property
from typing import Any, NamedTuple, get_args

import msgspec
from msgspec import Struct
from msgspec.structs import replace

from gravekeeper.core.boards.board import Board, read_board, read_board_file
from gravekeeper.core.boards.grid import square_name
from gravekeeper.core.forms import notation
from gravekeeper.core.forms.form import Depth, Form, common_forms
from gravekeeper.core.forms.views import Correction, Overview, Piece, Stakes
from gravekeeper.core.rulebook import Rulebook
from gravekeeper.core.rules.actions import Action, Malformed, Refusal, quoted, who
from gravekeeper.core.rules.events import Event, Outcome
from gravekeeper.core.rules.ledger import Ledger, Waiting
from gravekeeper.core.rules.position import Geometry
from gravekeeper.core.rules.setup import Setup

DROP_THE_BOARD = Action("tally")
FOR_THE_TABLE = ("concede", "draw", "tally", "fix")
"""The verbs by which the whole table steps in. They belong to no seat."""
_AGREE_A_DRAW = Action("draw")


class State(Struct, frozen=True):
    ledger: Any
    position: Any = None
    """None at tally depth."""

    @property
    def depth(self) -> Depth:
        return "tally" if self.position is None else "board"

    @property
    def outcome(self) -> Outcome | None:
        ledger: Ledger = self.ledger
        return ledger.outcome


class Step(NamedTuple):
    state: State
    events: list[Event]
    deeds: list[Action]


def board_for(rulebook: Rulebook, text: str) -> Board:
    file = read_board_file(text)
    if rulebook.board is None or file.game != rulebook.key:
        raise Malformed(f"This board is for the game {quoted(file.game)}, not {rulebook.key}.")
    return read_board(file, rulebook.board.legend)


class Game:
    """Pure: every method takes a state, and none keeps or changes one."""

    def __init__(self, rulebook: Rulebook, setup: Setup) -> None:
        self.rulebook = rulebook
        self.setup = setup
        self.rules = rulebook.rules(setup)
        self.presenter = rulebook.presenter(self.rules)
        self.forms = (*rulebook.forms, *common_forms([side.key for side in rulebook.sides]))
        self._forms: dict[tuple[str, Depth], list[Form]] = {}
        for depth in get_args(Depth):
            for form in self.forms_at(depth):
                self._forms.setdefault((form.verb, depth), []).append(form)
        self.board = None if setup.board is None else board_for(rulebook, setup.board)

    @classmethod
    def new(cls, rulebook: Rulebook, setup: Setup) -> "Game":
        """Check a set-up. A stored one is not checked again, so a stricter release still opens it."""
        game = cls(rulebook, rulebook.complete(setup))
        if (
            game.board
            and rulebook.board
            and (faults := list(rulebook.board.legend.faults(game.board, setup)))
        ):
            raise Malformed(" ".join(faults))
        return game

    @cached_property
    def geometry(self) -> Geometry[Any, Any]:
        assert self.rulebook.board and self.board, "only a state with a position has squares to ask about"
        return self.rulebook.board.geometry(self.board, self.rules)

    def opening(self) -> State:
        ledger = self.rules.opening(self.board)
        return State(ledger, self.geometry.opening(ledger) if self.board else None)

    def opening_events(self, state: State) -> list[Event]:
        """A board's geometry gives these itself, once the pieces are placed."""
        return self.rules.reminders(state.ledger) if state.position is None else []

    def apply(self, state: State, action: Action) -> Step:
        """Take one step, or raise a `Refusal`. The action must fit one of the game's forms, or be a deal."""
        ledger, position = state.ledger, state.position
        events: list[Event] = []
        deeds: Sequence[Action] = [action]
        if position is not None and not ledger.outcome and action.verb not in ("concede", "draw"):
            position, deeds = self._move(state, action, events)
        pending, done = list(deeds), []
        while pending:
            done.append(pending.pop(0))
            before, ledger = ledger, self.rules.record(ledger, done[-1], events)
            if position is not None:
                position, more = self.geometry.follow(before, ledger, position, events)
                pending += more
        if outcome := ledger.outcome:
            victory = self.rulebook.victory(outcome.winner)
            events.append(Event(f"win {outcome.winner}", f"{victory}! {outcome.reason}"))
        return Step(State(ledger, position), events, done)

    def _move(self, state: State, action: Action, events: list[Event]) -> tuple[Any, Sequence[Action]]:
        if action.verb in ("tally", "fix"):
            self.check_at_rest(state)
        if action.verb == "tally":
            events.append(Event("fix", "The board is dropped: play on at tally depth."))
            return None, ()
        self._check_placing(state, action.verb)
        for square in action.squares:
            self.geometry.check_on_board(square)
        return self.geometry.move(state.ledger, state.position, action, events)

    def at_rest(self, state: State) -> bool:
        """Whether the table may step in, to correct the game or to stop it."""
        return self.rules.allows(state.ledger, _AGREE_A_DRAW)

    def check_at_rest(self, state: State) -> None:
        self.rules.check(state.ledger, _AGREE_A_DRAW)

    def _check_placing(self, state: State, verb: str) -> None:
        placing = self.placing(state)
        if placing is None and verb == "place":
            raise Refusal("There is nothing to place.")
        if placing is not None and verb not in ("place", "deal"):
            raise Refusal(f"{who(placing)} must place a piece first.")

    def why_not(self, state: State, wish: Action) -> str:
        """Why no legal action is like this one. At board depth, its squares may be left out."""
        try:
            if self._form(wish, state.depth):
                self.apply(state, wish)
            elif state.position is not None and not state.outcome:
                self._check_placing(state, wish.verb)
                self.geometry.refuse(state.ledger, state.position, wish.verb)
            else:
                self.rules.check(state.ledger, wish)
        except Refusal as refusal:
            return str(refusal)
        return "That cannot be done now."

    def legal(self, state: State) -> list[Action]:
        """Every way to play on, leaving out `concede`, `draw`, `tally` and `fix`. May give a hand away."""
        if state.ledger.outcome:
            return []
        if state.position is None:
            return self.rules.reports(state.ledger)
        return self.geometry.moves(state.ledger, state.position)

    def legal_for(self, state: State, seat: int) -> list[Action]:
        return [action for action in self.legal(state) if self.may(state, seat, action)]

    def may(self, state: State, seat: int, action: Action) -> bool:
        """Whether an action, if it is legal, is this seat's to take on its own."""
        if action.verb in FOR_THE_TABLE or state.ledger.outcome:
            return False
        if (placing := self.placing(state)) is not None:
            return seat == placing
        return self.rules.may(state.ledger, seat, action)

    def placing(self, state: State) -> int | None:
        return None if state.position is None else self.geometry.placing(state.position)

    def waiting(self, state: State) -> Waiting:
        if state.ledger.outcome:
            return Waiting()
        placing = self.placing(state)
        return self.rules.waiting(state.ledger) if placing is None else Waiting((placing,))

    def round(self, state: State) -> int:
        setting_up = state.position is not None and self.geometry.setting_up(state.position)
        return 0 if setting_up else int(state.ledger.round)

    def turn(self, state: State) -> int | None:
        if state.ledger.outcome:
            return None
        return int(state.ledger.turn) if self.round(state) else self.placing(state)

    @property
    def has_hands(self) -> bool:
        """Whether the box holds secret cards for the players."""
        return self.setup.cards == "box" and bool(self.setup.decks)

    def shows_a_hand(self, verb: str) -> bool:
        """Whether it would tell something of a hand to know if an action with this verb is legal."""
        return self.has_hands and any(form.card for form in self.forms if form.verb == verb)

    def seen_by(self, state: State, seat: int) -> State:
        return State(self.rules.seen_by(state.ledger, seat), state.position)

    def public(self, state: State) -> dict[str, object]:
        """What the whole table may see."""
        turn = self.turn(state)
        return {
            "game": self.rulebook.key,
            "round": self.round(state),
            "turn": None if turn is None else self.setup.seats[turn].name,
            "dice": list(self.waiting(state).dice),
            "rolled": list(state.ledger.rolled),
            "winner": state.outcome.winner if state.outcome else None,
            **self.rules.fields(state.ledger),
            "squares": None if state.position is None else self.geometry.fields(state.position),
        }

    def overview(self, state: State) -> Overview:
        overview = self.presenter.overview(state.ledger)
        if self.placing(state) is not None:
            return Overview("Place a piece", overview.badges, overview.counts)
        limits = None if state.position is None else self.geometry.limits(state.ledger, state.position)
        return replace(overview, limits=limits) if limits else overview

    def stakes(self, state: State) -> Stakes | None:
        return self.presenter.stakes(state.ledger) if self.waiting(state).dice else None

    def pieces(self, state: State) -> list[Piece]:
        return [] if state.position is None else self.geometry.pieces(state.ledger, state.position)

    def corrections(self, state: State) -> list[Correction]:
        if state.position is None:
            return self.presenter.corrections(state.ledger, False)
        counts = self.presenter.corrections(state.ledger, True)
        return [*self.geometry.corrections(state.ledger, state.position), *counts]

    def forms_at(self, depth: Depth) -> list[Form]:
        return [form for form in self.forms if form.depth in (None, depth)]

    def form(self, action: Action, depth: Depth) -> Form:
        if (form := self._form(action, depth)) is None:
            raise Malformed(f"That is no form of {quoted(action.verb)} at {depth} depth.")
        return form

    def _form(self, action: Action, depth: Depth) -> Form | None:
        return next((form for form in self._forms.get((action.verb, depth), ()) if form.fits(action)), None)

    def parse(self, line: str, depth: Depth) -> list[Action]:
        return notation.parse(line, self.forms, self.setup.names, depth)

    def line(self, actions: Sequence[Action], depth: Depth) -> str:
        """The line that `parse` reads as these actions."""
        first = notation.write(actions[0], self.form(actions[0], depth), self.setup.names)
        return " ".join([first, *(square_name(action.squares[0]) for action in actions[1:])])

    def encode(self, state: State) -> bytes:
        return msgspec.json.encode(msgspec.to_builtins(state, str_keys=True), order="deterministic")

    def decode(self, stored: bytes) -> State:
        state = msgspec.json.decode(stored, type=State)
        ledger = msgspec.convert(state.ledger, self.rulebook.ledger, str_keys=True)
        if state.position is None or self.rulebook.board is None:
            return State(ledger)
        return State(ledger, msgspec.convert(state.position, self.rulebook.board.position, str_keys=True))
