"""The people that the box knows, for every game. A colour brings its token with it."""

from collections.abc import Iterable

from msgspec import Struct

from gravekeeper.core.rules.actions import Malformed
from gravekeeper.core.rules.setup import COLOURS
from gravekeeper.core.rules.spelling import check_names, folded
from gravekeeper.journal.journal import Journal

MOST_AWAY = 24


class Person(Struct, frozen=True):
    name: str
    colour: str

    @property
    def is_named(self) -> bool:
        """Until then, a player goes by a colour."""
        return self.name not in COLOURS


class Roster(Struct, frozen=True):
    here: tuple[Person, ...] = ()
    """Those who sit at the table. Empty until somebody has said."""
    away: tuple[Person, ...] = ()
    """The latest first."""

    @classmethod
    def of(cls, journal: Journal) -> "Roster":
        roster = journal.preference("roster", cls) or cls()
        if not roster._makes_sense():
            journal.discard("roster")
            return cls()
        return roster

    def _makes_sense(self) -> bool:
        people = (*self.here, *self.away)
        try:
            check_names([person.name for person in people])
        except Malformed:
            return False
        colours = {person.colour for person in self.here}
        return len(colours) == len(self.here) and all(person.colour in COLOURS for person in people)

    def keep(self, journal: Journal) -> None:
        journal.prefer("roster", self)

    @property
    def named(self) -> list[Person]:
        return [person for person in (*self.here, *self.away) if person.is_named]

    def colour_of(self, name: str) -> str | None:
        return next((person.colour for person in self.named if folded(person.name) == folded(name)), None)

    def knowing(self, people: Iterable[Person]) -> "Roster":
        """Those of them who are not at the table are away."""
        away: dict[str, Person] = {}
        for person in (*people, *self.away):
            if person.is_named and all(folded(person.name) != folded(other.name) for other in self.here):
                away.setdefault(folded(person.name), person)
        return Roster(self.here, tuple(away.values())[:MOST_AWAY])
