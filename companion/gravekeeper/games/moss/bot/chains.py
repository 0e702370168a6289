"""Chains of squares, each beside the last: the shape of both a growth and a burn."""

from collections.abc import Callable
from typing import NamedTuple

from gravekeeper.core.boards.grid import beside, squares_in

Aim = Callable[[int], float]
"""What a square costs. The cheapest chains are kept."""


class Chain(NamedTuple):
    cost: float = 0.0
    order: tuple[int, ...] = ()
    squares: int = 0


def chain_of(order: tuple[int, ...]) -> Chain:
    return Chain(0.0, order, sum(1 << square for square in order))


def chains(
    first: int, room: int, length: int, aim: Aim, width: int, start: Chain | None = None, spread: bool = False
) -> list[Chain]:
    """A beam search for chains in `room` that begin on one of `first`, or carry on from `start`.

    Each has `length` squares unless it is boxed in; the longest come first. With `spread`, a square may be
    beside any earlier one.
    """
    beam: list[tuple[float, tuple[int, ...], int]] = [start or Chain()]
    boxed_in = []
    for _ in range(length - len(beam[0][1])):
        longer = {}
        for chain in beam:
            cost, order, squares = chain
            onward = (beside(squares if spread else 1 << order[-1]) if order else first) & room & ~squares
            if not onward:
                boxed_in.append(chain)
            for square in squares_in(onward):
                grown = squares | 1 << square
                longer[grown, square] = cost + aim(square), (*order, square), grown
        beam = sorted(longer.values())[:width]
    return [Chain(*chain) for chain in beam + boxed_in[::-1]]


def shortest_chain(first: int, room: int, goal: int, length: int) -> Chain | None:
    """From one of `first` to one of `goal`, in at most `length` squares."""
    rings = [first & room]
    while not rings[-1] & goal:
        if len(rings) >= length:
            return None
        rings.append(beside(rings[-1]) & room)
    order: list[int] = []
    for ring in reversed(rings):
        order.insert(0, (ring & goal).bit_length() - 1)
        goal = beside(1 << order[0])
    return chain_of(tuple(order))
