"""The printed kit of Zombie Mansion."""

from collections.abc import Mapping

from gravekeeper.core.art.kit import Component, Deck, Face, Kit, Section
from gravekeeper.core.rules.actions import counted
from gravekeeper.core.rules.setup import COLOURS, Setup
from gravekeeper.games.mansion.board.position import CHIPS
from gravekeeper.games.mansion.looks.figures import BOOT, COBWEB, HAND_PRINT, PIECES, WEAPONS
from gravekeeper.games.mansion.rulebook import MANSION
from gravekeeper.games.mansion.tally.cards import CARD
from gravekeeper.games.mansion.tally.fights import HUMAN_DIE, ZOMBIE_DIE
from gravekeeper.games.mansion.tally.ledger import (
    HUMAN_STEPS,
    MOST_ZOMBIES,
    ZOMBIE_MOVES,
    ZOMBIE_STEPS,
    starting_zombies,
)


def _weapon(value: int) -> Face:
    if not value:
        return Face(COBWEB, "Nothing here but cobwebs")
    return Face(WEAPONS[min(value, len(WEAPONS)) - 1], f"Add {value} to a fight, before the roll")


def _move(value: int) -> Face:
    return Face(BOOT, f"Take {counted(value, 'extra step')} this turn" if value else "No extra step")


_DECKS = {"weapons": Deck("Weapon", HAND_PRINT, _weapon), "moves": Deck("Move", BOOT, _move)}


def _token(name: str) -> Face:
    card, value = name.split()
    deck = next(deck for deck in _DECKS if CARD[deck] == card)
    return Face(_DECKS[deck].face(int(value)).figure, "Tap as you play such a card")


def _rules(setup: Setup, ruling: Mapping[str, str]) -> list[Section]:
    return [
        (
            "The aim",
            [
                "The *humans* want out of the house, and the *zombies* want them to stay. The humans win at "
                "once if the board is ever clear of zombies. Otherwise, play until each has fled or fallen. "
                f"{ruling['escape']} If not, the zombies win, and with them everyone who fell.",
            ],
        ),
        ("Getting ready", _getting_ready()),
        (
            "The zombie turn",
            [
                "First settle every contact that the humans left unfought. Then move as many as "
                f"{ZOMBIE_MOVES} different zombies, up to {ZOMBIE_STEPS} steps apiece and never onto an "
                "exit. When all have moved, settle every new contact.",
                f"{ruling['spawn']} It comes last, and goes on a free hand. The chance cannot be saved up, "
                f"and the board holds {MOST_ZOMBIES} zombies at most.",
            ],
        ),
        (
            "A human's turn",
            [
                f"Make one move of up to {HUMAN_STEPS} steps. Before it you may play one *move card*, which "
                "adds its number. Step on an *exit* and you are safe: discard your cards.",
                "Finish your move on a bloody hand with no chip, and you *search* it: draw a weapon card, "
                "keep it secret, and cover the hand with a chip.",
                "If you are in contact, fight now or wait for friends to join in.",
            ],
        ),
        (
            "Fights",
            [
                "A fight draws in every piece that is joined to it by a chain of contacts. Before any die is "
                "thrown, each human in it may spend one *weapon card*.",
                f"Throw a {HUMAN_DIE}-sided die per human and a {ZOMBIE_DIE}-sided die per zombie. Sum each "
                f"side, weapons included: the bigger sum wins. {ruling['ties']} Weapons played count until "
                f"the fight is decided. {ruling['losses']}",
                "Fallen zombies leave the board. Each is worth a move card, handed round the humans in the "
                "fight, beginning with the one it started from. Reshuffle used move cards when their pile "
                "runs out; used weapons never return.",
            ],
        ),
        (
            "When a human falls",
            [
                "Discard your cards, take off your pawn and change sides. Stand a new zombie on a free hand; "
                "failing that, on any vacant square that is no exit and has no human beside it. From now on "
                "the zombie players share their one turn, and each round the humans choose their own order.",
            ],
        ),
    ]


def _getting_ready() -> list[str]:
    most = MANSION.side("humans").most
    zombies = ", ".join(f"{starting_zombies(humans)} for {humans}" for humans in range(2, most + 1))
    return [
        f"One player runs the zombies, and up to {most} are humans. Rivals for the zombies' seat throw a "
        f"{ZOMBIE_DIE}-sided die, and the best throw takes it; throw again to break a tie. Shuffle each deck "
        "and lay it face down.",
        "The humans stand their pawns on start squares. Then the zombies go on free hands: "
        f"{starting_zombies(1)} for 1 human, {zombies}. Call a hand print *free*, chip or no "
        "chip, when it is vacant and has no human beside it.",
        "Each round opens with the zombie turn. The humans follow, anticlockwise.",
        "Squares are *beside* each other when they have a side in common, and every step goes to such a "
        "square. Walls and enemies bar the way. You may pass a friend, but must stop on a vacant square. A "
        "human beside a zombie is in *contact*, and a step that makes contact is the last of its move.",
    ]


KIT = Kit(
    emblem=PIECES["zombie"],
    components=(
        # One more than there can be humans, since any colour may win the roll for the zombies' seat.
        *(Component(colour, PIECES["human"].tinted(colour), stands=True) for colour in COLOURS),
        Component("Zombie", PIECES["zombie"], MOST_ZOMBIES, stands=True),
        Component("Chip", PIECES["chip"], CHIPS),
    ),
    dice=f"a die with {HUMAN_DIE} sides and a die with {ZOMBIE_DIE}",
    key={
        "wall": "Wall",
        "doorway": "Doorway (floor)",
        "start": "Start",
        "exit": "Exit",
        "hand": "Bloody hand",
    },
    rules=_rules,
    token=_token,
    decks=_DECKS,
)
