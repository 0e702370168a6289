"""A draft's rows, as menus."""

from collections.abc import Callable, Sequence
from functools import partial

from gravekeeper.box.names import naming
from gravekeeper.box.pages.coaching import coach_row
from gravekeeper.box.pages.lists import DialPage, MenuPage, Row
from gravekeeper.box.pages.page import PageStack
from gravekeeper.box.pages.spelling import SpellPage
from gravekeeper.core.rulebook import Rulebook
from gravekeeper.referee import boards
from gravekeeper.referee.draft import Draft
from gravekeeper.referee.draft_rows import (
    HOW_MANY,
    DraftRow,
    Option,
    Section,
    Spelling,
    draft_rows,
    head_count,
)
from gravekeeper.words.messages import msg
from gravekeeper.words.wording import Wording


class SetUp:
    """Every change is saved at once."""

    def __init__(self, stack: PageStack, rulebook: Rulebook) -> None:
        self._stack = stack
        self._draft = Draft.remembered(stack.table.journal, rulebook)

    def open(self) -> None:
        if self._draft.new_table:
            options = head_count(self._draft).options
            labels = {at: option.label for at, option in enumerate(options)}
            now = next(at for at, option in enumerate(options) if option.chosen)
            return self._stack.open(DialPage(HOW_MANY, labels, now, lambda at: self._counted(options[at])))
        rulebook = self._draft.rulebook
        on_offer = boards.on_offer(rulebook, self._stack.table.folder)
        coach = msg("It teaches the game as you play.")

        def rows() -> list[Row]:
            own = map(self._row, draft_rows(self._draft, on_offer))
            return [*own, coach_row(self._stack, rulebook)._replace(help=coach)]

        return self._stack.open(MenuPage(rulebook.short_title, rows))

    def _counted(self, option: Option) -> None:
        self._settle(option.draft)
        self.open()

    @property
    def _words(self) -> Wording:
        return naming(self._stack.words, self._draft.choices.seats)

    def _open(self, section: Section) -> None:
        self._stack.open(
            MenuPage(
                self._words(section.title),
                lambda: [self._row(row, section.asks) for row in section.rows(self._draft)],
            )
        )

    def _row(self, row: DraftRow, answers: bool = False) -> Row:
        words = self._words
        help = row.help and words(row.help)
        choose: Callable[[], object] | None = None
        if row.starts:
            choose = partial(self._draft.start, self._stack.table)
        elif row.section:
            choose = partial(self._open, row.section)
        elif row.spelling:
            choose = partial(self._spell, row.spelling, settles=answers)
        elif row.picks:
            choose = partial(self._settle, row.picks)
        if choose and row.options:
            help = "\n".join([help or "", words(msg("●Name  ◀▶Bot"))])
        adjust = partial(self._step, row.options) if row.options else None
        return Row(words(row.label), choose, words(row.value), adjust, help)

    def _step(self, options: Sequence[Option], step: int) -> None:
        now = next((at for at, option in enumerate(options) if option.chosen), -step)
        self._keep(options[(now + step) % len(options)].draft())

    def _keep(self, draft: Draft) -> None:
        draft.remember(self._stack.table.journal, self._draft)
        self._draft = draft

    def _settle(self, change: Callable[[], Draft]) -> None:
        self._keep(change())
        self._stack.close()

    def _spell(self, spelling: Spelling, settles: bool) -> None:
        def rename(name: str) -> None:
            self._settle(partial(spelling.draft, name))
            if settles:
                self._stack.close()

        self._stack.open(SpellPage(spelling.title, spelling.now, rename))
