"""Who may do what. Every display's offers, and all that is taken from it, follow from here."""

from collections.abc import Iterator
from functools import partial
from itertools import product
from typing import NamedTuple

from msgspec.structs import replace

from gravekeeper.core.forms.views import Correction
from gravekeeper.core.game import FOR_THE_TABLE
from gravekeeper.core.rules.actions import ROLL, Action, Refusal
from gravekeeper.referee.moment import Moment
from gravekeeper.words.messages import Message, Who, msg

Hand = dict[str, tuple[int, ...]]

BOT_MOVE_FIRST = msg("Make the bot's move on the board, then press OK.")
HOST_ONLY = msg("Only the host may do that.")
NO_SEAT = msg("This page only watches. Take a seat to play.")
SECRET_CARDS = msg("Hands are secret: play cards on the box or on a phone.")


class Forbidden(Refusal):
    """Somebody else may do that, or nobody may yet."""


class Role(NamedTuple):
    """Who asks. A host without a seat acts for the whole table."""

    host: bool = False
    seat: int | None = None
    private: bool = False
    """Whether a shared display can be turned to one player, to show them their cards."""


ONLOOKER = Role()
IN_HAND = Role(host=True, private=True)
"""The box, and text play."""


def hold_up(moment: Moment) -> Message | None:
    """Why nobody may play just now."""
    if moment.chores.bot_waiting:
        return BOT_MOVE_FIRST
    if (bot := moment.thinking) is not None:
        return msg("{player} is a bot, and is thinking.", player=Who(bot))
    return None


def objection(moment: Moment, role: Role, action: Action) -> Message | None:
    """Why this role may not ask for an action. It never depends on a hand, and nor does its wording."""
    if action.verb in FOR_THE_TABLE:
        return None if role.host else HOST_ONLY
    if role == ONLOOKER:
        return NO_SEAT
    return hold_up(moment) or _not_theirs(moment, role, action)


def _not_theirs(moment: Moment, role: Role, action: Action) -> Message | None:
    game, state = moment.game, moment.state
    if role.seat is not None:
        for_bots = action.verb == ROLL.verb and all(game.is_bot(state, s) for s in game.waiting(state).seats)
        return None if for_bots or game.may(state, role.seat, action) else msg("That is not yours to do now.")
    if not role.private and game.shows_a_hand(action.verb):
        return SECRET_CARDS
    # A shared display rolls for bots too, and passes for whoever has not played a card.
    if action.verb == ROLL.verb or not game.setup.has_bots:
        return None
    owners = [seat for seat in range(len(game.setup.seats)) if game.may(state, seat, action)]
    by_bots = owners and all(game.is_bot(state, seat) for seat in owners)
    return msg("That is for a bot to decide.") if by_bots else None


def plays(moment: Moment, role: Role) -> list[Action]:
    """The ways to play on that this role is offered."""
    if role == ONLOOKER or hold_up(moment):
        return []
    legal = moment.game.legal(moment.state)
    if role == IN_HAND and not moment.game.setup.has_bots:
        return legal
    return [action for action in legal if not _not_theirs(moment, role, action)]


def stops(moment: Moment, role: Role) -> list[Action]:
    """The ways to concede, to draw, and to drop the board."""
    game, state = moment.game, moment.state
    if not role.host or not game.at_rest(state):
        return []
    forms = (form for form in game.forms_at(state.depth) if form.verb in FOR_THE_TABLE and form.verb != "fix")
    return [
        Action(form.verb, words=words)
        for form in forms
        for words in product(*(s.choices for s in form.slots))
    ]


def corrections(moment: Moment, role: Role) -> list[Correction]:
    """Only those that would be accepted, each with only the ways that would."""
    game, state = moment.game, moment.state
    if not role.host or not game.at_rest(state) or game.placing(state) is not None:
        return []
    found = (replace(fix, ways=partial(_accepted, moment, fix)) for fix in game.corrections(state))
    return [fix for fix in found if any(fix.ways())]


def _accepted(moment: Moment, fix: Correction) -> Iterator[Action]:
    """The ways to shift a piece run to thousands, and a geometry lists only those that it has room for."""
    for way in fix.ways():
        try:
            if len(way.squares) < 2:
                moment.game.apply(moment.state, way)
        except Refusal:
            continue
        yield way


def hands(moment: Moment, role: Role) -> dict[int, Hand]:
    """By seat, the cards that this role may be shown. Nobody sees a bot's."""
    game, state = moment.game, moment.state
    seats = (seat for seat in range(len(game.setup.seats)) if role.private or role.seat == seat)
    return {
        seat: cards for seat in seats if not game.is_bot(state, seat) and (cards := game.hand(state, seat))
    }


def hand(moment: Moment, role: Role, seat: int) -> Hand:
    if moment.game.is_bot(moment.state, seat):
        raise Forbidden(msg("{player} is a bot, and keeps its cards to itself.", player=Who(seat)))
    if (cards := hands(moment, role).get(seat)) is None:
        raise Refusal(msg("The box holds no cards for {player}.", player=Who(seat)))
    return cards


def may_undo(moment: Moment, role: Role) -> bool:
    return role.host and not moment.sealed and moment.last.live > 0


def may_redo(moment: Moment, role: Role) -> bool:
    return role.host and not moment.sealed and moment.last.redo > 0
