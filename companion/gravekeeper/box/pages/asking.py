"""From a wish, such as "attack", through its questions to the referee."""

from collections.abc import Callable, Sequence
from functools import partial

from gravekeeper.box.pages.lists import MOST_CHOICES, ChoicePage, DialPage, MenuPage, Row
from gravekeeper.box.pages.page import Confirm, Page, PageStack
from gravekeeper.box.pages.window import WindowPage
from gravekeeper.box.screens import Faces, Party, Screen
from gravekeeper.box.tokens import PLAYER, Token
from gravekeeper.core.forms.form import Form, Value
from gravekeeper.core.forms.questions import Question, steady_question
from gravekeeper.core.game import FOR_THE_TABLE
from gravekeeper.core.rules.actions import ROLL, Action, Refusal
from gravekeeper.referee import commands, permissions
from gravekeeper.referee.moment import Moment
from gravekeeper.referee.permissions import IN_HAND
from gravekeeper.words.messages import Text, Who, msg, sentences
from gravekeeper.words.wording import Wording

_NO_CHOICE = msg("{choice} is not one of the choices.")


def seat_of(stack: PageStack, token: Token) -> int:
    seats = stack.referee.game.seats(stack.referee.state)
    colours = [seat.colour if seat.side else "" for seat in seats]
    if token.group != PLAYER:
        raise Refusal(msg("That is the {token} token. Tap a player's.", token=token.label))
    if token.name not in colours:
        raise Refusal(msg("{colour} is not in this game.", colour=token.label))
    return colours.index(token.name)


def might_be_named(moment: Moment, named: set[int]) -> list[int]:
    """Their whole side, apart from the player who is acting; or while dice wait, those of it who throw."""
    seats, seating = moment.game.setup.seats, moment.game.rules.seating(moment.state.ledger)
    sides = {seating.place(seat).side for seat in named}
    among = (
        set(moment.stakes.throwers) if moment.stakes else set(range(len(seats))) - {moment.state.ledger.turn}
    )
    return sorted(seat for seat in among | named if seating.place(seat).side in sides)


