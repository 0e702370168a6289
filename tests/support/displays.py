"""The four displays behind one face, so that a test can put the same situation to each."""

import re
from contextlib import ExitStack, closing

from playwright.sync_api import expect

from gravekeeper.box import screens
from gravekeeper.core.game import FOR_THE_TABLE
from gravekeeper.referee.table import Table, new_secret
from gravekeeper.text.session import Session
from gravekeeper.words.wording import ENGLISH
from support.box import Box
from support.browser import PHONE, TABLET, ServedBox, Visits, press, until
from support.games import setup_for
from support.performing import on_a_page, on_the_box


def sentences_in(texts):
    return re.findall(r"\S.*?\.", " ".join(" ".join(texts).split()))


class Display:
    """`do` and `undo` say yes to any question, and return it. `chores` confirms what it returns."""

    asks = True

    def __init__(self):
        self.closing = ExitStack()

    def close(self):
        self.closing.close()

    def action(self, line):
        (action,) = self.moment.game.parse(line, self.moment.state.depth)
        return action

    @property
    def state(self):
        return self.moment.game.public(self.moment.state)

    def play(self, *lines):
        """Returns all the chores on the way."""
        told = []
        for line in lines:
            self.do(line)
            told += self.chores()
        return told


class TheBox(Display):
    def __init__(self, folder, browser):
        super().__init__()
        self.box = self.closing.enter_context(Box(folder))

    def start(self, *game, **options):
        self.box.deal_in(*game, laid_out=False, **options)
        return self

    @property
    def moment(self):
        return self.box.moment

    def _settle(self):
        self.box.until(lambda: self.box.unmoved or self.moment.thinking is None)
        self.box.watch()

    def _answer(self):
        asked = self.box.screen
        if getattr(asked, "keys", "") != "●Yes   UNDO:No":
            return None
        self.box.press("ok")
        return asked.title, asked.text

    def do(self, line):
        on_the_box(self.box, self.action(line))
        return self._answer()

    def undo(self):
        if isinstance(self.box.screen, screens.Window):
            self.box.press("end")
        self.box.press("undo")
        return self._answer()

    def waiting(self):
        self._settle()
        return sentences_in([self.box.screen.text]) if self.box.unmoved else []

    def chores(self):
        told = []
        self._settle()
        while self.box.unmoved:
            told += self.box.move_pieces()
            self._settle()
        return sentences_in([*told, *getattr(self.box.screen, "to_do", ())])

    def offers(self):
        if self.box.screen.ok != "More":
            return {*self.box.screen.arrows.values(), self.box.screen.ok}
        self.box.press("ok")
        rows = {line.label for line in self.box.screen.lines}
        self.box.press("undo")
        return rows - {"Look at the board", "Look at cards", "Menu"}

    def corrections(self):
        self.box.menu("Correct")
        rows = {line.label for line in self.box.screen.lines}
        self.box.press("undo", "undo")
        return rows - {"Drop the board"}

    def shows_the_result(self):
        return isinstance(self.box.screen, screens.Victory)


class TableView(Display):
    def __init__(self, folder, browser):
        super().__init__()
        self.box = self.closing.enter_context(closing(ServedBox(folder)))
        self.visit = self.closing.enter_context(closing(Visits(browser)))

    def start(self, *game, **options):
        self.box.deal_in(*game, laid_out=False, **options)
        self._page = self.visit(self.box.url + "table", TABLET)
        return self

    @property
    def moment(self):
        return self.box.do(lambda: self.box.table.referee.moment)

    def _at_rest(self):
        moment = self.moment
        return (moment.chores.waiting or moment.thinking is None) and moment

    def _page_for(self, moment):
        return self._page

    @property
    def page(self):
        """Once the bots have stopped, and it has caught up."""
        moment = until(self._at_rest)
        page = self._page_for(moment)
        expect(page.locator("#table")).to_have_attribute("data-revision", str(moment.revision))
        expect(page.get_by_role("button", name="Pieces are moved")).to_have_count(int(moment.chores.waiting))
        return page

    def _answer(self, page, revision):
        dialog = page.get_by_role("dialog")
        until(lambda: self.box.revision > revision or dialog.locator(".main").is_visible())
        if self.box.revision > revision:
            return None
        asked = dialog.get_by_role("heading").inner_text(), dialog.locator("p").inner_text()
        dialog.locator(".main").click()
        until(lambda: self.box.revision > revision)
        return asked

    def do(self, line):
        page, moment = self.page, self.moment
        on_a_page(page, moment, self.action(line))
        return self._answer(page, moment.revision)

    def undo(self):
        page, revision = self.page, self.box.revision
        press(page, "Undo")
        return self._answer(page, revision)

    def waiting(self):
        return self.page.locator(".chores li").all_inner_texts()

    def chores(self):
        told = self.waiting()
        while (before := self.moment.chores).waiting:
            press(self.page, "Pieces are moved")
            until(lambda before=before: self.moment.chores != before)
            told += self.waiting()
        return told

    def offers(self):
        page = self.page
        if page.locator("#actions").get_by_role("button", name="Cancel").count():
            press(page, "Cancel")
        return {label.partition(":")[0] for label in page.locator("#actions .row button").all_inner_texts()}

    def corrections(self):
        press(page := self.page, "Menu")
        rows = []
        if page.get_by_role("button", name="Correct something").count():
            press(page, "Correct something")
            rows = page.get_by_role("dialog").locator("button.wide").all_inner_texts()
        press(page, "Close")
        return set(rows)

    def shows_the_result(self):
        return "Game over" in self.page.locator("#turn").text_content()


class Phones(TableView):
    """Each person has a host's phone, and takes their seat when they are first awaited."""

    def start(self, *game, **options):
        self.box.deal_in(*game, laid_out=False, **options)
        self._address, self._phones = self.box.phones_on().host_address, {}
        return self

    def _page_for(self, moment):
        seats, awaited = moment.game.seats(moment.state), moment.game.waiting(moment.state).seats
        seat = next(s for s in (*awaited, *range(len(seats))) if not seats[s].bot)
        if seat not in self._phones:
            page = self._phones[seat] = self.visit(self._address, PHONE)
            page.get_by_role("button", name=seats[seat].name).click()
            expect(page.locator("#you")).to_have_text(seats[seat].name)
        return self._phones[seat]


class Text(Display):
    asks = False

    def __init__(self, folder, browser):
        super().__init__()
        self.table = self.closing.enter_context(closing(Table(folder)))

    def start(self, *game, seed="box", **options):
        self.session = Session(self.table.start(setup_for(*game, **options), new_secret(seed)))
        self.said = self.session.opening().say
        return self

    @property
    def moment(self):
        return self.table.referee.moment

    def do(self, line):
        reply = self.session.reply(line)
        assert reply.error is None
        self.said += reply.say

    def undo(self):
        self.do("undo")

    def waiting(self):
        return sentences_in(line.rpartition(": ")[2] for line in self.said if line.startswith("To do."))

    def chores(self):
        told, self.said = self.waiting(), []
        return told

    def offers(self):
        verbs = {line.split()[0] for line in self.session.reply("help").say} - set(FOR_THE_TABLE)
        return {
            ENGLISH(form.label)
            for form in self.moment.game.forms_at(self.moment.state.depth)
            if form.verb in verbs
        }


DISPLAYS = {"box": TheBox, "table": TableView, "phone": Phones, "text": Text}
