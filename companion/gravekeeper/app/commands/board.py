"""`gravekeeper board check`."""

from collections.abc import Iterator

import click
from msgspec.structs import replace

from gravekeeper.app.commands.options import counted
from gravekeeper.app.settings.file import data_folder
from gravekeeper.core.boards.board import MISSING, MISTYPED, Board, name_faults, read_keys, survey
from gravekeeper.core.rulebook import BoardDepth, Rulebook
from gravekeeper.core.rules.actions import Malformed, quoted
from gravekeeper.games import catalogue
from gravekeeper.referee import boards
from gravekeeper.text.drawing import draw_board
from gravekeeper.words.messages import Text
from gravekeeper.words.wording import ENGLISH


@click.group()
def board() -> None:
    """Work on a board of your own."""


@board.command()
@click.argument("file")
def check(file: str) -> None:
    """Draw a board, and name its faults or say how many it seats.

    FILE is a path, or the name of a board that is built in or in the data folder. The exit status is 2 if
    the board has a fault.
    """
    keys = read_keys(boards.find_among(list(catalogue.GAMES.values()), file, data_folder()))
    rulebook = catalogue.rulebook(keys.game)
    if rulebook.board is None:
        raise Malformed(f"{ENGLISH(rulebook.short_title)} has no board depth.")
    drawn, map_faults, whole = survey(keys, rulebook.board.legend)
    faults: list[Text] = [*name_faults(keys), *map_faults]
    if whole:  # a map that was cut down to size may seem to lack what it has
        faults += boards.faults(rulebook, drawn)

    size = "" if map_faults else f", {drawn.width} by {drawn.height}"
    click.echo(f"{quoted(drawn.name)}: a board for {ENGLISH(rulebook.short_title)}{size}\n")
    click.echo("\n".join(draw_board(drawn, _showing_faults(rulebook.board), str)) + "\n")
    if faults:
        listing = "".join(f"\n- {ENGLISH(fault)}" for fault in faults)
        raise Malformed(f"The board has {counted(len(faults), 'fault')}:{listing}")
    click.echo("\n".join(["No faults. It seats:", *_seating(rulebook, drawn)]))


def _showing_faults(depth: BoardDepth) -> BoardDepth:
    marks = {**depth.legend.marks, MISTYPED: "mistyped", MISSING: "missing"}
    return replace(depth, legend=replace(depth.legend, marks=marks))


def _seating(rulebook: Rulebook, drawn: Board) -> Iterator[str]:
    for side in rulebook.sides:
        most, limit = 1, list[Text]()
        while most < side.most and not (limit := boards.faults(rulebook, drawn, {side.key: most + 1})):
            most += 1
        yield f"  {ENGLISH(side.label)}: {'1 player' if most == 1 else f'1 to {most} players'}"
        yield from (f"    Not {most + 1}. {ENGLISH(fault)}" for fault in limit)
