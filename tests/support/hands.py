"""A player's hand on a page in Chromium, in real time.

Each input carries the time when the hand made it, so a busy machine cannot turn a slip into two decisions.
"""

import time

CALM = 0.4
"""Seconds after which the same place or key is a new decision."""


class Hand:
    def __init__(self, page, means):
        """`means` is "mouse", "touch" or "keys"."""
        self.page, self.means = page, means
        self._send = page.context.new_cdp_session(page).send

    def aim(self, locator):
        locator.hover(trial=True)
        if self.means == "keys":
            return locator.focus()
        box = locator.bounding_box()
        return {"x": box["x"] + box["width"] / 2, "y": box["y"] + box["height"] / 2}

    def press(self, place, at=None):
        """Returns the time."""
        at = at or time.time()
        time.sleep(max(0, at - time.time()))
        if self.means == "touch":
            self._send(
                "Input.dispatchTouchEvent", {"type": "touchStart", "touchPoints": [place], "timestamp": at}
            )
            self._send("Input.dispatchTouchEvent", {"type": "touchEnd", "touchPoints": [], "timestamp": at})
        elif self.means == "mouse":
            for kind in ("mousePressed", "mouseReleased"):
                click = {"type": kind, "button": "left", "clickCount": 1, "timestamp": at}
                self._send("Input.dispatchMouseEvent", place | click)
        else:
            enter = {"key": "Enter", "code": "Enter", "windowsVirtualKeyCode": 13, "timestamp": at}
            self._send("Input.dispatchKeyEvent", {"type": "keyDown", "text": "\r", **enter})
            self._send("Input.dispatchKeyEvent", {"type": "keyUp", **enter})
        return at

    def ready_for(self, locator):
        place = self.aim(locator)
        time.sleep(CALM)
        return place

    def once(self, locator):
        self.press(self.ready_for(locator))

    def twice(self, locator, apart):
        place = self.ready_for(locator)
        self.press(place, self.press(place) + apart)
