"""`--low-ink`, measured on the rasterised pages."""

import pytest
from PIL import ImageStat

from gravekeeper.core.art.figure import LIVERIES
from gravekeeper.games.catalogue import GAMES
from printing.reading import Kit


def ink(kit):
    """In pages of solid black."""
    return sum(1 - ImageStat.Stat(page.grey(4)).mean[0] / 255 for page in kit.pages)


@pytest.mark.parametrize("game", GAMES)
def test_it_saves_ink_and_loses_no_word_and_no_players_colour(usual_kit, tmp_path, game):
    usual, low = usual_kit(game), Kit(tmp_path, game, "--low-ink")
    assert ink(low) < 0.6 * ink(usual)
    assert [page.words for page in low.pages] == [page.words for page in usual.pages]
    painted = {"#" + bytes(rgb).hex() for _, rgb in low.part("Pieces")[0].colour(4).getcolors(999_999)}
    assert {LIVERIES[colour].value for colour in GAMES[game].sides[-1].colours} <= painted
