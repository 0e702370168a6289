"""Dealing a board from a game's vetted layouts, and telling from a board's text how its tiles lie."""

import random
import tomllib
from collections.abc import Mapping
from functools import cache
from importlib import resources

import msgspec
from msgspec import Struct

from gravekeeper.core.boards.board import Board
from gravekeeper.core.boards.grid import square_at, square_name
from gravekeeper.core.boards.tiles import Layout, Tiles, compose, map_of, read_layout, tiles_in
from gravekeeper.core.game import board_for
from gravekeeper.core.rulebook import EVEN, Rulebook
from gravekeeper.core.rules.actions import Malformed
from gravekeeper.words.messages import msg, sentences


class Vetted(Struct, frozen=True, forbid_unknown_fields=True):
    """An entry of a game's `board/layouts.toml`."""

    players: int
    """On the game's last side."""
    tiles: str
    lean: str = EVEN
    rules: dict[str, str] = {}


def tiles_of(rulebook: Rulebook) -> Tiles:
    """Empty for a game that has none, and so cannot be dealt."""
    return tiles_in(rulebook.package)


@cache
def _vetted(package: str) -> list[Vetted]:
    file = resources.files(package).joinpath("board", "layouts.toml")
    entries = tomllib.loads(file.read_text(encoding="utf-8"))["layouts"] if file.is_file() else []
    return msgspec.convert(entries, list[Vetted])


def layouts_for(rulebook: Rulebook, sizes: Mapping[str, int], lean: str = EVEN) -> list[Layout]:
    """`sizes` is by side. Only the last side's matters: the robbers or the humans."""
    players, tiles = sizes[rulebook.sides[-1].key], tiles_of(rulebook)
    return [
        read_layout(entry.tiles, tiles, entry.rules)
        for entry in _vetted(rulebook.package)
        if (entry.players, entry.lean) == (players, lean)
    ]


def deal(
    rulebook: Rulebook,
    sizes: Mapping[str, int],
    lean: str = EVEN,
    unlike: Layout | None = None,
    seed: str | None = None,
) -> Layout:
    """One of `layouts_for`, other than `unlike`. The same seed deals the same one, and none deals any."""
    layouts = layouts_for(rulebook, sizes, lean)
    if not layouts:
        raise Malformed(msg("{game} has no layout of tiles for this table.", game=rulebook.short_title))
    fresh = [layout for layout in layouts if unlike is None or layout.rows != unlike.rows] or layouts
    return fresh[int(random.Random(seed).random() * len(fresh))]


def board_text(rulebook: Rulebook, layout: Layout) -> str:
    """The board file that a game stores."""
    return compose(rulebook.key, layout, tiles_of(rulebook))


def layout_of(rulebook: Rulebook, text: str) -> Layout | None:
    """How to lay out a stored board. None if it names no tiles, or if they would not make its map."""
    try:
        return checked_layout(rulebook, board_for(rulebook, text))
    except Malformed:
        return None


def checked_layout(rulebook: Rulebook, board: Board) -> Layout | None:
    """As `layout_of`, but it refuses tiles that a table would lay out only to play on another map."""
    if not board.tiles:
        return None
    mend = msg("Take the tiles line out of the file to play on its map.")
    try:
        layout = read_layout(board.tiles, tiles_of(rulebook), board.rules)
    except Malformed as error:
        raise Malformed(sentences(error.reason, mend)) from None
    rows = map_of(layout, tiles_of(rulebook))
    if (len(rows), len(rows[0])) != (board.height, board.width):
        raise Malformed(sentences(msg("The tiles and the map differ in size."), mend))
    for row, (laid, drawn) in enumerate(zip(rows, board.rows, strict=True)):
        for column in range(board.width):
            if laid[column] != drawn[column]:
                square = square_name(square_at(column, row))
                raise Malformed(
                    sentences(msg("The tiles and the map differ on {square}.", square=square), mend)
                )
    return layout
