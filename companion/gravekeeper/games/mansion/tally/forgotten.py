"""Reports that were forgotten, and show only when a later one is refused."""

from msgspec.structs import replace

from gravekeeper.core.rules.actions import Action
from gravekeeper.core.rules.events import Event
from gravekeeper.games.mansion.tally.cards import Cards, held
from gravekeeper.games.mansion.tally.ledger import ALL_OUT, MOST_ZOMBIES, MansionLedger, not_inside
from gravekeeper.words.messages import Message, Who, msg

_LATE = {
    "weapons": msg("Corrected: {player} has found a weapon card."),
    "moves": msg("Corrected: {player} has earned a move card."),
}


class Forgotten:
    def __init__(self, cards: Cards) -> None:
        self._cards = cards

    def missing_report(self, ledger: MansionLedger, deed: Action) -> Action | None:
        if deed.verb == "fight" and deed.numbers[0] > ledger.zombies:
            return Action("forgot", words=("spawn",))
        if deed.verb not in ("weapon", "dash"):
            return None
        seat, deck = (deed.seats[0], "weapons") if deed.verb == "weapon" else (ledger.turn, "moves")
        empty = seat in ledger.humans and not held(ledger.humans[seat], deck)
        return Action("forgot", (seat,), words=(deck,)) if empty else None

    def objection(self, ledger: MansionLedger, forgot: Action) -> Message | None:
        if not forgot.seats:
            return ALL_OUT if ledger.zombies >= MOST_ZOMBIES else None
        if self._cards.dealt_by_box:
            return msg("The box deals this deck, so its count is right.")
        if not self._cards.left(ledger, forgot.words[0]):
            return msg("That deck is empty.")
        return not_inside(ledger, forgot.seats[0])

    def effect(self, ledger: MansionLedger, forgot: Action, events: list[Event]) -> MansionLedger:
        if not forgot.seats:
            events.append(Event("fix", msg("Corrected: a zombie was added.")))
            return replace(ledger, zombies=ledger.zombies + 1)
        events.append(Event("fix", _LATE[forgot.words[0]].given(player=Who(forgot.seats[0]))))
        return self._cards.award(ledger, forgot.seats[0], forgot.words[0])
