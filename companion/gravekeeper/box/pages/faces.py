"""Entering real dice."""

from collections.abc import Callable

from gravekeeper.box.pages.page import Page, PageStack
from gravekeeper.box.screens import Faces, Screen
from gravekeeper.core.rules.actions import Action
from gravekeeper.words.messages import Who, msg
from gravekeeper.words.wording import Wording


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
