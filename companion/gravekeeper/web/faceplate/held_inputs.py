"""Pages' fingers on the buttons and their tokens on the reader. Any listener's thread may use this."""

from collections.abc import Callable
from concurrent.futures import Future
from contextlib import suppress
from itertools import count
from queue import SimpleQueue
from threading import Lock, Thread

from gravekeeper.core.rules.actions import Refusal
from gravekeeper.web.faceplate.bench import VirtualBox
from gravekeeper.words.messages import msg

_READER_SECONDS = 10


class HeldInputs:
    """Whatever a page holds is let go when its stream ends, so a closed tab leaves nothing stuck."""

    def __init__(self, box: VirtualBox, on_change: Callable[[], None]) -> None:
        self._box = box
        self._on_change = on_change
        self._lock = Lock()
        self._numbers = count(1)
        self._held: dict[int, set[str]] = {}
        self._resting: tuple[int, str] | None = None
        self._forgetting: dict[str, Thread] = {}
        self._errands: SimpleQueue[tuple[Callable[[], None], Future[None]] | None] = SimpleQueue()
        # The driver takes a token in its first polls for one that was left on the reader.
        self._starting = Thread(target=self._await_forgetting, name="starting reader", daemon=True)
        self._starting.start()
        Thread(target=self._run_errands, name="token hand", daemon=True).start()

    @property
    def held(self) -> list[str]:
        with self._lock:
            return sorted(self._all_held())

    @property
    def resting(self) -> str | None:
        resting = self._resting
        return resting[1] if resting else None

    def close(self) -> None:
        self._errands.put(None)

    def arrive(self) -> int:
        with self._lock:
            self._held[page := next(self._numbers)] = set()
        return page

    def leave(self, page: int) -> None:
        with self._lock:
            for button in self._held.pop(page) - self._all_held():
                self._box.bench.release(button)
        self._errand(lambda: self._lift() if self._resting and self._resting[0] == page else None)
        self._on_change()

    def hold(self, page: int, button: str, down: bool) -> None:
        """As with two fingers on one button, it is down for as long as any page holds it."""
        with self._lock:
            self._check(page)
            was_down = button in self._all_held()
            (self._held[page].add if down else self._held[page].discard)(button)
            if was_down != (button in self._all_held()):
                (self._box.bench.release if was_down else self._box.bench.press)(button)
        self._on_change()

    def put(self, page: int, uid: str | None, *, stay: bool) -> Future[None]:
        """Swap what is on the reader for this token, or for none. Done once the driver has seen it."""

        def errand() -> None:
            self._check(page)
            self._lift()
            if uid is not None:
                self._place(page, uid, stay)

        return self._errand(errand)

    def _all_held(self) -> set[str]:
        return set().union(*self._held.values())

    def _check(self, page: int) -> None:
        if page not in self._held:
            raise Refusal(msg("This page has lost the box. It will connect again."))

    def _place(self, page: int, uid: str, stay: bool) -> None:
        """Counts the driver's polls, not time, so that the quickest click is seen, and seen once."""
        self._starting.join()
        if uid in self._forgetting:
            self._forgetting.pop(uid).join()
        self._resting = page, uid
        self._box.bench.place_token(uid)
        self._on_change()
        try:
            self._box.bench.reader.wait_for_polls(1, _READER_SECONDS)
        except TimeoutError:
            stay = False
            raise Refusal(msg("The token reader is not answering.")) from None
        finally:
            if not stay:
                self._lift()

    def _lift(self) -> None:
        if (uid := self.resting) is not None:
            self._box.bench.lift_token()
            self._resting = None
            self._forgetting[uid] = Thread(target=self._await_forgetting, name="lifted token", daemon=True)
            self._forgetting[uid].start()
            self._on_change()

    def _await_forgetting(self) -> None:
        with suppress(TimeoutError):
            self._box.bench.reader.wait_for_polls(self._box.polls_until_gone, _READER_SECONDS)

    def _errand(self, errand: Callable[[], None]) -> Future[None]:
        done: Future[None] = Future()
        self._errands.put((errand, done))
        return done

    def _run_errands(self) -> None:
        """On a daemon thread: an executor's would hold up Ctrl-C, waiting for a reader that has closed."""
        for errand, done in iter(self._errands.get, None):
            try:
                errand()
            except Exception as error:
                done.set_exception(error)
            else:
                done.set_result(None)