class Asker:
    """Holds to the revision that it was made at, so that its answer cannot land on a later state."""

    def __init__(self, stack: PageStack) -> None:
        self._stack = stack
        self._referee = stack.referee
        self._revision = self._referee.revision
        self._seats: Callable[[set[int]], Sequence[int]] = partial(might_be_named, self._referee.moment)
        self._moment = self._referee.moment
        self._game, self._state = self._moment.game, self._moment.state

    def wish(
        self,
        wish: Action,
        actions: Sequence[Action],
        *,
        title: Text = "",
        near: int | None = None,
        seat: int | None = None,
    ) -> None:
        """Let the player choose among these actions, which share a verb.

        Questions start from `wish`. With `seat`, that player has been chosen already.
        """
        named = actions if seat is None else [action for action in actions if seat in action.seats]
        if not named:
            reason = self._game.why_not(self._state, wish)
            if not permissions.remedy(self._moment, IN_HAND, wish):
                raise Refusal(reason)
            return self._offer_to_correct(wish, reason, lambda asker: asker.begin(wish, seat))
        form = self._game.form(named[0], self._state.depth)
        if any(slot.many and slot.field == "seats" for slot in form.slots):
            sure = seat is not None or wish.seats[0] == self._state.ledger.turn
            self._stack.open(PartyPage(self._stack, form, actions, wish, self.submit, sure=sure))
        else:
            if seat is not None:
                self._seats = sorted
            if seat is None and wish.verb not in FOR_THE_TABLE:
                named = [
                    *named,
                    *(way for way in permissions.remediable(self._moment, IN_HAND) if way.verb == wish.verb),
                ]
            self._ask(form, named, wish, title, 0, near)
        return None

    def begin(self, wish: Action, seat: int | None = None) -> None:
        ways = [way for way in permissions.plays(self._moment, IN_HAND) if way.verb == wish.verb]
        self.wish(wish, ways, seat=seat)

    def _offer_to_correct(self, wish: Action, reason: Text, go_on: Callable[["Asker"], None]) -> None:
        def correct() -> None:
            commands.correct(self._referee, IN_HAND, wish, self._revision)
            self._stack.announcer.mention(self._stack.announcer.clear())
            go_on(Asker(self._stack))

        offer = self._stack.notice(
            msg("Not now"), sentences(reason, commands.Forgotten.offer), msg("●Correct it   UNDO:No")
        )
        self._stack.open(Confirm(self._stack, offer, correct, fleeting=True))

    def _ask(
        self, form: Form, actions: Sequence[Action], wish: Action, title: Text, slot: int, near: int | None
    ) -> None:
        asked = steady_question(form, actions, slot, self._seats)
        if asked is None or (form.card and self._game.setup.cards == "table" and len(actions) == 1):
            return self.submit(actions[0])

        def answer(value: Value | None) -> None:
            if not asked.answers[value]:
                raise Refusal(_NO_CHOICE.given(choice=self._label(form, asked, value)))
            square = value if asked.field == "squares" and isinstance(value, int) else near
            self._ask(form, asked.answers[value], wish, title, asked.slot + 1, square)

        text = asked.text or title or form.label
        if asked.field == "squares":
            squares = [square for square in asked.answers if isinstance(square, int)]
            return self._stack.open(WindowPage(self._stack, text, squares, near, answer))
        labels = {value: self._label(form, asked, value) for value in asked.answers}
        if asked.field == "numbers" and not form.card:
            return self._stack.open(DialPage(text, labels, form.slots[asked.slot].value(wish), answer))
        rows = [
            Row(labels[value] if left else "", partial(answer, value))
            for value, left in asked.answers.items()
        ]
        token = partial(self._tapped, asked, answer)
        page: Page = MenuPage(text, lambda: [row for row in rows if row.label], fleeting=True, token=token)
        if len(rows) <= MOST_CHOICES:
            page = ChoicePage(text, rows, token)
        if asked.field == "numbers" and self._game.setup.cards == "box":
            owner = actions[0].seats[0] if actions[0].seats else self._state.ledger.turn
            return show_privately(self._stack, owner, page)
        return self._stack.open(page)

    def _label(self, form: Form, asked: Question, value: Value | None) -> Text:
        assert isinstance(value, int | str)
        if asked.field == "seats":
            return Who(int(value))
        return self._stack.words.capitalised(self._game.answer(form, value))

    def _tapped(self, asked: Question, answer: Callable[[Value], None], token: Token) -> None:
        """A token's own name, or the number that it ends in, is its answer."""
        last = token.name.split()[-1]
        value = (
            seat_of(self._stack, token) if asked.field == "seats" else int(last) if last.isdigit() else last
        )
        if value not in asked.answers:
            raise Refusal(_NO_CHOICE.given(choice=token.label))
        answer(value)

    def submit(self, *actions: Action, onward: bool = True) -> None:
        """If `onward`, a chain or a run of placings goes on to ask for its next square."""
        try:
            self._stack.making_sure(partial(self._play, actions, onward))
        except commands.Forgotten as refusal:
            self._offer_to_correct(actions[0], refusal.reason, lambda asker: asker.submit(*actions))

    def _play(self, actions: Sequence[Action], onward: bool, *, sure: bool) -> None:
        referee, placer, action = self._referee, self._game.placing(self._state), actions[-1]
        commands.play(referee, IN_HAND, actions, self._revision, sure=sure, coach=self._stack.table.coach)
        self._stack.clear()
        form = self._game.form(action, self._state.depth)
        again = "place" if placer is not None and placer == self._game.placing(referee.state) else form.then
        if (
            onward
            and again
            and (more := [way for way in permissions.plays(referee.moment, IN_HAND) if way.verb == again])
        ):
            Asker(self._stack).wish(more[0], more, near=action.squares[-1])

    def roll(self) -> None:
        self.submit(ROLL)

    def enter_dice(self) -> None:
        self._stack.open(FacesPage(self._stack, self.submit))


