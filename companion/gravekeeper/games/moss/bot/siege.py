"""How many steps and cuts lie between any square and the splooge."""

from gravekeeper.core.boards.board import Board
from gravekeeper.core.boards.grid import STRIDE, beside

DEEPEST = 4
"""The most cubes that a way in may cross."""
DETOUR = 4
"""How many steps longer than the direct way a way round the cubes may be."""


class Siege:
    """A search outward from the splooge, on copies of the board that are stacked in one int.

    Copy `n` holds the squares from which a robber gets there by cutting `n` cubes, so crossing a cube is a
    shift to the next copy. Other robbers are taken to step aside.
    """

    def __init__(self, board: Board, walkable: int) -> None:
        self._walkable = walkable
        self._height = STRIDE * (board.height + 1)
        self._copies = sum(1 << cubes * self._height for cubes in range(DEEPEST + 1))
        self._searches: dict[tuple[int, int, int], tuple[int, int, list[int]]] = {}

    def ways_in(
        self, splooge: int, moss: int, zombies: int, square: int, direct: int
    ) -> list[tuple[int, int]]:
        """Steps and cubes from a square to beside the splooge, each way longer but barer than the last.

        `direct` is the number of steps on an empty board.
        """
        height, key = self._height, (splooge, moss, zombies)
        if key not in self._searches:
            free = self._walkable & ~(zombies | splooge)
            copies = self._copies
            self._searches[key] = (free & ~moss) * copies, (free & moss) * copies, [beside(splooge)]
        bare, cubes, reached = self._searches[key]
        edge = reached[-1]
        for _ in range(len(reached), direct + DETOUR + 1):
            entered = edge & bare | (edge & cubes) << height
            edge |= entered << 1 | entered >> 1 | entered << STRIDE | entered >> STRIDE
            reached.append(edge)
        ways, pile = [], self._copies << square
        # On a grid, every way between two squares is longer than the shortest by an even number.
        for steps in range(direct, direct + DETOUR + 1, 2):
            if found := reached[steps] & pile:
                lowest = found & -found
                ways.append((steps, lowest.bit_length() // height))
                if not (pile := pile & lowest - 1):
                    break
        return ways
