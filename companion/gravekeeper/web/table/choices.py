"""What a page may do now, as topics that each narrow to one typed line, a question at a time."""

from collections.abc import Callable, Sequence
from functools import partial
from typing import NamedTuple

from msgspec import Struct

from gravekeeper.core.boards.grid import square_name
from gravekeeper.core.forms.form import Field, Form, Value
from gravekeeper.core.forms.questions import by_verb, question
from gravekeeper.core.game import FOR_THE_TABLE
from gravekeeper.core.rules.actions import Action, Malformed, listed
from gravekeeper.web.table import rights
from gravekeeper.web.table.moment import Moment, Viewer


class Answer(Struct, omit_defaults=True):
    label: str
    line: str | None = None
    """What to send, if this answer is the last."""
    square: str | None = None
    seats: tuple[int, ...] = ()
    now: bool = False
    """Of a correction: this is how things stand."""


class Asking(Struct, omit_defaults=True):
    text: str
    answers: list[Answer]
    several: bool = False
    """Whether each answer is a group of seats, to be picked one by one."""


class Offer(Struct, omit_defaults=True):
    """A topic, as a button. Where it has neither line nor question, the page asks when it is pressed."""

    topic: int
    group: str
    label: str
    verb: str = ""
    meaning: str = ""
    then: str | None = None
    line: str | None = None
    asking: Asking | None = None


class _Topic(NamedTuple):
    group: str
    label: str
    actions: Callable[[], Sequence[Action]]
    """Called late: the ways to shift a piece run to thousands."""
    now: Action | None = None


def offers(moment: Moment, viewer: Viewer) -> list[Offer]:
    found = []
    for place, topic in enumerate(_topics(moment, viewer)):
        if topic.group == "fix":
            found.append(Offer(place, topic.group, topic.label))
            continue
        actions = topic.actions()
        form = moment.game.form(actions[0], moment.state.depth)
        offer = Offer(place, topic.group, topic.label, form.verb, form.meaning, form.then)
        if question(form, actions):
            offer.asking = _asking(moment, topic, ())
        else:
            offer.line = _line(moment, actions[0])
            if details := [*(moment.game.setup.names[seat] for seat in actions[0].seats), *actions[0].words]:
                offer.label += f": {', '.join(details)}"
        found.append(offer)
    return found


def follow_up(moment: Moment, viewer: Viewer, topic: int, answers: Sequence[int]) -> Asking:
    """The next question about a topic. The topic and the answers so far are given by their places."""
    topics = _topics(moment, viewer)
    if topic >= len(topics):
        raise Malformed("There is no such topic.")
    return _asking(moment, topics[topic], answers)


def _topics(moment: Moment, viewer: Viewer) -> list[_Topic]:
    game, state = moment.game, moment.state
    if viewer == Viewer():
        return []
    allowed = [action for action in game.legal(state) if not rights.objection(moment, viewer, action)]
    topics = []
    for verb, actions in by_verb(allowed).items():
        form = game.form(actions[0], state.depth)
        if actions[0].squares and form.fits(Action(verb)):
            actions.append(Action(verb))
        topics.append(_Topic("play", form.label, partial(list, actions)))
    if viewer.host and game.at_rest(state):
        topics += [
            _Topic("fix", moment.named(fix.label), fix.ways, fix.now) for fix in game.corrections(state)
        ]
        for form in game.forms_at(state.depth):
            if form.verb in FOR_THE_TABLE and form.verb != "fix":
                actions = [Action(form.verb, words=(word,)) for slot in form.slots for word in slot.choices]
                topics.append(_Topic("stop", form.label, partial(list, actions or [Action(form.verb)])))
    return topics


def _asking(moment: Moment, topic: _Topic, given: Sequence[int]) -> Asking:
    actions = topic.actions()
    form = moment.game.form(actions[0], moment.state.depth)
    asked = question(form, actions)
    if asked is None and not given:
        return Asking(topic.label, [Answer("Leave it as it is", _line(moment, actions[0]), now=True)])
    for place in given:
        if asked is None or place >= len(asked.answers):
            raise Malformed("There is no such answer.")
        asked = question(form, list(asked.answers.values())[place], asked.slot + 1)
    if asked is None:
        raise Malformed("There is nothing more to ask.")
    answers = []
    for value, left in asked.answers.items():
        answer = _answer(moment, form, asked.field, value)
        if not question(form, left, asked.slot + 1):
            answer.line, answer.now = _line(moment, left[0]), left[0] == topic.now
        answers.append(answer)
    several = asked.field == "seats" and form.slots[asked.slot].many
    return Asking(asked.text or topic.label, answers, several)


def _answer(moment: Moment, form: Form, field: Field, value: Value | None) -> Answer:
    if value is None:
        return Answer("Let the box choose")
    if isinstance(value, tuple) or field == "seats":
        seats = value if isinstance(value, tuple) else (int(value),)
        return Answer(listed([moment.game.setup.names[seat] for seat in seats]), seats=seats)
    if field == "squares":
        return Answer(square_name(int(value)), square=square_name(int(value)))
    return Answer(form.answer(value))


def _line(moment: Moment, action: Action) -> str:
    return moment.game.line([action], moment.state.depth)
