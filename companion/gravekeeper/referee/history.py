"""The table's games, and who has won them."""

from msgspec import Struct

from gravekeeper.core.rules.spelling import folded
from gravekeeper.journal.errors import Damaged, StorageError
from gravekeeper.journal.journal import Journal
from gravekeeper.referee.referee import Referee


class PastGame(Struct, frozen=True):
    number: int
    game: str
    started: str
    round: int
    players: dict[str, list[str]]
    """By the side that they started on."""
    winner: str | None
    winners: list[str]
    """Those who ended on the winning side."""


class Tally(Struct):
    name: str
    wins: int = 0
    finished: int = 0


class History(Struct, frozen=True):
    games: list[PastGame]
    players: list[Tally]
    unreadable: list[str]


def history_of(journal: Journal) -> History:
    games: list[PastGame] = []
    players: dict[str, Tally] = {}
    unreadable = []
    journal.check()
    for number in journal.numbers():
        try:
            if (saved := journal.game(number)) is None:
                continue
            referee = Referee(journal, saved)
        except Damaged as error:
            unreadable.append(str(error))
            continue
        except StorageError as error:
            unreadable.append(f"Game {number}: {error}")
            continue
        game, state = referee.game, referee.state
        names = [f"{seat.name} (bot)" if seat.bot else seat.name for seat in saved.setup.seats]
        winners = [
            name for seat, name in enumerate(names) if game.rules.side_of(state.ledger, seat) == saved.winner
        ]
        sides = {
            side.key: [names[seat] for seat in saved.setup.side(side.key)] for side in game.rulebook.sides
        }
        games.append(
            PastGame(
                saved.number, saved.setup.game, saved.started, game.round(state), sides, saved.winner, winners
            )
        )
        for name in names if saved.winner else ():
            tally = players.setdefault(folded(name), Tally(name))
            tally.finished += 1
            tally.wins += name in winners
    return History(
        games,
        sorted(players.values(), key=lambda tally: (-tally.wins, tally.finished, tally.name)),
        unreadable,
    )
