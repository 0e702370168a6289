"""Sides for a number of people."""

from collections.abc import Sequence

from msgspec.structs import replace

from gravekeeper.bots.player import has_bots
from gravekeeper.core.rulebook import Rulebook
from gravekeeper.core.rules.setup import COLOURS, Seat
from gravekeeper.core.rules.spelling import folded
from gravekeeper.referee.roster import Person


def head_counts(rulebook: Rulebook) -> range:
    """How many people can play."""
    least = 1 if has_bots(rulebook) else len(rulebook.sides)
    return range(least, min(len(COLOURS), sum(side.most for side in rulebook.sides)) + 1)


def proposed(rulebook: Rulebook, people: int) -> tuple[Seat, ...]:
    """Teams as even as they can be, with the odd player on the last side. Somebody alone plays with bots."""
    sides = rulebook.sides
    if people < len(sides):
        seats = rulebook.usual_seats({side.key: side.usual for side in sides})
        own = next(at for at, seat in enumerate(seats) if seat.side == sides[-1].key)
        return tuple(
            seat if own <= at < own + people else replace(seat, bot="easy") for at, seat in enumerate(seats)
        )
    sizes = {}
    for at, side in enumerate(sides):
        sizes[side.key] = min(side.most, people // (len(sides) - at))
        people -= sizes[side.key]
    return rulebook.usual_seats(sizes)


def filled(rulebook: Rulebook, seats: Sequence[Seat], people: Sequence[Person]) -> list[Seat]:
    """People take the seats that bots do not: their own, or else their colour's, or else the next."""
    places = [at for at, seat in enumerate(seats) if not seat.bot]
    taken: dict[int, Person] = {}
    for fits in (
        lambda seat, person: seat.name == person.name,
        lambda seat, person: seat.colour == person.colour,
        lambda seat, person: True,
    ):
        for person in people:
            free = (at for at in places if at not in taken and fits(seats[at], person))
            if person not in taken.values() and (at := next(free, None)) is not None:
                taken[at] = person
    used = {folded(word) for person in people for word in (person.name, person.colour)}
    result = []
    for at, seat in enumerate(seats):
        if at in taken:
            seat = replace(seat, name=taken[at].name, colour=taken[at].colour)
        elif {folded(seat.name), folded(seat.colour)} & used:
            colour = next(c for c in (*rulebook.side(seat.side).colours, *COLOURS) if folded(c) not in used)
            seat = replace(seat, name=colour, colour=colour)
        used |= {folded(seat.name), folded(seat.colour)}
        result.append(seat)
    return result


def passed_round(seats: tuple[Seat, ...], places: int) -> tuple[Seat, ...]:
    """The sides move so many places round the table, and the players stay where they sit."""
    turn = places % len(seats)
    return tuple(
        replace(new, side=old.side) for old, new in zip(seats, seats[turn:] + seats[:turn], strict=True)
    )
