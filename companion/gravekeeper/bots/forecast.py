"""A guess at a board's balance from its measures, learnt from the boards tried so far.

It is a logistic regression, and only decides which layouts are worth playing: no figure is taken from it.
"""

import statistics
from collections.abc import Sequence
from math import exp
from operator import mul
from typing import NamedTuple

_STEPS, _RATE = 150, 2.0
_MOST_SAY = 30
"""The games at which one board's say stops growing, since even boards are played for longest."""


class Tried(NamedTuple):
    measures: Sequence[float]
    share: float
    games: int


class Forecast:
    def __init__(self, tried: Sequence[Tried]) -> None:
        columns = list(zip(*(board.measures for board in tried), strict=True))
        self._scales = [(statistics.fmean(column), statistics.pstdev(column) or 1) for column in columns]
        self._weights = [0.0] * (len(columns) + 1)
        rows = [(self._scaled(board.measures), board.share, min(board.games, _MOST_SAY)) for board in tried]
        rate = _RATE / sum(say for _, _, say in rows)
        for _ in range(_STEPS):
            errors = [say * (share - self._share(row)) for row, share, say in rows]
            slopes = (
                sum(map(mul, errors, column)) for column in zip(*(row for row, *_ in rows), strict=True)
            )
            self._weights = [w + rate * slope for w, slope in zip(self._weights, slopes, strict=True)]

    def share(self, measures: Sequence[float]) -> float:
        return self._share(self._scaled(measures))

    def _scaled(self, measures: Sequence[float]) -> list[float]:
        return [1.0, *((m - mean) / spread for m, (mean, spread) in zip(measures, self._scales, strict=True))]

    def _share(self, row: Sequence[float]) -> float:
        return 1 / (1 + exp(min(-sum(map(mul, row, self._weights)), 50)))
