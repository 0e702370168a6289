"""Where everything stands in the cemetery, and what makes a map playable."""

from collections.abc import Iterator

from msgspec import Struct

from gravekeeper.core.boards.board import Board, Legend
from gravekeeper.core.boards.grid import distance, names_in
from gravekeeper.core.rules.actions import counted, listed
from gravekeeper.core.rules.setup import Setup
from gravekeeper.games.moss.tally.ledger import CUBES, TANKS, TOMBSTONES


class MossPosition(Struct, frozen=True, kw_only=True, omit_defaults=True):
    """Each plain int is a set of squares, as in `core.grid`, except where it counts."""

    splooge: int
    fuel: int
    flamethrower: int
    unplaced: tuple[int, ...] = ()
    robbers: dict[int, int] = {}
    """By seat."""
    moss: int = 0
    zombies: int = 0
    graves: int = 0

    # This turn so far.
    grown: int = 0
    """A count."""
    tip: int = 0
    """The cube grown last."""
    shambled: int = 0
    """The zombies that have moved."""
    burnt: int = 0
    """The cubes burnt by the flame, while it is lit."""
    flame: int = 0
    """Those from which it can go on."""
    quarry: int = 0
    """The zombie that the robbers are trying to kill."""

    @property
    def supply(self) -> int:
        return CUBES - self.moss.bit_count()

    @property
    def pawns(self) -> int:
        return sum(self.robbers.values()) | self.zombies

    @property
    def growth(self) -> int:
        return self.moss | self.splooge


def _faults(board: Board, setup: Setup) -> Iterator[str]:
    ground = board.ground
    for mark, kind, most in (
        ("S", "spaceship", 1),
        ("T", "tombstone", TOMBSTONES),
        ("F", "flamethrower", 1),
        ("U", "fuel", TANKS),
    ):
        if len(found := names_in(ground[kind])) > most:
            yield f"Too many {mark} ({kind}): the most is {most}, and {found[most]} is one more."
    if not ground["spaceship"]:
        yield "There is no S (spaceship)."
    if not ground["gateway"]:
        yield "There is no G (gateway)."
    elif ground["spaceship"] and distance(ground["spaceship"], ground["gateway"], board.floor) is None:
        yield f"Moss cannot reach the G (gateway) on {listed(names_in(ground['gateway'])[:4], 'or')}."
    starts, robbers = ground["start"].bit_count(), len(setup.side("robbers"))
    if starts < robbers:
        yield f"Each robber needs a * (start): there are {starts} for {counted(robbers, 'robber')}."


LEGEND = Legend(
    {"S": "spaceship", "G": "gateway", "T": "tombstone", "*": "start", "F": "flamethrower", "U": "fuel"},
    _faults,
)
