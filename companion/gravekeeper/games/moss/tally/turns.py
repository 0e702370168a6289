"""Whose turn comes next."""

from msgspec.structs import replace

from gravekeeper.core.rules.events import Event
from gravekeeper.core.rules.fixes import nearest_turn, other_round
from gravekeeper.core.rules.setup import Setup
from gravekeeper.games.moss.tally.ledger import MossLedger
from gravekeeper.words.messages import Who, msg, plural


class TurnOrder:
    """The teams alternate, and each goes round its own seats without regard to rounds."""

    def __init__(self, setup: Setup) -> None:
        self.moss = setup.side("moss")
        self.robbers = setup.side("robbers")
        self._in_a_round = 2 * max(len(self.moss), len(self.robbers))
        self._first_edition = setup.is_first_edition
        self._sickness_waits = setup.rules["sickness"] == "waits"

    def seat(self, turns: int) -> int:
        team = self.robbers if turns % 2 else self.moss
        return team[turns // 2 % len(team)]

    def moss_player(self, ledger: MossLedger) -> int:
        """Who plays the moss now, or did last."""
        return self.seat(ledger.turns - ledger.turns % 2)

    def next(self, ledger: MossLedger, events: list[Event]) -> MossLedger:
        turns = ledger.turns + 1
        seat = self.seat(turns)
        robber = ledger.robbers.get(seat)
        if robber and robber.skips:
            more = plural(
                "{player} skips a turn: {count} more to skip.",
                "{player} skips a turn: {count} more to skip.",
                robber.skips - 1,
            )
            skips = more if robber.skips > 1 else msg("{player} skips a turn: back next turn.")
            events.append(Event("skip", skips.given(player=Who(seat))))
            ledger = ledger.with_robber(
                seat, skips=robber.skips - 1, sick=robber.sick and self._sickness_waits
            )
            turns += 1
        new_round = turns % self._in_a_round == 0
        return self._start(replace(ledger, round=ledger.round + new_round), turns, events)

    def hand_to(self, ledger: MossLedger, seat: int, events: list[Event]) -> MossLedger:
        """Start this seat's nearest turn afresh."""
        now, length = ledger.turns, self._in_a_round
        first = now - now % length
        if self._first_edition:
            turns = min(
                (t for t in range(first, first + length) if self.seat(t) == seat), key=lambda t: abs(t - now)
            )
            return self._start(ledger, turns, events)
        around = range(max(0, first - length) if ledger.round > 1 else first, first + 2 * length)
        turns = nearest_turn(now, (turns for turns in around if self.seat(turns) == seat), length)
        if rounds := (turns - first) // length:
            events.append(other_round(ledger.round + rounds))
        return self._start(replace(ledger, round=ledger.round + rounds), turns, events)

    def _start(self, ledger: MossLedger, turns: int, events: list[Event]) -> MossLedger:
        seat = self.seat(turns)
        ledger = replace(ledger, turns=turns, turn=seat, attacks=0, steps=0, cuts=0, tried_kill=False)
        if ledger.robbers_turn and ledger.robber.down:
            events.append(Event("up", msg("{player} gets up.", player=Who(seat))))
            return ledger.with_robber(seat, down=False)
        return ledger
