"""A draft's rows and their choices, as data for any display to lay out. A `Who` is a seat of the draft."""

from collections.abc import Callable, Iterator, Mapping, Sequence
from functools import partial
from typing import NamedTuple, TypeVar

from gravekeeper.bots.player import has_bots
from gravekeeper.core.forms.names import COMMON_NAMES
from gravekeeper.core.forms.views import labelled
from gravekeeper.core.rulebook import EVEN, HouseRule, Side
from gravekeeper.core.rules.setup import BOT_NAMES, COLOUR_NAMES, COLOURS
from gravekeeper.core.rules.spelling import folded
from gravekeeper.referee import dealing
from gravekeeper.referee.draft import Draft
from gravekeeper.referee.proposals import head_counts
from gravekeeper.words.messages import Message, Text, Who, listed, msg, plural, sentences, term

T = TypeVar("T")
HOW_MANY = msg("How many are you?")
_EVEN = range(40, 61)
_PLAYED_BY = {"": msg("person"), "normal": msg("bot"), "easy": BOT_NAMES["easy"], "hard": BOT_NAMES["hard"]}
_DICE = {"box": term("dice or cards", "box"), "table": term("dice", "real")}
_CARDS = {"box": term("dice or cards", "box"), "table": term("cards", "printed")}


class Option(NamedTuple):
    label: Text
    draft: Callable[[], Draft]
    chosen: bool


class Spelling(NamedTuple):
    title: Message
    now: str
    draft: Callable[[str], Draft]


class Section(NamedTuple):
    title: Text
    rows: Callable[[Draft], list["DraftRow"]]
    asks: bool = False
    """Whether its rows are the answers to one question, so that any change closes it."""


class DraftRow(NamedTuple):
    label: Text
    help: Text | None = None
    value: Text = ""
    options: Sequence[Option] = ()
    section: Section | None = None
    """More rows, which this one opens."""
    spelling: Spelling | None = None
    """A name to enter."""
    picks: Callable[[], Draft] | None = None
    """In a section that `asks`."""
    starts: bool = False


def _picking(
    label: Text, help: Text | None, values: Mapping[T, Text], now: T, change: Callable[[T], Draft]
) -> DraftRow:
    options = [Option(text, partial(change, value), value == now) for value, text in values.items()]
    return DraftRow(label, help, values.get(now, str(now)), options)


def draft_rows(draft: Draft, boards: Sequence[str]) -> list[DraftRow]:
    """`boards` names those on offer."""
    choices = draft.choices
    start = msg("Roll off and start") if choices.volunteers[1:] else msg("Start")
    return [
        DraftRow(start, _sides(draft), starts=True),
        DraftRow(
            msg("Players"),
            msg("Give them names, or let a bot play."),
            section=Section(msg("Players"), _players),
        ),
        head_count(draft),
        *(_side(draft, side) for side in draft.rulebook.sides if side.contested or side.most > 1),
        *_teams(draft),
        *_ways_to_play(draft, boards),
    ]


def head_count(draft: Draft) -> DraftRow:
    """A display asks this first, as `HOW_MANY`, where the draft is for a `new_table`."""
    counts = {count: str(count) for count in head_counts(draft.rulebook)}
    return _picking(msg("People"), _sides(draft), counts, len(draft.choices.people), draft.numbering)


def _sides(draft: Draft) -> Text:
    teams = listed((labelled(side.label, str(draft.size(side))) for side in draft.rulebook.sides), "comma")
    bots = len(draft.choices.seats) - len(draft.choices.people)
    with_bots = plural("{count} is a bot.", "{count} are bots.", bots) if bots else ""
    return sentences(msg("{fact}.", fact=teams), with_bots)


