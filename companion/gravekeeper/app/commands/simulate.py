"""`gravekeeper simulate`."""

import json
import math
import secrets
import sys
from collections.abc import Iterable, Iterator, Mapping

import click
from msgspec.structs import asdict, replace

from gravekeeper.app.commands.options import blaming, counted, house_rules, rule_option
from gravekeeper.app.settings.file import checked_settings, data_folder
from gravekeeper.bots.match import LEVELS, table_of
from gravekeeper.bots.player import has_bots
from gravekeeper.bots.results import CONFIDENCE, Results, sum_up
from gravekeeper.bots.simulation import cores, simulation
from gravekeeper.core.boards.board import Board
from gravekeeper.core.boards.grid import square_at, square_name
from gravekeeper.core.game import Game
from gravekeeper.core.rulebook import Rulebook
from gravekeeper.core.rules.actions import Malformed, quoted
from gravekeeper.core.rules.spelling import is_plain
from gravekeeper.games import catalogue
from gravekeeper.referee import boards
from gravekeeper.words.messages import listed
from gravekeeper.words.wording import ENGLISH

MOST_GAMES = 1_000_000
MOST_JOBS = 256
INTERRUPTED = 130
"""The status that a shell gives a command stopped by Ctrl-C."""


@click.command()
@click.argument("key", metavar="GAME")
@click.option("--players", type=int, metavar="N", help="Robbers, with as many moss players, or humans. [3]")
@click.option("--games", type=click.IntRange(1, MOST_GAMES), default=100, metavar="K", help="[100]")
@click.option("--board", metavar="NAME|FILE", help="Without it, the game's built-in board.")
@rule_option
@click.option(
    "--level",
    "given_levels",
    multiple=True,
    metavar="SIDE=LEVEL",
    help=f"How a side plays: {ENGLISH(listed(LEVELS, 'or'))}. May be repeated. [normal]",
)
@click.option("--seed", metavar="TEXT", help="The same seed gives the same games. Without it, a new one.")
@click.option("--jobs", type=click.IntRange(1, MOST_JOBS), metavar="N", help="Games at once. [one a core]")
@click.option("--json", "as_json", is_flag=True, help="One JSON object instead of prose.")
def simulate(
    key: str,
    players: int | None,
    games: int,
    board: str | None,
    rules: tuple[str, ...],
    given_levels: tuple[str, ...],
    seed: str | None,
    jobs: int | None,
    as_json: bool,
) -> None:
    """Let bots play each other, and report who wins.

    GAME is moss or mansion. Nothing is added to the history.
    """
    from tqdm import tqdm  # slow to import, and `gravekeeper --help` loads this module

    with blaming("GAME"):
        rulebook = catalogue.rulebook(key.lower())
        if not has_bots(rulebook):
            raise Malformed(f"{ENGLISH(rulebook.short_title)} has no bots.")
    players = rulebook.sides[-1].usual if players is None else players
    game = _game(rulebook, players, board, rules)
    with blaming("--level"):
        levels = _levels(rulebook, given_levels)
    seed = secrets.token_hex(4) if seed is None else seed
    if not is_plain(seed):
        raise click.BadParameter(f"{quoted(seed)} is not printable text.", param_hint="--seed")
    try:
        with (
            simulation(game.setup, levels, seed, games, jobs or cores()) as games_played,
            tqdm(games_played, total=games, unit="game", file=sys.stderr, leave=False, disable=None) as shown,
        ):
            results = sum_up(rulebook, shown)
    except KeyboardInterrupt:
        click.echo("Stopped before the last game, so there is no report.", err=True)
        sys.exit(INTERRUPTED)
    report = _json if as_json else _prose
    click.echo("\n".join(report(game, players, levels, seed, results)))


