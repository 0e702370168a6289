"""Which rules a game was played by, so that a record is never judged by other ones.

An edition reads `2-1f0c9a`. Its number is raised by hand when the rules' logic changes, and the rules keep
the older ways for games that began under them. The rest is a digest of the rules' figures, so that a changed
constant makes another edition by itself.
"""

import hashlib


def edition(number: int, *figures: object) -> str:
    return f"{number}-{hashlib.sha256(repr(figures).encode()).hexdigest()[:6]}"


def can_replay(ours: str, theirs: str) -> bool:
    number, _, figures = ours.partition("-")
    return theirs in (f"{earlier}-{figures}" for earlier in range(1, int(number) + 1))
