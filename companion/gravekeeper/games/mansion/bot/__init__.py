"""A player for either side of Zombie Mansion."""

from gravekeeper.core.bots.tactics import Skill
from gravekeeper.core.game import Game, State
from gravekeeper.core.rules.actions import ROLL, Action
from gravekeeper.games.mansion.bot.human import HumanTurn
from gravekeeper.games.mansion.bot.outlook import Outlook
from gravekeeper.games.mansion.bot.weights import HUMANS, ZOMBIES
from gravekeeper.games.mansion.bot.zombies import ZombieTurn


def command(game: Game, seen: State, seat: int, skill: Skill) -> list[Action]:
    if game.waiting(seen).dice and game.may(seen, seat, ROLL):
        return [ROLL]
    outlook = Outlook(game, seen)
    if game.rules.side_of(seen.ledger, seat) == "zombies":
        return [ZombieTurn(outlook, ZOMBIES[skill.level], skill).command()]
    return [HumanTurn(outlook, HUMANS[skill.level], skill, seat).command()]
