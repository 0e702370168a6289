"""Who has joined over the network, and which seat each holds. Only the table's thread uses this."""

import secrets
from collections import deque
from collections.abc import Sequence
from dataclasses import dataclass
from time import monotonic

from gravekeeper.core.rules.actions import Refusal
from gravekeeper.core.rules.setup import Seat
from gravekeeper.referee.permissions import Forbidden
from gravekeeper.web.http import limits
from gravekeeper.words.messages import msg

_LETTERS = "23456789ABCDEFGHJKMNPQRSTUVWXYZ"  # none that is easily taken for another on the OLED


class Stranger(Refusal):
    """The request comes from nobody who has joined."""


class TooManyGuesses(Refusal):
    pass


@dataclass
class Guest:
    host: bool = False
    seat: int | None = None
    player: str | None = None
    """The name in that seat, by which the guest is found a seat in the next game."""


def _code(length: int) -> str:
    return "".join(secrets.choice(_LETTERS) for _ in range(length))


class Guests:
    """Each guest is known by a key of its own, which its browser keeps in a cookie."""

    def __init__(self) -> None:
        self.join_code = _code(6)
        self.host_secret = _code(16)
        self._by_key: dict[str, Guest] = {}
        self._wrong: deque[tuple[float, str]] = deque()

    def guest(self, key: str) -> Guest:
        if key not in self._by_key:
            raise Stranger(msg("Join with the code that the box shows."))
        return self._by_key[key]

    def join(self, code: str, address: str, key: str) -> str:
        """Returns the guest's key. One who scans a code again keeps their seat."""
        self._check_guesses(address)
        given = "".join(code.split()).upper().encode()
        host = secrets.compare_digest(given, self.host_secret.encode())
        if not host and not secrets.compare_digest(given, self.join_code.encode()):
            self._wrong.append((monotonic(), address))
            raise Forbidden(msg("That is not the code that the box shows."))
        if key not in self._by_key:
            self._make_room()
            key = secrets.token_urlsafe(24)
            self._by_key[key] = Guest()
        self._by_key[key].host |= host
        return key

    def _check_guesses(self, address: str) -> None:
        while self._wrong and self._wrong[0][0] <= monotonic() - limits.SECONDS_A_WRONG_CODE_COUNTS:
            self._wrong.popleft()
        own = sum(guesser == address for _, guesser in self._wrong)
        if own >= limits.WRONG_CODES_FROM_ONE_ADDRESS or len(self._wrong) >= limits.WRONG_CODES_IN_ALL:
            raise TooManyGuesses(msg("Too many wrong codes. Try again in a minute."))

    def _make_room(self) -> None:
        """The earliest onlooker gives way first, and a seated player never."""
        if len(self._by_key) >= limits.MOST_GUESTS:
            seatless = (key for key, guest in self._by_key.items() if guest.seat is None)
            del self._by_key[min(seatless, key=lambda key: self._by_key[key].host)]

    def claimed(self) -> list[int]:
        return sorted(guest.seat for guest in self._by_key.values() if guest.seat is not None)

    def claim(self, guest: Guest, seat: int, seats: Sequence[Seat]) -> None:
        if guest.seat is not None:
            raise Forbidden(msg("This phone has a seat already."))
        if not 0 <= seat < len(seats):
            raise Refusal(msg("There is no such seat."))
        if seats[seat].bot:
            raise Forbidden(msg("A bot plays that seat."))
        if seat in self.claimed():
            raise Forbidden(msg("Another phone has that seat. The host can free it."))
        guest.seat, guest.player = seat, seats[seat].name

    def free(self, seat: int) -> None:
        for guest in self._by_key.values():
            if guest.seat == seat:
                guest.seat = guest.player = None

    def note_names(self, seats: Sequence[Seat]) -> None:
        for guest in self._by_key.values():
            if guest.seat is not None:
                guest.player = seats[guest.seat].name

    def reseat(self, seats: Sequence[Seat]) -> None:
        """Another game has the table. Between games there are no seats, and the names are kept."""
        people = {seat.name: number for number, seat in enumerate(seats) if not seat.bot}
        for guest in self._by_key.values():
            guest.seat = people.get(guest.player or "")
            if seats and guest.seat is None:
                guest.player = None
