"""Vector art that both a browser and a PDF can draw.

A figure fills a square of `SIDE` units, with y running down. Its layers are drawn in order, with round
joins and caps. Path data holds only absolute M, L, C and Z, with a space between all parts.
"""

import math
import re
from collections.abc import Iterator

from msgspec import Struct
from msgspec.structs import replace

SIDE = 100
BLACK, WHITE = "#1d1b22", "#ffffff"
TINT = "tint"
"""In a pawn's layers, this stands for its seat's colour. `Figure.tinted` fills it in."""

Point = tuple[float, float]
_KAPPA = 0.5523  # how far a cubic's handles reach, for a quarter of a unit circle


class Layer(Struct, frozen=True):
    path: str
    fill: str | None = None
    stroke: str | None = None
    width: float = 0


class Figure(Struct, frozen=True):
    layers: tuple[Layer, ...]
    badge: tuple[float, float, float] | None = None
    """On a pawn: the middle and the size of its seat's emblem."""

    def tinted(self, colour: str) -> "Figure":
        """As the pawn of the seat with this colour. A figure that is no pawn stays as it is."""
        livery = LIVERIES[colour]
        layers = [replace(layer, fill=livery.value) if layer.fill == TINT else layer for layer in self.layers]
        if self.badge:
            layers.append(Layer(moved(livery.emblem, *self.badge), livery.ink))
        return Figure(tuple(layers))

    def at(self, x: float, y: float, size: float = SIDE, turn: float = 0) -> tuple[Layer, ...]:
        """Its layers, moved as `moved` does, to be part of another figure."""
        return tuple(
            replace(layer, path=moved(layer.path, x, y, size, turn), width=layer.width * size / SIDE)
            for layer in self.layers
        )

    def faded(self) -> "Figure":
        return Figure(
            tuple(
                replace(
                    layer, fill=layer.fill and paler(layer.fill), stroke=layer.stroke and paler(layer.stroke)
                )
                for layer in self.layers
            )
        )


class Livery(Struct, frozen=True):
    """How a seat's colour looks. The emblem tells it from the others where colour cannot."""

    value: str
    ink: str
    """Readable on `value`."""
    emblem: str
    """Path data, to be filled."""


def figure(*layers: Layer, badge: tuple[float, float, float] | None = None) -> Figure:
    return Figure(layers, badge)


def solid(path: str, fill: str, width: float = 3) -> Layer:
    """Filled, with the dark outline that keeps a shape legible in greyscale."""
    return Layer(path, fill, BLACK, width)


def pen(path: str, width: float = 3, colour: str = BLACK) -> Layer:
    return Layer(path, None, colour, width)


def steps(path: str) -> Iterator[tuple[str, list[Point]]]:
    for letter, numbers in re.findall(r"([MLCZ])([^MLCZ]*)", path):
        yield letter, _points(*map(float, numbers.split()))


def together(*paths: str) -> str:
    return " ".join(paths)


def line(*xy: float) -> str:
    first, *others = _points(*xy)
    return together(_step("M", first), *(_step("L", point) for point in others))


def polygon(*xy: float) -> str:
    return f"{line(*xy)} Z"


def box(x: float, y: float, width: float, height: float, corner: float = 0) -> str:
    right, bottom = x + width, y + height
    if not corner:
        return polygon(x, y, right, y, right, bottom, x, bottom)
    bend = corner * (1 - _KAPPA)
    return together(
        line(x + corner, y, right - corner, y),
        _step("C", (right - bend, y), (right, y + bend), (right, y + corner)),
        _step("L", (right, bottom - corner)),
        _step("C", (right, bottom - bend), (right - bend, bottom), (right - corner, bottom)),
        _step("L", (x + corner, bottom)),
        _step("C", (x + bend, bottom), (x, bottom - bend), (x, bottom - corner)),
        _step("L", (x, y + corner)),
        _step("C", (x, y + bend), (x + bend, y), (x + corner, y)),
        "Z",
    )


