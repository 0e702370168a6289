"""Whatever a player reads is a `Message`: an id and its arguments. Only a display puts one into words.

As is usual with gettext, an id is its English text, so a stored message can always be shown. Babel finds
the ids in calls of `msg`, `plural` and `term`, which must therefore be given plain string literals.

A message is a whole sentence or a whole label. An argument is a number, a seat, text that no language
changes (a square, a typed command), a label in its dictionary form, another sentence, or a list of those.
"""

from collections.abc import Iterable
from typing import Literal, Union

from msgspec import Struct
from msgspec.structs import replace

Argument = Union[int, str, "Who", "Message", "Listed"]


class Who(Struct, frozen=True, tag="who", gc=False):
    """The player in a seat. The rules know no names, so a player can be renamed in the middle of a game."""

    seat: int


class Listed(Struct, frozen=True, tag="list", omit_defaults=True):
    items: tuple[Argument, ...]
    joint: Literal["and", "or", "comma", "space"] = "and"


class Message(Struct, frozen=True, tag="message", omit_defaults=True):
    id: str
    arguments: dict[str, Argument] = {}
    plural: str | None = None
    """The English plural. The argument `count` chooses among a language's forms."""
    context: str | None = None

    def given(self, **arguments: Argument) -> "Message":
        return replace(self, arguments=self.arguments | arguments)

    def __hash__(self) -> int:
        return hash((self.id, *self.arguments.values()))


Text = Message | Who | Listed | str
"""Anything that can be put into words. A plain string is shown as it is, in every language."""


def msg(id: str, /, **arguments: Argument) -> Message:
    return Message(id, arguments)


def plural(id: str, many: str, count: int = 1, /, **arguments: Argument) -> Message:
    return Message(id, {"count": count, **arguments}, many)


def term(context: str, id: str, /, **arguments: Argument) -> Message:
    """For a word or two that other languages may spell differently from place to place."""
    return Message(id, arguments, None, context)


def listed(items: Iterable[Argument], joint: Literal["and", "or", "comma"] = "and") -> Listed:
    return Listed(tuple(items), joint)


def sentences(*parts: Argument) -> Listed:
    """Whole sentences, one after another."""
    return Listed(parts, "space")
