"""The doctor's command line, and the order of its checks."""

from collections.abc import Callable
from contextlib import closing
from functools import partial
from pathlib import Path

import click

from gravekeeper.app.doctor import _parts
from gravekeeper.app.doctor._findings import Finding, Report, failure, ok, skipped
from gravekeeper.app.doctor._games import check_games
from gravekeeper.app.doctor._interactive import Interview
from gravekeeper.app.doctor._people import Person, PersonAtBench
from gravekeeper.app.doctor._system import System, check_folder
from gravekeeper.app.running.bench import Bench
from gravekeeper.app.running.parts import Connections
from gravekeeper.app.settings.file import FILE_NAME, Settings, SettingsError, checked_settings, data_folder
from gravekeeper_hardware.gpio import open_header

_NOT_FITTED = skipped("Switched off in the settings.")


@click.command()
@click.option("--virtual", is_flag=True, help="Check the emulated parts instead of a Pi's.")
@click.option(
    "--interactive", is_flag=True, help="Also show test patterns, and ask for each button and a token."
)
@click.option(
    "--wait",
    type=click.FloatRange(0, 600),
    default=15,
    show_default=True,
    metavar="SECONDS",
    help="How long to wait for each press, and for the token.",
)
@click.option(
    "--root",
    type=click.Path(exists=True, file_okay=False, path_type=Path),
    default="/",
    hidden=True,
    help="Look for /dev, /proc, /sys and /boot under this folder.",
)
def doctor(virtual: bool, interactive: bool, wait: float, root: Path) -> None:
    """Check the box's saved games, settings, buses and parts.

    Each failure comes with its fix, and makes the exit status 1.
    """
    report = Report()
    folder = data_folder()
    report.check("Data folder", partial(check_folder, folder))
    report.check("Saved games", partial(check_games, folder))
    if settings := _check_settings(report, folder):
        if virtual:
            _check_bench(report, settings, interactive, wait)
        else:
            _check_pi(report, settings, System(root), interactive, wait)
    click.echo(f"\n{report.summary()}")
    if report.counts["FAIL"]:
        raise click.exceptions.Exit(1)


def _check_settings(report: Report, folder: Path) -> Settings | None:
    try:
        settings = checked_settings()
    except SettingsError as error:
        fix = "Correct the file, or move it away to use the defaults. The other checks depend on it."
        report.add("Settings", failure(str(error), fix))
        return None
    path = folder / FILE_NAME
    report.add("Settings", ok(str(path) if path.exists() else f"The defaults, as there is no {path}."))
    return settings


def _check_bench(report: Report, settings: Settings, interactive: bool, wait: float) -> None:
    report.add(
        "Computer", skipped("The parts are emulated, so a Pi's buses and permissions are not checked.")
    )
    with closing(Bench(settings)) as bench:
        interview = Interview(bench.settings, bench.connections, PersonAtBench(bench), wait)
        _check_parts(
            report, bench.settings, bench.connections, bench.reader.port, interview if interactive else None
        )


def _check_pi(report: Report, settings: Settings, system: System, interactive: bool, wait: float) -> None:
    if not report.check("Computer", system.check_model):
        return
    report.check("Power supply", system.check_supply)

    reader = settings.reader
    cut_off = set()
    if not report.check("I2C bus", system.check_i2c):
        cut_off.add("OLED")
    if settings.matrix.enabled and not report.check("SPI bus", system.check_spi):
        cut_off.add("Dice matrix")
    if reader.type != "none" and not report.check("Serial port", partial(system.check_port, reader)):
        cut_off.add("Token reader")
    if reader.on_header and not report.check("Serial console", partial(system.check_console, reader)):
        cut_off.add("Token reader")

    if report.check("Service", system.check_service):
        connections = Connections(header=partial(open_header, system.root))
        interview = Interview(settings, connections, Person(), wait) if interactive else None
        _check_parts(
            report, settings, connections, str(system.path(reader.path)), interview, frozenset(cut_off)
        )


def _check_parts(
    report: Report,
    settings: Settings,
    connections: Connections,
    port: str,
    interview: Interview | None,
    cut_off: frozenset[str] = frozenset(),
) -> None:
    if not report.check("Pins", partial(_parts.check_pins, connections)):
        cut_off |= {"Buttons", "Buzzer"}

    def check(
        part: str, alone: Callable[[Settings, Connections], Finding], ask: Callable[[Interview], Finding]
    ) -> None:
        def examine() -> Finding:
            if part in cut_off:
                return skipped("Not checked, because of a failure above.")
            finding = alone(settings, connections)
            return ask(interview) if interview and finding.verdict == "ok" else finding

        report.check(part, examine)

    check("OLED", _parts.check_oled, Interview.oled)
    if settings.matrix.enabled:
        check("Dice matrix", _parts.check_matrix, Interview.matrix)
    else:
        report.add("Dice matrix", _NOT_FITTED)
    check("Buttons", _parts.check_buttons, Interview.buttons)
    if settings.buzzer.enabled:
        check("Buzzer", _parts.check_buzzer, Interview.buzzer)
    else:
        report.add("Buzzer", _NOT_FITTED)
    if (kind := settings.reader.type) != "none":
        check(
            "Token reader",
            lambda settings, _: _parts.check_reader(kind, port, settings.reader),
            lambda interview: interview.reader(kind, port),
        )
    else:
        report.add("Token reader", _NOT_FITTED)
