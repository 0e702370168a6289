"""The one way by which a ledger reaches anyone: a list of what may be seen. What it leaves out stays in."""

from collections.abc import Mapping
from typing import TypeVar

from msgspec import Struct

HIDDEN = -1
"""A card whose value this view, or the box itself, does not know."""

S = TypeVar("S", bound=Struct)
Pile = tuple[int, ...]


class AllowList(Struct, frozen=True):
    """Names fields of a ledger. A field that is not named takes its default, and so must have one."""

    shown: tuple[str, ...]
    counted: tuple[str, ...] = ()
    """Cards, or cards by deck. All may see how many there are, and only their holder what they are."""
    by_seat: Mapping[str, "AllowList"] = {}
    """What each seat holds, and the list for that."""

    def seen(self, whole: S, seat: int | None, *, held: bool = False) -> S:
        """As that seat sees it, or with None, as the whole table does."""
        fields = {name: getattr(whole, name) for name in self.shown}
        for name in self.counted:
            fields[name] = getattr(whole, name) if held else _face_down(getattr(whole, name))
        for name, allowed in self.by_seat.items():
            fields[name] = {
                holder: allowed.seen(part, seat, held=holder == seat)
                for holder, part in getattr(whole, name).items()
            }
        return type(whole)(**fields)


def hidden(cards: Pile) -> Pile:
    return (HIDDEN,) * len(cards)


def _face_down(cards: Pile | dict[str, Pile]) -> Pile | dict[str, Pile]:
    return {deck: hidden(pile) for deck, pile in cards.items()} if isinstance(cards, dict) else hidden(cards)
