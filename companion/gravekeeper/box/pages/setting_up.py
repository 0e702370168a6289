"""Choosing the players, the board and the house rules."""

from collections.abc import Callable
from functools import partial

from gravekeeper.bots.player import has_bots
from gravekeeper.box.draft import Draft
from gravekeeper.box.names import drawable
from gravekeeper.box.pages.lists import MenuPage, Row, SpellPage, cycled
from gravekeeper.box.pages.page import PageStack
from gravekeeper.core.rulebook import HouseRule, Rulebook, Side
from gravekeeper.core.rules.setup import BOT_LEVELS, Source
from gravekeeper.referee import boards

_OTHER: dict[Source, Source] = {"box": "table", "table": "box"}
_PLAYED_BY = {"": "person", "normal": "bot", "easy": "easy bot"}
_EVEN = range(40, 61)


class SetUp:
    def __init__(self, stack: PageStack, rulebook: Rulebook) -> None:
        self._stack = stack
        self._rulebook = rulebook
        self._draft = Draft(stack.table, rulebook)
        self._boards = [None, *boards.on_offer(rulebook, stack.table.folder)]

    def open(self) -> None:
        self._stack.open(MenuPage(self._rulebook.short_title, self._rows))

    def _menu(self, title: str, rows: Callable[[], list[Row]]) -> Callable[[], None]:
        return partial(self._stack.open, MenuPage(title, rows))

    def _rows(self) -> list[Row]:
        rulebook, draft, choices = self._rulebook, self._draft, self._draft.choices
        start = "Roll off and start" if choices.volunteers[1:] else "Start"
        rows = [
            Row(
                start,
                draft.start,
                help=self._balance() or f"{len(choices.seats)} players.",
            )
        ]
        for side in rulebook.sides:
            if side.contested:
                wanting = [seat.name for seat in choices.seats if seat.colour in choices.volunteers]
                holder = (
                    "roll"
                    if wanting[1:]
                    else (wanting or [s.name for s in choices.seats if s.side == side.key])[0]
                )
                menu = self._menu("Who wants the role?", self._volunteers)
                rows.append(
                    Row(side.label, menu, holder, help="If several want to play them, they roll for it.")
                )
            elif side.most > 1:
                rows.append(
                    Row(side.label, None, str(draft.size(side)), partial(self._resize, side), self._balance())
                )
        rows.append(
            Row("Players", self._menu("Players", self._players), help="Give them names, or let a bot play.")
        )
        if rulebook.board:
            help_ = (
                "The box checks every square."
                if choices.board
                else "You mind the board, and no bots can play."
            )
            rows.append(Row("Board", None, choices.board or "none", self._next_board, help_))
        real = choices.dice == "table"
        help_ = "Roll real dice and enter the faces." if real else "The box rolls."
        rows.append(Row("Dice", None, "real" if real else "box", self._other_dice, help_))
        if rulebook.decks:
            printed = choices.cards == "table"
            help_ = (
                "Printed cards. With a bot, the box deals."
                if printed
                else "The box deals, and keeps each hand secret."
            )
            rows.append(Row("Cards", None, "printed" if printed else "box", self._other_cards, help_))
        if rulebook.house_rules:
            changed = sum(draft.rules[rule.name] != rule.default for rule in rulebook.house_rules)
            menu = self._menu("House rules", self._house_rules)
            rows.append(Row("House rules", menu, help=f"{changed or 'None'} changed from the usual."))
        return rows

    def _balance(self) -> str:
        """The figures are for teams of equal size, where both can vary."""
        first, last = self._rulebook.sides[0], self._rulebook.sides[-1]
        share = self._rulebook.balance.get(self._draft.size(last))
        if share is None:
            return ""
        if share in _EVEN:
            return "In bot play, this size is about even."
        return f"In bot play, this size favours the {(last if share > 50 else first).label.lower()}."

    def _resize(self, side: Side, step: int) -> None:
        self._draft.resize(side, cycled(range(1, side.most + 1), self._draft.size(side), step))

    def _next_board(self, step: int) -> None:
        self._draft.set_board(cycled(self._boards, self._draft.choices.board, step))

    def _other_dice(self, step: int) -> None:
        self._draft.set_sources(_OTHER[self._draft.choices.dice], self._draft.choices.cards)

    def _other_cards(self, step: int) -> None:
        self._draft.set_sources(self._draft.choices.dice, _OTHER[self._draft.choices.cards])

    def _volunteers(self) -> list[Row]:
        choices = self._draft.choices
        return [
            Row(
                seat.name,
                partial(self._draft.toggle_volunteer, seat.colour),
                "yes" if seat.colour in choices.volunteers else "no",
            )
            for seat in choices.seats
        ]

    def _players(self) -> list[Row]:
        bots = has_bots(self._rulebook)
        keys = "●Name  ◀▶Bot" if bots else "●Name"
        return [
            Row(
                seat.name if drawable(seat.name) else seat.colour,
                partial(self._spell, number),
                _PLAYED_BY[seat.bot] if bots else "",
                partial(self._next_level, number) if bots else None,
                f"{self._rulebook.side(seat.side).label}, {seat.colour.lower()}.\n{keys}",
            )
            for number, seat in enumerate(self._draft.choices.seats)
        ]

    def _next_level(self, number: int, step: int) -> None:
        self._draft.set_bot(
            number, cycled(("", *reversed(BOT_LEVELS)), self._draft.choices.seats[number].bot, step)
        )

    def _spell(self, number: int) -> None:
        def rename(name: str) -> None:
            self._draft.rename(number, name)
            self._stack.close()

        seat = self._draft.choices.seats[number]
        self._stack.open(
            SpellPage(f"{seat.colour}'s name", "" if seat.name == seat.colour else seat.name, rename)
        )

    def _house_rules(self) -> list[Row]:
        chosen = self._draft.rules
        return [
            Row(
                rule.label,
                None,
                chosen[rule.name],
                partial(self._next_value, rule),
                rule.values[chosen[rule.name]],
            )
            for rule in self._rulebook.house_rules
        ]

    def _next_value(self, rule: HouseRule, step: int) -> None:
        self._draft.set_rule(rule.name, cycled(list(rule.values), self._draft.rules[rule.name], step))
