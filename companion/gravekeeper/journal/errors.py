"""The ways in which saved games can fail."""

from gravekeeper.words.messages import Message, msg
from gravekeeper.words.wording import Explained


class StorageError(Explained):
    """The journal could not be read or written. The reason fits the OLED."""

    @property
    def with_assurance(self) -> Message:
        return msg("{cause} Nothing has changed.", cause=self.reason)


class Damaged(StorageError):
    def __init__(self, game: int | None = None) -> None:
        super().__init__(
            msg("The saved games are damaged.")
            if game is None
            else msg("Game {number} is damaged.", number=game)
        )


class Unavailable(StorageError):
    """Sound, but for another release to open."""


class TooNew(Unavailable):
    def __init__(self, version: int) -> None:
        super().__init__(
            msg("Saved by a newer Gravekeeper (format {number}). Upgrade to open it.", number=version)
        )
