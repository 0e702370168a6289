"""Turns what each poll saw into taps."""

MISSES_UNTIL_GONE = 3


class AlreadyThere(str):
    """The UID of a token that lay on the reader when it was first polled. Nobody has tapped it."""

    __slots__ = ()


def _identity(uid: str) -> str:
    # A phone makes up a new 4-byte UID starting 08 whenever the field comes on, which is at every poll.
    # They all count as one token, or a phone left on the reader would tap without end.
    return "random" if len(uid) == 8 and uid.startswith("08") else uid


class Presence:
    """The tokens on the reader. Each has its own count of misses, as two in a pile answer by turns."""

    def __init__(self) -> None:
        self._misses: dict[str, int] = {}
        self._polls = 0

    def arrival(self, uid: str | None) -> str | None:
        """Record one poll, and give the token that it found, unless that was found before."""
        before = self._misses
        self._misses = {token: count + 1 for token, count in before.items() if count + 1 < MISSES_UNTIL_GONE}
        self._polls += 1
        if uid is None:
            return None
        self._misses[_identity(uid)] = 0
        if _identity(uid) in before:
            return None
        return AlreadyThere(uid) if self._polls <= MISSES_UNTIL_GONE else uid
