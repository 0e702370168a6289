"""The half of a game's rules that knows the squares."""

from abc import ABC, abstractmethod
from collections.abc import Sequence
from typing import Generic, NoReturn, TypeVar

from msgspec import Struct

from gravekeeper.core.boards.board import Board
from gravekeeper.core.boards.grid import column_and_row, square_name
from gravekeeper.core.forms.views import Correction, Piece
from gravekeeper.core.rules.actions import Action, Refusal
from gravekeeper.core.rules.events import Event
from gravekeeper.core.rules.ledger import L

P = TypeVar("P", bound=Struct)


class Geometry(ABC, Generic[L, P]):
    """Checks moves against a board and turns them into deeds. It reads the ledger, but never writes it."""

    def __init__(self, board: Board) -> None:
        self.board = board

    @abstractmethod
    def opening(self, ledger: L) -> P: ...

    @abstractmethod
    def placing(self, position: P) -> int | None:
        """The seat that must place a piece before anything else happens."""

    @abstractmethod
    def setting_up(self, position: P) -> bool: ...

    @abstractmethod
    def moves(self, ledger: L, position: P) -> list[Action]: ...

    @abstractmethod
    def move(self, ledger: L, position: P, move: Action, events: list[Event]) -> tuple[P, Sequence[Action]]:
        """The position after a move, and the deeds that it amounts to."""

    @abstractmethod
    def refuse(self, ledger: L, position: P, verb: str) -> NoReturn:
        """Say why there is no legal move with this verb."""

    @abstractmethod
    def follow(self, before: L, after: L, position: P, events: list[Event]) -> tuple[P, Sequence[Action]]:
        """Bring the pieces into line with what a deed did to the ledger, such as a fight's losses."""

    @abstractmethod
    def pieces(self, ledger: L, position: P) -> list[Piece]:
        """From the bottom of each square's pile to the top."""

    @abstractmethod
    def fields(self, position: P) -> dict[str, object]: ...

    @abstractmethod
    def corrections(self, ledger: L, position: P) -> list[Correction]: ...

    def limits(self, ledger: L, position: P) -> str | None:
        """For the turn screen, where the position knows better than the ledger what is left to do."""
        return None

    def check_on_board(self, square: int) -> None:
        column, row = column_and_row(square)
        if column >= self.board.width or row >= self.board.height:
            raise Refusal(f"{square_name(square)} is off the board.")
        if not self.board.floor >> square & 1:
            raise Refusal(f"{square_name(square)} is a wall.")


def require(square: int, squares: int, complaint: str) -> None:
    """Refuse unless the square is one of these. The complaint follows the square's name."""
    if not squares >> square & 1:
        raise Refusal(f"{square_name(square)} {complaint}.")
