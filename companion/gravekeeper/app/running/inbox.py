"""The one queue. Drivers, pages and bots add to it from their own threads; only the loop takes from it."""

import logging
from collections.abc import Callable
from concurrent.futures import Future
from queue import Empty, SimpleQueue
from time import monotonic
from typing import TYPE_CHECKING, TypeVar

if TYPE_CHECKING:
    from gravekeeper.box.controller import Controller

T = TypeVar("T")
Work = Callable[["Controller"], object]
_log = logging.getLogger(__name__)


class Inbox:
    def __init__(self, clock: Callable[[], float] = monotonic) -> None:
        self.clock = clock
        self.changes_shown = -1
        """How many changes to the game the screen shows. Each press is stamped with it as it happens."""
        self.stopping = False
        self._queue: SimpleQueue[Work] = SimpleQueue()

    def edge(self, button: str, pressed: bool) -> None:
        at, seen = self.clock(), self.changes_shown
        self._queue.put(lambda controller: controller.edge(button, pressed, at, seen))

    def tap(self, uid: str) -> None:
        self._queue.put(lambda controller: controller.tap(uid))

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
