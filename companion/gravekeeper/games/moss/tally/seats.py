"""Joining and leaving in the middle of a game."""

from msgspec.structs import replace

from gravekeeper.core.rules.events import Event
from gravekeeper.core.rules.ledger import DESERTED, Rules
from gravekeeper.games.moss.tally.ledger import TANKS, MossLedger, Robber
from gravekeeper.games.moss.tally.turns import TurnOrder


def regrouped(
    rules: Rules[MossLedger], order: TurnOrder, ledger: MossLedger, events: list[Event]
) -> MossLedger:
    """Bring the robbers and the turns into line with the seats. A leaver's items go back to be found."""
    moss, robbers = rules.team(ledger, "moss"), rules.team(ledger, "robbers")
    if not (moss and robbers):
        return rules.given_up(ledger, "robbers" if moss else "moss", DESERTED)
    dropped = sum(robber.fuel for seat, robber in ledger.robbers.items() if seat not in robbers)
    ledger = replace(
        ledger,
        robbers={seat: ledger.robbers.get(seat, Robber()) for seat in robbers},
        tanks=min(TANKS, ledger.tanks + dropped),
    )
    return order.with_teams(ledger, (moss, robbers), events)
