"""The phases of a turn, gated by a `transitions` machine."""

from collections.abc import Callable, Iterable, Mapping, Sequence
from typing import Any, NamedTuple

from transitions import EventData, Machine

OVER = "over"


class Way(NamedTuple):
    """In any of `sources`, these deeds lead to the first of `targets` whose test holds.

    The last target needs no test. With no targets, the phase stays as it is.
    """

    deeds: Sequence[str]
    sources: Sequence[str]
    targets: Sequence[str] = ()


class _Cursor:
    """A throwaway model. The machine writes to its model, and ledgers are frozen."""

    __slots__ = ("ledger", "state")

    def __init__(self, state: str, ledger: object) -> None:
        self.state = state
        self.ledger = ledger


class Phases:
    """One game's machine. `tests` tell from the ledger after a deed whether it is in a phase."""

    def __init__(self, ways: Sequence[Way], tests: Mapping[str, Callable[[Any], bool]]) -> None:
        tests = {OVER: lambda ledger: ledger.outcome is not None, **tests}
        names = list(dict.fromkeys(phase for way in ways for phase in (*way.sources, *way.targets)))
        self._machine = Machine(None, names, initial=names[0], auto_transitions=False, send_event=True)
        for way in ways:
            for deed in way.deeds:
                for target in way.targets[:-1]:
                    self._machine.add_transition(deed, list(way.sources), target, _guard(tests[target]))
                self._machine.add_transition(
                    deed, list(way.sources), way.targets[-1] if way.targets else None
                )
        self.allowed = {phase: frozenset(self._machine.get_triggers(phase)) for phase in names}

    def after(self, phase: str, deed: str, ledger: object) -> str:
        cursor = _Cursor(phase, ledger)
        self._machine.events[deed].trigger(cursor)
        return cursor.state

    def edges(self) -> Iterable[tuple[str, str, str]]:
        """Source, deed and target of every transition, for the diagrams in the docs."""
        for deed, event in self._machine.events.items():
            for source, transitions in event.transitions.items():
                for transition in transitions:
                    yield source, deed, transition.dest or source


def _guard(test: Callable[[Any], bool]) -> Callable[[EventData], bool]:
    return lambda event: test(event.model.ledger)  # type: ignore[attr-defined]
