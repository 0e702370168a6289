"""What a game's optional `bot.design` module tells those who draw boards and search for layouts."""

from collections.abc import Iterator, Mapping
from typing import NamedTuple, Protocol

from gravekeeper.core.bots.tactics import Skill
from gravekeeper.core.game import Game, State
from gravekeeper.core.rules.actions import Action


class Measure(NamedTuple):
    """Something about a board that bears on who wins. Designers' tools speak English only."""

    label: str
    value: float
    helps: str
    """The side that more of it favours."""
    more: str
    less: str
    """What to change, for more of it and for less."""


class Design(Protocol):
    SHAPES: tuple[tuple[int, int], ...]
    """The rows and columns in which tiles may lie."""
    NEEDED: str
    """The tiles that every layout has."""
    OUTWARD: str
    """Those whose top must lie along the board's edge."""
    APART: Mapping[int, Mapping[str, int]]
    """For a table size that needs it: pairs of needed tiles, and how many tiles apart they lie."""

    def rules_to_try(self, players: int) -> list[Mapping[str, str]]:
        """The house rules that a layout for so many may carry."""

    def measures(self, game: Game) -> list[Measure]:
        """Always the same ones, in the same order."""

    def warnings(self, game: Game) -> Iterator[str]:
        """The ways in which the board is decided in a move or two."""

    def rush(self, game: Game, seen: State, seat: int, skill: Skill) -> list[Action]:
        """A strategy that heads straight for its goal, and thinks of nothing else."""
