"""Joining and leaving in the middle of a game. An escape or a fall outlasts its player's going."""

from msgspec.structs import replace

from gravekeeper.core.rules.events import DRAW, Event, Outcome
from gravekeeper.core.rules.ledger import DESERTED, Rules
from gravekeeper.core.rules.seating import side_is_full
from gravekeeper.games.mansion.tally.cards import Cards
from gravekeeper.games.mansion.tally.ledger import MOST_HUMANS, ZOMBIE_PLAYER, Human, MansionLedger
from gravekeeper.games.mansion.tally.turns import Turns
from gravekeeper.words.messages import Message, Who, msg


class Seats:
    def __init__(self, rules: Rules[MansionLedger], cards: Cards, turns: Turns) -> None:
        self._rules = rules
        self._cards = cards
        self._turns = turns

    def against_joining(self, ledger: MansionLedger, seat: int, side: str) -> Message | None:
        if side == "zombies":
            return None
        if seat == ZOMBIE_PLAYER or seat in ledger.those("zombie"):
            return msg("{player} has played the zombies, and can only go back to them.", player=Who(seat))
        return side_is_full(MOST_HUMANS) if len({*ledger.humans, seat}) > MOST_HUMANS else None

    def joined(self, ledger: MansionLedger, seat: int, side: str) -> MansionLedger:
        return replace(ledger, humans={seat: Human(), **ledger.humans}) if side == "humans" else ledger

    def left(self, ledger: MansionLedger, seat: int, events: list[Event]) -> MansionLedger:
        if not self._rules.team(ledger, "zombies"):
            return self._rules.given_up(ledger, "zombies", DESERTED)
        if seat not in ledger.those("inside"):
            return ledger
        ledger = self._cards.discard_hand(ledger, seat)
        ledger = replace(
            ledger, humans={other: human for other, human in ledger.humans.items() if other != seat}
        )
        if ledger.those("inside"):
            return self._turns.next(ledger, events) if ledger.turn == seat else ledger
        if not ledger.those("escaped"):
            return self._rules.given_up(ledger, "humans", DESERTED)
        unsettled = Outcome(DRAW, msg("The last one inside has left the table."))
        return replace(ledger, outcome=self._turns.decided(ledger) or unsettled)
