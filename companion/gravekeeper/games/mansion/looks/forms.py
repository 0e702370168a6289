"""The commands of Zombie Mansion."""

from gravekeeper.core.forms.form import Form
from gravekeeper.core.rules.fixes import piece_forms

FORMS = (
    Form(
        "fight NAME… COUNT",
        "Fight",
        "those humans (Ann,Bob) fight that many zombies",
        asks=("Who fights?", "Zombies"),
        depth="tally",
    ),
    Form("search", "Search", "a weapon card is taken from a bloody hand", depth="tally"),
    Form("exit", "Escape", "the human escapes", depth="tally"),
    Form("spawn", "Spawn", "a zombie is added, which ends the turn", depth="tally"),
    Form("place [SQUARE]", "Place", "put the next piece down", asks=("Place it where?",), depth="board"),
    Form("move SQUARE", "Move", "the human walks there", asks=("Move where?",), depth="board"),
    Form(
        "move FROM TO",
        "Move",
        "a zombie walks there",
        asks=("Which zombie?", "Move it where?"),
        depth="board",
    ),
    Form(
        "fight NAME", "Fight", "start the fight that this human is in", asks=("Whose fight?",), depth="board"
    ),
    Form("spawn SQUARE", "Spawn", "add a zombie and end the turn", asks=("Spawn where?",), depth="board"),
    Form(
        "weapon NAME VALUE",
        "Weapon",
        "play a weapon card, 0 for a blank",
        asks=("Who plays one?", "Which weapon?"),
        card=True,
    ),
    Form("pass NAME", "No weapon", "play no weapon in this fight", asks=("Who passes?",)),
    Form("dash VALUE", "Dash", "play a move card", asks=("Which move card?",), card=True),
    Form("turn NAME", "Let another go", "another human goes first", asks=("Who goes first?",)),
    Form("end", "End turn", "end the turn"),
    Form("fix zombies COUNT", "Fix", "how many are on the board", depth="tally"),
    Form("fix unfound COUNT", "Fix", "how many printed weapon cards are still to be found"),
    Form("fix teams yes|no", "Fix", "whether turns go by team"),
    Form("fix weapons|moves NAME COUNT", "Fix", "how many cards a human holds"),
    Form("fix status NAME inside|escaped|zombie", "Fix", "what became of a human"),
    Form("fix played NAME yes|no", "Fix", "whether a human has had this round's turn"),
    *piece_forms(["zombie", "chip"], []),
)
