"""Who may do what. What a page is offered and what is taken from it both follow from `objection`."""

from gravekeeper.core.game import FOR_THE_TABLE
from gravekeeper.core.rules.actions import ROLL, Action, who
from gravekeeper.web.table.moment import Moment, Viewer

BOT_MOVE_FIRST = "Make the bot's move on the board, then press OK."
HOST_ONLY = "Only the host may do that."
NO_SEAT = "This page only watches. Take a seat to play."
SECRET_CARDS = "Hands are secret: play cards on the box or on a phone."


def objection(moment: Moment, viewer: Viewer, action: Action) -> str | None:
    """Why this page may not ask for an action. It never depends on a hand, and nor does its wording."""
    game, state = moment.game, moment.state
    if action.verb in FOR_THE_TABLE:
        return None if viewer.host else HOST_ONLY
    if viewer.seat is None and not viewer.host:
        return NO_SEAT
    if moment.unmoved:
        return BOT_MOVE_FIRST
    if moment.thinking is not None:
        return f"{who(moment.thinking)} is thinking."
    if viewer.seat is not None:
        only_bots_roll = action.verb == ROLL.verb and all(
            game.setup.seats[seat].bot for seat in game.waiting(state).seats
        )
        return (
            None if only_bots_roll or game.may(state, viewer.seat, action) else "That is not yours to do now."
        )
    if game.shows_a_hand(action.verb):
        return SECRET_CARDS
    # A shared page rolls as the box does: for bots too, and passing for whoever has not played a card.
    if action.verb == ROLL.verb or not any(seat.bot for seat in game.setup.seats):
        return None
    owners = [seat for number, seat in enumerate(game.setup.seats) if game.may(state, number, action)]
    return "That is for a bot to decide." if owners and all(seat.bot for seat in owners) else None
