"""The order of a turn. `grow`, `shamble`, `swap` and `walk` are deeds that only a board reports."""

from gravekeeper.core.rules.phases import OVER, Phases, Way

GROWING, RAISING, HUNTING, SWAPPED = MOSS_TURN = ("growing", "raising", "hunting", "swapped")
ROBBER = "robber"
ATTACK_ROLL = "attack roll"
KILL_ROLL = "kill roll"
CHOOSING = (*MOSS_TURN, ROBBER)

PHASES = Phases(
    [
        Way(["grow"], [GROWING]),
        Way(["raise"], [GROWING, RAISING], [RAISING]),
        Way(["shamble"], [GROWING, RAISING, HUNTING], [HUNTING]),
        Way(["attack"], [GROWING, RAISING, HUNTING], [ATTACK_ROLL]),
        Way(["roll"], [ATTACK_ROLL], [ATTACK_ROLL, HUNTING]),
        Way(["swap"], [GROWING, RAISING, HUNTING], [SWAPPED]),
        Way(["gate"], MOSS_TURN, [OVER]),
        Way(["walk", "cut", "take", "burn", "give"], [ROBBER]),
        Way(["kill"], [ROBBER], [KILL_ROLL]),
        Way(["roll"], [KILL_ROLL], [KILL_ROLL, ROBBER]),
        Way(["splooge"], [ROBBER], [OVER]),
        Way(["end", "fix turn"], CHOOSING, [ROBBER, GROWING]),
        Way(["fix", "forgot", "join"], CHOOSING),
        *(Way(["leave"], [phase], [OVER, phase]) for phase in MOSS_TURN),
        Way(["leave"], [ROBBER], [OVER, ROBBER, GROWING]),
        Way(["concede", "draw"], CHOOSING, [OVER]),
    ],
    tests={
        ROBBER: lambda ledger: ledger.robbers_turn,
        ATTACK_ROLL: lambda ledger: ledger.rolling is not None,
        KILL_ROLL: lambda ledger: ledger.rolling is not None,
    },
)
