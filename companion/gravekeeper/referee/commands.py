"""What people ask of a game, from any display: it is done, refused, or put back to them as a question."""

from collections.abc import Sequence

from gravekeeper.core.game import BOTS_STOP, FOR_THE_TABLE, State
from gravekeeper.core.rules.actions import ROLL, Action, Refusal
from gravekeeper.journal.rows import Entry
from gravekeeper.referee.coach import Coach
from gravekeeper.referee.hints import peril
from gravekeeper.referee.moment import Moment
from gravekeeper.referee.permissions import (
    NO_SEAT,
    ONLOOKER,
    Forbidden,
    Role,
    check_host,
    objection,
    remedy,
)
from gravekeeper.referee.referee import Referee, Stale
from gravekeeper.referee.standing import result
from gravekeeper.words.messages import Message, Text, Who, msg, plural, sentences


class Unsure(Refusal):
    """It will be done if it is asked for again, with `sure`. The reason is what it would lead to."""

    def __init__(self, question: Message, consequence: Text, yes: Message) -> None:
        super().__init__(consequence)
        self.question = question
        self.yes = yes


class Forgotten(Refusal):
    """It is refused for want of an earlier report, which `correct` would make."""

    offer = msg("If the box was not told, it can correct that and go on.")
    yes = msg("Correct and go on")


def play(
    referee: Referee,
    role: Role,
    actions: Sequence[Action],
    revision: int,
    *,
    sure: bool,
    coach: Coach | None = None,
) -> Entry:
    """With a `coach` that is on, a turn is not ended unasked where that may lose the game."""
    referee.check(revision)
    moment = referee.moment
    if reason := objection(moment, role, actions[0]):
        raise Forbidden(reason)

    def vet(after: State) -> None:
        _ask_first(moment, actions[0], after)
        if coach and coach.is_on(moment.game.rulebook) and actions[0].verb not in FOR_THE_TABLE:
            _warn(moment, after)

    # What the box's own dice will do cannot be asked about: nobody may know yet.
    unasked = sure or actions[0] == ROLL
    try:
        return referee.submit(actions, revision, vet=None if unasked else vet)
    except (Unsure, Stale):
        raise
    except Refusal as refusal:
        if remedy(moment, role, actions[0]):
            raise Forgotten(refusal.reason) from None
        raise


def correct(referee: Referee, role: Role, wish: Action, revision: int) -> None:
    """Make the forgotten reports that stand in the way of this action. Each is a correction, on record."""
    referee.check(revision)
    for report in remedy(referee.moment, role, wish):
        referee.submit([report], referee.revision)


def _warn(moment: Moment, after: State) -> None:
    if danger := peril(moment.game, moment.state, after):
        raise Unsure(
            msg("End the turn?"), sentences(danger.text, msg("A hint may help.")), msg("End it anyway")
        )


def _ask_first(moment: Moment, action: Action, after: State) -> None:
    game = moment.game
    if after.outcome:
        raise Unsure(msg("End the game?"), result(game, after.outcome), msg("End the game"))
    if after.depth != moment.state.depth:
        bots = BOTS_STOP if game.has_bots(moment.state) else ""
        forgets = msg("The box will forget where the pieces stand.")
        raise Unsure(msg("Drop the board?"), sentences(forgets, bots), msg("Drop the board"))
    if action == Action(action.verb):  # one press, with no question of its own
        was, will_be = ({b.seat for b in o.badges if b.out} for o in (moment.overview, game.overview(after)))
        if (player := moment.state.ledger.turn) in will_be - was:
            label = game.form(action, after.depth).label
            leaves = msg("{player} will take no more turns in this game.", player=Who(player))
            raise Unsure(msg("{action}?", action=label), leaves, label)


def undo(referee: Referee, role: Role, revision: int, *, sure: bool) -> Entry:
    check_host(role)
    referee.check(revision)
    entries = referee.to_undo()
    force = referee.needs_force(entries)
    if not sure:
        moves = sum(errand.held for errand in referee.errands(entries[:-1]))
        also = plural(
            "This also takes back {count} bot move.", "This also takes back {count} bot moves.", moves
        )
        if force:
            seen = msg("Dice or cards have been seen. The box notes the undo, and will give the same again.")
            raise Unsure(
                msg("Force the undo?"), sentences(seen, also if moves else ""), msg("Force the undo")
            )
        if moves:
            raise Unsure(msg("Undo?"), also, msg("Undo"))
    return referee.undo(revision, force=force)


def redo(referee: Referee, role: Role, revision: int) -> Entry:
    check_host(role)
    return referee.redo(revision)


def ask_before_replacing(referee: Referee | None, question: Message, yes: Message, *, sure: bool) -> None:
    """Before another game takes the table."""
    if referee and not referee.state.outcome and not sure:
        stays = msg("Game {number} is in progress. It stays saved.", number=referee.saved.number)
        raise Unsure(question, stays, yes)


def confirm_chores(referee: Referee, role: Role, revision: int) -> None:
    if role == ONLOOKER:
        raise Forbidden(NO_SEAT)
    referee.confirm_chores(revision)
