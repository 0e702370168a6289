"""How a position will look once this turn is over: the race to the gateway, and the hunt for the splooge."""

from functools import lru_cache
from math import exp
from typing import NamedTuple

from gravekeeper.core.boards.grid import first_in, squares_in, within
from gravekeeper.core.bots.tactics import rings_around, steps_from
from gravekeeper.core.game import Game, State
from gravekeeper.games.moss.board.geometry import MossGeometry
from gravekeeper.games.moss.board.position import MossPosition
from gravekeeper.games.moss.bot.siege import DEEPEST, Siege
from gravekeeper.games.moss.bot.weights import Weights
from gravekeeper.games.moss.tally import attacks
from gravekeeper.games.moss.tally.ledger import GROWTH, ZOMBIE_STEPS, MossLedger, Robber
from gravekeeper.games.moss.tally.rules import MossRules

WELL = Robber()
SIGHT = 12
"""From further off than this many steps, the cubes round the splooge will have changed on arrival."""
BLOCKADE = 6
"""The cubes that it costs the moss to wait for robbers who bar every way."""
SHARPNESS = 2
"""How quickly a threat turns from parried to deadly, with each moss turn too few."""
NEARBY = 2
"""The steps from the splooge within which a square counts as its cover."""


class Hunter(NamedTuple):
    """A robber, as their next played turn will find them."""

    seat: int
    square: int
    wait: int
    """The moss turns that come first, after this turn."""
    steps: int
    cuts: int
    """With a burn counted as enough cuts for any way in."""
    exposed: bool
    """Whether zombies may attack them."""


_rings = lru_cache(maxsize=64)(rings_around)


