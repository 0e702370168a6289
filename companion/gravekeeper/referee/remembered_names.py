"""A name that is changed in a game is changed for the games to come."""

from contextlib import suppress

from gravekeeper.core.rules.actions import Malformed
from gravekeeper.core.rules.setup import Seat
from gravekeeper.core.rules.spelling import folded
from gravekeeper.games.catalogue import GAMES
from gravekeeper.journal.errors import StorageError
from gravekeeper.journal.journal import Journal
from gravekeeper.referee.draft import Draft


def remember_name(journal: Journal, player: Seat, name: str) -> None:
    """In each game's set-up it goes to whoever has the old name, or else to that colour if it is unnamed."""
    for rulebook in GAMES.values():
        # A set-up that has the name already stays as it is. The game itself has been saved in any case.
        with suppress(Malformed, StorageError):
            draft = Draft.remembered(journal, rulebook)
            alike = [(at, s) for at, s in enumerate(draft.choices.seats) if bool(s.bot) == bool(player.bot)]
            named = [at for at, seat in alike if folded(seat.name) == folded(player.name)]
            unnamed = [at for at, seat in alike if seat.name == seat.colour == player.colour]
            if found := named or unnamed:
                draft.renamed(found[0], name).remember(journal, draft)
