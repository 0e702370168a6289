"""The two listeners: the virtual box's on loopback, and the phones' on the local network."""

import socket
from concurrent.futures import Future
from threading import Thread

from starlette.types import ASGIApp

from gravekeeper.box.machine import JoinCodes
from gravekeeper.core.rules.actions import Refusal
from gravekeeper.referee.bot_seats import Call
from gravekeeper.referee.table import Table
from gravekeeper.web.faceplate.api import Faceplate
from gravekeeper.web.faceplate.bench import VirtualBox
from gravekeeper.web.http.network import lan_address, listen
from gravekeeper.web.http.server import serve
from gravekeeper.web.site import site
from gravekeeper.web.switchboard import Switchboard
from gravekeeper.web.table.guests import Guests
from gravekeeper.words.wording import Wording

LOOPBACK = "127.0.0.1"
USUAL_PORT = 8000


class _Listener:
    def __init__(self, bound: socket.socket, app: ASGIApp) -> None:
        address, port = bound.getsockname()
        self.url = f"http://{address}:{port}/"
        self._stop: Future[None] = Future()
        self._thread = Thread(target=self._serve, args=(bound, app), name="web server", daemon=True)
        self._thread.start()

    def _serve(self, bound: socket.socket, app: ASGIApp) -> None:
        with bound:
            serve(app, bound, self._stop)

    def close(self) -> None:
        """Safe on the table's thread: a stopping server waits for none of its calls."""
        self._stop.set_result(None)
        self._thread.join()


class Listeners:
    """Use it from the thread that owns the table."""

    def __init__(self, table: Table, call: Call, words: Wording, phones_port: int) -> None:
        self._switchboard = Switchboard(table, call, words)
        self._phones_port = phones_port
        self._virtual: _Listener | None = None
        self._phones: _Listener | None = None
        self._faceplate: Faceplate | None = None

    def serve_virtual(self, box: VirtualBox, port: int | None) -> str:
        """Returns the faceplate's address. With no port, it is the usual one if that is free."""
        try:
            bound = listen(LOOPBACK, USUAL_PORT if port is None else port)
        except Refusal:
            if port is not None:
                raise
            bound = listen(LOOPBACK, 0)
        self._faceplate = Faceplate(box, self._switchboard)
        self._virtual = self._start(bound, (LOOPBACK, "localhost"), None)
        return self._virtual.url

    def _start(self, bound: socket.socket, hosts: tuple[str, ...], guests: Guests | None) -> _Listener:
        return _Listener(bound, site(self._switchboard, guests, lambda: self._faceplate, hosts))

    @property
    def codes(self) -> JoinCodes | None:
        guests = self._switchboard.guests
        if guests is None or self._phones is None:
            return None
        return JoinCodes(self._phones.url, guests.join_code, guests.host_secret)

    def switch(self, on: bool) -> None:
        """Each time phones are switched on, the codes are new and nobody has joined."""
        if on and not self._phones:
            address, name = lan_address(), socket.gethostname().partition(".")[0].lower()
            bound = listen(address, self._phones_port)
            guests = self._switchboard.guests = Guests()
            self._phones = self._start(bound, (address, name, f"{name}.local"), guests)
        elif self._phones and not on:
            self._phones.close()
            self._switchboard.guests = self._phones = None
        self._switchboard.changed()

    def claimed(self) -> list[int]:
        return self._switchboard.guests.claimed() if self._switchboard.guests else []

    def free(self, seat: int) -> None:
        if self._switchboard.guests:
            self._switchboard.guests.free(seat)
            self._switchboard.changed()

    def close(self) -> None:
        self.switch(False)
        if self._virtual:
            self._virtual.close()
        if self._faceplate:
            self._faceplate.close()
        self._switchboard.close()