def _teams(draft: Draft) -> Iterator[DraftRow]:
    def rows(draft: Draft) -> list[DraftRow]:
        """By colour, so that no row moves when its player changes sides."""
        sides = {side.key: side.label for side in draft.rulebook.sides}
        return [
            _picking(Who(at), _sides(draft), sides, seat.side, partial(_change_sides, draft, at))
            for at, seat in sorted(
                enumerate(draft.choices.seats), key=lambda found: COLOURS.index(found[1].colour)
            )
        ]

    if not any(side.contested for side in draft.rulebook.sides):
        yield DraftRow(msg("Sides"), msg("Who plays on which side."), section=Section(msg("Sides"), rows))


def _change_sides(draft: Draft, number: int, side: str) -> Draft:
    return draft.with_side(number, draft.rulebook.side(side))


def _balance(draft: Draft) -> Text:
    """The figures are for teams of equal size, where both can vary."""
    first, last = draft.rulebook.sides[0], draft.rulebook.sides[-1]
    if draft.choices.deal is not None:
        return msg("The tiles are dealt to suit this size.")
    share = draft.rulebook.balance.get(draft.size(last))
    if share is None:
        return ""
    if share in _EVEN:
        return msg("In bot play, this size is about even.")
    return (last if share > 50 else first).favoured or ""


def _side(draft: Draft, side: Side) -> DraftRow:
    if not side.contested:
        sizes = {size: str(size) for size in range(1, side.most + 1)}
        return _picking(side.label, _balance(draft), sizes, draft.size(side), partial(draft.resized, side))
    holders = (Who(at) for at, seat in enumerate(draft.choices.seats) if draft.side_of(seat.colour) is side)
    return DraftRow(
        side.label,
        msg("If several want to play them, they roll for it."),
        next(holders, term("decided by", "roll")),
        section=Section(msg("Who wants the role?"), _volunteers),
    )


def _board_rows(draft: Draft, boards: Sequence[str]) -> Iterator[DraftRow]:
    rulebook, choices = draft.rulebook, draft.choices
    ways: dict[tuple[str | None, str | None], tuple[Text, Text]] = {
        (None, None): (msg("none"), msg("Any board that you like. The box need not know.")),
        **{(name, None): (name, msg("The same board every time.")) for name in boards},
    }
    if dealing.can_deal(rulebook):
        ways[None, EVEN] = term("board", "dealt"), msg("Tiles, laid afresh to be fair for this table.")
        ways[None, dealing.AGAIN] = term("board", "as last time"), msg("Tiles, as they were last dealt.")
        for side in rulebook.sides:
            ways[None, side.key] = side.helped or side.label, msg("Tiles that give this side a head start.")
    now = (choices.board, choices.deal)
    labels = {way: label for way, (label, _) in ways.items()}
    row = _picking(msg("Board"), ways.get(now, ("", ""))[1], labels, now, lambda way: draft.with_board(*way))
    yield row if now in ways else row._replace(value=choices.board or "")
    checked, minded = msg("The box checks every square."), msg("You mind the board, and no bots can play.")
    answers = {False: COMMON_NAMES["no"], True: COMMON_NAMES["yes"]}
    yield _picking(
        msg("Check moves"),
        checked if choices.on_board else minded,
        answers,
        choices.on_board,
        draft.following,
    )


def _ways_to_play(draft: Draft, boards: Sequence[str]) -> Iterator[DraftRow]:
    rulebook, choices = draft.rulebook, draft.choices
    if rulebook.board:
        yield from _board_rows(draft, boards)
    help = msg("The box rolls.") if choices.dice == "box" else msg("Roll real dice and enter the faces.")
    yield _picking(msg("Dice"), help, _DICE, str(choices.dice), lambda dice: draft.choosing(dice=dice))
    if rulebook.decks:
        help = (
            msg("The box deals, and keeps each hand secret.")
            if choices.cards == "box"
            else msg("Printed cards. With a bot, the box deals.")
        )
        yield _picking(
            msg("Cards"), help, _CARDS, str(choices.cards), lambda cards: draft.choosing(cards=cards)
        )
    if rulebook.house_rules:
        changed = len(rulebook.unusual_rules(draft.rules))
        some = plural("{count} changed from the usual.", "{count} changed from the usual.", changed)
        help = some if changed else msg("None changed from the usual.")
        yield DraftRow(msg("House rules"), help, section=Section(msg("House rules"), _house_rules))


