"""Two diggers take turns to dig with a d6, or to rest. The first to go ten feet down wins."""

from fractions import Fraction

from msgspec.structs import replace

from gravekeeper.core.art import cues
from gravekeeper.core.forms.form import Form
from gravekeeper.core.forms.names import COMMON_NAMES
from gravekeeper.core.forms.views import Badge, Mark, Overview, Presenter, Stakes, whose_turn
from gravekeeper.core.rulebook import Cue, Rulebook, Side
from gravekeeper.core.rules.actions import END, ROLL, Action
from gravekeeper.core.rules.edition import edition
from gravekeeper.core.rules.events import Die, Event, Outcome, Team
from gravekeeper.core.rules.fixes import announce, out_of_range
from gravekeeper.core.rules.ledger import Ledger, Rules, Waiting
from gravekeeper.core.rules.phases import OVER, Phases, Way
from gravekeeper.words.messages import Who, msg, plural

DEEP_ENOUGH = 10


class RaceLedger(Ledger, frozen=True, kw_only=True):
    depths: tuple[int, int] = (0, 0)


class RaceRules(Rules):
    phases = Phases(
        [
            Way(["dig"], ["choosing"], ["digging"]),
            Way(["roll"], ["digging"], [OVER, "choosing"]),
            Way(["end", "fix"], ["choosing"]),
            Way(["concede", "draw"], ["choosing"], [OVER]),
        ],
        tests={},
    )

    def opening(self, board):
        return RaceLedger(phase="choosing", turn=0)

    def candidates(self, ledger):
        return [Action("dig"), ROLL, END]

    def objection(self, ledger, deed):
        return out_of_range(deed, {"round": range(1, 100)}, COMMON_NAMES) if deed.verb == "fix" else None

    def effect(self, ledger, deed, events):
        seat = ledger.turn
        if deed.verb == "dig":
            return ledger
        if deed.verb == "fix":
            events.append(announce(deed, COMMON_NAMES))
            return (
                replace(ledger, turn=deed.seats[0]) if deed.seats else replace(ledger, round=deed.numbers[0])
            )
        if deed.verb == "roll":
            (feet,) = deed.numbers
            events.append(
                Event(
                    "roll",
                    msg("{player} digs {feet}.", player=Who(seat), feet=feet),
                    (Team(Who(seat), (Die(6, feet, seat),), feet),),
                )
            )
            depths = tuple(depth + feet * (digger == seat) for digger, depth in enumerate(ledger.depths))
            ledger = replace(ledger, depths=depths)
            if depths[seat] >= DEEP_ENOUGH:
                return replace(
                    ledger, outcome=Outcome(self.setup.seats[seat].side, msg("That is deep enough."))
                )
        return replace(ledger, turn=1 - seat, round=ledger.round + seat)

    def waiting(self, ledger):
        return Waiting((ledger.turn,), (6,) if ledger.phase == "digging" else ())

    def fields(self, ledger):
        return {"depths": list(ledger.depths)}


class RacePresenter(Presenter):
    def __init__(self, rules):
        pass

    def overview(self, ledger):
        badges = (
            Badge(seat, (Mark("spade", plural("{count} foot", "{count} feet", feet), feet),))
            for seat, feet in enumerate(ledger.depths)
        )
        return Overview(msg("Dig or rest"), tuple(badges), ())

    def stakes(self, ledger):
        enough = sum(ledger.depths[ledger.turn] + face >= DEEP_ENOUGH for face in range(1, 7))
        return Stakes(
            msg("{player} digs", player=Who(ledger.turn)),
            msg("Finishes"),
            Fraction(enough, 6),
            (ledger.turn,),
            msg("1d6"),
        )

    def arrows(self, ledger, on_board):
        return {"down": Action("dig")}

    def corrections(self, ledger, on_board):
        return [whose_turn((0, 1), ledger.turn)]


RACE = Rulebook(
    key="race",
    package="support.toy",
    title=msg("Grave Race"),
    short_title=msg("Grave Race"),
    credit=msg("A game for the tests."),
    edition=edition(1, DEEP_ENOUGH),
    names={**COMMON_NAMES, "north": msg("north"), "south": msg("south")},
    sides=(
        Side("north", "north", msg("North"), msg("North wins"), 1, 1, ("Red",)),
        Side("south", "south", msg("South"), msg("South wins"), 1, 1, ("Blue",)),
    ),
    ledger=RaceLedger,
    rules=RaceRules,
    presenter=RacePresenter,
    forms=(
        Form("dig", msg("Dig"), msg("roll a d6, and dig that far")),
        Form("end", msg("Rest"), msg("end the turn")),
    ),
    reminder=((msg("To win"), msg("Be the first to dig {feet} feet.", feet=DEEP_ENOUGH)),),
    cues={
        f"win {side}": Cue(headline, cues.TROPHY, cues.FANFARE)
        for side, headline in (("north", msg("NORTH WINS")), ("south", msg("SOUTH WINS")))
    },
    icons={"spade": "..#.. ..#.. ..#.. ##### ##### ##### .###."},
)
