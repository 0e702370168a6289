"""What the OLED calls each player: their name, or their colour if its fonts lack a letter."""

from functools import lru_cache

from gravekeeper.box.drawing.lettering import SMALL
from gravekeeper.core.rules.setup import Setup


@lru_cache(maxsize=32)
def drawable(name: str) -> bool:
    return all(map(SMALL.has, name))  # every font has the same letters


def shown_names(setup: Setup) -> list[str]:
    return [seat.name if drawable(seat.name) else seat.colour for seat in setup.seats]
