"""The cemetery and its pieces, as vector art. Each ground fills its square; pieces go on top."""

from gravekeeper.core.art.figure import (
    BLACK,
    SQUARE,
    TINT,
    WHITE,
    Figure,
    Layer,
    around,
    blob,
    box,
    figure,
    line,
    oval,
    pen,
    polygon,
    solid,
    star,
    together,
)

_GRASS, _BLADES, _EARTH, _STONE = "#e9efd9", "#bccb9c", "#8a6a48", "#c9cbd0"
_GREEN, _LIME, _SKIN, _ROT = "#4f9a2f", "#b5e061", "#f0c9a0", "#b9c4b0"


def _tuft(x: float, y: float) -> str:
    return together(line(x - 5, y - 6, x - 2, y), line(x, y - 9, x, y), line(x + 5, y - 6, x + 2, y))


_LAWN = Layer(SQUARE, _GRASS)
_FLOOR = figure(_LAWN, pen(together(_tuft(22, 32), _tuft(74, 78)), 1.6, _BLADES))

_PATH = figure(
    _LAWN,
    *(
        Layer(slab, "#dcd8cb", "#9d9888", 2)
        for slab in (
            blob(10, 14, 42, 9, 48, 36, 30, 46, 9, 40),
            blob(58, 10, 88, 13, 91, 44, 62, 46, 54, 28),
            blob(12, 57, 38, 54, 46, 76, 36, 91, 10, 86),
            blob(56, 58, 86, 55, 91, 84, 70, 92, 53, 82),
        )
    ),
)

_WALL = figure(
    Layer(SQUARE, "#3c3d44"),
    *(
        Layer(box(x + 2, y + 2, width - 4, 29.3, 7), shade)
        for x, y, width, shade in (
            (0, 0, 58, "#80838c"),
            (58, 0, 42, "#6d7079"),
            (0, 33.3, 30, "#70737c"),
            (30, 33.3, 44, "#8b8e96"),
            (74, 33.3, 26, "#777a83"),
            (0, 66.7, 46, "#868991"),
            (46, 66.7, 54, "#73767f"),
        )
    ),
    pen(together(line(10, 8, 34, 8), line(39, 41, 56, 41), line(55, 75, 76, 75)), 2, "#a9acb3"),
    pen(together(line(80, 3, 76, 13, 82, 19), line(20, 97, 24, 87, 19, 81)), 1.8, "#3c3d44"),
)

_HEADSTONE = figure(
    solid("M 24 84 L 24 36 C 24 -1 76 -1 76 36 L 76 84 Z", _STONE),
    Layer("M 67 82 L 67 36 C 67 24 63 17 58 11.5 C 68 15 74.5 24 74.5 36 L 74.5 82 Z", "#a2a5ad"),
    pen(together(line(47, 21, 47, 50), line(37, 31, 57, 31)), 5),
    pen(together(line(35, 61, 59, 61), line(39, 69, 55, 69)), 2.4, "#5d6068"),
    pen(line(76, 48, 69, 53, 72, 59), 1.8),
)
_TOMBSTONE = figure(
    _LAWN,
    *_HEADSTONE.at(50, 50, turn=-4),
    solid("M 10 92 C 16 74 84 74 90 92 Z", _EARTH, 2.5),
    pen(together(_tuft(14, 80), _tuft(87, 81)), 2, "#5b7a3a"),
)

_SAUCER = figure(
    solid("M 30 44 C 30 12 70 12 70 44 Z", "#bfe6ee"),
    pen(line(56, 21, 50, 29, 56, 33, 51, 40), 2),
    solid(oval(50, 52, 46, 16), "#8f96a5"),
    solid("M 27 42 C 36 51 64 51 73 42 C 64 37 36 37 27 42 Z", "#555b69", 2),
    solid(together(oval(17, 53, 4), oval(37, 59, 4), oval(63, 59, 4), oval(83, 53, 4)), "#ffe76a", 1.6),
)
_SPACESHIP = figure(
    _LAWN,
    Layer(blob(*around(50, 72, *(47, 38) * 7, squash=0.52)), "#b9a583"),
    Layer(together(oval(82, 22, 8), oval(89, 11, 5), oval(76, 9, 3.5)), "#b4b6ba"),
    *_SAUCER.at(48, 48, 96, 24),
    solid(blob(38, 88, 54, 78, 68, 76, 80, 66, 93, 72, 93, 88, 66, 93), _EARTH, 2.5),
    solid(blob(14, 62, 24, 58, 30, 68, 27, 82, 21, 80, 20, 72), _LIME, 2),
)