def _game(rulebook: Rulebook, players: int, board: str | None, rules: Iterable[str]) -> Game:
    side = rulebook.sides[-1]
    if not 1 <= players <= side.most:
        title, team = ENGLISH(rulebook.short_title), ENGLISH(side.label).lower()
        complaint = f"{title} seats 1 to {side.most} {team}, not {players}."
        raise click.BadParameter(complaint, param_hint="--players")
    chosen = house_rules(rulebook, rules)
    decks = dict(checked_settings().decks.get(rulebook.key, {}))
    with blaming("--board"):
        text = boards.built_in(rulebook) if board is None else boards.find(rulebook, board, data_folder())
        return Game.new(rulebook, replace(table_of(rulebook, players, text), rules=chosen, decks=decks))


def _levels(rulebook: Rulebook, given: Iterable[str]) -> dict[str, str]:
    sides = [side.key for side in rulebook.sides]
    chosen: dict[str, str] = {}
    for choice in given:
        side, equals, level = (part.strip().lower() for part in choice.partition("="))
        if not equals:
            raise Malformed(f"{quoted(choice)} is not SIDE=LEVEL, such as {sides[0]}=easy.")
        if side not in sides:
            raise Malformed(f"The sides are {ENGLISH(listed(sides))}, not {quoted(side)}.")
        if level not in LEVELS:
            raise Malformed(f"A level is {ENGLISH(listed(LEVELS, 'or'))}, not {quoted(level)}.")
        if chosen.setdefault(side, level) != level:
            raise Malformed(f"{quoted(side)} is given twice, with different levels.")
    return {side: chosen.get(side, "normal") for side in sides}


def _json(game: Game, players: int, levels: Mapping[str, str], seed: str, found: Results) -> Iterator[str]:
    assert game.board
    yield json.dumps(
        {
            "game": game.rulebook.key,
            "board": game.board.name,
            "players": players,
            "levels": levels,
            "rules": game.setup.rules,
            "seed": seed,
            "games": found.games,
            "wins": found.wins,
            "intervals": found.intervals,
            "rounds": asdict(found.rounds),
            "visits": {square_name(square): count for square, count in found.visits.items()},
        }
    )


def _prose(game: Game, players: int, levels: Mapping[str, str], seed: str, found: Results) -> Iterator[str]:
    rulebook, rules, rounds = game.rulebook, game.setup.rules, found.rounds
    assert game.board
    title = ENGLISH(rulebook.short_title)
    yield f"{title} on {game.board.name}: {counted(found.games, 'bot game')}, seed {seed}"
    if unusual := [rule.name for rule in rulebook.house_rules if rules[rule.name] != rule.default]:
        yield "House rules: " + ", ".join(f"{name}={rules[name]}" for name in unusual)
    yield f"\n{'':<22}{'Wins':>7}{'Share':>8}   {CONFIDENCE:.0%} interval"
    labels = {
        s.key: f"{ENGLISH(s.label)} ({len(game.setup.side(s.key))}, {levels[s.key]})" for s in rulebook.sides
    }
    for winner, wins in found.wins.items():
        low, high = found.intervals[winner]
        label = labels.get(winner, "Draws")
        yield f"{label:<22}{wins:>7}{wins / found.games:>8.1%}   {low:.1%} to {high:.1%}"
    yield f"\nRounds: {rounds.shortest} to {rounds.longest}, median {rounds.median:g}, mean {rounds.mean:.1f}"
    yield "\nWhere the play happens, from 1 (seldom) to 9 (most):"
    yield from _picture(game.board, found.visits)


def _picture(board: Board, visits: Mapping[int, int]) -> Iterator[str]:
    """The scale is a square root, or the few squares that every game uses would flatten the rest."""
    most = max(visits.values())

    def shade(column: int, row: int) -> str:
        square = square_at(column, row)
        if square in visits:
            return str(math.ceil(9 * math.sqrt(visits[square] / most)))
        return "." if board.floor >> square & 1 else "#"

    yield "    " + " ".join(chr(ord("A") + column) for column in range(board.width))
    for row in range(board.height):
        yield f"{row + 1:>2}  " + " ".join(shade(column, row) for column in range(board.width))
