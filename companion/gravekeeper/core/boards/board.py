"""Board files: a map of squares, read from text."""

import re
import tomllib
import unicodedata
from collections.abc import Callable, Iterator, Mapping
from typing import Any, NamedTuple

from msgspec import Struct

from gravekeeper.core.boards.grid import LONGEST_SIDE, square_at, square_name
from gravekeeper.core.rules.actions import Malformed, counted, listed, quoted
from gravekeeper.core.rules.setup import Setup, is_plain, tidy

LARGEST_FILE = 64 * 1024
LONGEST_BOARD_NAME = 40
COMMON_GROUND = {".": "floor", "+": "doorway", "#": "wall"}
MISTYPED, MISSING = "?", "_"
"""What stands for a faulty square in the rows that `survey` gives."""

_MOST_LISTED = 8
_HOW_TO_WRITE = {
    "game": 'the game in quotes, as in game = "…"',
    "name": 'the name in quotes, as in name = "…"',
    "map": 'its rows between two lines of three quotes, the first of them map = """',
}


class BoardFile(Struct, frozen=True):
    game: str
    name: str
    map: str


class Board(Struct, frozen=True):
    game: str
    name: str
    rows: tuple[str, ...]
    """The map's characters, in capitals."""
    ground: dict[str, int]
    """The squares of each kind, under its name in the legend."""
    floor: int
    """Every square that is no wall."""

    @property
    def width(self) -> int:
        return len(self.rows[0])

    @property
    def height(self) -> int:
        return len(self.rows)


class Legend(Struct, frozen=True):
    """How one game reads a map."""

    marks: Mapping[str, str]
    """Its own characters, and their names."""
    faults: Callable[[Board, Setup], Iterator[str]]
    """Whatever makes a board unplayable for this table."""

    @property
    def kinds(self) -> dict[str, str]:
        return {**COMMON_GROUND, **self.marks}


class Survey(NamedTuple):
    board: Board
    faults: list[str]
    whole: bool
    """False if the map is too large, so that the board is only its top left part."""


def read_board_file(text: str) -> BoardFile:
    file = read_keys(text)
    _refuse(list(name_faults(file)))
    return file


def read_board(file: BoardFile, legend: Legend) -> Board:
    board, faults, _ = survey(file, legend)
    _refuse(faults)
    return board


def _refuse(faults: list[str]) -> None:
    """Only the first, since the box has little room. `board check` gives them all."""
    if faults:
        raise Malformed(faults[0] + (f" ({counted(len(faults), 'fault')} in all.)" if faults[1:] else ""))


def read_keys(text: str) -> BoardFile:
    document = _parse(text)
    keys = {key.lower(): value for key, value in document.items()}
    faults = [f"The key {quoted(key)} is not game, name or map." for key in keys if key not in _HOW_TO_WRITE][
        :3
    ]
    if len(keys) < len(document):
        faults.append("A key is given twice, in different letter case.")
    for key, how in _HOW_TO_WRITE.items():
        if not isinstance(keys.get(key), str):
            faults.append(f"The key {key} is {'not text' if key in keys else 'missing'}: give {how}.")
    if faults:
        raise Malformed(" ".join(faults))
    return BoardFile(keys["game"].strip().lower(), tidy(keys["name"]), keys["map"])


def _parse(text: str) -> dict[str, Any]:
    try:
        return tomllib.loads(text)
    except RecursionError:
        raise Malformed("This is not TOML: its brackets are nested too deeply.") from None
    except ValueError as error:
        hint = ""
        if place := re.search(r"at line (\d+)", str(error)):
            line = text.split("\n")[int(place[1]) - 1].strip()
            hint = f" That line is {quoted(line)}."
            if set(line) & set("“”„‘’"):
                hint += ' Use straight quotes ("), not curly ones.'
        elif text.count('"""') % 2:
            hint = ' The map needs a last line of """.'
        raise Malformed(f"This is not TOML: {error}.{hint}") from None


def name_faults(file: BoardFile) -> Iterator[str]:
    if not 1 <= len(file.name) <= LONGEST_BOARD_NAME or not is_plain(file.name):
        yield f"A board's name has 1 to {LONGEST_BOARD_NAME} printable characters."


