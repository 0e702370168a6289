"""The one queue. Drivers, pages and bots add to it from their own threads; only the loop takes from it."""

import logging
from collections.abc import Callable
from concurrent.futures import Future
from queue import Empty, SimpleQueue
from time import monotonic
from typing import TYPE_CHECKING, TypeVar

from gravekeeper.box.presses import Stamp
from gravekeeper_bridge.readers import AlreadyThere

if TYPE_CHECKING:
    from gravekeeper.box.controller import Controller

T = TypeVar("T")
Work = Callable[["Controller"], object]
_log = logging.getLogger(__name__)


class Inbox:
    def __init__(self, clock: Callable[[], float] = monotonic) -> None:
        self._clock = clock
        self._shown = (-1, clock())
        self._waiting: list[float] = []
        self.stopping = False
        self._queue: SimpleQueue[Work] = SimpleQueue()

    def clock(self) -> float:
        """The loop's time. It waits for the inputs in the queue, so a slow save lengthens no press."""
        return self._waiting[0] if self._waiting else self._clock()

    @property
    def changes_shown(self) -> int:
        """The number of the screen on show. The loop sets it once it has drawn."""
        return self._shown[0]

    @changes_shown.setter
    def changes_shown(self, number: int) -> None:
        if number != self.changes_shown:
            self._shown = (number, self._clock())

    def edge(self, button: str, pressed: bool) -> None:
        self._input(lambda controller, stamp: controller.edge(button, pressed, stamp))

    def tap(self, uid: str) -> None:
        if not isinstance(uid, AlreadyThere):
            self._input(lambda controller, stamp: controller.tap(uid, stamp))

    def _input(self, give: Callable[["Controller", Stamp], None]) -> None:
        stamp = Stamp(self._clock(), *self._shown)

        def work(controller: "Controller") -> None:
            self._waiting.remove(stamp.at)
            give(controller, stamp)

        self._waiting.append(stamp.at)
        self._queue.put(work)

    def fault(self, part: str, problem: str | None) -> None:
        _log.warning("%s: %s", part, problem or "working again")
        self._queue.put(lambda controller: controller.fault(part, problem))

    def call(self, work: Callable[[], T]) -> Future[T]:
        future: Future[T] = Future()

        def fulfil(_: "Controller") -> None:
            if future.set_running_or_notify_cancel():
                try:
                    future.set_result(work())
                except Exception as error:
                    future.set_exception(error)

        self._queue.put(fulfil)
        return future

    def post(self, work: Callable[[], object]) -> None:
        """For work that nobody waits on: if it is refused or cannot be saved, the OLED says so."""

        def explained(controller: "Controller") -> None:
            with controller.explaining():
                work()

        self._queue.put(explained)

    def stop(self) -> None:
        self._queue.put(lambda _: setattr(self, "stopping", True))

    def take(self, timeout: float | None) -> Work | None:
        try:
            return self._queue.get(timeout=timeout)
        except Empty:
            return None
