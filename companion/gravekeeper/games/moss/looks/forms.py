"""The commands of Moss."""

from gravekeeper.core.forms.form import Form
from gravekeeper.core.rules.fixes import piece_forms
from gravekeeper.games.moss.board.piece_fixes import KINDS
from gravekeeper.games.moss.tally.ledger import BURN

_TALLY = (
    Form("raise", "Raise", "a zombie is raised", depth="tally"),
    Form("attack NAME", "Attack", "a zombie moved beside that robber", asks=("Attack whom?",), depth="tally"),
    Form("gate", "Gateway", "moss reached the gateway", depth="tally"),
    Form("cut", "Cut a cube", "one cube is cut (reporting this is optional)", depth="tally"),
    Form("splooge", "Splooge", "the splooge is attacked", depth="tally"),
    Form("kill HELPER", "Kill", "two robbers try to kill a zombie", asks=("Who helps?",), depth="tally"),
    Form("take flamethrower|fuel", "Take", "an item is picked up", asks=("Take what?",), depth="tally"),
    Form("burn", f"Burn {BURN}", f"a tank burns up to {BURN} cubes", depth="tally"),
    Form(
        "end clear|spores",
        "End turn",
        "end the turn away from moss, or beside it",
        asks=("Beside moss?",),
        answers={"clear": "No", "spores": "Yes"},
        depth="tally",
    ),
    Form("fix zombies|tombstones|tanks COUNT", "Fix", "how many are on the board", depth="tally"),
)

_BOARD = (
    Form("place [SQUARE]", "Place", "put the robber on a start", asks=("Start where?",), depth="board"),
    Form("grow SQUARE…", "Grow", "grow a chain of cubes", asks=("Grow where?",), then="grow", depth="board"),
    Form("lift SQUARE", "Lift", "return a cube to the supply", asks=("Lift which cube?",), depth="board"),
    Form(
        "raise TOMBSTONE SQUARE",
        "Raise",
        "open a grave, and put its zombie beside it",
        asks=("Open which grave?", "Zombie goes where?"),
        depth="board",
    ),
    Form(
        "zombie FROM TO [NAME]",
        "Zombie",
        "move a zombie; it attacks a robber that it steps beside",
        asks=("Which zombie?", "Move it where?", "Attack whom?"),
        depth="board",
    ),
    Form("swap SQUARE", "Swap", "swap the splooge with a cube", asks=("Splooge goes where?",), depth="board"),
    Form("move SQUARE", "Move", "walk there", asks=("Move where?",), depth="board"),
    Form("cut SQUARE", "Cut", "cut a cube, or the splooge", asks=("Cut where?",), depth="board"),
    Form("kill SQUARE", "Kill", "try to kill that zombie", asks=("Which zombie?",), depth="board"),
    Form("take SQUARE", "Take", "pick up an item", asks=("Take from where?",), depth="board"),
    Form(
        "burn SQUARE…", "Burn", f"burn up to {BURN} cubes", asks=("Burn where?",), then="flame", depth="board"
    ),
    Form(
        "flame SQUARE…",
        "Burn on",
        "go on with the same tank",
        asks=("Burn on to?",),
        then="flame",
        depth="board",
    ),
    *piece_forms([kind for kind in KINDS if kind != "splooge"], ["splooge"]),
)

FORMS = (
    *_TALLY,
    *_BOARD,
    Form("give NAME flamethrower|fuel", "Give", "hand an item over", asks=("Give to whom?", "Give what?")),
    Form("end", "End turn", "end the turn"),
    Form("fix move|cuts|attacks COUNT", "Fix", "how many are left this turn"),
    Form("fix skips|fuel NAME COUNT", "Fix", "a robber's count"),
    Form("fix sick|down|flamethrower NAME yes|no", "Fix", "a robber's status"),
)
