"""Where a game stands, in sentences. Names are stand-ins, as in events."""

from fractions import Fraction

from gravekeeper.core.forms.views import Stakes
from gravekeeper.core.game import Game, State
from gravekeeper.core.rules.actions import who


def percent(chance: Fraction) -> str:
    """Never 0% or 100% for what is neither impossible nor certain."""
    rounded = round(chance * 100)
    if rounded in (0, 100) and chance not in (0, 1):
        return "<1%" if rounded == 0 else ">99%"
    return f"{rounded}%"


def odds(stakes: Stakes) -> str:
    exact = f" ({stakes.chance})" if 1 < stakes.chance.denominator < 10**6 else ""
    return f"{stakes.title}: {stakes.dice}. {stakes.claim}: {percent(stakes.chance)}{exact}."


def standing(game: Game, state: State) -> str:
    if state.outcome:
        return f"{game.rulebook.victory(state.outcome.winner)}. {state.outcome.reason}"
    if (placing := game.placing(state)) is not None:
        return f"{who(placing)} places a piece."
    if stakes := game.stakes(state):
        return odds(stakes)
    return f"Round {game.round(state)}, {who(state.ledger.turn)}'s turn. {game.overview(state).limits}."


def statuses(game: Game, state: State) -> list[str]:
    overview = game.overview(state)
    badges = [
        f"{who(badge.seat)}: {', '.join(mark.words for mark in badge.marks)}."
        for badge in overview.badges
        if badge.marks
    ]
    return [*badges, *([", ".join(mark.words for mark in overview.counts) + "."] if overview.counts else [])]
