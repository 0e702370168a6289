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
    result = {at: replace(seats[at], name=p.name, colour=p.colour) for at, p in taken.items()}
    bots = [at for at in range(len(seats)) if at not in taken]
    for at in sorted(bots, key=lambda at: _clashes(seats[at], list(result.values()))):
        seat, others = seats[at], list(result.values())
        if _clashes(seat, others):
            player = nameless(others, (seat.colour, *rulebook.side(seat.side).colours))
            seat = replace(seat, name=player.name, colour=player.colour)
        result[at] = seat
    return [result[at] for at in range(len(seats))]


def _clashes(seat: Seat, others: Sequence[Seat]) -> bool:
    return any(folded(seat.name) == folded(other.name) or seat.colour == other.colour for other in others)


def nameless(others: Sequence[Seat | Person], liked: Sequence[str] = ()) -> Person:
    """One more player, called by a free colour. Somebody's own name may be a colour's, such as Green."""
    names = {folded(other.name) for other in others}
    free = [colour for colour in (*liked, *COLOURS) if all(other.colour != colour for other in others)]
    name = next(colour for colour in (*free, *COLOURS) if folded(colour) not in names)
    return Person(name, name if name in free else free[0])


def passed_round(seats: tuple[Seat, ...], places: int) -> tuple[Seat, ...]:
    """The sides move so many places round the table, and the players stay where they sit."""
    turn = places % len(seats)
    return tuple(
        replace(new, side=old.side) for old, new in zip(seats, seats[turn:] + seats[:turn], strict=True)
    )