_GATEWAY = figure(
    Layer(SQUARE, "#fbf0b8"),
    Layer(polygon(42, 44, 58, 44, 74, 100, 26, 100), "#e3cf8e"),
    pen("M 12 30 C 24 -1 76 -1 88 30", 4),
    pen(
        together(
            "M 16 38 C 30 9 70 9 84 38", line(50, 7, 50, 16), line(32, 12, 36, 19), line(68, 12, 64, 19)
        ),
        2,
    ),
    pen(together(line(25, 41, 25, 88), line(34, 42, 34, 92), line(17, 50, 34, 54), line(17, 78, 34, 84)), 3),
    pen(together(line(75, 41, 75, 88), line(66, 42, 66, 92), line(83, 50, 66, 54), line(83, 78, 66, 84)), 3),
    solid(together(box(3, 32, 14, 64), box(83, 32, 14, 64)), "#80838c", 2.5),
    solid(together(oval(10, 26, 7), oval(90, 26, 7)), _STONE, 2.5),
    Layer(polygon(50, 30, 61, 46, 54, 46, 54, 68, 46, 68, 46, 46, 39, 46), "#c9282d"),
)

_START = figure(_LAWN, Layer(oval(50, 50, 41), WHITE, "#8d9a70", 2), solid(star(50, 52, 34), "#f7d330", 2.5))

_FUEL = figure(
    solid(polygon(22, 20, 31, 9, 42, 17, 33, 29), "#555b69"),
    solid(polygon(24, 92, 24, 32, 41, 13, 76, 13, 76, 92), "#f28c1d"),
    solid(box(48, 20, 21, 8, 3), WHITE, 2),
    pen(together(line(32, 42, 68, 84), line(68, 42, 32, 84)), 4, "#9a4d05"),
    solid("M 50 47 C 66 66 60 75 50 75 C 40 75 34 66 50 47 Z", WHITE, 2),
)

_FIRE = "M 60 44 C 54 30 66 24 64 10 C 72 13 75 18 76 23 C 81 19 82 11 88 5 C 100 28 94 52 66 50 Z"
_FLAMETHROWER = figure(
    solid(_FIRE, "#f28c1d", 2.5),
    Layer("M 66 44 C 66 36 74 34 82 26 C 86 38 78 46 66 44 Z", "#ffe76a"),
    pen("M 20 82 C 22 98 46 96 44 76", 4),
    solid(box(7, 26, 26, 58, 11), "#c9282d"),
    solid(box(14, 17, 12, 9, 2), "#555b69", 2.5),
    Layer(box(8.5, 46, 23, 9), WHITE),
    solid(polygon(35, 73, 57, 48, 65, 55, 55, 66, 64, 77, 57, 83, 48, 74, 43, 80), "#555b69"),
    solid(polygon(52, 45, 59, 38, 74, 52, 67, 59), _STONE),
)


def _resting_place(item: Figure) -> Figure:
    """Only a ghost of the item, so that the square looks empty once it is taken."""
    return figure(_LAWN, Layer(oval(50, 50, 44), WHITE, "#8d9a70", 2), *item.faded().at(50, 50, 68))


# Low in its square, so that a tombstone or an item under it still shows.
_MOSS = figure(
    pen(together("M 24 48 C 22 40 18 38 17 32", "M 78 48 C 80 42 84 40 84 34"), 2.5),
    solid(together(oval(17, 30, 4.5), oval(84, 32, 4.5)), _LIME, 2),
    solid(blob(*around(50, 64, *(43, 35, 45, 37) * 5, squash=0.7)), _GREEN),
    Layer(together(oval(36, 54, 8, 6), oval(62, 50, 6, 4.5), oval(70, 68, 7, 5), oval(44, 76, 5, 4)), _LIME),
    Layer(together(oval(24, 68, 3), oval(53, 63, 3.5), oval(59, 81, 2.5), oval(77, 56, 2.5)), "#24571a"),
)

