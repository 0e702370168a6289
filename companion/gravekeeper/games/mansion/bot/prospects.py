"""What the humans can expect from standing on certain squares when the zombies' turn comes."""

from math import exp

from gravekeeper.core.boards.grid import beside, first_in, squares_in, within
from gravekeeper.games.mansion.board.position import MansionPosition
from gravekeeper.games.mansion.bot.outlook import Outlook, brawls
from gravekeeper.games.mansion.bot.weights import HumanWeights
from gravekeeper.games.mansion.tally.ledger import HUMAN_STEPS, ZOMBIE_MOVES, ZOMBIE_STEPS

ESCAPE = 3.0
"""The worth of getting out, on top of standing at the exit. Nothing that stays inside matches it."""


class Prospects:
    def __init__(self, outlook: Outlook, weights: HumanWeights) -> None:
        self._outlook, self._weights = outlook, weights
        self._zombies, self._exits = outlook.position.zombies, outlook.geometry.exits
        self._haunted = outlook.geometry.haunted
        self._steps_out = outlook.steps_out()
        self._step = weights.step * (1 + weights.haste * outlook.ledger.round)
        self._hands = outlook.unsearched if outlook.rules.cards.left(outlook.ledger, "weapons") else 0
        self._scent = within(self._hands & ~self._zombies, HUMAN_STEPS, outlook.floor)
        self._menaced = beside(self._zombies | within(self._zombies, ZOMBIE_STEPS, self._haunted))
        self._threats: dict[int, int] = {}

    def life(self, square: int) -> float:
        return 1 + self._weights.doorstep * exp(-self._weights.nearness * self._steps_out[square])

    def ground(self, square: int) -> float:
        """What a move to this square is worth, whatever the others do."""
        weights, there = self._weights, 1 << square
        worth = self.life(square) - self._step * self._steps_out[square]
        if there & self._exits:
            return worth + ESCAPE
        return worth + (weights.search if there & self._hands else weights.scent * bool(there & self._scent))

    def staying(self, square: int) -> float:
        """Only a move searches a hand."""
        return self.ground(square) - self._weights.search * (self._hands >> square & 1)

    def fight(self, seats: list[int], zombies: int, lives: float) -> float:
        """The mean gain from a fight, given the worth of all its humans."""
        outlook = self._outlook
        chance = outlook.armed_chance(seats, zombies)
        lost = lives * outlook.falling(len(seats)) / len(seats)
        return chance * self._weights.kill * outlook.falling(zombies) - (1 - chance) * lost

    def alone(self, seat: int, square: int) -> float:
        """The mean gain from whatever befalls a human on this square with no help."""
        return self.dangers({seat: 1 << square}) if self._menaced >> square & 1 else 0.0

    def dangers(self, humans: dict[int, int]) -> float:
        """The mean gain from the fights that these humans are in, and from the zombies' answer."""
        humans = {seat: at for seat, at in humans.items() if not at & self._exits}
        position = MansionPosition(humans=humans, zombies=self._zombies)
        worth, zombies = 0.0, self._zombies
        for seats, fought in brawls(position):
            lives = sum(self.life(first_in(humans[seat])) for seat in seats)
            worth += self.fight(seats, fought.bit_count(), lives)
            zombies ^= fought
        living = position.living
        attacks = [
            self._worst_attack(seat, humans, living, zombies)
            for seat, at in humans.items()
            if at & self._menaced
        ]
        worst, weights = min(attacks, default=0.0), self._weights
        return worth + weights.caution * (worst + weights.second_attack * (sum(attacks) - worst))

    def _threatening(self, square: int) -> int:
        """The zombies that can walk to this square."""
        if square not in self._threats:
            self._threats[square] = within(1 << square, ZOMBIE_STEPS, self._haunted) & self._zombies
        return self._threats[square]

    def _worst_attack(self, seat: int, humans: dict[int, int], living: int, zombies: int) -> float:
        """A zombie beside two humans draws both into the fight, so the zombies may prefer to use fewer."""
        at = humans[seat]
        shared = beside(living ^ at)
        lone_sides = shared_sides = lone_zombies = all_zombies = links = 0
        for side in squares_in(beside(at) & self._haunted & ~living):
            if attackers := self._threatening(side) & zombies:
                all_zombies |= attackers
                if shared >> side & 1:
                    shared_sides, links = shared_sides + 1, links | 1 << side
                else:
                    lone_sides, lone_zombies = lone_sides + 1, lone_zombies | attackers
        worst = 0.0
        if lone_sides:
            count = min(lone_sides, lone_zombies.bit_count(), ZOMBIE_MOVES)
            worst = min(worst, self.fight([seat], count, self.life(first_in(at))))
        if (
            shared_sides
            and (count := min(lone_sides + shared_sides, all_zombies.bit_count(), ZOMBIE_MOVES)) > 1
        ):
            mate = next(other for other, there in humans.items() if other != seat and there & beside(links))
            worst = min(worst, self.fight([seat, mate], count, 2 * self.life(first_in(at))))
        return worst
