"""From many legal actions to one, a question at a time. The box and the table view both ask these."""

from collections.abc import Callable, Iterable, Sequence

from msgspec import Struct

from gravekeeper.core.forms.form import Field, Form, Slot, Value
from gravekeeper.core.rules.actions import Action
from gravekeeper.words.messages import Message


class Question(Struct, frozen=True):
    text: Message | None
    field: Field
    slot: int
    answers: dict[Value | None, list[Action]]
    """The actions that each answer leaves. None stands for an optional slot left empty."""


def by_verb(actions: Iterable[Action]) -> dict[str, list[Action]]:
    verbs: dict[str, list[Action]] = {}
    for action in actions:
        verbs.setdefault(action.verb, []).append(action)
    return verbs


def question(form: Form, actions: Sequence[Action], start: int = 0) -> Question | None:
    """The next question about these actions, from slot `start` on. None once there is nothing to ask.

    A square or a card is asked for even if only one is possible: the player should see which it is.
    """
    for number, slot in list(enumerate(form.slots))[start:]:
        answers = _answers(slot, actions)
        if len(answers) > 1 or slot.field == "squares" or (form.card and slot.field == "numbers"):
            return Question(_texts(form).get(number), slot.field, number, answers)
    return None


def steady_question(
    form: Form, actions: Sequence[Action], start: int, seats: Callable[[set[int]], Sequence[int]]
) -> Question | None:
    """As `question`, for buttons pressed by heart: it is always asked, and answers keep their places.

    An answer that is not open now leaves no actions. `seats` widens the players who can be named now to all
    who might have been. Moves on a board are left as they are, since those are read from the board each time.
    """
    asked = question(form, actions, start)
    for number, text in _texts(form).items() if form.depth != "board" else ():
        slot = form.slots[number]
        if start <= number <= (asked.slot if asked else number) and not slot.many:
            answers = _answers(slot, actions)
            named = {seat for seat in answers if isinstance(seat, int)}
            places: Sequence[Value] = seats(named) if slot.field == "seats" else slot.choices
            if len(places) > 1:
                return Question(text, slot.field, number, {place: answers.get(place, []) for place in places})
    return asked


def _texts(form: Form) -> dict[int, Message | None]:
    asked = [number for number, slot in enumerate(form.slots) if len(slot.choices) != 1]
    return dict(zip(asked, form.asks, strict=False))


def _answers(slot: Slot, actions: Sequence[Action]) -> dict[Value | None, list[Action]]:
    answers: dict[Value | None, list[Action]] = {}
    for action in actions:
        answers.setdefault(slot.value(action), []).append(action)
    return answers
