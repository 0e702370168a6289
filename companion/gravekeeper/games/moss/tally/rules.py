"""The rules of Moss that hold at both depths."""

from collections.abc import Iterator

from msgspec import structs
from msgspec.structs import replace

from gravekeeper.core.boards.board import Board
from gravekeeper.core.rules.actions import END, ROLL, Action
from gravekeeper.core.rules.chores import Chore
from gravekeeper.core.rules.events import Event, Outcome
from gravekeeper.core.rules.ledger import Rules, Waiting
from gravekeeper.core.rules.seating import side_is_full
from gravekeeper.core.rules.setup import Setup
from gravekeeper.games.moss.tally import attacks, chores, fixes, forgotten
from gravekeeper.games.moss.tally.ledger import (
    BURN,
    GROWTH,
    OPENING_GROWTH,
    TANKS,
    TEAM,
    TOMBSTONES,
    MossLedger,
    Robber,
)
from gravekeeper.games.moss.tally.phases import GROWING, MOSS_TURN, PHASES, SWAPPED
from gravekeeper.games.moss.tally.seats import regrouped
from gravekeeper.games.moss.tally.turns import TurnOrder
from gravekeeper.words.messages import Message, Who, msg, plural

ITEMS = ("flamethrower", "fuel")
_ON_ONES_FEET = frozenset(("walk", "cut", "splooge", "kill", "take", "burn", "give"))
_TAKES = {
    "flamethrower": msg("{player} takes the flamethrower."),
    "fuel": msg("{player} takes a tank of fuel."),
}
_GIVES = {
    "flamethrower": msg("{player} gives {other} the flamethrower."),
    "fuel": msg("{player} gives {other} a tank of fuel."),
}
_LACKS = {"flamethrower": msg("{player} has no flamethrower."), "fuel": msg("{player} has no fuel.")}


