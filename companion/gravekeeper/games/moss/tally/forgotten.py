"""Reports that were forgotten, and show only when a later one is refused."""

from gravekeeper.core.rules.actions import Action
from gravekeeper.games.moss.tally.ledger import MossLedger
from gravekeeper.words.messages import msg

LATE = {
    "raise": msg("Corrected: a zombie was raised."),
    "flamethrower": msg("Corrected: {player} has picked up the flamethrower."),
    "fuel": msg("Corrected: {player} has picked up a tank of fuel."),
}


def missing_report(ledger: MossLedger, deed: Action) -> Action | None:
    if deed.verb in ("attack", "kill"):
        short = ledger.zombies <= ledger.attacks
        return Action("forgot", words=("raise",)) if short else None
    if not ledger.robbers_turn:
        return None
    needed = {"burn": ("flamethrower", "fuel"), "give": deed.words}.get(deed.verb, ())
    return next(
        (Action("forgot", words=(item,)) for item in needed if not getattr(ledger.robber, item)), None
    )


def as_reported(forgot: Action) -> Action:
    """The report that should have been made."""
    return Action("raise") if forgot.words == ("raise",) else Action("take", words=forgot.words)
