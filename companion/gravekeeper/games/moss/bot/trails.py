"""The ways in which a robber can spend a turn's steps, cutting or burning through where need be."""

from collections.abc import Callable, Iterable, Iterator
from typing import NamedTuple

from gravekeeper.core.boards.grid import beside, squares_in
from gravekeeper.games.moss.board.robber_moves import in_reach
from gravekeeper.games.moss.bot.chains import Chain


class Trail(NamedTuple):
    route: tuple[int, ...]
    """From the robber's square on."""
    moss: int
    """The cubes that are left."""
    cuts: int
    """Those that are left."""
    reached: int
    """Whatever has been within reach on the way."""
    burn: Chain | None = None
    lit: int = 0
    """The place in the route from which the burn starts."""


def trails(
    start: Trail, steps: int, free: int, prizes: int, burns: Callable[[Trail], Iterable[Chain]]
) -> Iterator[Trail]:
    """Shortest first. Of those that come to the same, only the one that passes most cubes is kept.

    `free` is the ground with no pawn or splooge on it. Trails that pass different `prizes` are all kept.
    """
    level = [start]
    for step in range(steps + 1):
        level += [
            trail._replace(moss=trail.moss & ~burn.squares, burn=burn, lit=step)
            for trail in level
            if not trail.burn and trail.moss == start.moss
            for burn in burns(trail)
        ]
        yield from level
        if step == steps:
            return
        onward: dict[tuple[int, int, int], Trail] = {}
        for route, moss, cuts, reached, burn, lit in level:
            for square in squares_in(beside(1 << route[-1]) & (free if cuts else free & ~moss)):
                cube = moss & 1 << square
                left, passed = moss ^ cube, reached | in_reach(1 << square)
                key = (square, left, passed & prizes)
                rival = onward.get(key)
                if not rival or (passed & left).bit_count() > (rival.reached & left).bit_count():
                    onward[key] = Trail((*route, square), left, cuts - bool(cube), passed, burn, lit)
        level = list(onward.values())
