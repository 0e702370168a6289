"""What the PDF and the table view both rely on in a game's art."""

import re

import pytest

from gravekeeper.core.art.figure import LIVERIES
from gravekeeper.core.rules.setup import COLOURS
from gravekeeper.games import catalogue

POINT = r" -?\d+(\.\d)? -?\d+(\.\d)?"
PATH = re.compile(rf"M{POINT}( ([ML]{POINT}|C({POINT}){{3}}|Z))+")


@pytest.mark.parametrize("rulebook", catalogue.GAMES.values(), ids=catalogue.GAMES)
def test_every_kind_has_art_that_svg_and_pdf_can_draw(rulebook):
    figures = catalogue.extra(rulebook, "looks.figures")
    assert set(figures.GROUND) == set(rulebook.board.legend.kinds.values())
    assert set(rulebook.board.letters) < set(figures.PIECES)
    for figure in [*figures.GROUND.values(), *(piece.tinted("Red") for piece in figures.PIECES.values())]:
        for layer in figure.layers:
            assert PATH.fullmatch(layer.path)
            assert all(re.fullmatch("#[0-9a-f]{6}", paint) for paint in (layer.fill, layer.stroke) if paint)
            assert bool(layer.stroke) == bool(layer.width)


def luminance(colour):
    red, green, blue = (((part / 255 + 0.055) / 1.055) ** 2.4 for part in bytes.fromhex(colour[1:]))
    return 0.2126 * red + 0.7152 * green + 0.0722 * blue


def test_every_colour_has_its_own_emblem_in_a_readable_ink():
    assert len({LIVERIES[colour].emblem for colour in COLOURS}) == len(COLOURS)
    for livery in LIVERIES.values():
        dark, light = sorted(map(luminance, (livery.value, livery.ink)))
        assert (light + 0.05) / (dark + 0.05) >= 4.5  # WCAG's contrast for text
