"""The phases of a turn, gated by a `transitions` machine."""

from collections.abc import Callable, Iterable, Mapping, Sequence
from functools import cache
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

    __slots__ = ("holds", "state")

    def __init__(self, state: str, holds: Mapping[str, bool]) -> None:
        self.state = state
        self.holds = holds


class Phases:
    """One game's machine. `tests` tell from the ledger after a deed whether it is in a phase."""

    def __init__(self, ways: Sequence[Way], tests: Mapping[str, Callable[[Any], bool]]) -> None:
        tests = {OVER: lambda ledger: ledger.outcome is not None, **tests}
        names = list(dict.fromkeys(phase for way in ways for phase in (*way.sources, *way.targets)))
        self._machine = Machine(None, names, initial=names[0], auto_transitions=False, send_event=True)
        for way in ways:
            for deed in way.deeds:
                for target in way.targets[:-1]:
                    self._machine.add_transition(deed, list(way.sources), target, _guard(target))
                self._machine.add_transition(
                    deed, list(way.sources), way.targets[-1] if way.targets else None
                )
        self._tests = {
            (source, deed): {target: tests[target] for target in way.targets[:-1]}
            for way in ways
            for source in way.sources
            for deed in way.deeds
        }
        self._after = cache(self._trigger)
        self.allowed = {phase: frozenset(self._machine.get_triggers(phase)) for phase in names}

    def after(self, phase: str, deed: str, ledger: object) -> str:
        """The machine is slow, and is asked each question only once."""
        if tests := self._tests[phase, deed]:
            return self._after(phase, deed, *[test(ledger) for test in tests.values()])
        return self._after(phase, deed)

    def _trigger(self, phase: str, deed: str, *results: bool) -> str:
        cursor = _Cursor(phase, dict(zip(self._tests[phase, deed], results, strict=True)))
        self._machine.events[deed].trigger(cursor)
        return cursor.state

    def edges(self) -> Iterable[tuple[str, str, str]]:
        """Source, deed and target of every transition, for the diagrams in the docs."""
        for deed, event in self._machine.events.items():
            for source, transitions in event.transitions.items():
                for transition in transitions:
                    yield source, deed, transition.dest or source


def _guard(target: str) -> Callable[[EventData], bool]:
    return lambda event: event.model.holds[target]  # type: ignore[attr-defined]
