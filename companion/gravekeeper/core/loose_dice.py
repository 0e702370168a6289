"""What a game's optional `looks.loose_dice` module gives, to roll its dice with no game kept."""

from collections.abc import Mapping, Sequence
from typing import NamedTuple, Protocol

from gravekeeper.core.game import Game, State
from gravekeeper.words.messages import Message, Text


class Setting(NamedTuple):
    label: Message
    values: Mapping[int, Text]
    """The first is the usual one."""


class Staged(NamedTuple):
    sizes: Mapping[str, int]
    """Of the sides."""
    names: Sequence[Message]
    """What to call each seat."""


class LooseDice(Protocol):
    SETTINGS: Sequence[Setting]

    def table(self, *values: int) -> Staged:
        """Given a value for each setting."""

    def about_to_roll(self, game: Game, *values: int) -> State:
        """A state of a game for that table, in which those dice wait."""
