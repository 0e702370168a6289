"""What the displays show, as values. Every name in them is ready to be drawn."""

from fractions import Fraction

from msgspec import Struct

from gravekeeper.core.forms.views import Arrow
from gravekeeper.core.rules.events import Team


class Screen(Struct, frozen=True):
    @property
    def words(self) -> str:
        """The same for a screen reader."""
        raise NotImplementedError


def _sentences(*parts: str) -> str:
    spoken = " ".join(part if part[-1] in ".?!" else f"{part}." for part in parts if part)
    for sign, word in {
        "▲▼": "Up, Down",
        "◀▶": "Left, Right",
        "▲": "Up",
        "▼": "Down",
        "◀": "Left",
        "▶": "Right",
        "●": "OK",
    }.items():
        spoken = spoken.replace(sign, f"{word}: ")
    return spoken


def _keys(labels: dict[Arrow, str], ok: str) -> list[str]:
    return [*(f"{arrow.capitalize()}: {label}" for arrow, label in labels.items()), ok and f"OK: {ok}"]


class Sign(Struct, frozen=True):
    """A mark, with its icon looked up."""

    picture: str
    words: str
    count: int | None = None


class Player(Struct, frozen=True):
    name: str
    signs: tuple[Sign, ...]
    out: bool


class Announcement(Screen, frozen=True):
    headline: str
    picture: str
    text: str

    @property
    def words(self) -> str:
        return _sentences(self.headline.capitalize(), self.text)


class Turn(Screen, frozen=True):
    name: str
    limits: str
    urgent: bool
    round: int
    players: tuple[Player, ...]
    count: Sign | None
    arrows: dict[Arrow, str]
    ok: str
    aside: Announcement | None = None
    faulty: bool = False

    @property
    def words(self) -> str:
        signs = [f"{p.name}: {', '.join(sign.words for sign in p.signs)}" for p in self.players if p.signs]
        return _sentences(
            self.aside.text if self.aside else "",
            f"{self.name}'s turn, round {self.round}",
            self.limits,
            *signs,
            self.count.words if self.count else "",
            *_keys(self.arrows, self.ok),
        )


class Odds(Screen, frozen=True):
    title: str
    claim: str
    percent: str
    chance: Fraction
    dice: str
    arrows: dict[Arrow, str]
    ok: str
    aside: Announcement | None = None

    @property
    def words(self) -> str:
        return _sentences(
            self.title, self.dice, f"{self.claim}: {self.percent}", *_keys(self.arrows, self.ok)
        )


class Throw(Screen, frozen=True):
    teams: tuple[Team, ...]
    tumble: int | None = None
    """The frame, while the dice are still in the air."""

    @property
    def words(self) -> str:
        if self.tumble is not None:
            return "Rolling."
        return _sentences(
            *(
                f"{team.name}: {', '.join(str(die.face) for die in team.dice)}"
                f"{f', plus {team.bonus}' if team.bonus else ''}; {team.total}{', wins' if team.won else ''}"
                for team in self.teams
            )
        )


class RollOff(Screen, frozen=True):
    title: str
    rollers: tuple[tuple[str, int, bool], ...]
    """Name, face, and whether it is the highest."""

    @property
    def words(self) -> str:
        return _sentences(self.title, *(f"{name}: {face}" for name, face, _ in self.rollers))


class Notice(Screen, frozen=True):
    title: str
    text: str
    keys: str = ""

    @property
    def words(self) -> str:
        return _sentences(self.title, self.text, self.keys)


class MenuLine(Struct, frozen=True):
    label: str
    value: str = ""
    adjustable: bool = False


class Menu(Screen, frozen=True):
    title: str
    lines: tuple[MenuLine, ...]
    at: int
    help: str | None = None
    home: bool = False

    @property
    def words(self) -> str:
        line = self.lines[self.at]
        chosen = f"{line.label}{f': {line.value}' if line.value else ''}, {self.at + 1} of {len(self.lines)}"
        return _sentences(self.title, chosen, self.help or "")


class Choice(Screen, frozen=True):
    question: str
    arrows: dict[Arrow, str]

    @property
    def words(self) -> str:
        return _sentences(self.question, *_keys(self.arrows, ""))


class Dial(Screen, frozen=True):
    title: str
    value: str
    keys: str
    caret: int | None = None
    """The character being changed, where the value is spelt out."""

    @property
    def words(self) -> str:
        return _sentences(self.title, self.value.strip(), self.keys)


class Party(Screen, frozen=True):
    """Several players and a count, chosen at once."""

    title: str
    name: str
    joined: bool
    others: tuple[str, ...]
    counting: str
    count: int

    @property
    def words(self) -> str:
        party = ", ".join(dict.fromkeys((*self.others, self.name)))
        keys = "◀▶who. ▲▼how many. END: add another. ●go"
        return _sentences(self.title, party, f"{self.counting}: {self.count}", keys)


class Faces(Screen, frozen=True):
    """Real dice being entered. A face of 0 is still blank."""

    thrower: str
    sizes: tuple[int, ...]
    faces: tuple[int, ...]
    at: int

    @property
    def words(self) -> str:
        die = f"Die {self.at + 1} of {len(self.sizes)}, {self.thrower}'s d{self.sizes[self.at]}"
        return _sentences(f"{die}: {self.faces[self.at] or 'blank'}", "▲▼face. ●next")


class Cell(Struct, frozen=True):
    picture: str = ""
    initial: str = ""
    """Of the player whose pawn is here."""
    legal: bool = False


class Window(Screen, frozen=True):
    question: str
    rows: tuple[tuple[Cell, ...], ...]
    cursor: tuple[int, int]
    square: str
    there: str
    keys: tuple[str, ...]

    @property
    def words(self) -> str:
        return _sentences(self.question, f"{self.square}: {self.there}", *self.keys)


class Victory(Screen, frozen=True):
    headline: str
    picture: str
    figures: tuple[tuple[str, str], ...]

    @property
    def words(self) -> str:
        figures = (f"{label}: {value}" for label, value in self.figures)
        return _sentences(self.headline.capitalize(), *figures, "▶rematch. END: home")


class Code(Screen, frozen=True):
    """A QR code, with a caption beside it."""

    address: str
    caption: str

    @property
    def words(self) -> str:
        return _sentences(f"QR code for {self.address}", self.caption)


class Pattern(Screen, frozen=True):
    @property
    def words(self) -> str:
        return "Test pattern. The dice display should read 1 2 3 4. OK: next."


Lamps = Throw | Pattern | str
"""What the dice display shows: dice, its test pattern, or up to six characters."""