class MossRules(Rules[MossLedger]):
    phases = PHASES

    def __init__(self, setup: Setup) -> None:
        super().__init__(setup)
        self.order = TurnOrder(setup)

    def opening(self, board: Board | None) -> MossLedger:
        return MossLedger(
            phase=GROWING,
            turn=self.order.starting[0][0],
            robbers=dict.fromkeys(self.setup.side("robbers"), Robber()),
            tombstones=board.ground["tombstone"].bit_count() if board else TOMBSTONES,
            tanks=board.ground["fuel"].bit_count() if board else TANKS,
        )

    def growth(self, ledger: MossLedger) -> int:
        if ledger.robbers_turn:
            return 0
        opening = ledger.round == 1 and (self.setup.rules["opening"] == "round" or ledger.turns == 0)
        return OPENING_GROWTH if opening else GROWTH

    def can_be_attacked(self, robber: Robber) -> bool:
        return not robber.down or self.setup.rules["knockout"] != "immune"

    def is_floored(self, ledger: MossLedger) -> bool:
        """Whether a correction has knocked out the robber whose turn it is."""
        return ledger.robbers_turn and ledger.robber.down and not self.setup.is_first_edition

    def candidates(self, ledger: MossLedger) -> Iterator[Action]:
        yield from (ROLL, Action("raise"), Action("cut"), Action("burn"))
        yield from (Action("take", words=(item,)) for item in ITEMS)
        for seat in ledger.robbers:
            yield from (Action("attack", (seat,)), Action("kill", (seat,)))
            yield from (Action("give", (seat,), words=(item,)) for item in ITEMS)
        yield from (Action("gate"), Action("splooge"), END)
        yield from (Action("end", words=(word,)) for word in ("clear", "spores"))

    def out_of_phase(self, ledger: MossLedger, deed: Action) -> Message:
        if ledger.phase not in MOSS_TURN or deed.verb not in PHASES.allowed[GROWING]:
            return super().out_of_phase(ledger, deed)
        if ledger.phase == SWAPPED:
            return msg("The splooge moves last: end the turn.")
        if deed.verb == "raise":
            return msg("Too late to raise: the zombies have begun to move.")
        return msg("Too late to grow: that comes first in a turn.")

    def objection(self, ledger: MossLedger, deed: Action) -> Message | None:
        match deed.verb:
            case "grow" | "shamble" | "swap":
                return None
            case verb if verb in _ON_ONES_FEET and self.is_floored(ledger):
                return msg("{player} is down, and can only end the turn.", player=Who(ledger.turn))
            case "raise" if not ledger.tombstones:
                return msg("Every grave is already open.")
            case "raise" if ledger.zombies >= TOMBSTONES:
                return msg("Every zombie is already on the board.")
            case "attack":
                return self._against_attack(ledger, deed.seats[0])
            case "walk" if deed.numbers[0] > ledger.steps_left:
                return plural(
                    "Too far: {player} has {count} step left.",
                    "Too far: {player} has {count} steps left.",
                    ledger.steps_left,
                    player=Who(ledger.turn),
                )
            case "cut" | "splooge" if not ledger.cuts_left:
                why = (
                    msg("{player} is sick: one cut only.")
                    if ledger.robber.sick
                    else msg("{player} has no cut left.")
                )
                return why.given(player=Who(ledger.turn))
            case "kill":
                return self._against_kill(ledger, deed.seats)
            case "take" if deed.words[0] == "fuel":
                return None if ledger.tanks else msg("There is no fuel left to pick up.")
            case "take" if ledger.flamethrower is not None:
                return msg("{player} has the flamethrower.", player=Who(ledger.flamethrower))
            case "burn":
                return _lacks(ledger, "flamethrower") or _lacks(ledger, "fuel")
            case "give":
                return self._against_gift(ledger, deed.seats[0], deed.words[0])
            case "end" if ledger.robbers_turn and not deed.words:
                return msg("Is {player} beside moss? Say end spores or end clear.", player=Who(ledger.turn))
            case "end" if deed.words and not ledger.robbers_turn:
                return msg("Only robbers breathe spores. Say end.")
            case "fix":
                return fixes.objection(ledger, deed)
            case "forgot" if deed.words != ("raise",) and not ledger.robbers_turn:
                return msg("Only robbers pick things up.")
            case "forgot":
                return self.objection(ledger, forgotten.as_reported(deed))
            case "join" if len(self.team(ledger, deed.words[0])) >= TEAM:
                return side_is_full(TEAM)
        return None

    def _against_attack(self, ledger: MossLedger, seat: int) -> Message | None:
        if not ledger.zombies:
            return msg("There is no zombie to attack with.")
        if ledger.attacks >= ledger.zombies:
            return msg("Every zombie has attacked this turn.")
        if seat not in ledger.robbers:
            return msg("{player} is not a robber.", player=Who(seat))
        if not self.can_be_attacked(ledger.robbers[seat]):
            return msg("{player} is down and cannot be attacked.", player=Who(seat))
        return None

    def _against_kill(self, ledger: MossLedger, helper: tuple[int, ...]) -> Message | None:
        if not ledger.zombies:
            return msg("There is no zombie to kill.")
        if ledger.tried_kill:
            return msg("A kill may be tried once a turn.")
        if not helper or helper[0] == ledger.turn or helper[0] not in ledger.robbers:
            return msg("A kill needs a second robber beside the zombie.")
        if ledger.robbers[helper[0]].down:
            return msg("{player} is down and cannot help.", player=Who(helper[0]))
        return None

    def _against_gift(self, ledger: MossLedger, seat: int, item: str) -> Message | None:
        if self.setup.rules["passing"] == "off":
            return msg("Passing items is off in this game's house rules.")
        if seat == ledger.turn or seat not in ledger.robbers:
            return msg("Items can only go to another robber.")
        return _lacks(ledger, item)

    def effect(self, ledger: MossLedger, deed: Action, events: list[Event]) -> MossLedger:
        player = Who(ledger.turn)
        match deed.verb:
            case "raise":
                events.append(Event("raise", msg("{player} raises a zombie.", player=player)))
                return replace(ledger, zombies=ledger.zombies + 1, tombstones=ledger.tombstones - 1)
            case "attack":
                events.append(Event("attack", msg("A zombie attacks {player}.", player=Who(deed.seats[0]))))
                return replace(ledger, attacks=ledger.attacks + 1, rolling=deed.seats[0])
            case "gate":
                return replace(ledger, outcome=Outcome("moss", msg("It is through the gateway.")))
            case "walk":
                return replace(ledger, steps=ledger.steps + deed.numbers[0])
            case "cut":
                events.append(
                    Event(
                        "cut",
                        plural(
                            "{player} cuts: {count} cut left.",
                            "{player} cuts: {count} cuts left.",
                            ledger.cuts_left - 1,
                            player=player,
                        ),
                    )
                )
                return replace(ledger, cuts=ledger.cuts + 1)
            case "splooge":
                outcome = Outcome("robbers", msg("{player} cuts out the splooge.", player=player))
                return replace(ledger, cuts=ledger.cuts + 1, outcome=outcome)
            case "kill":
                events.append(
                    Event(
                        "attack",
                        msg("{player} and {other} go for a zombie.", player=player, other=Who(deed.seats[0])),
                    )
                )
                return replace(ledger, tried_kill=True, rolling=deed.seats[0])
            case "roll":
                return attacks.settle(ledger, self.order.moss_player(ledger), self.setup.rules, events)
            case "take":
                item = deed.words[0]
                events.append(Event(item, _TAKES[item].given(player=player)))
                return _gain(replace(ledger, tanks=ledger.tanks - (item == "fuel")), ledger.turn, item, 1)
            case "give":
                item = deed.words[0]
                events.append(Event(item, _GIVES[item].given(player=player, other=Who(deed.seats[0]))))
                return _gain(_gain(ledger, ledger.turn, item, -1), deed.seats[0], item, 1)
            case "burn":
                events.append(
                    Event(
                        "burn",
                        plural(
                            "{player} burns up to {count} cube.",
                            "{player} burns up to {count} cubes.",
                            BURN,
                            player=player,
                        ),
                    )
                )
                return _gain(ledger, ledger.turn, "fuel", -1)
            case "end":
                return self._end(ledger, deed.words == ("spores",), events)
            case "fix":
                fixed = fixes.effect(ledger, deed, self.order, events)
                events += fixes.surplus(ledger, fixed)
                return fixed
            case "forgot":
                events.append(Event("fix", forgotten.LATE[deed.words[0]].given(player=player)))
                return self.effect(ledger, forgotten.as_reported(deed), [])
            case "join" | "leave":
                return regrouped(self, self.order, ledger, events)
        return ledger  # grow, shamble and swap only move the phase on

    def _end(self, ledger: MossLedger, beside_moss: bool, events: list[Event]) -> MossLedger:
        if ledger.robbers_turn:
            ledger = ledger.with_robber(ledger.turn, sick=beside_moss)
            if beside_moss:
                events.append(
                    Event(
                        "sick",
                        msg(
                            "{player} is sick. Next turn: move {steps}, cut {cuts}.",
                            player=Who(ledger.turn),
                            steps=ledger.robber.steps,
                            cuts=ledger.robber.cuts,
                        ),
                    )
                )
        return self.order.next(ledger, events)

    def forgotten(self, ledger: MossLedger, deed: Action) -> Action | None:
        return forgotten.missing_report(ledger, deed)

    def trigger(self, deed: Action) -> str:
        return "fix turn" if deed.verb == "fix" and deed.words[0] == "turn" else deed.verb

    def waiting(self, ledger: MossLedger) -> Waiting:
        if ledger.rolling is None:
            return Waiting((ledger.turn,))
        return Waiting(
            tuple(dict.fromkeys((ledger.turn, ledger.rolling, self.order.moss_player(ledger)))), attacks.DICE
        )

    def chores(self, before: MossLedger | None, after: MossLedger, on_board: bool) -> list[Chore]:
        return [] if on_board else list(chores.pieces(before, after) if before else chores.setting_up(after))

    def fields(self, ledger: MossLedger) -> dict[str, object]:
        names = self.setup.names
        return {
            "grow": self.growth(ledger),
            "move": 0 if self.is_floored(ledger) else ledger.steps_left,
            "cuts": 0 if self.is_floored(ledger) else ledger.cuts_left,
            "zombies": ledger.zombies,
            "tombstones": ledger.tombstones,
            "tanks": ledger.tanks,
            "robbers": {
                names[seat]: structs.asdict(robber) for seat, robber in sorted(ledger.robbers.items())
            },
        }


def _lacks(ledger: MossLedger, item: str) -> Message | None:
    return None if getattr(ledger.robber, item) else _LACKS[item].given(player=Who(ledger.turn))


def _gain(ledger: MossLedger, seat: int, item: str, change: int) -> MossLedger:
    if item == "fuel":
        return ledger.with_robber(seat, fuel=ledger.robbers[seat].fuel + change)
    return ledger.with_robber(seat, flamethrower=change > 0)
