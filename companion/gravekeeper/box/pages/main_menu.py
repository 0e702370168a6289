"""The menu behind a long press of OK."""

from collections.abc import Callable, Mapping
from functools import partial

from gravekeeper.box.announcer import showings
from gravekeeper.box.machine import Machine
from gravekeeper.box.pages.asking import Asker
from gravekeeper.box.pages.bot_moves import bot_moves
from gravekeeper.box.pages.enrolling import token_menu
from gravekeeper.box.pages.home import game_rows, saved_games
from gravekeeper.box.pages.lists import MenuPage, Row
from gravekeeper.box.pages.looking import looking_rows
from gravekeeper.box.pages.page import Page, PageStack, Sheets
from gravekeeper.box.pages.phones import phone_menu
from gravekeeper.box.pages.testing import TestPage
from gravekeeper.box.screens import Notice, Screen
from gravekeeper.box.speaker import Speaker
from gravekeeper.box.tokens import Enrolment
from gravekeeper.core.forms.views import Correction
from gravekeeper.core.game import DROP_THE_BOARD
from gravekeeper.core.rulebook import Rulebook
from gravekeeper.core.rules import dice
from gravekeeper.core.rules.actions import Action
from gravekeeper.games.catalogue import GAMES

_MOST_RECALLED = 8


class MainMenu:
    def __init__(
        self,
        stack: PageStack,
        machine: Machine,
        speaker: Speaker,
        enrolment: Enrolment,
        faults: Mapping[str, str],
    ) -> None:
        self._stack = stack
        self._machine = machine
        self._speaker = speaker
        self._enrolment = enrolment
        self._faults = faults

    def open(self) -> None:
        self._stack.clear()
        self._stack.open(MenuPage("Menu", lambda: [*self._game_rows(), *self._box_rows()]))

    def _opens(self, label: str, page: Callable[[], Page]) -> Row:
        return Row(label, lambda: self._stack.open(page()))

    def _game_rows(self) -> list[Row]:
        stack, referee = self._stack, self._stack.table.referee
        if referee is None:
            return [
                self._opens(f"Rules: {rulebook.short_title}", partial(self._rules, rulebook, {}))
                for rulebook in GAMES.values()
            ]
        rows = [Row("Last result", self._recall)]
        if referee.last.redo:
            rows.append(Row("Redo", self._redo))
        rows += looking_rows(stack)
        rows.append(
            self._opens("Rules", partial(self._rules, referee.game.rulebook, referee.game.setup.rules))
        )
        if not referee.state.outcome:
            rows += [self._opens("Correct", self._corrections), self._opens("Concede or draw", self._endings)]
        print_ = Notice(
            f"Game {referee.saved.number}", f"Dice fingerprint:\n{dice.fingerprint(referee.saved.secret)}"
        )
        return [*rows, self._opens("Dice fingerprint", partial(Sheets, stack, print_))]

    def _box_rows(self) -> list[Row]:
        stack, machine = self._stack, self._machine
        rows = [
            Row("Sound", None, "off" if self._speaker.muted else "on", lambda step: self._speaker.toggle()),
            self._opens("New game", partial(MenuPage, "New game", partial(game_rows, stack))),
            self._opens("Unfinished games", partial(saved_games, stack)),
        ]
        if machine.phones:
            rows.append(self._opens("Phones", partial(phone_menu, stack, machine.phones)))
        if machine.has_reader:
            rows.append(self._opens("Enrol tokens", partial(token_menu, stack, self._enrolment)))
        rows.append(self._opens("Test the box", partial(TestPage, stack, self._faults, machine.has_reader)))
        if machine.power_off:
            rows.append(
                Row(
                    "Power off", partial(stack.confirm, "Power off?", "Every game is saved.", self._power_off)
                )
            )
        return rows

    def _power_off(self) -> None:
        assert self._machine.power_off
        self._machine.power_off()
        self._stack.replace(
            Sheets(self._stack, Notice("Good night", "Unplug once the Pi's green light stays dark."))
        )

    def _redo(self) -> None:
        self._stack.referee.redo(self._stack.referee.revision)
        self._stack.clear()
        if moves := bot_moves(self._stack, "Redo: {}", "●Pieces are moved"):
            self._stack.open(Sheets(self._stack, *reversed(moves)))

    def _recall(self) -> None:
        """The bots' latest moves, then what has been announced, back as far as the last roll."""
        referee = self._stack.referee
        screens: list[Screen] = [*bot_moves(self._stack, "{} (bot)", "●Earlier")]
        for entry in referee.standing_entries_backwards():
            news = [
                showing.screen
                for showing in showings(referee.game, entry.events, tumble=False)
                if showing.pauses
            ]
            screens += news
            if news and (len(screens) >= _MOST_RECALLED or any(event.throw for event in entry.events)):
                break
        self._stack.open(Sheets(self._stack, *screens))

    def _rules(self, rulebook: Rulebook, chosen: Mapping[str, str]) -> Page:
        house = [
            (f"House rule: {rule.label}", rule.values[chosen[rule.name]])
            for rule in rulebook.house_rules
            if chosen.get(rule.name, rule.default) != rule.default
        ]
        sheets = [*rulebook.reminder, *house, (rulebook.short_title, rulebook.credit)]
        return Sheets(
            self._stack,
            *(
                Notice(title, text, f"◀▶{at} of {len(sheets)}  END:Done")
                for at, (title, text) in enumerate(sheets, 1)
            ),
        )

    def _corrections(self) -> Page:
        self._stack.referee.game.check_at_rest(self._stack.referee.state)
        stack, referee = self._stack, self._stack.referee
        rows = [
            Row(stack.named(fix.label), partial(self._correct, fix), _now(fix))
            for fix in referee.game.corrections(referee.state)
        ]
        if referee.state.position is not None:
            drop = partial(Asker(stack).submit, DROP_THE_BOARD)
            text = "The box stops checking squares, and any bots leave their seats to you."
            rows.append(
                Row("Drop the board", partial(stack.confirm, "Drop the board?", text, drop, fleeting=True))
            )
        return MenuPage("Correct", lambda: rows, fleeting=True)

    def _correct(self, fix: Correction) -> None:
        ways = fix.ways()
        Asker(self._stack).wish(fix.now or ways[0], ways, title=self._stack.named(fix.label))

    def _endings(self) -> Page:
        self._stack.referee.game.check_at_rest(self._stack.referee.state)
        submit = Asker(self._stack).submit
        rows = [
            *(
                Row(f"Concede: {side.label.lower()}", partial(submit, Action("concede", words=(side.key,))))
                for side in self._stack.referee.game.rulebook.sides
            ),
            Row("Agree a draw", partial(submit, Action("draw"))),
        ]
        return MenuPage("Concede or draw", lambda: rows, fleeting=True)


def _now(fix: Correction) -> str:
    now = fix.now
    return (
        ""
        if now is None
        else str(now.numbers[0])
        if now.numbers
        else now.words[-1]
        if now.words[-1] in ("yes", "no")
        else ""
    )
