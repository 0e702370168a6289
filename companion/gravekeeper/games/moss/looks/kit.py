"""The printed kit of Mutant Moss."""

from collections.abc import Mapping

from msgspec.structs import replace

from gravekeeper.core.art.kit import Component, Face, Kit, Section
from gravekeeper.core.rules.setup import Setup
from gravekeeper.games.moss.looks.figures import PIECES
from gravekeeper.games.moss.rulebook import MOSS
from gravekeeper.games.moss.tally.attacks import DICE
from gravekeeper.games.moss.tally.ledger import BURN, CUBES, SKIPS, TANKS, TOMBSTONES, ZOMBIE_STEPS, Robber
from gravekeeper.games.moss.tally.rules import MossRules

_TOKENS = {"flamethrower": "Tap to pick up, or to burn", "fuel": "Tap to pick up a tank"}


def _rules(setup: Setup, ruling: Mapping[str, str]) -> list[Section]:
    return [
        (
            "The aim",
            [
                "Something green has crawled out of a wreck among the graves. The *moss* wins the moment "
                "one of its cubes lies on the gateway. The *robbers* win the moment they cut the splooge, "
                "its one weak spot.",
            ],
        ),
        (
            "Getting ready",
            [
                f"Form two teams, each of up to {MOSS.side('robbers').most}. Lay the splooge on the "
                "spaceship and each item on its pale picture. One by one, the robbers stand their pawns on "
                f"vacant stars. The {CUBES} moss cubes are the supply; any that leave the board rejoin it.",
                "The teams take turns about, moss first, and each passes its turn from member to member. "
                "A round is over when everyone in the bigger team has had a go.",
                "Squares are *beside* each other when they have a side in common. Nothing goes diagonally "
                "or into a wall.",
            ],
        ),
        ("A moss turn, in this order", _moss_turn(setup, ruling)),
        (
            "When a zombie attacks",
            [
                "The robber throws two dice and keeps the better; the moss throws one. The higher die wins. "
                f"{ruling['ties']}",
                f"A beaten robber is *down*: tip the pawn over. They miss {SKIPS} of their own turns, keep "
                f"their items, and stand up as the next one begins. {ruling['knockout']}",
            ],
        ),
        ("A robber's turn, in any order", _robber_turn(ruling)),
    ]


def _moss_turn(setup: Setup, ruling: Mapping[str, str]) -> list[str]:
    rules = MossRules(setup)
    growth = rules.growth(replace(rules.opening(None), round=2))
    return [
        f"*1. Grow* a chain of {growth} cubes. {ruling['opening']} Begin beside any cube or the splooge, and "
        "lay each further cube beside the one before. Cubes stay off moss, the splooge, open graves and "
        "standing robbers, but may slide under a zombie. Stop early only at a dead end or with no cube "
        "left. If the supply is too small, you may first top it up from the board.",
        "*2. Raise* zombies, if you like. Trade a cube that is on a tombstone for an open grave, and stand a "
        "zombie beside it, clear of moss, splooge, pawns and the gateway.",
        f"*3. Shamble.* Every zombie, even a new one, may take up to {ZOMBIE_STEPS} steps. Moss and splooge "
        "are no obstacle; pawns and the gateway are. A step that brings it beside a robber who may be "
        "attacked is its last, and it attacks one such robber. To attack it must step, if only out and back.",
        "*4. Swap* the splooge, if you like, with a cube beside it that has no robber under it.",
    ]


def _robber_turn(ruling: Mapping[str, str]) -> list[str]:
    well, sick = Robber(), Robber(sick=True)
    return [
        f"*Walk* up to {well.steps} steps in all. You cannot enter moss, the splooge, the gateway or a "
        "square with a pawn. Your *reach* is your own square and those beside it.",
        f"*Cut* up to {well.cuts} cubes within reach. Spend a cut on the splooge, and you have won.",
        f"*Pick up* any item within reach, even under moss, at no cost. {ruling['passing']}",
        f"*Burn*, if you hold the flamethrower. Each tank that you give up clears as many as {BURN} cubes, "
        f"the first within reach. {ruling['flame']} The splooge stops the fire unharmed. Fire costs no cut.",
        "*Kill*, once a turn, a zombie that is beside both you and another standing robber. Throw as for an "
        "attack: win twice running and it is gone. Failure does you no harm.",
        f"Finish with moss or the splooge within reach, and you are *sick*: your next turn has only "
        f"{sick.steps} steps and {sick.cuts} cut. {ruling['sickness']}",
    ]


KIT = Kit(
    emblem=PIECES["splooge"],
    components=(
        *(
            Component(colour, PIECES["robber"].tinted(colour), stands=True)
            for colour in MOSS.side("robbers").colours
        ),
        Component("Zombie", PIECES["zombie"], TOMBSTONES, stands=True),
        Component("Moss", PIECES["moss"], CUBES),
        Component("Splooge", PIECES["splooge"]),
        Component("Flamethrower", PIECES["flamethrower"]),
        Component("Fuel", PIECES["fuel"], TANKS),
        Component("Grave", PIECES["grave"], TOMBSTONES),
    ),
    dice=f"{len(DICE)} dice with {DICE[0]} sides",
    key={
        "wall": "Wall",
        "doorway": "Paving (floor)",
        "spaceship": "Spaceship",
        "gateway": "Gateway",
        "tombstone": "Tombstone",
        "start": "Robber's start",
        "flamethrower": "Flamethrower",
        "fuel": "Fuel tank",
    },
    rules=_rules,
    token=lambda name: Face(PIECES[name], _TOKENS[name]),
)
