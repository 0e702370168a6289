"""Zombie Mansion, as the catalogue lists it."""

from gravekeeper.core.rulebook import BoardDepth, HouseRule, Rulebook, Side
from gravekeeper.core.rules.setup import COLOURS
from gravekeeper.games.mansion import balance
from gravekeeper.games.mansion.board.geometry import MansionGeometry
from gravekeeper.games.mansion.board.position import LEGEND, MansionPosition
from gravekeeper.games.mansion.looks import art
from gravekeeper.games.mansion.looks.forms import FORMS
from gravekeeper.games.mansion.looks.presenter import MansionPresenter, tokens
from gravekeeper.games.mansion.tally.cards import DECKS
from gravekeeper.games.mansion.tally.ledger import MansionLedger
from gravekeeper.games.mansion.tally.rules import MansionRules

HOUSE_RULES = (
    HouseRule(
        "ties",
        "Ties",
        {
            "reroll": "A tie is rolled again.",
            "human": "The humans win ties.",
            "zombie": "The zombies win ties.",
        },
    ),
    HouseRule(
        "spawn",
        "Spawn",
        {"second": "A zombie may be added in even rounds.", "every": "A zombie may be added in every round."},
    ),
    HouseRule(
        "losses",
        "Losses",
        {
            "side": "The whole losing side of a fight falls.",
            "one": "Only the loser with the lowest die falls.",
        },
    ),
    HouseRule(
        "escape",
        "Escape",
        {
            "any": "The humans win if any of them escapes.",
            "last": "Humans win if the last one inside escapes.",
            "all": "The humans win only if all of them escape.",
        },
    ),
)

REMINDER = (
    ("To win", "Humans: get out, or destroy every zombie. Zombies: let nobody leave."),
    (
        "Zombie turn",
        "Move up to 3 zombies, 3 steps each. In even rounds, end by adding one on a bloody hand.",
    ),
    (
        "Human turn",
        "Move 4, plus one move card. Stop on a bloody hand to take a weapon card, and chip the hand.",
    ),
    ("Fights", "A d12 for each human, a d6 for each zombie. The side with the lower total falls."),
    ("Cards", "Each human may add one weapon, before the roll. Each zombie destroyed earns a move card."),
    ("The fallen", "They join the zombie team and add a zombie. From then on, humans go in any order."),
)

MANSION = Rulebook(
    key="mansion",
    package="gravekeeper.games.mansion",
    title="Zombie Mansion",
    short_title="Zombie Mansion",
    credit="With thanks to its designers, whom the published rules do not name.",
    sides=(
        Side("zombies", "zombie", "Zombies", "The zombies win", 1, 1, COLOURS[-1:], contested=True),
        Side("humans", "humans", "Humans", "The humans win", 7, 3, COLOURS[:-1], holds_cards=True),
    ),
    ledger=MansionLedger,
    rules=MansionRules,
    presenter=MansionPresenter,
    forms=FORMS,
    reminder=REMINDER,
    cues=art.CUES,
    icons=art.ICONS,
    house_rules=HOUSE_RULES,
    decks=DECKS,
    tokens=tokens,
    tallies={"fight": "Fights", "fall": "Fights lost"},
    balance=balance.WINS,
    board=BoardDepth(
        LEGEND, "manor", MansionPosition, MansionGeometry, art.SPRITES, {"chip": "o", "zombie": "z"}
    ),
)
