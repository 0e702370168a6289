"""A game that is being set up. The box's menus and the command line both start games from one of these."""

from msgspec import Struct
from msgspec.structs import replace

from gravekeeper.core.rulebook import Rulebook, Side
from gravekeeper.core.rules import dice
from gravekeeper.core.rules.actions import Malformed
from gravekeeper.core.rules.setup import COLOURS, Seat, Setup, Source
from gravekeeper.core.rules.spelling import check_names, folded, tidy
from gravekeeper.journal.journal import Journal
from gravekeeper.referee import boards
from gravekeeper.referee.referee import Referee
from gravekeeper.referee.table import Table, new_secret


class Choices(Struct, frozen=True):
    seats: tuple[Seat, ...]
    dice: Source = "box"
    cards: Source = "table"
    board: str | None = None
    """A name or a path that `boards.find` knows."""
    volunteers: tuple[str, ...] = ()
    """The colours that want the contested seat. With none, whoever has it keeps it."""

    def suit(self, rulebook: Rulebook) -> bool:
        try:
            rulebook.complete(Setup(rulebook.key, self.seats, cards="box", board=self.board))
        except Malformed:
            return False
        colours = {seat.colour for seat in self.seats}
        may_volunteer = colours if any(side.contested for side in rulebook.sides) else set()
        return len(colours) == len(self.seats) and may_volunteer.issuperset(self.volunteers)


class Draft(Struct, frozen=True):
    """Each change gives another draft, and keeps it playable by changing whatever else it must."""

    rulebook: Rulebook
    choices: Choices
    rules: dict[str, str]

    @classmethod
    def remembered(cls, journal: Journal, rulebook: Rulebook) -> "Draft":
        """Whatever no longer makes sense gives way to the usual, and the journal has a notice of it."""
        usual = Choices(rulebook.usual_seats({side.key: side.usual for side in rulebook.sides}))
        choices = journal.preference(f"setup:{rulebook.key}", Choices) or usual
        if not choices.suit(rulebook):
            journal.discard(f"setup:{rulebook.key}")
            choices = usual
        try:
            rules = rulebook.complete_rules(journal.preference(f"rules:{rulebook.key}", dict[str, str]) or {})
        except Malformed:
            journal.discard(f"rules:{rulebook.key}")
            rules = rulebook.complete_rules({})
        return cls(rulebook, choices, rules)

    def remember(self, journal: Journal, before: "Draft") -> None:
        if self.choices != before.choices:
            journal.prefer(f"setup:{self.rulebook.key}", self.choices)
        if self.rules != before.rules:
            journal.prefer(f"rules:{self.rulebook.key}", self.rules)

    def choosing(self, **changes: object) -> "Draft":
        return replace(self, choices=replace(self.choices, **changes))

    def size(self, side: Side) -> int:
        return sum(seat.side == side.key for seat in self.choices.seats)

    def resized(self, side: Side, size: int) -> "Draft":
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
        return self.choosing(seats=seats, volunteers=volunteers)

    def _with_seat(self, number: int, **changes: str) -> "Draft":
        seats = self.choices.seats
        return self.choosing(seats=(*seats[:number], replace(seats[number], **changes), *seats[number + 1 :]))

    def renamed(self, number: int, name: str) -> "Draft":
        draft = self._with_seat(number, name=tidy(name) or self.choices.seats[number].colour)
        check_names([seat.name for seat in draft.choices.seats])
        return draft

    def with_bot(self, number: int, level: str) -> "Draft":
        """A bot brings the board with it."""
        board = self.choices.board
        if level and board is None and self.rulebook.board:
            board = self.rulebook.board.built_in
        return self._with_seat(number, bot=level).choosing(board=board)

    def with_board(self, board: str | None) -> "Draft":
        seats = self.choices.seats if board else tuple(replace(seat, bot="") for seat in self.choices.seats)
        return self.choosing(board=board, seats=seats)

    def with_volunteer(self, colour: str, wants: bool) -> "Draft":
        wanting = {*self.choices.volunteers, colour} - (set() if wants else {colour})
        return self.choosing(volunteers=tuple(s.colour for s in self.choices.seats if s.colour in wanting))

    def with_rule(self, name: str, value: str) -> "Draft":
        return replace(self, rules=self.rules | {name: value})

    def side_of(self, colour: str) -> Side | None:
        """The side that this player will start on. None if that waits for a roll-off."""
        volunteers = self.choices.volunteers
        if volunteers[1:] and colour in volunteers:
            return None
        seats = self._led_by(volunteers[0]) if volunteers else self.choices.seats
        return self.rulebook.side(next(seat.side for seat in seats if seat.colour == colour))

    def start(self, table: Table, seed: str | None = None) -> Referee:
        rulebook, choices, secret = self.rulebook, self.choices, new_secret(seed)
        rounds = dice.roll_off(secret, choices.volunteers)
        seats = choices.seats
        if choices.volunteers:
            seats = self._led_by(dice.highest(rounds) if rounds else choices.volunteers[0])
        setup = Setup(
            rulebook.key,
            seats,
            self.rules,
            choices.dice,
            "box" if rulebook.bot_holds_cards(seats) else choices.cards,
            dict(table.decks.get(rulebook.key, {})),
            None if choices.board is None else boards.find(rulebook, choices.board, table.folder),
            rounds,
        )
        return table.start(setup, secret, seeded=seed is not None)

    def _led_by(self, colour: str) -> tuple[Seat, ...]:
        """Nobody changes chairs: the order round the table now starts from the contested seat."""
        seats = self.choices.seats
        contested = next(at for at, seat in enumerate(seats) if self.rulebook.side(seat.side).contested)
        turn = ([seat.colour for seat in seats].index(colour) - contested) % len(seats)
        return tuple(
            replace(new, side=old.side) for old, new in zip(seats, seats[turn:] + seats[:turn], strict=True)
        )
