"""The two decks. With printed cards every value is `HIDDEN`, and the same code only counts."""

from msgspec.structs import replace

from gravekeeper.core.forms.form import card_name
from gravekeeper.core.rules.actions import who
from gravekeeper.core.rules.ledger import HIDDEN, Deal
from gravekeeper.core.rules.setup import Setup
from gravekeeper.games.mansion.tally.ledger import Human, MansionLedger

DECKS = {"weapons": (0,) * 10 + (1, 2, 3, 4, 5) * 4, "moves": (1, 2, 3) * 10}
CARD = {"weapons": "weapon", "moves": "move"}


def held(human: Human, deck: str) -> tuple[int, ...]:
    return human.weapons if deck == "weapons" else human.moves


class Cards:
    def __init__(self, setup: Setup) -> None:
        self._decks = setup.decks
        self.dealt_by_box = setup.cards == "box"
        self.values = {deck: sorted(set(cards)) for deck, cards in setup.decks.items()}

    def piles(self) -> dict[str, tuple[int, ...]]:
        return {deck: cards if self.dealt_by_box else _hidden(cards) for deck, cards in self._decks.items()}

    def left(self, ledger: MansionLedger, deck: str) -> int:
        """How many more cards this deck can give."""
        owed = sum(owed_deck == deck for _, owed_deck in ledger.owed)
        return len(ledger.piles[deck]) + (len(ledger.discards) if deck == "moves" else 0) - owed

    def award(self, ledger: MansionLedger, seat: int, deck: str) -> MansionLedger:
        ledger = replace(ledger, owed=(*ledger.owed, (seat, deck)))
        return ledger if self.dealt_by_box else self.deal(ledger, HIDDEN)

    def due(self, ledger: MansionLedger) -> Deal:
        deck = ledger.owed[0][1]
        return Deal(deck, ledger.piles[deck] or ledger.discards)

    def deal(self, ledger: MansionLedger, card: int) -> MansionLedger:
        (seat, deck), owed = ledger.owed[0], ledger.owed[1:]
        discards = ledger.discards if ledger.piles[deck] else ()
        piles = {**ledger.piles, deck: _without(self.due(ledger).cards, card)}
        hand = tuple(sorted((*held(ledger.humans[seat], deck), card)))
        return replace(ledger, owed=owed, piles=piles, discards=discards).with_human(seat, **{deck: hand})

    def against_playing(
        self, ledger: MansionLedger, seat: int, deck: str, values: tuple[int, ...]
    ) -> str | None:
        hand = held(ledger.humans[seat], deck)
        if not hand:
            return f"{who(seat)} has no {CARD[deck]} card."
        if values[0] not in self.values[deck]:
            return f"No {CARD[deck]} card is {card_name(values[0]).lower()}."
        if self.dealt_by_box and values[0] not in hand:
            return f"{who(seat)} does not hold that card."
        return None

    def discard(self, ledger: MansionLedger, seat: int, deck: str, value: int) -> MansionLedger:
        card = value if self.dealt_by_box else HIDDEN
        if deck == "moves":
            ledger = replace(ledger, discards=tuple(sorted((*ledger.discards, card))))
        return ledger.with_human(seat, **{deck: _without(held(ledger.humans[seat], deck), card)})

    def put_back(self, ledger: MansionLedger, seat: int, deck: str) -> MansionLedger:
        """Return a hand's lowest card to its pile, as if it had never been drawn."""
        card, *others = held(ledger.humans[seat], deck)
        piles = {**ledger.piles, deck: tuple(sorted((*ledger.piles[deck], card)))}
        return replace(ledger, piles=piles).with_human(seat, **{deck: tuple(others)})

    def discard_hand(self, ledger: MansionLedger, seat: int) -> MansionLedger:
        discards = tuple(sorted(ledger.discards + ledger.humans[seat].moves))
        return replace(ledger, discards=discards).with_human(seat, weapons=(), moves=())

    def seen_by(self, ledger: MansionLedger, seat: int) -> MansionLedger:
        """What is left in the piles would give the hands away, so they are hidden too."""
        if not self.dealt_by_box:
            return ledger
        humans = {
            owner: human
            if owner == seat
            else Human(human.status, _hidden(human.weapons), _hidden(human.moves))
            for owner, human in ledger.humans.items()
        }
        piles = {deck: _hidden(cards) for deck, cards in ledger.piles.items()}
        return replace(ledger, humans=humans, piles=piles, discards=_hidden(ledger.discards))


def _hidden(cards: tuple[int, ...]) -> tuple[int, ...]:
    return (HIDDEN,) * len(cards)


def _without(cards: tuple[int, ...], card: int) -> tuple[int, ...]:
    at = cards.index(card)
    return cards[:at] + cards[at + 1 :]
