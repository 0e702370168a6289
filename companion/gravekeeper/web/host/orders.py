"""What the host's page needs of printing, which only the app may import."""

from collections.abc import Callable
from typing import NamedTuple

from gravekeeper.core.rulebook import Rulebook
from gravekeeper.words.wording import Wording


class KitOrder(NamedTuple):
    rulebook: Rulebook
    paper: str
    board: str | None
    """A board file's text."""
    rules: dict[str, str]
    decks: dict[str, tuple[int, ...]]
    low_ink: bool
    only_tiles: bool


Printer = Callable[[KitOrder, Wording], bytes]
"""Gives a PDF, slowly, on any thread."""
