"""`gravekeeper run` and `gravekeeper virtual`: the same box, on real parts or emulated ones."""

import logging
from collections.abc import Callable, Iterator
from contextlib import ExitStack, closing, contextmanager
from functools import partial
from threading import Thread
from typing import TYPE_CHECKING

import click

from gravekeeper.app.running.inbox import Inbox
from gravekeeper.app.running.parts import Listener, Parts, PartsError, open_parts
from gravekeeper.app.running.signals import stopping_at_signals
from gravekeeper.app.settings.file import (
    Settings,
    checked_settings,
)
from gravekeeper.box.drawing.splash import splash
from gravekeeper.words.catalogues import chosen_wording

if TYPE_CHECKING:
    from gravekeeper.app.running.loop import Loop
    from gravekeeper.app.running.serving import Serving

_phones_option = click.option("--phones", is_flag=True, help="Let phones on the local network join.")


@contextmanager
def running_box(
    settings: Settings, open_parts: Callable[[Listener], Parts], *, phones: bool, virtual: bool
) -> Iterator[tuple["Loop", "Serving"]]:
    words = chosen_wording()

    with ExitStack() as stack:
        inbox = Inbox()
        stack.enter_context(stopping_at_signals(inbox.stop))
        try:
            parts = stack.enter_context(closing(open_parts(inbox)))
        except PartsError as error:
            raise click.ClickException(str(error)) from None
        parts.show(*splash(words))
        parts.settle(0.1)  # or the import below would starve the displays' threads

        # The games and their pages load only now that there is something to look at.
        from gravekeeper.app.running.assembly import assembled

        loop, serving = stack.enter_context(
            assembled(settings, inbox, parts, words, phones=phones, virtual=virtual)
        )
        if codes := serving.codes:
            click.echo(f"Phones join at {codes.join_address}")
        yield loop, serving


@click.command()
@_phones_option
def run(phones: bool) -> None:
    """Run the box on a Raspberry Pi's own parts."""
    logging.basicConfig(format="%(message)s")
    settings = checked_settings()
    with running_box(settings, partial(open_parts, settings), phones=phones, virtual=False) as (loop, _):
        loop.run()


@click.command()
@click.option(
    "--port", type=click.IntRange(0, 65535), help="The default is 8000, or a free port if that is taken."
)
@click.option("--no-browser", is_flag=True, help="Only print the address.")
@_phones_option
def virtual(port: int | None, no_browser: bool, phones: bool) -> None:
    """Run the box on emulated parts, in a browser."""
    from gravekeeper.app.running.bench import Bench

    settings = checked_settings()
    with (
        closing(Bench(settings)) as bench,
        running_box(settings, bench.open_parts, phones=phones, virtual=True) as (loop, serving),
    ):
        address = serving.serve_virtual(bench, loop.screen_text, port)
        click.echo(f"The box is at {address}\nCtrl-C stops it. Games are saved as you go.")
        if not no_browser:
            import webbrowser

            Thread(target=webbrowser.open, args=(address,), daemon=True).start()
        loop.run()
