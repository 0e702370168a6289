"""How Zombie Mansion reads on the box."""

from collections.abc import Mapping, Sequence

from gravekeeper.core.forms.form import card_name
from gravekeeper.core.forms.views import Arrow, Badge, Correction, Mark, Overview, Piece, Presenter, Stakes
from gravekeeper.core.rules.actions import Action, counted, who
from gravekeeper.games.mansion.tally import fights
from gravekeeper.games.mansion.tally.cards import CARD
from gravekeeper.games.mansion.tally.ledger import ZOMBIE_MOVES, ZOMBIE_STEPS, Human, MansionLedger
from gravekeeper.games.mansion.tally.rules import MansionRules


def tokens(decks: Mapping[str, tuple[int, ...]]) -> dict[str, str]:
    return {
        f"{CARD[deck]} {value}": f"{CARD[deck].capitalize()} {card_name(value).lower()}"
        for deck in ("weapons", "moves")
        for value in sorted(set(decks[deck]))
    }


class MansionPresenter(Presenter[MansionLedger]):
    def __init__(self, rules: MansionRules) -> None:
        self._rules = rules

    def overview(self, ledger: MansionLedger) -> Overview:
        spawn = self._rules.turns.may_spawn(ledger)
        if not ledger.zombies_turn:
            limits = "Has moved" if ledger.walks else f"Move {ledger.steps}"
        else:
            left = 0 if ledger.halted else ZOMBIE_MOVES - ledger.walks
            limits = (
                f"Move {left}×{ZOMBIE_STEPS}, then SPAWN"
                if spawn
                else f"Move {left}, {ZOMBIE_STEPS} steps each"
            )
        badges = tuple(
            Badge(seat, _marks(human), human.status != "inside")
            for seat, human in sorted(ledger.humans.items())
        )
        unfound = self._rules.cards.left(ledger, "weapons")
        counts = (
            Mark("zombie", counted(ledger.zombies, "zombie"), ledger.zombies),
            Mark("weapon", f"{counted(unfound, 'weapon card')} to find", unfound),
        )
        return Overview(limits, badges, counts, "SPAWN" if spawn else "")

    def stakes(self, ledger: MansionLedger) -> Stakes:
        fight = ledger.fight
        assert fight
        humans = len(fight.humans)
        title = f"{who(fight.humans[0]) if humans == 1 else counted(humans, 'human')} v {fight.zombies}"
        chance = fights.chance(humans, fight.zombies, fight.bonus, self._rules.setup.rules["ties"])
        bonus = f"+{fight.bonus}" if fight.bonus else ""
        dice = f"{humans}d{fights.HUMAN_DIE}{bonus} v {fight.zombies}d{fights.ZOMBIE_DIE}"
        return Stakes(title, "Humans win", chance, fights.throwers(fight), dice)

    def arrows(self, ledger: MansionLedger, on_board: bool) -> dict[Arrow, Action]:
        if ledger.fight:
            return {"up": Action("weapon", ledger.fight.humans[:1], numbers=(0,))}
        fight = (
            Action("fight")
            if on_board
            else self._usual_fight(ledger, ledger.turn or ledger.those("inside")[0])
        )
        dash = Action("dash", numbers=(self._rules.cards.values["moves"][0],))
        if ledger.zombies_turn and on_board:
            return {"up": Action("move"), "right": fight, "down": Action("spawn")}
        if ledger.zombies_turn:
            return {"right": fight, "down": Action("spawn")}
        if on_board:
            return {"up": Action("move"), "left": dash, "right": fight}
        return {"up": Action("search"), "left": dash, "right": fight, "down": Action("exit")}

    def _usual_fight(self, ledger: MansionLedger, seat: int) -> Action:
        """Humans pick on lone zombies, and zombies come in pairs."""
        return Action("fight", (seat,), numbers=(min(ledger.zombies, 2 if ledger.zombies_turn else 1),))

    def tapped_player(self, ledger: MansionLedger, seat: int, on_board: bool) -> Action | None:
        if seat not in ledger.those("inside"):
            return None
        if ledger.fight:
            return Action("weapon", (seat,), numbers=(0,)) if seat in self._rules.undecided(ledger) else None
        if ledger.zombies_turn or seat == ledger.turn:
            return Action("fight", (seat,)) if on_board else self._usual_fight(ledger, seat)
        return Action("turn", (seat,)) if self._rules.allows(ledger, Action("turn", (seat,))) else None

    def tapped_item(self, ledger: MansionLedger, token: str, pieces: Sequence[Piece]) -> list[Action]:
        card, value = token.split()
        if card == "move":
            return [] if ledger.zombies_turn else [Action("dash", numbers=(int(value),))]
        seats = self._rules.undecided(ledger) or (ledger.fight.humans if ledger.fight else (ledger.turn,))
        return [Action("weapon", (seat,), numbers=(int(value),)) for seat in seats]

    def corrections(self, ledger: MansionLedger, on_board: bool) -> list[Correction]:
        return self._rules.fixes.corrections(ledger, on_board)


def _marks(human: Human) -> tuple[Mark, ...]:
    if human.status != "inside":
        return (Mark(human.status, human.status),)
    cards = (("weapon", len(human.weapons)), ("move", len(human.moves)))
    return tuple(Mark(card, counted(count, f"{card} card"), count) for card, count in cards if count)