def oval(x: float, y: float, across: float, down: float | None = None) -> str:
    """By its middle and its radii."""
    down = across if down is None else down
    dx, dy = across * _KAPPA, down * _KAPPA
    return together(
        _step("M", (x + across, y)),
        _step("C", (x + across, y + dy), (x + dx, y + down), (x, y + down)),
        _step("C", (x - dx, y + down), (x - across, y + dy), (x - across, y)),
        _step("C", (x - across, y - dy), (x - dx, y - down), (x, y - down)),
        _step("C", (x + dx, y - down), (x + across, y - dy), (x + across, y)),
        "Z",
    )


def blob(*xy: float) -> str:
    """A smooth, closed curve through these points."""
    points = _points(*xy)
    curves = []
    for number in range(len(points)):
        (ax, ay), (bx, by), (cx, cy), (dx, dy) = (points[(number + on) % len(points)] for on in (-1, 0, 1, 2))
        handles = (bx + (cx - ax) / 6, by + (cy - ay) / 6), (cx - (dx - bx) / 6, cy - (dy - by) / 6)
        curves.append(_step("C", *handles, (cx, cy)))
    return together(_step("M", points[0]), *curves, "Z")


def around(x: float, y: float, *radii: float, squash: float = 1) -> list[float]:
    """Points at these distances from a middle, evenly spaced and clockwise from the top."""
    xy = []
    for number, radius in enumerate(radii):
        angle = math.tau * number / len(radii)
        xy += [x + radius * math.sin(angle), y - radius * math.cos(angle) * squash]
    return xy


def star(x: float, y: float, radius: float) -> str:
    return polygon(*around(x, y, *(radius, radius * 0.45) * 5))


def moved(path: str, x: float, y: float, size: float = SIDE, turn: float = 0) -> str:
    """A path whose square is resized, turned clockwise by `turn` degrees, and centred on x and y."""
    factor = complex(math.cos(math.radians(turn)), math.sin(math.radians(turn))) * size / SIDE

    def move(point: Point) -> Point:
        offset = complex(point[0] - SIDE / 2, point[1] - SIDE / 2) * factor
        return x + offset.real, y + offset.imag

    return together(*(_step(letter, *map(move, points)) for letter, points in steps(path)))


def _points(*xy: float) -> list[Point]:
    return list(zip(xy[::2], xy[1::2], strict=True))


def _step(letter: str, *points: Point) -> str:
    return together(letter, *(f"{round(number, 1):g}" for point in points for number in point))


def paler(colour: str, share: float = 0.55) -> str:
    """This share of the way to white."""
    return "#" + bytes(round(part + (255 - part) * share) for part in bytes.fromhex(colour[1:])).hex()


SQUARE = box(0, 0, SIDE, SIDE)

_HEART = "M 50 94 C 20 70 3 52 3 32 C 3 4 40 0 50 28 C 60 0 97 4 97 32 C 97 52 80 70 50 94 Z"
_MOON = "M 62 3 C 26 -2 6 24 6 50 C 6 92 66 116 96 72 C 52 84 26 36 62 3 Z"
_CROSS = polygon(35, 4, 65, 4, 65, 35, 96, 35, 96, 65, 65, 65, 65, 96, 35, 96, 35, 65, 4, 65, 4, 35, 35, 35)

LIVERIES = {
    "Red": Livery("#c9282d", WHITE, _HEART),
    "Blue": Livery("#1f5fc4", WHITE, box(12, 12, 76, 76)),
    "Yellow": Livery("#f7d330", BLACK, star(50, 54, 53)),
    "White": Livery("#f7f5ef", BLACK, oval(50, 50, 42)),
    "Orange": Livery("#f28c1d", BLACK, polygon(50, 4, 98, 88, 2, 88)),
    "Pink": Livery("#f59ac4", BLACK, polygon(50, 0, 88, 50, 50, 100, 12, 50)),
    "Purple": Livery("#71389f", WHITE, _MOON),
    "Green": Livery("#1f7d3b", WHITE, _CROSS),
}
"""By the names in `core.setup.COLOURS`."""
