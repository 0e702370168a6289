"""Bots' moves as instructions for whoever moves the cardboard. Names are stand-ins, as in events."""

from itertools import groupby

from gravekeeper.core.boards.grid import square_name
from gravekeeper.core.rules.actions import who
from gravekeeper.journal.rows import Entry
from gravekeeper.referee.referee import Referee


def moves_a_piece(entry: Entry) -> bool:
    return any(event.kind == "move" for event in entry.events)


def told(referee: Referee) -> list[tuple[str, str]]:
    """The bot and its move, for each since a person last acted, the latest first."""
    moves = []
    for _, group in groupby(filter(moves_a_piece, referee.bot_moves()), _run):
        entries = list(group)[::-1]
        actions = [action for entry in entries if entry.command for action in entry.command.actions]
        text = " ".join(event.text for event in entries[0].events if event.kind == "move")
        if actions[1:]:
            squares = " ".join(square_name(square) for action in actions for square in action.squares)
            text = f"{referee.game.form(actions[0], 'board').label}: {squares}"
        assert entries[0].bot is not None
        moves.append((who(entries[0].bot), text))
    return moves


def to_put_back(referee: Referee) -> list[str]:
    """What an undo now would leave to be done on the cardboard."""
    return [f"Take back {bot}'s move. {text}" for bot, text in told(referee)]


def _run(entry: Entry) -> object:
    """One bot's placings are told together."""
    placing = entry.command and entry.command.actions[0].verb == "place"
    return ("place", entry.bot) if placing else entry.number
