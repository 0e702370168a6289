"""Which bot is to move, and what it does."""

import random
from collections.abc import Callable
from typing import cast

from gravekeeper.bots.search import Search
from gravekeeper.core.bots.design import Design
from gravekeeper.core.bots.judgement import Judgement
from gravekeeper.core.bots.tactics import Skill, Strategy
from gravekeeper.core.game import Game, State
from gravekeeper.core.rulebook import Rulebook
from gravekeeper.core.rules.actions import ROLL, Action, Malformed
from gravekeeper.games import catalogue
from gravekeeper.words.messages import msg

LAST_BOT_ROUND = 60
"""Bots left to themselves call the game a draw when it reaches this round."""


def has_bots(rulebook: Rulebook) -> bool:
    return catalogue.extra(rulebook, "bot") is not None


def strategy_for(rulebook: Rulebook) -> Strategy:
    if (module := catalogue.extra(rulebook, "bot")) is None:
        raise Malformed(msg("{game} has no bots.", game=rulebook.short_title))
    strategy: Strategy = module.command
    return strategy


def strategy_at(rulebook: Rulebook, level: str, wanted: Callable[[], bool] = lambda: True) -> Strategy:
    """A hard bot raises `Cancelled` once its move is no longer `wanted`. In a game that has no
    `bot.judgement`, it plays as a normal one."""
    strategy = strategy_for(rulebook)
    if level != "hard":
        return strategy
    judgement = cast("Judgement | None", catalogue.extra(rulebook, "bot.judgement"))

    def search(game: Game, seen: State, seat: int, skill: Skill) -> list[Action]:
        if judgement is None:
            return strategy(game, seen, seat, skill._replace(level="normal"))
        return Search(game, strategy, judgement, skill, wanted).command(seen, seat)

    return search


def has_design(rulebook: Rulebook) -> bool:
    return catalogue.extra(rulebook, "bot.design") is not None


def design_of(rulebook: Rulebook) -> Design:
    if (module := catalogue.extra(rulebook, "bot.design")) is None:
        raise Malformed(msg("{game} has no tools for designing boards.", game=rulebook.short_title))
    return cast("Design", module)


def at_random(game: Game, seen: State, seat: int, skill: Skill) -> list[Action]:
    """Any legal action, each as likely as the next: the yardstick for the real strategies."""
    legal = game.legal_for(seen, seat)
    return [legal[int(skill.luck() * len(legal))]]


def bot_to_move(game: Game, state: State) -> int | None:
    """People make any roll in which one of them has dice."""
    seats = game.waiting(state).seats
    bots = [seat for seat in seats if game.is_bot(state, seat)]
    if not bots or (len(bots) < len(seats) and game.may(state, bots[0], ROLL)):
        return None
    return bots[0]


def choose(
    game: Game, seen: State, seat: int, seed: str, wanted: Callable[[], bool] = lambda: True
) -> list[Action]:
    """One game command. `seen` is the seat's own view, and the same seed gives the same choice."""
    skill = Skill(game.level(seen, seat), random.Random(seed).random)
    return strategy_at(game.rulebook, skill.level, wanted)(game, seen, seat, skill)