def _volunteers(draft: Draft) -> list[DraftRow]:
    answers = {False: COMMON_NAMES["no"], True: COMMON_NAMES["yes"]}
    return [
        _picking(
            Who(at),
            None,
            answers,
            seat.colour in draft.choices.volunteers,
            partial(draft.with_volunteer, seat.colour),
        )
        for at, seat in enumerate(draft.choices.seats)
    ]


def _players(draft: Draft) -> list[DraftRow]:
    rows = []
    for at, seat in enumerate(draft.choices.seats):
        side = draft.side_of(seat.colour)
        help = msg(
            "{side}, {colour}.",
            side=side.label if side else msg("Roll-off"),
            colour=COLOUR_NAMES[seat.colour],
        )
        row = _picking(Who(at), help, _PLAYED_BY, seat.bot, partial(draft.with_bot, at))
        row = row if has_bots(draft.rulebook) else DraftRow(Who(at), help)
        if seat.name == seat.colour and not draft.away:
            rows.append(row._replace(spelling=_spelling(draft, at, "", draft.renamed)))
        else:
            rows.append(row._replace(section=Section(Who(at), partial(_person, at), asks=True)))
    rows.append(
        DraftRow(
            msg("Colours"),
            msg("A player's token is that of their colour."),
            section=Section(msg("Colours"), _colours),
        )
    )
    if draft.away:
        forget = Section(msg("Forget whom?"), _forgetting, asks=True)
        rows.append(DraftRow(msg("Forget a name"), msg("Of somebody who is not playing."), section=forget))
    return rows


def _spelling(draft: Draft, number: int, now: str, change: Callable[[int, str], Draft]) -> Spelling:
    title = msg("{colour}'s name", colour=COLOUR_NAMES[draft.choices.seats[number].colour])
    return Spelling(title, now, partial(change, number))


def _person(number: int, draft: Draft) -> list[DraftRow]:
    seat = draft.choices.seats[number]
    rows = [DraftRow(msg("Somebody new"), spelling=_spelling(draft, number, "", draft.with_person))]
    if seat.name != seat.colour:
        rows.append(
            DraftRow(msg("Change the spelling"), spelling=_spelling(draft, number, seat.name, draft.renamed))
        )
    if not seat.bot and len(draft.choices.people) - 1 in head_counts(draft.rulebook):
        rows.append(DraftRow(msg("Not playing"), picks=partial(draft.without, number)))
    seated = {folded(seat.name) for seat in draft.choices.seats}  # a bot keeps the name of whom it replaced
    names = (person.name for person in draft.away if folded(person.name) not in seated)
    return [*rows, *(DraftRow(name, picks=partial(draft.with_person, number, name)) for name in names)]


def _colours(draft: Draft) -> list[DraftRow]:
    return [
        _picking(Who(at), None, COLOUR_NAMES, seat.colour, partial(draft.with_colour, at))
        for at, seat in enumerate(draft.choices.seats)
    ]


def _forgetting(draft: Draft) -> list[DraftRow]:
    return [DraftRow(person.name, picks=partial(draft.forgetting, person.name)) for person in draft.away]


def _house_rules(draft: Draft) -> list[DraftRow]:
    def row(rule: HouseRule) -> DraftRow:
        now, helps = draft.rules.get(rule.name, rule.default), dict(rule.values)
        labels = {value: draft.rulebook.names[value] for value in rule.values}
        if rule.is_the_goal and draft.choices.deal is not None:
            labels[rule.default] = term("house rule", "as dealt")
            helps[rule.default] = msg("Whatever makes the dealt tiles fair.")
        return _picking(rule.label, helps[now], labels, now, partial(draft.with_rule, rule.name))

    return list(map(row, draft.rulebook.house_rules))
