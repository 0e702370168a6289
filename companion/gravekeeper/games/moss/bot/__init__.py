"""A player for either side of Moss. Both judge a position by `outlook`, from opposite ends."""

from gravekeeper.core.bots.tactics import Skill
from gravekeeper.core.game import Game, State
from gravekeeper.core.rules.actions import END, ROLL, Action
from gravekeeper.games.moss.bot.moss import MossTurn
from gravekeeper.games.moss.bot.outlook import Outlook
from gravekeeper.games.moss.bot.robber import RobberTurn, starting_square
from gravekeeper.games.moss.bot.weights import WEIGHTS


def command(game: Game, seen: State, seat: int, skill: Skill) -> list[Action]:
    if game.waiting(seen).dice:
        return [ROLL]
    side = game.rules.side_of(seen.ledger, seat)
    outlook = Outlook(game, seen, WEIGHTS[side][skill.level])
    if outlook.position.unplaced:
        return [starting_square(outlook, skill)]
    if outlook.rules.is_floored(outlook.ledger):
        return [END]
    return (RobberTurn if side == "robbers" else MossTurn)(outlook, skill).command()
