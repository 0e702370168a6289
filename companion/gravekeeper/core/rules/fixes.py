"""What the corrections of every game share."""

from collections.abc import Mapping
from functools import partial
from itertools import product

from msgspec.structs import replace

from gravekeeper.core.boards.grid import square_name, squares_in
from gravekeeper.core.forms.form import Form
from gravekeeper.core.forms.views import Correction
from gravekeeper.core.rules.actions import Action, Refusal, who
from gravekeeper.core.rules.events import Event
from gravekeeper.core.rules.position import require


def out_of_range(fix: Action, ranges: Mapping[str, range]) -> str | None:
    if not fix.numbers:
        return None
    what = fix.words[0]
    if what not in ranges:
        return f"This turn has no {what} to fix."
    if fix.numbers[0] not in ranges[what]:
        return f"{what.capitalize()} must be {ranges[what][0]} to {ranges[what][-1]}."
    return None


def announce(fix: Action) -> Event:
    what, *value = fix.words
    if what == "turn":
        return Event("fix", f"Corrected: it is {who(fix.seats[0])}'s turn.")
    if fix.squares:
        done = {"add": "added at", "remove": "removed from", "shift": "moved from", "put": "put on"}[what]
        piece = value[0] if value else who(fix.seats[0])
        return Event("fix", f"Corrected: {piece} {done} {' to '.join(map(square_name, fix.squares))}.")
    owner = f"{who(fix.seats[0])}, " if fix.seats else ""
    return Event("fix", f"Corrected: {owner}{what}: {value[0] if value else fix.numbers[0]}.")


def pawn_correction(seat: int, room: int) -> Correction:
    return Correction(f"Put {who(seat)}", partial(_on_squares, Action("fix", (seat,), words=("put",)), room))


def piece_corrections(kind: str, there: int, room: int, *, only_shift: bool = False) -> list[Correction]:
    """Ways to move, add or remove a kind of piece, given where it is and where it could be."""
    ways = {"shift": (there, room)} | ({} if only_shift else {"add": (room,), "remove": (there,)})
    return [
        Correction(
            f"{what.capitalize()} {kind}", partial(_on_squares, Action("fix", words=(what, kind)), *squares)
        )
        for what, squares in ways.items()
        if all(squares)
    ]


def rearranged(fix: Action, there: int, room: int, most: int) -> int:
    """Where the pieces of one kind are after `fix add`, `fix remove` or `fix shift`."""
    what, kind = fix.words
    if what != "add":
        require(fix.squares[0], there, f"has no {kind}")
        there ^= 1 << fix.squares[0]
    if what != "remove":
        if there.bit_count() >= most:
            raise Refusal(f"The game has no more {kind} pieces.")
        require(fix.squares[-1], room, f"has no room for that {kind}")
        there |= 1 << fix.squares[-1]
    return there


def still_moved(fix: Action, moved: int, pieces: int) -> int:
    """Which of `pieces` have had their move this turn, once a fix has rearranged them."""
    if fix.words[0] == "shift" and moved >> fix.squares[0] & ~pieces >> fix.squares[0] & 1:
        moved |= 1 << fix.squares[1]
    return moved & pieces


def _on_squares(fix: Action, *squares: int) -> list[Action]:
    return [replace(fix, squares=chosen) for chosen in product(*map(squares_in, squares))]


def piece_forms(kinds: list[str], only_shifted: list[str]) -> tuple[Form, ...]:
    any_kind = "|".join(kinds + only_shifted)
    return (
        Form("fix put NAME SQUARE", "Fix", "where a player's pawn is", depth="board"),
        Form(
            f"fix shift {any_kind} FROM TO",
            "Fix",
            "move a piece",
            asks=("", "Which?", "Where to?"),
            depth="board",
        ),
        Form(f"fix add|remove {'|'.join(kinds)} SQUARE", "Fix", "add or remove a piece", depth="board"),
    )
