"""What the bots of every game share: a level, a source of luck, and distances. No rule uses it."""

import heapq
from collections.abc import Callable, Iterable
from functools import lru_cache
from operator import itemgetter
from typing import NamedTuple, TypeVar

from gravekeeper.core.boards.grid import LONGEST_SIDE, STRIDE, beside, squares_in
from gravekeeper.core.game import Game, State
from gravekeeper.core.rules.actions import Action

SQUARES = STRIDE * LONGEST_SIDE
FAR = SQUARES
"""The distance to a square that cannot be reached: longer than any route."""

T = TypeVar("T")
K = TypeVar("K")


class Memo(dict[K, T]):
    """A table that fills itself as it is read. Making one costs far less than making an `lru_cache`."""

    def __init__(self, work_out: Callable[[K], T]) -> None:
        self._work_out = work_out

    def __missing__(self, key: K) -> T:
        value = self[key] = self._work_out(key)
        return value


class Skill(NamedTuple):
    level: str
    luck: Callable[[], float]
    """The next of a series of numbers from 0 up to 1."""
    rank: int = 0
    """For a search: how many better choices to pass over."""

    def pick(self, scored: Iterable[tuple[float, T]], blur: float) -> T:
        """The best choice, once each score has been misjudged by up to `blur`."""
        luck = self.luck
        if self.rank:
            return heapq.nlargest(self.rank + 1, scored, key=itemgetter(0))[-1][1]
        return max(scored, key=lambda choice: choice[0] + blur * luck())[1]


Strategy = Callable[[Game, State, int, Skill], list[Action]]
"""The function `command` in a game's `bot` module: one game command, from a seat's own view."""


def rings_around(start: int, passable: int) -> list[int]:
    """The squares that are 0, 1, 2 and so on steps from `start`."""
    rings, unseen = [], passable & ~start
    while start:
        rings.append(start)
        start = beside(start) & unseen
        unseen ^= start
    return rings


def numbered(rings: Iterable[int]) -> tuple[int, ...]:
    """By square, the number of its ring."""
    steps = [FAR] * SQUARES
    for number, ring in enumerate(rings):
        for square in squares_in(ring):
            steps[square] = number
    return tuple(steps)


@lru_cache(maxsize=1024)
def steps_from(start: int, passable: int) -> tuple[int, ...]:
    """By square, the fewest steps from any of `start`."""
    return numbered(rings_around(start, passable))
