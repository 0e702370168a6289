"""Options and openings that several commands share."""

from collections.abc import Iterable, Iterator
from contextlib import closing, contextmanager

import click

from gravekeeper.app.settings.file import checked_settings, data_folder
from gravekeeper.core.rulebook import Rulebook
from gravekeeper.core.rules.actions import Malformed, quoted
from gravekeeper.referee.table import Table

GAME_NUMBER = click.IntRange(1, 2**31)

rule_option = click.option(
    "--rule", "rules", multiple=True, metavar="NAME=VALUE", help="A house rule. May be repeated."
)


@contextmanager
def blaming(option: str) -> Iterator[None]:
    try:
        yield
    except Malformed as error:
        raise click.BadParameter(str(error), param_hint=option) from None


def house_rules(rulebook: Rulebook, given: Iterable[str]) -> dict[str, str]:
    chosen: dict[str, str] = {}
    with blaming("--rule"):
        for rule in given:
            name, equals, value = (part.strip().lower() for part in rule.partition("="))
            if not equals:
                raise Malformed(f"{quoted(rule)} is not NAME=VALUE.")
            if chosen.setdefault(name, value) != value:
                raise Malformed(f"{quoted(name)} is given twice, with different values.")
        return rulebook.complete_rules(chosen)


@contextmanager
def open_table() -> Iterator[Table]:
    with closing(Table(data_folder(), checked_settings().decks)) as table:
        table.journal.recent(1)
        if table.journal.set_aside:
            click.echo(
                f"The saved games were damaged, and are set aside in {table.journal.set_aside}.", err=True
            )
        yield table


def counted(number: int, thing: str) -> str:
    """For the commands that report to a host or a designer, in English only."""
    return f"{number} {thing}" if number == 1 else f"{number} {thing}s"
