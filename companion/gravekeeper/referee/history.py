"""The table's games, and who has won them."""

from collections.abc import Iterable
from itertools import chain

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


def past_game(referee: Referee) -> PastGame:
    """Whoever left before the end neither wins nor loses it. A latecomer has the side they joined."""
    game, state, saved = referee.game, referee.state, referee.saved
    seating = game.rules.seating(state.ledger)
    names = {
        at: f"{seat.name} (bot)" if seat.bot else seat.name
        for at, seat in enumerate(saved.setup.seats)
        if seating.place(at).side
    }
    winners = [name for at, name in names.items() if game.rules.side_of(state.ledger, at) == saved.winner]
    sides = {
        side.key: [name for at, name in names.items() if seating.place(at).side == side.key]
        for side in game.rulebook.sides
    }
    return PastGame(
        saved.number, saved.setup.game, saved.started, game.round(state), sides, saved.winner, winners
    )


def tallies(games: Iterable[PastGame]) -> list[Tally]:
    """Of those that are finished, with the best player first."""
    players: dict[str, Tally] = {}
    for game in games:
        for name in chain(*game.players.values()) if game.winner else ():
            tally = players.setdefault(folded(name), Tally(name))
            tally.finished += 1
            tally.wins += name in game.winners
    return sorted(players.values(), key=lambda tally: (-tally.wins, tally.finished, tally.name))


def history_of(journal: Journal) -> History:
    games: list[PastGame] = []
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
        games.append(past_game(referee))
    return History(games, tallies(games), unreadable)
