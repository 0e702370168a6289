"""Moss, for the hard bots' search. Nothing in it is hidden."""

from collections.abc import Callable

from gravekeeper.core.bots.judgement import Reading
from gravekeeper.core.game import Game, State
from gravekeeper.core.rules.actions import Action
from gravekeeper.games.moss.bot.outlook import Outlook
from gravekeeper.games.moss.bot.signs import signs
from gravekeeper.games.moss.bot.weights import WEIGHTS
from gravekeeper.games.moss.tally import attacks
from gravekeeper.games.moss.tally.ledger import MossLedger

LOYALTY = {"moss": 0.07, "robbers": 0.06}
_MOSS_NODES = {"grow": 60, "swap": 20, "end": 20}
_WINNING = {"robber": (6, 6, 1), "moss": (1, 1, 6)}


def nodes(seen: State, first: Action) -> int:
    ledger = seen.ledger
    assert isinstance(ledger, MossLedger)
    if ledger.robbers_turn:
        return 15 if ledger.steps or ledger.cuts else 90
    return _MOSS_NODES.get(first.verb, 0)


def imagine(game: Game, seen: State, luck: Callable[[], float]) -> State:
    return seen


def throws(game: Game, state: State) -> list[tuple[float, tuple[int, ...]]]:
    assert isinstance(state.ledger, MossLedger)
    trying, other = ("robber", "moss") if state.ledger.robbers_turn else ("moss", "robber")
    chance = float(attacks.chance(trying, game.setup.rules["ties"]))
    return [(chance, _WINNING[trying]), (1 - chance, _WINNING[other])]


def read(game: Game, state: State) -> Reading:
    return Reading(signs(Outlook(game, state, WEIGHTS["moss"]["normal"])), 1)
