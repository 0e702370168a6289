"""Which presses and taps count. Nothing else in the box asks that, and times are seconds on its clock.

- An input is stamped as it happens, and is judged by its stamp, however late the box gets to it.
- It counts only for the screen that it was made at. If another has come since, it does nothing.
- A screen that the last input promptly led to was expected, and takes input at once, so a learnt sequence
  runs at any speed. One that came by itself, from a phone, or late, must first be on show for `GLANCE`.
- A result asks for a reading time of its own, expected or not.
- A token means the same with or without an announcement over the page, so only the page need have been seen.
- The same input again within `DOUBLE_PRESS` or `DOUBLE_TAP` is the same intent, whether or not the first one
  counted, and so is a whole burst of them.
- A *nudge* only moves a cursor, a counter or a letter. Nudges may come at any rate, and repeat when held.
"""

from collections.abc import Callable
from typing import NamedTuple

ARROWS = ("up", "down", "left", "right")
BUTTONS = (*ARROWS, "ok", "end", "undo")
HOLD = "hold"
"""OK, held down."""

BOUNCE = 0.02
GLANCE = 0.25
DOUBLE_PRESS = 0.255
DOUBLE_TAP = 0.6 + DOUBLE_PRESS
"""A reader takes 0.6 s to lose a tag and find it again."""
HOLD_TIME = 0.6
FIRST_REPEAT, REPEAT = 0.45, 0.12
_NEVER = float("-inf")


class Stamp(NamedTuple):
    at: float
    screen: int
    """The number of the screen that was on show."""
    since: float
    """When that screen was drawn."""


class _Arrival(NamedTuple):
    screen: int
    asked_at: float
    """When the input that led to it was made."""

    def was_seen(self, stamp: Stamp, reading: float) -> bool:
        if stamp.screen != self.screen:
            return stamp.screen > self.screen
        expected = stamp.since <= self.asked_at + GLANCE
        return stamp.at >= stamp.since + max(reading, 0 if expected else GLANCE)


class Sight:
    """Numbers the screens. It is a new one whenever a button would do something else: not for a cursor."""

    def __init__(self) -> None:
        self.number = 0
        self._announcement: object = None
        self._page: object = None
        self._screen_came = self._page_came = _Arrival(0, _NEVER)

    def note(self, announcement: object, page: object, asked_at: float = _NEVER) -> None:
        if announcement is not self._announcement or page != self._page:
            self.number += 1
            self._screen_came = _Arrival(self.number, asked_at)
            if page != self._page:
                self._page_came = self._screen_came
            self._announcement, self._page = announcement, page

    def saw_screen(self, stamp: Stamp, reading: float = 0) -> bool:
        """`reading` is how long it must have been on show, even if it was expected."""
        return self._screen_came.was_seen(stamp, reading)

    def saw_page(self, stamp: Stamp) -> bool:
        return self._page_came.was_seen(stamp, 0)


class Presses:
    """From edges to presses, holds and repeats, with the doubles left out. OK acts when it is let go."""

    def __init__(self, act: Callable[[str, Stamp], None], nudges: Callable[[str], bool]) -> None:
        self._act = act
        self._nudges = nudges
        self._bouncing_until = dict.fromkeys(BUTTONS, _NEVER)
        self._last, self._same_until = "", _NEVER
        self._held: tuple[str, Stamp] | None = None
        self.due: float | None = None
        """When the held button next does something."""

    def down(self, button: str, stamp: Stamp, *, spent: bool) -> None:
        """A press is `spent` if it has woken the box."""
        if stamp.at < self._bouncing_until[button]:
            return
        self._bouncing_until[button] = stamp.at + BOUNCE
        nudge = self._nudges(button) and not spent
        if not self._is_new(button, stamp.at, DOUBLE_PRESS, nudge=nudge) or spent:
            return
        if button == "ok" or nudge:
            self._held, self.due = (button, stamp), stamp.at + (FIRST_REPEAT if nudge else HOLD_TIME)
        if button != "ok":
            self._act(button, stamp)

    def up(self, button: str, at: float) -> None:
        if button == self._last:
            self._same_until = max(self._same_until, at + (DOUBLE_PRESS if button == "ok" else BOUNCE))
        if self._held and self._held[0] == button:
            stamp, self._held, self.due = self._held[1], None, None
            if button == "ok":
                self._last, self._same_until = button, at + DOUBLE_PRESS
                self._act(button, stamp)

    def is_new_tap(self, uid: str, at: float, *, nudge: bool) -> bool:
        return self._is_new(uid, at, DOUBLE_TAP, nudge=nudge)

    def tick(self, now: float) -> None:
        if self._held and self.due is not None and now >= self.due:
            (button, stamp), self._held, self.due = self._held, None, None
            if button == "ok":
                self._act(HOLD, stamp)
            elif self._nudges(button):
                self._held, self.due = (button, stamp), now + REPEAT
                self._act(button, stamp)

    def _is_new(self, what: str, at: float, window: float, *, nudge: bool) -> bool:
        new = what != self._last or at >= self._same_until
        if not nudge:
            self._last, self._same_until = what, at + window
        elif new:
            self._last = ""
        return new
