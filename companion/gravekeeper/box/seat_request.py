"""A phone's wish for a seat that it may not simply take."""

from typing import NamedTuple

from gravekeeper.words.messages import Message, Who, msg


class SeatRequest(NamedTuple):
    mark: str
    """Shown on the phone that asks, so that a yes cannot go to another which asked for the same seat."""
    seat: int

    @property
    def text(self) -> Message:
        return msg("Phone {mark} asks for {player}'s seat.", mark=self.mark, player=Who(self.seat))
