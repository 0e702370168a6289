"""Carrying out what a page asks for, on the table's thread."""

from msgspec.structs import replace

from gravekeeper.core.rules.actions import ROLL, Action, Malformed, Refusal
from gravekeeper.core.rules.setup import tidy
from gravekeeper.referee.bot_moves import to_put_back
from gravekeeper.referee.referee import NeedsForce, Referee
from gravekeeper.web.switchboard import Switchboard
from gravekeeper.web.table import rights
from gravekeeper.web.table.guests import Forbidden, Guest
from gravekeeper.web.table.moment import Moment, Viewer
from gravekeeper.web.table.requests import Claim, Command, Free, Moved, Play, Redo, Rename, SeatChange, Undo


class Unsure(Refusal):
    """It will be done if the page asks again, saying that the player is sure."""

    def __init__(self, consequence: str, yes: str) -> None:
        super().__init__(consequence)
        self.yes = yes


def obey(switchboard: Switchboard, viewer: Viewer, command: Command) -> None:
    if viewer == Viewer():
        raise Forbidden(rights.NO_SEAT)
    if isinstance(command, Undo | Redo) and not viewer.host:
        raise Forbidden(rights.HOST_ONLY)
    referee = switchboard.referee(command.game, command.revision)
    try:
        match command:
            case Play():
                referee.submit([_checked(switchboard.moment_of(referee), viewer, command)], command.revision)
            case Undo():
                _undo(referee, command)
            case Redo():
                referee.redo(command.revision)
            case Moved():
                switchboard.bots.acknowledge(command.revision)
    except Refusal as refusal:
        refusal.args = (referee.named(str(refusal)),)
        raise


def _undo(referee: Referee, command: Undo) -> None:
    warnings, force = to_put_back(referee), False
    try:
        referee.check_undo()
    except NeedsForce as refusal:
        warnings, force = [f"{refusal} It stays on record.", *warnings], True
    if warnings and not command.sure:
        raise Unsure("\n".join(warnings), "Force the undo" if force else "Pieces are put back")
    referee.undo(command.revision, force=force)


def _checked(moment: Moment, viewer: Viewer, play: Play) -> Action:
    game, state = moment.game, moment.state
    action, *more = game.parse(play.line, state.depth)
    if more:
        raise Malformed("A page plays one square at a time.")
    if play.order:
        if sorted(play.order) != sorted(action.seats):
            raise Malformed("The order must hold the players that the line names.")
        action = replace(action, seats=play.order)
    if reason := rights.objection(moment, viewer, action):
        raise Forbidden(reason)
    if not play.sure and action.verb != ROLL.verb:
        after = game.apply(state, action).state
        if after.outcome:
            raise Unsure(
                f"This ends the game. {game.rulebook.victory(after.outcome.winner)}.", "End the game"
            )
        if after.depth != state.depth:
            raise Unsure("The box will forget where the pieces stand.", "Drop the board")
    return action


def change_seat(switchboard: Switchboard, guest: Guest, change: SeatChange) -> None:
    referee = switchboard.referee(change.game)
    seats, own = referee.game.setup.seats, change.seat == guest.seat
    if change.seat >= len(seats):
        raise Refusal("There is no such seat.")
    match change:
        case Rename():
            if not (own or guest.host):
                raise Forbidden("A phone names only its own seat.")
            if switchboard.bots.unmoved:  # a new entry would sweep the bot's move off every screen
                raise Refusal(rights.BOT_MOVE_FIRST)
            if tidy(change.name) != seats[change.seat].name:
                referee.rename(change.seat, change.name)
        case _ if switchboard.guests is None:
            raise Refusal("Phones are off.")
        case Claim() if switchboard.guests:
            switchboard.guests.claim(guest, change.seat, seats)
        case Free() if switchboard.guests:
            # A player who could get up could sit down again behind somebody else's cards.
            if not guest.host and (not own or referee.game.has_hands):
                raise Forbidden("Only the host may free that seat.")
            switchboard.guests.free(change.seat)
    switchboard.changed()
