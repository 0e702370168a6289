"""Token readers on serial ports: the way in to this package."""

import os
import select
import threading
from collections.abc import Callable
from contextlib import closing
from typing import Literal, Protocol

from gravekeeper_bridge._bridge import Bridge
from gravekeeper_bridge._link import Link, ReaderError
from gravekeeper_bridge._pn532 import PN532
from gravekeeper_bridge._presence import MISSES_UNTIL_GONE, AlreadyThere, Presence

__all__ = [
    "MISSES_UNTIL_GONE",
    "AlreadyThere",
    "ReaderError",
    "ReaderKind",
    "TokenReader",
    "open_reader",
    "probe",
]

ReaderKind = Literal["pn532", "bridge"]

POLL_SECONDS = 0.15  # idle CPU is in proportion to the rate, and a hand rests on a reader for longer
_FAILURES_UNTIL_FAULT = 3  # one damaged reply is not worth a message
_POLLS_BETWEEN_RETRIES = 6


class _Driver(Protocol):
    def start(self) -> str:
        """Set the reader up, and describe it."""

    def poll(self) -> str | None:
        """The UID of a token on the reader."""

    def rest(self) -> None:
        """Do what must be done between polls, once a tap has been passed on."""


_DRIVERS: dict[str, Callable[[Link], _Driver]] = {"pn532": PN532, "bridge": Bridge}


def open_reader(
    kind: ReaderKind,
    port: str,
    *,
    on_tap: Callable[[str], None],
    on_fault: Callable[[str | None], None],
    poll_seconds: float = POLL_SECONDS,
) -> "TokenReader":
    """Watch a reader, which need not be plugged in yet. The callbacks run on the reader's own thread.

    `on_tap` gets a UID in upper-case hex, once each time a token arrives; for one that lay there from the
    start, it is an `AlreadyThere`. `on_fault` gets the cause once when the reader stops working, and None
    when it works again.
    """
    return TokenReader(_driver_for(kind), port, on_tap, on_fault, poll_seconds)


def probe(kind: ReaderKind, port: str) -> str:
    """Describe the reader's firmware, or raise `ReaderError`."""
    make_driver = _driver_for(kind)
    with closing(Link(port)) as link:
        return make_driver(link).start()


def _driver_for(kind: ReaderKind) -> Callable[[Link], _Driver]:
    if kind not in _DRIVERS:
        raise ValueError(f"unknown reader {kind!r}: choose {' or '.join(_DRIVERS)}")
    return _DRIVERS[kind]


class TokenReader:
    """The thread that polls one reader. Every failure is mended the same way: open the port afresh."""

    def __init__(
        self,
        make_driver: Callable[[Link], _Driver],
        port: str,
        on_tap: Callable[[str], None],
        on_fault: Callable[[str | None], None],
        poll_seconds: float,
    ) -> None:
        self._make_driver = make_driver
        self._port = port
        self._on_tap = on_tap
        self._on_fault = on_fault
        self._poll_seconds = poll_seconds
        self._presence = Presence()  # outlives the port, so that a token resting through a fault taps once
        self._failures = 0
        self._closed = False
        self._woken, self._wake = os.pipe()  # closing the second ends every wait on the first
        self._thread = threading.Thread(target=self._run, name="token reader", daemon=True)
        self._thread.start()

    @property
    def alive(self) -> bool:
        """Whether the thread is running, as it is through any fault of the reader."""
        return self._thread.is_alive()

    def close(self) -> None:
        """Stop polling and release the port. Not for use in a callback; none runs after this returns."""
        if not self._closed:
            self._closed = True
            os.close(self._wake)
            self._thread.join()
            os.close(self._woken)

    @property
    def _faulty(self) -> bool:
        return self._failures >= _FAILURES_UNTIL_FAULT

    def _run(self) -> None:
        while not self._closed:
            try:
                with closing(Link(self._port, self._woken)) as link:
                    self._keep_polling(self._make_driver(link))
            except ReaderError as error:
                self._failures += 1
                if self._failures == _FAILURES_UNTIL_FAULT and not self._closed:
                    self._on_fault(str(error))
                self._pause(_POLLS_BETWEEN_RETRIES if self._faulty else 1)

    def _keep_polling(self, driver: _Driver) -> None:
        driver.start()
        while not self._closed:
            uid = driver.poll()
            if self._faulty:
                self._on_fault(None)
            self._failures = 0
            if arrived := self._presence.arrival(uid):
                self._on_tap(arrived)
            driver.rest()
            self._pause(1)

    def _pause(self, polls: int) -> None:
        select.select([self._woken], [], [], polls * self._poll_seconds)