def survey(file: BoardFile, legend: Legend) -> Survey:
    """As much of a map as can be read, and all its faults. A faulty square is taken for floor."""
    typed = [line for line in file.map.splitlines() if line.strip()]
    lines = ["".join(line.split()) for line in typed]
    if not lines:
        raise Malformed("The map is empty.")
    lengths = [len(line) for line in lines[:LONGEST_SIDE]]
    usual = max(lengths, key=lengths.count)
    kinds = legend.kinds
    ground = dict.fromkeys(kinds.values(), 0)
    strays: dict[str, list[str]] = {}
    rows = []
    for row, line in enumerate(lines[:LONGEST_SIDE]):
        marks = [mark.upper() if mark.upper() in kinds else MISTYPED for mark in line[:LONGEST_SIDE]]
        rows.append("".join(marks).ljust(min(usual, LONGEST_SIDE), MISSING))
        for column, mark in enumerate(rows[-1]):
            ground[kinds.get(mark, "floor")] |= 1 << square_at(column, row)
            if mark == MISTYPED:
                strays.setdefault(line[column], []).append(square_name(square_at(column, row)))
    too_large = list(_size_faults(len(lines), lengths, usual))
    faults = [
        *too_large,
        *_habits(typed[:LONGEST_SIDE], kinds, ragged=len(set(lengths)) > 1),
        *(_stray(mark, squares, kinds) for mark, squares in strays.items()),
        *(list(_empty_cells(typed[:LONGEST_SIDE])) or _ragged_rows(lengths, usual)),
    ]
    floor = sum(ground.values()) - ground["wall"]
    return Survey(Board(file.game, file.name, tuple(rows), ground, floor), faults, not too_large)


def _size_faults(rows: int, lengths: list[int], usual: int) -> Iterator[str]:
    if rows > LONGEST_SIDE:
        yield f"The map has {rows} rows; the most is {LONGEST_SIDE}."
    for row, length in enumerate(lengths):
        if length > LONGEST_SIDE and (length != usual or row == lengths.index(usual)):
            yield f"Row {row + 1} has {length} squares; the most is {LONGEST_SIDE}."


def _habits(typed: list[str], kinds: Mapping[str, str], *, ragged: bool) -> Iterator[str]:
    """What the writer probably meant. Each is said only of a map that has a fault anyway."""
    for row, line in enumerate(typed, 1):
        comment = re.search(r"# ([^\W\d_]{2}.*)", line)
        if "".join(line.split()).upper().startswith("ABC"):
            yield f"Row {row} looks like column letters: a map has no coordinates."
        elif comment and len(set(comment[1].upper()) - {*kinds, *" \t"}) > 1:
            yield f"Row {row} seems to have a comment: in a map, # is a wall."
        elif ragged and re.search(r"\S {3,}\S", line):
            yield f"Row {row} has a gap: spaces are ignored, so type . for floor."


def _ragged_rows(lengths: list[int], usual: int) -> Iterator[str]:
    for row, length in enumerate(lengths, 1):
        if usual != length <= LONGEST_SIDE:
            model = lengths.index(usual) + 1
            yield f"Row {row} has {counted(length, 'square')}, but row {model} has {usual}."


def _empty_cells(typed: list[str]) -> Iterator[str]:
    """Rows pasted from a spreadsheet. Dropping their empty cells, as spaces are, would shift squares."""
    table = [[cell.strip() for cell in line.split("\t")] for line in typed]
    if len({len(cells) for cells in table}) > 1 or any(len(cell) > 1 for cells in table for cell in cells):
        return
    columns = [cells for cells in zip(*table, strict=True) if any(cells)][:LONGEST_SIDE]
    empty = [
        square_name(square_at(column, row))
        for row in range(len(table))
        for column, cells in enumerate(columns)
        if not cells[row]
    ]
    if empty:
        yield f"{_subject(empty)} empty between tabs: type . for floor."


def _stray(mark: str, squares: list[str], kinds: Mapping[str, str]) -> str:
    if mark == "…":
        advice = "an editor joined three dots into one. Put spaces between them."
    elif mark in ",;|\"'":
        advice = "put only spaces or tabs between squares, or nothing."
    elif mark.isdigit() and squares[0].startswith("A"):
        advice = f"a map has no row numbers, and a square is one of {' '.join(kinds)}"
    else:
        advice = f"a square is one of {' '.join(kinds)}"
    # A look-alike or an invisible character cannot be told from its picture.
    called = "" if mark.isascii() else f" ({unicodedata.name(mark, 'no letter').lower()})"
    return f"{_subject(squares)} {quoted(mark)}{called}; {advice}"


def _subject(squares: list[str]) -> str:
    more = len(squares) - _MOST_LISTED
    names = [*squares[:_MOST_LISTED], f"{more} more"] if more > 0 else squares
    return f"{listed(names)} {'are' if squares[1:] else 'is'}"
