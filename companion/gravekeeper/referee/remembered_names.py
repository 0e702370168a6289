"""A name that is changed in a game is changed for the games to come."""

from contextlib import suppress

from gravekeeper.core.rulebook import Rulebook
from gravekeeper.core.rules.actions import Malformed
from gravekeeper.core.rules.setup import Seat
from gravekeeper.core.rules.spelling import folded
from gravekeeper.journal.errors import StorageError
from gravekeeper.journal.journal import Journal
from gravekeeper.referee.draft import Draft


def remember_name(journal: Journal, rulebook: Rulebook, player: Seat, name: str) -> None:
    """It goes to whoever has the old name in the game's set-up, or else to that colour if it is unnamed."""
    # A set-up that has the name already stays as it is. The game itself has been saved in any case.
    with suppress(Malformed, StorageError):
        draft = Draft.remembered(journal, rulebook)
        alike = [(at, s) for at, s in enumerate(draft.choices.seats) if bool(s.bot) == bool(player.bot)]
        named = [at for at, seat in alike if folded(seat.name) == folded(player.name)]
        unnamed = [at for at, seat in alike if seat.name == seat.colour == player.colour]
        if found := named or unnamed:
            draft.renamed(found[0], name).remember(journal, draft)
