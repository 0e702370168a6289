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
from gravekeeper.referee.coach import WHAT_IT_DOES
from gravekeeper.referee.draft import Draft
from gravekeeper.referee.draft_paths import CHANGED_ELSEWHERE, Path, keyed, row_at
from gravekeeper.referee.draft_rows import HOW_MANY, DraftRow, Option, Spelling, draft_rows, head_count
from gravekeeper.referee.referee import Stale
from gravekeeper.words.messages import msg


class SetUp:
    """Every change is saved at once. The draft is read afresh each time, since a page may have changed it."""

    def __init__(self, stack: PageStack, rulebook: Rulebook) -> None:
        self._stack = stack
        self._rulebook = rulebook
        self._boards = boards.on_offer(rulebook, stack.table.folder)

    def _saved(self) -> Draft:
        return Draft.remembered(self._stack.table.journal, self._rulebook)

    def open(self) -> None:
        if (draft := self._saved()).new_table:
            options = head_count(draft).options
            labels = {at: option.label for at, option in enumerate(options)}
            now = next(at for at, option in enumerate(options) if option.chosen)
            return self._stack.open(DialPage(HOW_MANY, labels, now, self._counted))

        def rows() -> list[Row]:
            draft = self._saved()
            coach = coach_row(self._stack, self._rulebook)._replace(help=WHAT_IT_DOES)
            return [*self._rows(draft, (), draft_rows(draft, self._boards)), coach]

        return self._stack.open(MenuPage(self._rulebook.short_title, rows))

    def _counted(self, at: int) -> None:
        if (draft := self._saved()).new_table:
            self._keep(draft, head_count(draft).options[at].draft())
        self._stack.close()
        self.open()
        if not draft.new_table:
            raise Stale(CHANGED_ELSEWHERE)

    def _row_at(self, draft: Draft, path: Path) -> DraftRow:
        return row_at(draft, draft_rows(draft, self._boards), path)

    def _open(self, title: str, path: Path) -> None:
        def rows() -> list[Row]:
            draft = self._saved()
            try:
                section = self._row_at(draft, path).section
            except Stale:
                section = None
            if section is None:
                return [Row(msg("Back"), self._stack.close, help=CHANGED_ELSEWHERE)]
            return self._rows(draft, path, section.rows(draft), section.asks)

        self._stack.open(MenuPage(title, rows))

    def _rows(self, draft: Draft, path: Path, rows: Sequence[DraftRow], answers: bool = False) -> list[Row]:
        return [self._row(draft, (*path, key), row, answers) for key, row in keyed(draft, rows).items()]

    def _row(self, draft: Draft, path: Path, row: DraftRow, answers: bool) -> Row:
        words = naming(self._stack.words, draft.choices.seats)
        help = row.help and words(row.help)
        choose: Callable[[], object] | None = None
        if row.starts:
            choose = partial(draft.start, self._stack.table)
        elif row.section:
            choose = partial(self._open, words(row.section.title), path)
        elif row.spelling:
            choose = partial(self._spell, row.spelling, path, settles=answers)
        elif row.picks:
            choose = partial(self._settle, draft, row.picks)
        if choose and row.options:
            help = "\n".join([help or "", words(msg("●Name  ◀▶Bot"))])
        adjust = partial(self._step, draft, row.options) if row.options else None
        return Row(words(row.label), choose, words(row.value), adjust, help)

    def _step(self, draft: Draft, options: Sequence[Option], step: int) -> None:
        now = next((at for at, option in enumerate(options) if option.chosen), -step)
        self._keep(draft, options[(now + step) % len(options)].draft())

    def _keep(self, before: Draft, after: Draft) -> None:
        after.remember(self._stack.table.journal, before)

    def _settle(self, draft: Draft, change: Callable[[], Draft]) -> None:
        self._keep(draft, change())
        self._stack.close()

    def _spell(self, spelling: Spelling, path: Path, settles: bool) -> None:
        def rename(name: str) -> None:
            draft = self._saved()
            try:
                if (afresh := self._row_at(draft, path).spelling) is None:
                    raise Stale(CHANGED_ELSEWHERE)
            except Stale:
                self._stack.close()
                raise
            self._settle(draft, partial(afresh.draft, name))
            if settles:
                self._stack.close()

        self._stack.open(SpellPage(spelling.title, spelling.now, rename))
