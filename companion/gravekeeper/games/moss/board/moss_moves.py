"""The moss player's turn, square by square."""

from collections.abc import Sequence
from typing import NoReturn

from msgspec.structs import replace

from gravekeeper.core.boards.board import Board
from gravekeeper.core.boards.grid import actions_on, beside, square_name, squares_in, within
from gravekeeper.core.rules.actions import END, Action, Refusal
from gravekeeper.core.rules.events import Event
from gravekeeper.core.rules.position import require
from gravekeeper.games.moss.board.position import MossPosition
from gravekeeper.games.moss.tally.ledger import ZOMBIE_STEPS, MossLedger
from gravekeeper.games.moss.tally.rules import MossRules
from gravekeeper.words.messages import Who, listed, msg, plural

Moved = tuple[MossPosition, Sequence[Action]]
GROW, RAISE, SHAMBLE, SWAP = (Action(verb) for verb in ("grow", "raise", "shamble", "swap"))
DEEDS = {"grow": GROW, "lift": GROW, "raise": RAISE, "zombie": SHAMBLE, "swap": SWAP}
"""The deed whose phase each move belongs to."""


class MossMoves:
    def __init__(self, board: Board, rules: MossRules) -> None:
        self._rules = rules
        self._floor = board.floor
        self._gateway = board.ground["gateway"]
        self._tombstones = board.ground["tombstone"]
        self._walkable = board.floor & ~self._gateway

    def fertile(self, ledger: MossLedger, position: MossPosition) -> int:
        """Squares that can take a cube, wherever the moss is."""
        taken = position.growth | position.graves
        for seat, at in position.robbers.items():
            if not ledger.robbers[seat].down:
                taken |= at
        return self._floor & ~taken

    def sproutings(self, ledger: MossLedger, position: MossPosition) -> int:
        """Where the next cube may go. While there is such a square, nothing else may be done."""
        if (
            position.grown >= self._rules.growth(ledger)
            or not position.supply
            or not self._rules.allows(ledger, GROW)
        ):
            return 0
        return beside(position.tip or position.growth) & self.fertile(ledger, position)

    def liftable(self, ledger: MossLedger, position: MossPosition) -> int:
        short = not position.grown and position.supply < self._rules.growth(ledger)
        return position.moss if short and self._rules.allows(ledger, GROW) else 0

    def risings(self, position: MossPosition, tombstone: int) -> int:
        return beside(1 << tombstone) & self._walkable & ~(position.growth | position.pawns)

    def prey(self, ledger: MossLedger, position: MossPosition) -> dict[int, int]:
        """The squares from which each robber would be attacked."""
        return {
            seat: beside(at)
            for seat, at in position.robbers.items()
            if self._rules.can_be_attacked(ledger.robbers[seat])
        }

    def shamblings(self, position: MossPosition, zombie: int, stops: int) -> int:
        """A zombie's own square is included if it can step away and back."""
        start, free = 1 << zombie, self._walkable & ~position.pawns
        return within(start, ZOMBIE_STEPS, free, stops) | (start if beside(start) & free & ~stops else 0)

    def swaps(self, position: MossPosition) -> int:
        return beside(position.splooge) & position.moss & ~sum(position.robbers.values())

    def moves(self, ledger: MossLedger, position: MossPosition) -> list[Action]:
        lifts = actions_on("lift", self.liftable(ledger, position))
        if sproutings := self.sproutings(ledger, position):
            return [*actions_on("grow", sproutings), *lifts]
        found = list(lifts)
        if (overgrown := position.moss & self._tombstones) and self._rules.allows(ledger, RAISE):
            for tombstone in squares_in(overgrown):
                found += actions_on("raise", self.risings(position, tombstone), tombstone)
        if position.zombies & ~position.shambled and self._rules.allows(ledger, SHAMBLE):
            found += self._zombie_moves(ledger, position)
        if self._rules.allows(ledger, SWAP):
            found += actions_on("swap", self.swaps(position))
        return [*found, END]

    def _zombie_moves(self, ledger: MossLedger, position: MossPosition) -> list[Action]:
        prey = self.prey(ledger, position)
        stops = _union(prey)
        found: list[Action] = []
        for zombie in squares_in(position.zombies & ~position.shambled):
            squares = self.shamblings(position, zombie, stops)
            found += actions_on("zombie", squares & ~stops, zombie)
            for seat, around in prey.items():
                if squares & around and self._rules.allows(ledger, Action("attack", (seat,))):
                    found += [Action("zombie", (seat,), (zombie, to)) for to in squares_in(squares & around)]
        return found

    def move(self, ledger: MossLedger, position: MossPosition, move: Action, events: list[Event]) -> Moved:
        self._rules.check(ledger, DEEDS.get(move.verb, move))
        if move.verb == "grow":
            return self._grow(ledger, position, move.squares[0], events)
        if move.verb == "lift":
            if not self.liftable(ledger, position):
                raise Refusal(msg("Cubes are lifted before growing, and only while the supply is short."))
            require(move.squares[0], position.moss, msg("{square} has no cube."))
            events.append(
                Event(
                    "move",
                    msg(
                        "{player} lifts the cube from {square}.",
                        player=Who(ledger.turn),
                        square=square_name(move.squares[0]),
                    ),
                )
            )
            return replace(position, moss=position.moss ^ 1 << move.squares[0]), ()
        self.check_grown(ledger, position)
        match move.verb:
            case "raise":
                return self._raise(position, move.squares[0], move.squares[1], events)
            case "zombie":
                return self._shamble(ledger, position, move, events)
            case "swap":
                square = move.squares[0]
                require(square, self.swaps(position), msg("{square} is not a free cube beside the splooge."))
                events.append(
                    Event(
                        "move",
                        msg("The splooge swaps with the cube on {square}.", square=square_name(square)),
                    )
                )
                moss = position.moss ^ 1 << square | position.splooge
                return replace(position, splooge=1 << square, moss=moss), [SWAP]
        return position, [move]

    def cubes_to_grow(self, ledger: MossLedger, position: MossPosition) -> int:
        return (
            min(self._cubes_left(ledger, position), position.supply)
            if self.sproutings(ledger, position)
            else 0
        )

    def check_grown(self, ledger: MossLedger, position: MossPosition) -> None:
        if cubes := self.cubes_to_grow(ledger, position):
            raise Refusal(
                plural("Grow first: {count} cube to go.", "Grow first: {count} cubes to go.", cubes)
            )

    def _cubes_left(self, ledger: MossLedger, position: MossPosition) -> int:
        return max(0, self._rules.growth(ledger) - position.grown)

    def _grow(self, ledger: MossLedger, position: MossPosition, square: int, events: list[Event]) -> Moved:
        if not self.sproutings(ledger, position) >> square & 1:
            self._refuse_to_grow(ledger, position, square)
        events.append(Event("move", msg("Moss grows on {square}.", square=square_name(square))))
        cube = 1 << square
        position = replace(position, moss=position.moss | cube, tip=cube, grown=position.grown + 1)
        return position, [Action("gate") if cube & self._gateway else GROW]

    def _refuse_to_grow(self, ledger: MossLedger, position: MossPosition, square: int) -> NoReturn:
        if not self._cubes_left(ledger, position):
            raise Refusal(
                plural(
                    "The {count} cube of this turn is placed.",
                    "All {count} cubes of this turn are placed.",
                    position.grown,
                )
            )
        if not position.supply:
            raise Refusal(msg("The supply is empty."))
        require(
            square,
            self.fertile(ledger, position),
            msg("{square} has moss, an open grave or a standing robber."),
        )
        astray = (
            msg("{square} is not beside the last cube.")
            if position.tip
            else msg("{square} is not beside the moss.")
        )
        raise Refusal(astray.given(square=square_name(square)))

    def _raise(self, position: MossPosition, tombstone: int, square: int, events: list[Event]) -> Moved:
        require(
            tombstone, position.moss & self._tombstones, msg("{square} is not a tombstone with a cube on it.")
        )
        require(
            square,
            self.risings(position, tombstone),
            msg("{square} is not an empty square beside that tombstone."),
        )
        grave = 1 << tombstone
        text = msg(
            "The grave on {square} opens onto {to}.", square=square_name(tombstone), to=square_name(square)
        )
        events.append(Event("move", text))
        zombies = position.zombies | 1 << square
        return replace(
            position, moss=position.moss ^ grave, graves=position.graves | grave, zombies=zombies
        ), [RAISE]

    def _shamble(
        self, ledger: MossLedger, position: MossPosition, move: Action, events: list[Event]
    ) -> Moved:
        zombie, square = move.squares
        require(zombie, position.zombies, msg("{square} has no zombie."))
        require(zombie, ~position.shambled, msg("{square} has a zombie that has already moved."))
        prey = self.prey(ledger, position)
        require(
            square,
            self.shamblings(position, zombie, _union(prey)),
            msg("{square} is out of that zombie's reach."),
        )
        victims = tuple(seat for seat, around in sorted(prey.items()) if around >> square & 1)
        if move.seats and move.seats[0] not in victims:
            raise Refusal(
                msg(
                    "{player} cannot be attacked from {square}.",
                    player=Who(move.seats[0]),
                    square=square_name(square),
                )
            )
        if not move.seats and len(victims) > 1:
            raise Refusal(msg("Name the robber: {list}.", list=listed([Who(seat) for seat in victims], "or")))
        way = (
            msg("A zombie steps away and back to {to}.")
            if zombie == square
            else msg("A zombie goes from {square} to {to}.")
        )
        events.append(Event("move", way.given(square=square_name(zombie), to=square_name(square))))
        zombies = position.zombies ^ 1 << zombie | 1 << square
        position = replace(position, zombies=zombies, shambled=position.shambled | 1 << square)
        return position, [Action("attack", move.seats or victims) if victims else SHAMBLE]


def _union(prey: dict[int, int]) -> int:
    squares = 0
    for around in prey.values():
        squares |= around
    return squares
