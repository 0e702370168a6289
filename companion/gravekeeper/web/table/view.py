"""The one way by which a game reaches a page. Whatever is not listed here stays in the box."""

from gravekeeper.core.boards.grid import square_name
from gravekeeper.core.forms.form import card_name
from gravekeeper.referee import standing
from gravekeeper.web.table import rights
from gravekeeper.web.table.choices import offers
from gravekeeper.web.table.moment import Moment, Viewer

Json = dict[str, object]


def view(moment: Moment, viewer: Viewer) -> Json:
    game, state = moment.game, moment.state
    overview, placing = game.overview(state), game.placing(state)
    return {
        "game": moment.number,
        "revision": moment.revision,
        "depth": state.depth,
        "round": game.round(state),
        "turn": game.turn(state) if placing is None else placing,
        "awaited": game.waiting(state).seats,
        "standing": moment.named(standing.standing(game, state)),
        "limits": overview.limits,
        "urgent": overview.urgent,
        "counts": overview.counts,
        "players": _players(moment),
        "pieces": [
            {"kind": piece.kind, "square": square_name(piece.square), "seat": piece.seat, "down": piece.down}
            for piece in game.pieces(state)
        ],
        "stakes": _stakes(moment),
        "throw": _throw(moment),
        "log": log(moment),
        "outcome": _outcome(moment),
        "unmoved": moment.unmoved,
        "thinking": moment.thinking,
        **_for(moment, viewer),
    }


def log(moment: Moment) -> list[Json]:
    return [
        {"revision": entry.number, "kind": event.kind, "text": moment.named(event.text)}
        for entry in moment.entries
        for event in entry.events
    ]


def _for(moment: Moment, viewer: Viewer) -> Json:
    """All that differs from one page to another."""
    game, last = moment.game, moment.entries[-1]
    hand = {} if viewer.seat is None else game.rules.hand(moment.state.ledger, viewer.seat)
    may_go_back = viewer.host and not moment.sealed
    shared = viewer.host and viewer.seat is None
    return {
        "hand": {deck: [card_name(card) for card in cards] for deck, cards in hand.items()},
        "offers": offers(moment, viewer),
        "undo": may_go_back and last.live > 0,
        "redo": may_go_back and last.redo > 0,
        "note": rights.SECRET_CARDS if shared and _cards_may_be_played(moment) else None,
    }


def _cards_may_be_played(moment: Moment) -> bool:
    """By the phase alone, since the legal actions would depend on the hands."""
    verbs = moment.game.rules.phases.allowed[moment.state.ledger.phase]
    return any(map(moment.game.shows_a_hand, verbs))


def _players(moment: Moment) -> list[Json]:
    game = moment.game
    badges = {badge.seat: badge for badge in game.overview(moment.state).badges}
    return [
        {
            "name": seat.name,
            "colour": seat.colour,
            "side": game.rulebook.side(game.rules.side_of(moment.state.ledger, number)).label,
            "bot": seat.bot,
            "phone": number in moment.claimed,
            "out": number in badges and badges[number].out,
            "marks": badges[number].marks if number in badges else (),
        }
        for number, seat in enumerate(game.setup.seats)
    ]


def _stakes(moment: Moment) -> Json | None:
    stakes = moment.game.stakes(moment.state)
    if stakes is None:
        return None
    sizes = moment.game.waiting(moment.state).dice
    return {
        "title": moment.named(stakes.title),
        "claim": stakes.claim,
        "percent": standing.percent(stakes.chance),
        "chance": float(stakes.chance),
        "words": stakes.dice,
        "dice": [{"size": size, "seat": seat} for size, seat in zip(sizes, stakes.throwers, strict=True)],
    }


def _throw(moment: Moment) -> Json | None:
    """The last throw that stands: one that was undone by force is still in the log."""
    standing = sorted(moment.state.ledger.rolled)
    for entry in reversed(moment.entries):
        for event in entry.events:
            if event.throw and sorted(die.face for team in event.throw for die in team.dice) == standing:
                teams = [
                    {
                        "name": moment.named(team.name),
                        "dice": team.dice,
                        "bonus": team.bonus,
                        "total": team.total,
                        "won": team.won,
                    }
                    for team in event.throw
                ]
                return {"revision": entry.number, "teams": teams}
    return None


def _outcome(moment: Moment) -> Json | None:
    outcome = moment.state.outcome
    if outcome is None:
        return None
    return {
        "kind": f"win {outcome.winner}",
        "victory": moment.game.rulebook.victory(outcome.winner),
        "reason": moment.named(outcome.reason),
        "summary": [(label, moment.named(value)) for label, value in moment.summary],
    }
