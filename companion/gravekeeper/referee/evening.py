"""The evening's score.

An evening is a run of games, each begun within `LONGEST_BREAK` of the next, that reaches up to now. A Pi with
no network has no clock that runs while it is off, so the table can also say that a new evening begins.
"""

from contextlib import suppress
from datetime import datetime, timedelta
from typing import NamedTuple

from gravekeeper.journal.errors import Damaged
from gravekeeper.journal.journal import Journal
from gravekeeper.referee.history import PastGame, past_game, tallies
from gravekeeper.referee.referee import Referee
from gravekeeper.words.messages import Message, msg, plural

LONGEST_BREAK = timedelta(hours=6)
_MOST_GAMES = 30
_CLOSED = "evening closed"
"""The preference that lists the games of earlier evenings that might be taken for tonight's."""


class Score(NamedTuple):
    games: int
    wins: list[tuple[str, int]]
    """Names and their wins, with the best first."""

    @property
    def heading(self) -> Message:
        return plural("Tonight: {count} game", "Tonight: {count} games", self.games)


TITLE = msg("Tonight's score")


def score(journal: Journal) -> Score:
    games = _tonight(journal)
    return Score(len(games), [(tally.name, tally.wins) for tally in tallies(games)])


def begin_afresh(journal: Journal) -> None:
    journal.prefer(_CLOSED, [saved.number for saved in journal.recent(_MOST_GAMES, finished=True)])


def _tonight(journal: Journal) -> list[PastGame]:
    closed = journal.preference(_CLOSED, frozenset[int]) or ()
    games, later = [], datetime.now().astimezone()
    for saved in sorted(journal.recent(_MOST_GAMES, finished=True), key=lambda saved: -saved.number):
        with suppress(Damaged, ValueError, TypeError):  # the history names it
            started = datetime.fromisoformat(saved.started)
            if saved.number in closed or abs(later - started) > LONGEST_BREAK:
                break
            games.append(past_game(Referee(journal, saved)))
            later = started
    return games