def show_privately(stack: PageStack, owner: int, page: Page) -> None:
    page.private = True
    text = msg("For {player}'s eyes only. Show the cards?", player=Who(owner))
    stack.confirm(msg("Others look away"), text, partial(stack.open, page), fleeting=True)


class PartyPage(Page):
    """The player under the cursor always counts, so that a party of one needs no marking."""

    fleeting = has_cursor = True

    def __init__(
        self,
        stack: PageStack,
        form: Form,
        actions: Sequence[Action],
        wish: Action,
        submit: Callable[[Action], None],
        *,
        sure: bool,
    ) -> None:
        """`sure` is whether the wish's player was chosen, and is not merely the first in the list."""
        self._sure = sure
        self._stack = stack
        self._form = form
        self._submit = submit
        self._seats = sorted({action.seats[0] for action in actions})
        self._most = max(action.numbers[0] for action in actions)
        self._joined: list[int] = []
        self._at, self._count = wish.seats[0], wish.numbers[0]

    def screen(self, words: Wording) -> Screen:
        name, *others = (words(Who(seat)) for seat in (self._at, *self._joined))
        title, counting = (words(asks or "") for asks in self._form.asks)
        joined = self._at in self._joined
        keys = msg("END:Leave out  ●Go") if joined else msg("END:Add another  ●Go")
        return Party(title, name, joined, tuple(others), counting, self._count, words(keys))

    def press(self, button: str) -> None:
        self._sure |= button not in ("up", "down")
        if button == "ok":
            party = tuple(dict.fromkeys((*self._joined, self._at)))
            self._submit(Action(self._form.verb, party, numbers=(self._count,)))
        elif button in ("up", "down"):
            self._count = (self._count - (button == "down") * 2) % self._most + 1
        elif button in ("left", "right"):
            self._step(1 if button == "right" else -1)
        elif self._at in self._joined:
            self._joined.remove(self._at)
            self._at = self._joined[-1] if self._joined else self._at
        else:
            self._joined.append(self._at)
            self._step(1)

    def _step(self, step: int) -> None:
        self._at = self._seats[(self._seats.index(self._at) + step) % len(self._seats)]

    def token(self, token: Token) -> None:
        seat = seat_of(self._stack, token)
        if seat not in self._seats:
            raise Refusal(_NO_CHOICE.given(choice=Who(seat)))
        self._joined = list(dict.fromkeys((*self._joined, self._at if self._sure else seat, seat)))
        self._at, self._sure = seat, True


class FacesPage(Page):
    fleeting = has_cursor = True

    def __init__(self, stack: PageStack, submit: Callable[[Action], None]) -> None:
        game, state = stack.referee.game, stack.referee.state
        stakes = game.stakes(state)
        assert stakes
        self._throwers = stakes.throwers
        self._sizes = game.waiting(state).dice
        self._faces = [0] * len(self._sizes)
        self._at = 0
        self._submit = submit

    @property
    def takes_undo(self) -> bool:
        return any(self._faces)

    def screen(self, words: Wording) -> Screen:
        title = msg("{player}: d{size}", player=Who(self._throwers[self._at]), size=self._sizes[self._at])
        place = msg("Die {at} of {all}", at=self._at + 1, all=len(self._sizes))
        keys = msg("▲▼Face  ◀▶Die  ●Done") if all(self._faces) else msg("▲▼Face  ◀▶Die  ●Next")
        return Faces(words(title), words(place), words(keys), self._sizes, tuple(self._faces), self._at)

    def press(self, button: str) -> None:
        face, size = self._faces[self._at], self._sizes[self._at]
        if button == "up":
            self._faces[self._at] = face % size + 1
        elif button == "down":
            self._faces[self._at] = face - 1 if face > 1 else size
        elif button in ("left", "right"):
            self._at = (self._at + (1 if button == "right" else -1)) % len(self._faces)
        elif button == "ok" and all(self._faces):
            self._submit(Action("roll", numbers=tuple(self._faces)))
        elif button == "ok":
            self._at = self._faces.index(0)
        elif button == "undo":
            while not self._faces[self._at]:
                self._at = (self._at - 1) % len(self._faces)
            self._faces[self._at] = 0
