"""What a game's `kit` module tells the printer: its pieces, its cards and its rules in words."""

from collections.abc import Callable, Mapping

from msgspec import Struct

from gravekeeper.core.art.figure import Figure
from gravekeeper.core.rules.setup import Setup
from gravekeeper.words.messages import Message, Text

Section = tuple[Message, list[Text]]
"""A heading and its paragraphs. In a paragraph, `*stars*` mark bold words."""


class Component(Struct, frozen=True):
    label: Message
    figure: Figure
    count: int = 1
    stands: bool = False
    """A pawn is folded to stand up. Cubes and chips lie flat, so that a pawn can share their square."""


class Face(Struct, frozen=True):
    """What one card of a deck shows besides its value."""

    figure: Figure
    words: Message


class Deck(Struct, frozen=True):
    label: Message
    """On each card."""
    heading: Message
    """Over its sheets."""
    back: Figure
    face: Callable[[int], Face]


class Kit(Struct, frozen=True, kw_only=True):
    emblem: Figure
    components: tuple[Component, ...]
    dice: Message
    """A sentence on what a table without the box must find for itself."""
    key: Mapping[str, Message]
    """What the rules sheet calls each kind of ground."""
    rules: Callable[[Setup, Mapping[str, Message]], list[Section]]
    """Given a set-up, and what each of its house rules means."""
    token: Callable[[str], Face]
    """By the game's own name for a token."""
    decks: Mapping[str, Deck] = {}
    """By the names in `Rulebook.decks`."""
