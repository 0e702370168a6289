"""Moss, as the catalogue lists it."""

from gravekeeper.core.rulebook import BoardDepth, HouseRule, Rulebook, Side
from gravekeeper.games.moss import balance
from gravekeeper.games.moss.board.geometry import MossGeometry
from gravekeeper.games.moss.board.position import LEGEND, MossPosition
from gravekeeper.games.moss.looks import art
from gravekeeper.games.moss.looks.forms import FORMS
from gravekeeper.games.moss.looks.presenter import MossPresenter
from gravekeeper.games.moss.tally.ledger import OPENING_GROWTH, MossLedger
from gravekeeper.games.moss.tally.rules import MossRules

HOUSE_RULES = (
    HouseRule(
        "ties",
        "Ties",
        {
            "nothing": "A tie is no knockout and no step to a kill.",
            "moss": "The moss wins ties.",
            "robber": "The robber wins ties.",
            "reroll": "A tie is rolled again.",
        },
    ),
    HouseRule(
        "opening",
        "Opening",
        {
            "round": f"In round 1, each moss player grows {OPENING_GROWTH}.",
            "turn": f"Only the very first turn grows {OPENING_GROWTH}.",
        },
    ),
    HouseRule(
        "knockout",
        "Knockout",
        {
            "immune": "A robber who is down cannot be attacked.",
            "reset": "A second knockout goes back to 2 skips.",
            "stack": "A second knockout adds 2 skips.",
        },
    ),
    HouseRule(
        "sickness",
        "Sickness",
        {
            "lapses": "Sickness wears off in a skipped turn.",
            "waits": "Sickness lasts until a turn is played.",
        },
    ),
    HouseRule(
        "passing",
        "Passing",
        {"off": "Robbers keep what they pick up.", "on": "A robber may hand an item to one nearby."},
    ),
    HouseRule(
        "flame",
        "Flame",
        {
            "chain": "Each cube burnt is beside the last one.",
            "spread": "Each cube burnt is beside any burnt one.",
        },
    ),
)

REMINDER = (
    ("To win", "Moss: get a cube onto the gateway. Robbers: cut the splooge."),
    (
        "Moss turn",
        "Grow a chain of 3 cubes (6 to open). Raise zombies, move them, then swap the splooge with a cube.",
    ),
    (
        "Zombies",
        "A cube on a tombstone can become a zombie. Each moves 2, and attacks a robber it steps beside.",
    ),
    ("Attacks", "The robber's better die meets the zombie's. If it is lower, the robber skips two turns."),
    (
        "Robber turn",
        "Move 4 and cut 3 cubes, in any order. End beside moss, and next turn it is move 3, cut 1.",
    ),
    ("Kills", "Two robbers beside a zombie may try once a turn. They must win two rolls. Losing is free."),
    ("Flamethrower", "Picking up is free. Each tank burns up to 10 joined cubes, but never the splooge."),
)

MOSS = Rulebook(
    key="moss",
    package="gravekeeper.games.moss",
    title="Attack of the Mutant Moss from Outer Space!",
    short_title="Mutant Moss",
    credit="A game by Ian Hedberg (2011).",
    sides=(
        Side("moss", "moss", "Moss", "The moss wins", 4, 3, ("Green", "Purple", "Orange", "Pink")),
        Side("robbers", "robbers", "Robbers", "The robbers win", 4, 3, ("Red", "Blue", "Yellow", "White")),
    ),
    ledger=MossLedger,
    rules=MossRules,
    presenter=MossPresenter,
    forms=FORMS,
    reminder=REMINDER,
    cues=art.CUES,
    icons=art.ICONS,
    house_rules=HOUSE_RULES,
    tokens=lambda decks: {"flamethrower": "Flamethrower", "fuel": "Fuel"},
    tallies={"knockout": "Knockouts", "kill": "Zombies killed"},
    balance=balance.WINS,
    board=BoardDepth(
        LEGEND,
        "cemetery",
        MossPosition,
        MossGeometry,
        art.SPRITES,
        {"grave": "_", "fuel": "U", "flamethrower": "F", "moss": "m", "splooge": "@", "zombie": "z"},
    ),
)
