"""The box's own test of its parts: patterns, each button, a token, and then what is known to be wrong."""

from collections.abc import Mapping

from gravekeeper.box.pages.page import Page, PageStack
from gravekeeper.box.presses import BUTTONS
from gravekeeper.box.screens import Notice, Pattern, Screen
from gravekeeper.core.art.cues import FANFARE

PARTS = {
    "oled": "The OLED",
    "matrix": "The dice display",
    "reader": "The token reader",
    "buzzer": "The buzzer",
}


def _name(button: str) -> str:
    return button.upper() if button in ("ok", "end", "undo") else button.capitalize()


class TestPage(Page):
    takes_any_tag = True

    def __init__(self, stack: PageStack, faults: Mapping[str, str], has_reader: bool) -> None:
        self._stack = stack
        self._faults = faults
        self._steps = ["pattern", *BUTTONS, *(["token"] if has_reader else []), "result"]
        self._findings: list[str] = []

    @property
    def takes_undo(self) -> bool:
        return self._steps[0] in BUTTONS

    def screen(self) -> Screen:
        match self._steps[0]:
            case "pattern":
                return Pattern()
            case "token":
                return Notice("Test the box", "Tap any tag on the reader.", "●Skip")
            case "result":
                findings = [
                    *(f"{PARTS[part]}: {problem}." for part, problem in self._faults.items()),
                    *self._findings,
                ]
                text = " ".join(findings) or "All is well."
                return Notice(
                    "Test the box",
                    text if len(text) < 100 else f"{findings[0]} There is more: run the doctor.",
                    "●Done",
                )
        return Notice("Test the box", f"Press {_name(self._steps[0])}.", "If dead, press another")

    def press(self, button: str) -> None:
        step = self._steps[0]
        if step in BUTTONS and button != step:
            self._findings.append(f"Asked for {_name(step)}, got {_name(button)}.")
        elif step not in BUTTONS and button != "ok":
            return
        if step == "result":
            self._stack.close()
            return
        if step == "pattern":
            self._stack.say("Test the box", "You should hear a tune, unless the sound is off.", FANFARE)
        if step == "token":
            self._findings.append("No tag was read.")
        del self._steps[0]

    def tag(self, uid: str) -> None:
        if self._steps[0] == "token":
            del self._steps[0]