class Outlook:
    def __init__(self, game: Game, seen: State, weights: Weights) -> None:
        assert isinstance(game.geometry, MossGeometry) and isinstance(game.rules, MossRules)
        self.geometry, self.rules, self.weights = game.geometry, game.rules, weights
        self.ledger, self.position = seen.parts(MossLedger, MossPosition)
        board = self.geometry.board
        self.gateway = board.ground["gateway"]
        self.walkable = board.floor & ~self.gateway
        self.soil = board.floor & ~self.position.graves
        self.tombstones = board.ground["tombstone"] & self.soil
        self.knockout_chance = float(attacks.chance("moss", game.setup.rules["ties"]))
        self.hunters = [
            self.hunter(seat, first_in(at), self.ledger.robbers[seat])
            for seat, at in sorted(self.position.robbers.items())
        ]
        self.standing = sum(
            at for seat, at in self.position.robbers.items() if not self.ledger.robbers[seat].down
        )
        self._siege = Siege(board, self.walkable)
        self._attacks: dict[tuple[int, int, int], int] = {}
        self._surroundings: dict[int, int] = {}

    def hunter(self, seat: int, square: int, robber: Robber) -> Hunter:
        order, now = self.rules.order, self.ledger.turns
        turns = now + 1
        while order.seat(self.ledger, turns) != seat:
            turns += 1
        wait = turns // 2 - now // 2 + robber.skips * len(self.ledger.robbers)
        limits = WELL if robber.skips and self.rules.setup.rules["sickness"] == "lapses" else robber
        cuts = limits.cuts + (DEEPEST if robber.flamethrower and robber.fuel else 0)
        return Hunter(seat, square, wait, limits.steps, cuts, not robber.down)

    def steps_from(self, squares: int) -> tuple[int, ...]:
        return steps_from(squares, self.walkable)

    def way_to_gate(self, blocked: int) -> list[int]:
        """The squares that are 0, 1, 2 and so on cubes from the gateway."""
        return _rings(self.gateway, self.soil & ~blocked)

    def to_gate(self, growth: int, standing: int, new_graves: int = 0) -> int:
        """The cubes that the moss still needs."""
        for cubes, ring in enumerate(self.way_to_gate(standing | new_graves)):
            if ring & growth:
                return cubes
        return self.to_gate(growth, 0, new_graves) + BLOCKADE if standing else self.soil.bit_count()

    def next_zombie(self, moss: int) -> float:
        """The worth of being near a tombstone that has no cube on it yet."""
        weights = self.weights
        if tombstones := self.tombstones & ~moss:
            for cubes, ring in enumerate(_rings(tombstones, self.soil)[1 : 2 * GROWTH]):
                if ring & moss:
                    return weights.zombie * weights.digging / (1 + cubes * cubes / GROWTH)
        return 0.0

    def bare(self, splooge: int, moss: int) -> int:
        if splooge not in self._surroundings:
            self._surroundings[splooge] = within(splooge, NEARBY, self.walkable)
        return (self._surroundings[splooge] & ~moss).bit_count()

    def threat(self, hunter: Hunter, splooge: int, moss: int, zombies: int, to_gate: int) -> float:
        """What this robber costs the moss, unless a zombie knocks them out first."""
        weights = self.weights
        direct = max(0, steps_from(splooge, self.walkable)[hunter.square] - 1)
        # With no way in at all, a robber is still better off close by.
        short = max(0, direct - hunter.steps) / WELL.steps + (DEEPEST - 1) * weights.cube_turns
        work = direct + DEEPEST
        if direct > SIGHT:
            ways = [(direct, 0)]
        else:
            ways = self._siege.ways_in(splooge, moss, zombies, hunter.square, direct)
        parry = 0.0
        for steps, cubes in ways:
            turns = max(0, steps - hunter.steps) / WELL.steps
            turns += max(0, cubes + 1 - hunter.cuts) * weights.cube_turns
            if not turns:
                # The moss turns needed to meet it: by running out of reach, or by growing more layers.
                layering = (hunter.cuts - cubes) * weights.layer_turns
                parry = max(parry, min(hunter.steps + 1 - steps, layering))
            if turns < short:
                short, work = turns, steps + cubes
        if not short and not hunter.wait:
            return weights.lost
        arrival = hunter.wait + len(self.hunters) * (short + 0.5 if short else 0)
        lateness = (arrival - to_gate / GROWTH) / weights.photo_finish
        in_time = weights.too_late + (1 - weights.too_late) / (1 + exp(min(lateness, 50)))
        faded = exp(-weights.fading * (short + weights.ease * work) - weights.patience * hunter.wait)
        cornered = (
            weights.cornered / (1 + exp(min(SHARPNESS * (hunter.wait + 0.5 - parry), 50))) if parry else 0
        )
        return (weights.threat * faded + cornered) * in_time

    def stays_up(self, hunter: Hunter, zombies: int, ready: int) -> float:
        """The chance that a robber gets their turn. The zombies in `ready` may yet attack in this one."""
        if not zombies or not hunter.exposed:
            return 1.0
        key = (hunter.square, zombies, ready)
        steps = steps_from(1 << hunter.square, self.walkable)
        if key not in self._attacks:
            count = 0
            for zombie in squares_in(zombies):
                walking = max(0, steps[zombie] - 2) // ZOMBIE_STEPS
                count += max(0, min(hunter.wait, len(self.hunters)) + (ready >> zombie & 1) - walking)
            self._attacks[key] = count
        return float((1 - self.knockout_chance) ** (self._attacks[key] * self.weights.attention))

    def peril(self, hunter: Hunter, splooge: int, moss: int, zombies: int, ready: int, to_gate: int) -> float:
        threat = self.threat(hunter, splooge, moss, zombies, to_gate)
        return (threat + self.weights.knockout) * self.stays_up(hunter, zombies, ready)

    def for_moss(self, splooge: int, moss: int, zombies: int, ready: int, to_gate: int) -> float:
        weights = self.weights
        worth = weights.zombie * zombies.bit_count() - to_gate - weights.cover * self.bare(splooge, moss)
        for hunter in self.hunters:
            worth -= self.peril(hunter, splooge, moss, zombies, ready, to_gate)
        return worth
