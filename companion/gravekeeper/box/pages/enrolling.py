"""Teaching the box which tag is which token."""

from functools import partial

from gravekeeper.box.pages.lists import MenuPage, Row
from gravekeeper.box.pages.page import Page, PageStack
from gravekeeper.box.screens import Notice, Screen
from gravekeeper.box.tokens import Enrolment, Token
from gravekeeper.core.art.cues import CHIME
from gravekeeper.core.rules.actions import Refusal, counted


def token_menu(stack: PageStack, enrolment: Enrolment) -> MenuPage:
    def rows() -> list[Row]:
        keys = enrolment.keys()
        return [
            Row(
                token.label,
                partial(stack.open, EnrolPage(stack, enrolment, token)),
                counted(keys.count(key), "tag") if key in keys else "",
            )
            for key, token in enrolment.tokens.items()
        ]

    return MenuPage("Enrol a token", rows)


class EnrolPage(Page):
    """Phones and some cards make up a new number for each tap, so a tag must give the same one twice."""

    takes_any_tag = True

    def __init__(self, stack: PageStack, enrolment: Enrolment, token: Token) -> None:
        self._stack = stack
        self._enrolment = enrolment
        self._token = token
        self._first: str | None = None

    def screen(self) -> Screen:
        text = "Lift it, and tap it once more." if self._first else "Tap a tag on the reader."
        return Notice(self._token.label, text, "END:Forget tags UNDO:Back")

    def press(self, button: str) -> None:
        if button == "end":
            text = f"No tag will stand for {self._token.label}."
            self._stack.confirm("Forget its tags?", text, partial(self._enrolment.forget, self._token))

    def tag(self, uid: str) -> None:
        first, self._first = self._first, None
        if first is None:
            self._first = uid
        elif first != uid:
            raise Refusal("The two taps differ. Phones and some cards change their number. Try another tag.")
        else:
            before = self._enrolment.token(uid)
            self._enrolment.enrol(uid, self._token)
            was = f", and no longer {before.label}" if before and before != self._token else ""
            self._stack.close()
            self._stack.say("Enrolled", f"This tag is {self._token.label}{was}.", CHIME)
