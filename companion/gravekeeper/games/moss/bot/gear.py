"""The flamethrower and its fuel: who fetches them, and what they are worth."""

from math import exp

from gravekeeper.core.boards.grid import first_in, squares_in
from gravekeeper.core.rules.actions import Action
from gravekeeper.games.moss.board.robber_moves import in_reach
from gravekeeper.games.moss.bot.outlook import Outlook


class Gear:
    """As the robber whose turn it is sees it. One robber gathers it all, as neither item is any use alone."""

    def __init__(self, outlook: Outlook) -> None:
        self._outlook = outlook
        ledger, position = outlook.ledger, outlook.position
        self._ledger, self._position = ledger, position
        self._robber = ledger.robber
        self._flamethrower = position.flamethrower if ledger.flamethrower is None else 0
        self._fuel = position.fuel if ledger.tanks else 0
        self.wanted = self._flamethrower | self._fuel if self._bearer() == ledger.turn else 0
        """The squares of the items that this robber should pick up."""

    def _bearer(self) -> int | None:
        ledger = self._ledger
        if not self._flamethrower:
            return ledger.flamethrower
        steps = self._outlook.steps_from(self._flamethrower)
        return min(
            self._outlook.hunters,
            key=lambda one: (
                ledger.robbers[one.seat].down,
                not ledger.robbers[one.seat].fuel,
                steps[one.square],
            ),
        ).seat

    def errand(self) -> Action | None:
        """Something to pick up or hand over without taking a step."""
        ledger, position = self._ledger, self._position
        reach = in_reach(position.robbers[ledger.turn])
        if reach & self.wanted:
            return Action("take", squares=(first_in(reach & self.wanted),))
        for seat, at in sorted(position.robbers.items()):
            mate = ledger.robbers[seat]
            if seat != ledger.turn and at & reach and not mate.down and (mate.flamethrower or mate.fuel):
                gift = Action("give", (seat,), words=("fuel" if mate.flamethrower else "flamethrower",))
                if not self.armed(0) and self._outlook.rules.allows(ledger, gift):
                    return gift
        return None

    def _held(self, reached: int, burnt: bool) -> tuple[bool, int]:
        taken = reached & self.wanted
        tanks = self._robber.fuel + (taken & self._fuel).bit_count() - burnt
        return self._robber.flamethrower or bool(taken & self._flamethrower), tanks

    def armed(self, reached: int, burnt: bool = False) -> bool:
        """Whether the robber can burn, after passing these squares."""
        flamethrower, tanks = self._held(reached, burnt)
        return flamethrower and tanks > 0

    def worth(self, square: int, reached: int, burnt: bool) -> float:
        weights = self._outlook.weights
        flamethrower, tanks = self._held(reached, False)
        if flamethrower and tanks:
            return weights.flamethrower + weights.tank * (tanks - 1 - burnt)
        fuel = squares_in(self._fuel & self.wanted & ~reached)
        if not (tanks or fuel) or not (flamethrower or self._flamethrower & self.wanted):
            return 0.0
        walk = 0
        if not flamethrower:
            walk, square = self._outlook.steps_from(self._flamethrower)[square], first_in(self._flamethrower)
        if not tanks:
            walk += min(self._outlook.steps_from(1 << tank)[square] for tank in fuel)
        return weights.flamethrower * exp(-weights.fetching * walk)
