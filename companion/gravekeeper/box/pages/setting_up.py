"""A draft's rows, as menus."""

from collections.abc import Callable, Sequence
from functools import partial

from gravekeeper.box.names import naming
from gravekeeper.box.pages.lists import MenuPage, Row, SpellPage
from gravekeeper.box.pages.page import PageStack
from gravekeeper.core.rulebook import Rulebook
from gravekeeper.core.rules.setup import COLOUR_NAMES
from gravekeeper.referee import boards
from gravekeeper.referee.draft import Draft
from gravekeeper.referee.draft_rows import DraftRow, Option, Section, draft_rows
from gravekeeper.words.messages import msg


class SetUp:
    """Every change is saved at once."""

    def __init__(self, stack: PageStack, rulebook: Rulebook) -> None:
        self._stack = stack
        self._draft = Draft.remembered(stack.table.journal, rulebook)

    def open(self) -> None:
        rulebook = self._draft.rulebook
        on_offer = boards.on_offer(rulebook, self._stack.table.folder)
        self._open(Section(rulebook.short_title, partial(draft_rows, boards=on_offer)))

    def _open(self, section: Section) -> None:
        self._stack.open(MenuPage(section.title, lambda: list(map(self._row, section.rows(self._draft)))))

    def _row(self, row: DraftRow) -> Row:
        words = naming(self._stack.words, self._draft.choices.seats)
        help = row.help and words(row.help)
        choose: Callable[[], object] | None = None
        if row.starts:
            choose = partial(self._draft.start, self._stack.table)
        elif row.section:
            choose = partial(self._open, row.section)
        elif row.seat is not None:
            choose = partial(self._spell, row.seat)
            keys = msg("●Name  ◀▶Bot") if row.options else msg("●Name")
            help = f"{help}\n{words(keys)}"
        adjust = partial(self._step, row.options) if row.options else None
        return Row(words(row.label), choose, words(row.value), adjust, help)

    def _step(self, options: Sequence[Option], step: int) -> None:
        now = next((at for at, option in enumerate(options) if option.chosen), -step)
        self._keep(options[(now + step) % len(options)].draft())

    def _keep(self, draft: Draft) -> None:
        draft.remember(self._stack.table.journal, self._draft)
        self._draft = draft

    def _spell(self, number: int) -> None:
        def rename(name: str) -> None:
            self._keep(self._draft.renamed(number, name))
            self._stack.close()

        seat = self._draft.choices.seats[number]
        title = msg("{colour}'s name", colour=COLOUR_NAMES[seat.colour])
        self._stack.open(SpellPage(title, "" if seat.name == seat.colour else seat.name, rename))
