"""The order of a turn. `walk`, `shamble` and `crowded` are deeds that only a board reports."""

from gravekeeper.core.rules.phases import OVER, Phases, Way

ZOMBIES, HUMAN = CHOOSING = ("zombie turn", "human turn")
ARMING = "weapons"
TIED = "tied"
DEALING = "dealing"

PHASES = Phases(
    [
        Way(["shamble"], [ZOMBIES]),
        Way(["spawn"], [ZOMBIES], [HUMAN]),
        Way(["walk", "dash", "turn"], [HUMAN]),
        Way(["search"], [HUMAN], [DEALING, HUMAN]),
        Way(["exit"], [HUMAN], [OVER, ZOMBIES, HUMAN]),
        Way(["end"], CHOOSING, [ZOMBIES, HUMAN]),
        Way(["crowded"], CHOOSING),
        Way(["fight"], CHOOSING, [ARMING]),
        Way(["weapon", "pass"], [ARMING]),
        Way(["roll"], [ARMING, TIED], [OVER, TIED, DEALING, ZOMBIES, HUMAN]),
        Way(["deal"], [DEALING], [DEALING, ZOMBIES, HUMAN]),
        Way(["fix"], CHOOSING, [OVER, DEALING, ZOMBIES, HUMAN]),
        Way(["forgot"], [*CHOOSING, ARMING]),
        Way(["join"], CHOOSING),
        Way(["leave"], CHOOSING, [OVER, ZOMBIES, HUMAN]),
        Way(["concede", "draw", "stop"], CHOOSING, [OVER]),
    ],
    tests={
        ZOMBIES: lambda ledger: ledger.zombies_turn,
        TIED: lambda ledger: ledger.fight is not None,
        DEALING: lambda ledger: bool(ledger.owed),
    },
)
