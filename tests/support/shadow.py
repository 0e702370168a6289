"""Five people at a box with no board. Bots choose their moves on a shadow board, and they press buttons."""

from collections import Counter

from msgspec.structs import replace

from gravekeeper.bots.player import bot_to_move, choose
from gravekeeper.box import screens
from gravekeeper.core.game import Game
from gravekeeper.core.rules.actions import ROLL, Action
from gravekeeper.games.catalogue import GAMES
from support.box import Box
from support.games import setup_for
from support.performing import box_route, choose_the_party, on_the_box

TABLES = {"moss": ("Sarah,Tom", "Priya,Jonas,Mike"), "mansion": ("Sarah", "Tom,Priya,Jonas,Mike")}
NEEDS_NO_TELLING = ("cut", "pass")


class PatientBox(Box):
    """Nobody skips an announcement."""

    held_up = None

    def wait(self, seconds):
        if self.held_up is not None and isinstance(self.screen, screens.Announcement | screens.Throw):
            self.held_up[getattr(self.screen, "headline", "dice")] += seconds
        super().wait(seconds)


def play_a_game(box, key, chance):
    """Returns the turns that were played, and by cause the presses and the seconds of holding up."""
    setup = setup_for(key, *TABLES[key], board=True, cards="box")
    shadow = Game.new(GAMES[key], replace(setup, seats=tuple(replace(s, bot="normal") for s in setup.seats)))
    box.held_up, presses, turns = Counter(), Counter(), set()
    box.deal_in(key, *TABLES[key], seed=str(chance.random()))
    state, used = shadow.opening(), 0
    while not state.outcome:
        if shadow.round(state):
            turns.add((state.ledger.round, getattr(state.ledger, "turns", 0), state.ledger.turn))
        for action in _next_command(shadow, state, chance):
            rolled = action
            if action == ROLL:
                if len(_rolls(box)) == used:  # after an attack, the box has rolled already
                    _report(box, ROLL, presses)
                rolled, used = replace(ROLL, numbers=_rolls(box)[used]), used + 1
            state, _, deeds = shadow.apply(state, rolled)
            for deed in deeds[action == ROLL :]:
                _report(box, deed, presses)
    assert box.state["winner"] == state.outcome.winner
    return len(turns), presses, box.held_up


def _rolls(box):
    return [entry.command.faces for entry in box.table.referee.entries() if entry.verb == ROLL.verb]


def _next_command(shadow, state, chance):
    if deal := shadow.waiting(state).deal:
        return [Action("deal", numbers=(chance.choice(deal.cards),))]
    seat = bot_to_move(shadow, state)
    return choose(shadow, shadow.seen_by(state, seat), seat, str(chance.random()))


def _report(box, deed, presses):
    """As a table that knows the box would."""
    game, state = box.moment.game, box.moment.state
    if deed.verb == "crowded":
        deed = Action("fix", numbers=(state.ledger.zombies - deed.numbers[0],), words=("zombies",))
    if deed.verb in NEEDS_NO_TELLING or not any(form.fits(deed) for form in game.forms_at("tally")):
        return
    before = box.presses
    _press_for(box, deed)
    if "●Yes" in getattr(box.screen, "keys", ""):
        box.press("ok")
    presses[deed.verb] += box.presses - before
    box.watch()


def _press_for(box, deed):
    shortcuts = box.moment.game.presenter.shortcuts(box.moment.state.ledger)
    arrows = [arrow for arrow, (_, way, _) in shortcuts.items() if way == replace(deed, numbers=())]
    if deed.verb == "fight":
        inside = box.moment.state.ledger.those("inside")
        from_the_end = inside.index(deed.seats[0]) >= len(inside) / 2
        box.press("left" if from_the_end and box.moment.state.ledger.zombies_turn else "right")
        choose_the_party(box, deed)
    elif deed.verb == "weapon":
        box.press("up")
        box.choose(*(answer for _, answer in box_route(box.moment, deed)[1]))
    elif deed == ROLL:
        box.press("ok")
    elif arrows:
        box.press(arrows[0])
    else:
        on_the_box(box, deed)
