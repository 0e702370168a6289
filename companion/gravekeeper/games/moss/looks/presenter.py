"""How Moss reads on the box."""

from collections.abc import Sequence

from gravekeeper.core.forms.views import Arrow, Badge, Correction, Mark, Overview, Piece, Presenter, Stakes
from gravekeeper.core.rules.actions import Action, counted, who
from gravekeeper.games.moss.tally import attacks, fixes
from gravekeeper.games.moss.tally.ledger import ZOMBIE_STEPS, MossLedger, Robber
from gravekeeper.games.moss.tally.rules import MossRules


class MossPresenter(Presenter[MossLedger]):
    def __init__(self, rules: MossRules) -> None:
        self._rules = rules

    def overview(self, ledger: MossLedger) -> Overview:
        sick = ledger.robbers_turn and ledger.robber.sick
        if ledger.robbers_turn:
            limits = f"{'Sick: move' if sick else 'Move'} {ledger.steps_left}, cut {ledger.cuts_left}"
        else:
            zombies = f", zombies go {ZOMBIE_STEPS}" if ledger.zombies else " cubes"
            limits = f"Grow {self._rules.growth(ledger)}{zombies}"
        badges = tuple(
            Badge(seat, _marks(robber), robber.down) for seat, robber in sorted(ledger.robbers.items())
        )
        counts = (
            Mark("zombie", counted(ledger.zombies, "zombie"), ledger.zombies),
            Mark("tombstone", counted(ledger.tombstones, "tombstone"), ledger.tombstones),
            Mark("fuel", f"{counted(ledger.tanks, 'tank')} to find", ledger.tanks),
        )
        return Overview(limits, badges, counts, "SICK" if sick else "")

    def stakes(self, ledger: MossLedger) -> Stakes:
        robber, ties = attacks.thrower(ledger), self._rules.setup.rules["ties"]
        throwers = (robber, robber, self._rules.order.moss_player(ledger))
        dice = "Best of 2 dice v 1 die"
        if not ledger.robbers_turn:
            return Stakes(f"Zombie v {who(robber)}", "Knockout", attacks.chance("moss", ties), throwers, dice)
        chance = attacks.chance("robber", ties) ** (1 if ledger.won_once else 2)
        return Stakes(f"{who(robber)}, {1 + ledger.won_once} of 2", "Kill", chance, throwers, dice)

    def arrows(self, ledger: MossLedger, on_board: bool) -> dict[Arrow, Action]:
        if ledger.rolling is not None:
            return {}
        if on_board:
            verbs = (
                ("move", "cut", "take", "burn")
                if ledger.robbers_turn
                else ("grow", "raise", "zombie", "swap")
            )
            return dict(zip(("up", "left", "right", "down"), map(Action, verbs), strict=True))
        others = [seat for seat in ledger.robbers if seat != ledger.turn]
        if not ledger.robbers_turn:
            return {"up": Action("raise"), "right": Action("attack", (others[0],)), "down": Action("gate")}
        return {
            "up": Action("kill", tuple(others[:1]) or (ledger.turn,)),
            "left": Action("splooge"),
            "right": Action("take", words=("fuel",)),
            "down": Action("burn"),
        }

    def tapped_player(self, ledger: MossLedger, seat: int, on_board: bool) -> Action | None:
        if ledger.robbers_turn or seat not in ledger.robbers or not ledger.zombies:
            return None
        return Action("zombie" if on_board else "attack", (seat,))

    def tapped_item(self, ledger: MossLedger, token: str, pieces: Sequence[Piece]) -> list[Action]:
        if not ledger.robbers_turn:
            return []
        burning = token == "flamethrower" and ledger.robber.flamethrower
        if not pieces:
            return [Action("burn") if burning else Action("take", words=(token,))]
        verb, kind = ("burn", "moss") if burning else ("take", token)
        return [Action(verb, squares=(piece.square,)) for piece in pieces if piece.kind == kind]

    def corrections(self, ledger: MossLedger, on_board: bool) -> list[Correction]:
        return fixes.corrections(ledger, self._rules.order, on_board)


def _marks(robber: Robber) -> tuple[Mark, ...]:
    down = f"down, {counted(robber.skips, 'turn')} to skip" if robber.skips else "down"
    marks = (
        (robber.down, Mark("down", down, robber.skips or None)),
        (robber.sick, Mark("sick", "sick")),
        (robber.flamethrower, Mark("flamethrower", "flamethrower")),
        (robber.fuel, Mark("fuel", f"{robber.fuel} fuel", robber.fuel)),
    )
    return tuple(mark for holds, mark in marks if holds)
