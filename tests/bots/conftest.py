"""Positions drawn as pictures, and a bot's turn played out on them."""

import random

import pytest
from msgspec.structs import replace

from gravekeeper.bots.player import choose
from gravekeeper.core.boards.grid import square_at, square_name, squares_in
from gravekeeper.core.game import Game, State
from gravekeeper.core.rules.actions import Action
from gravekeeper.core.rules.setup import Setup
from gravekeeper.games import catalogue
from support.games import by_luck

GROUND = {"moss": {"@": "S", "M": "T", "m": ".", "z": "."}, "mansion": {"z": "."}}
START = {"moss": "*", "mansion": "S"}


class Scene:
    """Digits are the robbers or humans, in seat order; `z` is a zombie, `m` a cube, `M` a cube on a tombstone
    and `@` the splooge. Every other character is as in a board file. It is the first side's turn in round 3.
    """

    def __init__(self, key, picture, level="normal", **rules):
        rulebook, rows = catalogue.rulebook(key), [line.split() for line in picture.strip().splitlines()]
        marks = {}
        for row, line in enumerate(rows):
            for column, mark in enumerate(line):
                marks[mark] = marks.get(mark, 0) | 1 << square_at(column, row)
        pawns = {int(mark): at for mark, at in sorted(marks.items()) if mark.isdigit()}
        ground = GROUND[key] | {str(seat): START[key] for seat in pawns}
        drawn = "\n".join("".join(ground.get(mark, mark) for mark in line) for line in rows)
        seats = rulebook.usual_seats({rulebook.sides[0].key: 1, rulebook.sides[1].key: len(pawns)})
        setup = Setup(
            key,
            tuple(replace(seat, bot=level) for seat in seats),
            rules,
            cards="box",
            board=f'game = "{key}"\nname = "Scene"\nmap = """\n{drawn}\n"""',
        )
        self.game = Game(rulebook, rulebook.complete(setup))
        opening, zombies = self.game.opening(), marks.get("z", 0)
        if key == "moss":
            pieces = {"robbers": pawns, "moss": marks.get("m", 0) | marks.get("M", 0)}
        else:
            pieces = {"humans": pawns, "setting_up": False}
        self.state = State(
            replace(opening.ledger, round=3, zombies=zombies.bit_count()),
            replace(opening.position, unplaced=(), zombies=zombies, **pieces),
        )

    def with_ledger(self, **changes):
        self.state = replace(self.state, ledger=replace(self.state.ledger, **changes))
        return self

    def with_player(self, seat, **changes):
        ledger = self.state.ledger
        change = ledger.with_robber if self.game.rulebook.key == "moss" else ledger.with_human
        self.state = replace(self.state, ledger=change(seat, **changes))
        return self

    def turn_of(self, seat):
        self.state = self.game.apply(self.state, Action("fix", (seat,), words=("turn",))).state
        return self

    def say(self, *lines):
        for line in lines:
            for action in self.game.parse(line, "board"):
                self.state = self.game.apply(self.state, action).state
        return self

    def choice(self, seat, seed="0"):
        return choose(self.game, self.game.seen_by(self.state, seat), seat, seed)

    def play(self, turns=1, seed="0"):
        """The bots' lines, until so many turns have ended or a roll is due."""
        lines, game, chance = [], self.game, random.Random(seed)
        while turns and not self.state.outcome:
            turn, actions = self.state.ledger.turn, self.choice(game.waiting(self.state).seats[0], seed)
            if actions[0].verb == "roll":
                break
            lines.append(game.line(actions, "board"))
            self.state = by_luck(game, self.state, actions, chance)
            turns -= self.state.ledger.turn != turn
        return lines

    def squares(self, field):
        return {square_name(square) for square in squares_in(getattr(self.state.position, field))}

    @property
    def winner(self):
        return self.state.outcome and self.state.outcome.winner


@pytest.fixture
def scene():
    return Scene