_SPLOOGE = figure(
    solid(blob(*around(50, 51, 45, 33, 46, 34, 43, 32, 47, 35, 44, 33, 46, 32, 44, 34, 47, 33)), "#71389f"),
    pen(together("M 26 32 C 28 26 34 23 39 24", "M 62 76 C 68 76 73 72 74 67"), 3, "#c99be8"),
    solid("M 24 51 C 36 28 64 28 76 51 C 64 72 36 72 24 51 Z", "#fff8d6", 2.5),
    solid(oval(50, 50.5, 13), _LIME, 2),
    Layer(oval(50, 50.5, 4, 11), BLACK),
    Layer(together(oval(33, 73, 3.5), oval(68, 27, 3)), "#c99be8"),
)

_GRAVE = figure(
    solid(box(7, 6, 86, 88, 14), _EARTH, 2.5),
    solid(polygon(38, 13, 62, 13, 74, 36, 63, 88, 37, 88, 26, 36), BLACK, 2),
    pen(together(line(50, 29, 50, 62), line(40, 39, 60, 39)), 3.5, "#8b8e96"),
    Layer(together(oval(18, 66, 4, 3), oval(24, 82, 3), oval(82, 60, 3.5), oval(79, 20, 4, 3)), "#c2a47c"),
)

_ZOMBIE = figure(
    solid(polygon(37, 72, 63, 72, 66, 95, 54, 95, 50, 82, 44, 95, 32, 93), "#4b4e57"),
    solid(polygon(36, 47, 14, 43, 13, 30, 5, 31, 4, 53, 35, 61), _ROT, 2.5),
    solid(polygon(64, 47, 85, 50, 88, 39, 96, 41, 93, 60, 65, 61), _ROT, 2.5),
    solid(
        polygon(27, 45, 73, 47, 73, 62, 66, 62, 67, 80, 59, 74, 52, 81, 44, 74, 34, 80, 34, 61, 26, 60),
        "#858890",
    ),
    solid(blob(29, 22, 38, 7, 58, 5, 71, 18, 68, 39, 57, 52, 40, 50, 32, 38), _ROT),
    solid(together(oval(41, 26, 7), oval(59, 24, 4.5)), WHITE, 2),
    Layer(together(oval(42, 27, 2.4), oval(59, 24, 1.8)), BLACK),
    pen(together(line(40, 42, 60, 39), line(45, 38, 46, 45), line(54, 37, 55, 43)), 2.2),
    Layer(blob(36, 11, 46, 5, 56, 6, 52, 13, 44, 12), _GREEN),
)

_ROBBER = figure(
    pen(line(85, 32, 80, 92), 4.5),
    solid("M 77 33 L 77 17 C 79 11 83 7 87 5 C 91 8 94 13 95 19 L 93 35 Z", _STONE, 2.5),
    solid("M 17 95 C 17 62 26 46 47 46 C 68 46 77 62 77 95 Z", TINT),
    solid(oval(79, 66, 6), _SKIN, 2.5),
    solid(oval(47, 32, 18), _SKIN),
    Layer(box(29, 26, 36, 12, 5), BLACK),
    Layer(together(oval(40, 32, 3.4, 2.8), oval(54, 32, 3.4, 2.8)), WHITE),
    pen("M 42 43 C 46 45 51 44 54 41.5", 1.8),
    solid("M 21 24 L 29 20 C 29 0 65 -1 66 24 Z", TINT),
    badge=(47, 73, 32),
)

GROUND = {
    "floor": _FLOOR,
    "doorway": _PATH,
    "wall": _WALL,
    "spaceship": _SPACESHIP,
    "gateway": _GATEWAY,
    "tombstone": _TOMBSTONE,
    "start": _START,
    "flamethrower": _resting_place(_FLAMETHROWER),
    "fuel": _resting_place(_FUEL),
}

PIECES = {
    "grave": _GRAVE,
    "fuel": _FUEL,
    "flamethrower": _FLAMETHROWER,
    "moss": _MOSS,
    "splooge": _SPLOOGE,
    "zombie": _ZOMBIE,
    "robber": _ROBBER,
}
"""Draw a piece that has a seat as `PIECES[kind].tinted(colour)`."""
