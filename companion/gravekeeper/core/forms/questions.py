"""From many legal actions to one, a question at a time. The box and the table view both ask these."""

from collections.abc import Iterable, Sequence

from msgspec import Struct

from gravekeeper.core.forms.form import Field, Form, Value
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
    asked = [number for number, slot in enumerate(form.slots) if len(slot.choices) != 1]
    texts = dict(zip(asked, form.asks, strict=False))
    for number, slot in list(enumerate(form.slots))[start:]:
        answers: dict[Value | None, list[Action]] = {}
        for action in actions:
            answers.setdefault(slot.value(action), []).append(action)
        if len(answers) > 1 or slot.field == "squares" or (form.card and slot.field == "numbers"):
            return Question(texts.get(number), slot.field, number, answers)
    return None
