"""Stopping at Ctrl-C or at systemd's SIGTERM."""

import os
import signal
from collections.abc import Callable, Iterator
from contextlib import ExitStack, contextmanager
from threading import Thread


@contextmanager
def stopping_at_signals(stop: Callable[[], None]) -> Iterator[None]:
    """`stop` is called from a thread of its own.

    A handler would not do: it runs only when the main thread is awake, and a signal that comes as that
    thread goes to sleep, or to another thread, does not wake it.
    """
    reading, writing = os.pipe()
    os.set_blocking(writing, False)

    def listen() -> None:
        while os.read(reading, 1):
            stop()
        os.close(reading)

    Thread(target=listen, name="signals", daemon=True).start()
    with ExitStack() as stack:
        stack.callback(os.close, writing)
        stack.callback(signal.set_wakeup_fd, signal.set_wakeup_fd(writing))
        for number in (signal.SIGINT, signal.SIGTERM):
            stack.callback(signal.signal, number, signal.signal(number, lambda *_: None))
        yield
