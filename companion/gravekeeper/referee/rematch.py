"""The set-up for playing again."""

from msgspec.structs import replace

from gravekeeper.core.rulebook import Rulebook
from gravekeeper.core.rules.setup import Seat, Setup
from gravekeeper.referee.moment import Moment
from gravekeeper.referee.proposals import passed_round


def rematch(moment: Moment, *, swapping: bool) -> Setup:
    """Teams swap whole. A side of one passes to the next player round the table."""
    rulebook, setup = moment.game.rulebook, moment.game.setup
    seats = _in_order(rulebook, _still_here(moment))
    if swapping and any(side.contested for side in rulebook.sides):
        seats = passed_round(seats, 1)
    elif swapping:
        keys = [side.key for side in rulebook.sides]
        seats = _in_order(rulebook, [replace(seat, side=keys[keys.index(seat.side) - 1]) for seat in seats])
    cards = "box" if rulebook.bot_holds_cards(seats) else setup.cards
    return replace(setup, seats=seats, cards=cards, roll_off=(), edition="")


def _still_here(moment: Moment) -> list[Seat]:
    """On the sides that they sat down on. If those no longer make a game, the table that began this one."""
    game, seating = moment.game, moment.game.rules.seating(moment.state.ledger)
    here = [
        replace(game.setup.seats[at], side=seating.place(at).side, bot=seating.place(at).bot)
        for at in seating.present
    ]
    first, last = game.rulebook.sides[0], game.rulebook.sides[-1]
    if first.contested and here:
        leader = next((seat for seat in here if seat.side == first.key), here[0])
        here = [replace(seat, side=first.key if seat is leader else last.key) for seat in here]
    if all(1 <= sum(seat.side == side.key for seat in here) <= side.most for side in game.rulebook.sides):
        return here
    return [seat for seat in game.setup.seats if seat.side]


def _in_order(rulebook: Rulebook, seats: list[Seat]) -> tuple[Seat, ...]:
    return tuple(seat for side in rulebook.sides for seat in seats if seat.side == side.key)
