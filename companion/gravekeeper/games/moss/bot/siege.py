"""How many steps and cuts lie between any square and the splooge."""

from functools import lru_cache

from gravekeeper.core.boards.grid import STRIDE, beside

DEEPEST = 4
"""The most cubes that a way in may cross."""
DETOUR = 4
"""How many steps longer than the direct way a way round the cubes may be."""

Ways = tuple[tuple[int, int], ...]
"""Steps and cubes, each way longer but barer than the last."""


class Siege:
    """A search outward from the splooge, on copies of the board that are stacked in one int.

    Copy `n` holds the squares from which a robber gets there by cutting `n` cubes, so crossing a cube is a
    shift to the next copy. Other robbers are taken to step aside.
    """

    def __init__(self, walkable: int) -> None:
        self._walkable = walkable
        self._height = walkable.bit_length() + 2 * STRIDE
        self._copies = sum(1 << cubes * self._height for cubes in range(DEEPEST + 1))
        self._search = lru_cache(maxsize=128)(self._begin)

    def _begin(self, splooge: int, moss: int, zombies: int) -> tuple[int, int, dict[int, int]]:
        """The bare squares, the cubes, and by steps what has been reached so far."""
        free = self._walkable & ~(zombies | splooge)
        return self._stacked(free & ~moss), self._stacked(free & moss), {0: beside(splooge)}

    def _stacked(self, squares: int) -> int:
        stack = squares
        for _ in range(DEEPEST):
            stack = stack << self._height | squares
        return stack

    def ways_in(self, splooge: int, moss: int, zombies: int, square: int, direct: int) -> Ways:
        """From a square to beside the splooge. `direct` is the number of steps on an empty board."""
        height = self._height
        bare, cubes, reached = self._search(splooge, moss, zombies)
        ways: Ways = ()
        pile = self._copies << square
        # On a grid, every way between two squares is longer than the shortest by an even number.
        for steps in range(direct, direct + DETOUR + 1, 2):
            while (done := len(reached)) <= steps:
                edge = reached[done - 1]
                entered = edge & bare | (edge & cubes) << height
                reached[done] = edge | entered << 1 | entered >> 1 | entered << STRIDE | entered >> STRIDE
            if found := reached[steps] & pile:
                lowest = found & -found
                ways += ((steps, lowest.bit_length() // height),)
                if not (pile := pile & lowest - 1):
                    break
        return ways
