"""A game's set-up as the box remembers it between games."""

from collections.abc import Callable

from msgspec import Struct
from msgspec.structs import replace

from gravekeeper.core.rulebook import Rulebook, Side
from gravekeeper.core.rules import dice
from gravekeeper.core.rules.setup import COLOURS, Seat, Setup, Source, check_names, folded, tidy
from gravekeeper.referee import boards
from gravekeeper.referee.table import Table, new_secret


class Choices(Struct, frozen=True):
    seats: tuple[Seat, ...]
    dice: Source = "box"
    cards: Source = "table"
    board: str | None = None
    """A name that `boards.find` knows."""
    volunteers: tuple[str, ...] = ()
    """The colours that want the contested seat. With none, whoever has it keeps it."""


class Draft:
    """Every change is saved at once. Each keeps the choices playable, by changing whatever else it must."""

    def __init__(self, table: Table, rulebook: Rulebook) -> None:
        self._table = table
        self.rulebook = rulebook
        usual = Choices(rulebook.usual_seats({side.key: side.usual for side in rulebook.sides}))
        self.choices = table.journal.preference(f"setup:{rulebook.key}", Choices) or usual
        self.rules = rulebook.complete_rules(
            table.journal.preference(f"rules:{rulebook.key}", dict[str, str]) or {}
        )

    def _keep(self, choices: Choices) -> None:
        self._table.journal.prefer(f"setup:{self.rulebook.key}", choices)
        self.choices = choices

    def size(self, side: Side) -> int:
        return sum(seat.side == side.key for seat in self.choices.seats)

    def resize(self, side: Side, size: int) -> None:
        others = [seat for seat in self.choices.seats if seat.side != side.key]
        team = [seat for seat in self.choices.seats if seat.side == side.key][:size]
        while len(team) < size:
            seated = others + team
            colour = next(c for c in (*side.colours, *COLOURS) if all(seat.colour != c for seat in seated))
            name = next(
                c for c in (colour, *COLOURS) if all(folded(seat.name) != folded(c) for seat in seated)
            )
            team.append(Seat(name, side.key, colour))
        order = [other.key for other in self.rulebook.sides]
        seats = tuple(sorted(others + team, key=lambda seat: order.index(seat.side)))
        volunteers = tuple(seat.colour for seat in seats if seat.colour in self.choices.volunteers)
        self._keep(replace(self.choices, seats=seats, volunteers=volunteers))

    def _with_seat(self, number: int, change: Callable[[Seat], Seat]) -> tuple[Seat, ...]:
        return tuple(change(seat) if at == number else seat for at, seat in enumerate(self.choices.seats))

    def rename(self, number: int, name: str) -> None:
        seats = self._with_seat(number, lambda seat: replace(seat, name=tidy(name) or seat.colour))
        check_names([seat.name for seat in seats])
        self._keep(replace(self.choices, seats=seats))

    def set_bot(self, number: int, level: str) -> None:
        assert self.rulebook.board
        seats = self._with_seat(number, lambda seat: replace(seat, bot=level))
        board = self.choices.board or (self.rulebook.board.built_in if level else None)
        self._keep(replace(self.choices, seats=seats, board=board))

    def set_board(self, board: str | None) -> None:
        seats = self.choices.seats if board else tuple(replace(seat, bot="") for seat in self.choices.seats)
        self._keep(replace(self.choices, board=board, seats=seats))

    def set_sources(self, dice: Source, cards: Source) -> None:
        self._keep(replace(self.choices, dice=dice, cards=cards))

    def toggle_volunteer(self, colour: str) -> None:
        wanting = set(self.choices.volunteers) ^ {colour}
        self._keep(
            replace(
                self.choices, volunteers=tuple(s.colour for s in self.choices.seats if s.colour in wanting)
            )
        )

    def set_rule(self, name: str, value: str) -> None:
        rules = self.rules | {name: value}
        self._table.journal.prefer(f"rules:{self.rulebook.key}", rules)
        self.rules = rules

    def start(self) -> None:
        rulebook, choices, secret = self.rulebook, self.choices, new_secret(None)
        rounds = dice.roll_off(secret, choices.volunteers)
        seats = choices.seats
        if choices.volunteers:
            winner = dice.highest(rounds) if rounds else choices.volunteers[0]
            seats = self._led_by(winner)
        bot_has_cards = rulebook.bot_holds_cards(seats)
        setup = Setup(
            rulebook.key,
            seats,
            self.rules,
            choices.dice,
            "box" if bot_has_cards else choices.cards,
            dict(self._table.decks.get(rulebook.key, {})),
            choices.board and boards.find(rulebook, choices.board, self._table.folder),
            rounds,
        )
        self._table.start(setup, secret)

    def _led_by(self, colour: str) -> tuple[Seat, ...]:
        """Nobody changes chairs: the order round the table now starts from the contested seat."""
        seats = self.choices.seats
        contested = next(at for at, seat in enumerate(seats) if self.rulebook.side(seat.side).contested)
        turn = ([seat.colour for seat in seats].index(colour) - contested) % len(seats)
        return tuple(
            replace(new, side=old.side) for old, new in zip(seats, seats[turn:] + seats[:turn], strict=True)
        )
