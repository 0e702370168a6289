"""The page that lies under all others while a game is on: the turn, the odds, a bot's move or the victory."""

from collections.abc import Callable
from functools import cached_property, partial

from gravekeeper.box.announcer import cue_for
from gravekeeper.box.names import shown_names
from gravekeeper.box.pages.asking import Asker, seat_of
from gravekeeper.box.pages.bot_moves import bot_moves
from gravekeeper.box.pages.lists import MenuPage, Row
from gravekeeper.box.pages.looking import looking_rows
from gravekeeper.box.pages.page import Page, PageStack, Sheets
from gravekeeper.box.screens import Notice, Odds, Player, Screen, Sign, Turn, Victory
from gravekeeper.box.tokens import PLAYER, Token
from gravekeeper.core.art.cues import TROPHY
from gravekeeper.core.forms.questions import by_verb
from gravekeeper.core.forms.views import Arrow, Mark
from gravekeeper.core.rules.actions import END, Action, Refusal, counted, named, who
from gravekeeper.core.rules.events import Outcome
from gravekeeper.referee.bot_seats import BotSeats
from gravekeeper.referee.referee import NeedsForce
from gravekeeper.referee.standing import percent
from gravekeeper.referee.summary import summary


class PlayPage(Page):
    """Made afresh whenever the game changes, so it may keep what it works out."""

    def __init__(self, stack: PageStack, bots: BotSeats, open_menu: Callable[[], None]) -> None:
        self._stack = stack
        self._bots = bots
        self._open_menu = open_menu
        self._referee = stack.referee
        self._revision = self._referee.revision
        self._game, self._state = self._referee.game, self._referee.state

    @property
    def takes_undo(self) -> bool:
        return True

    @cached_property
    def _legal(self) -> dict[str, list[Action]]:
        """By verb. Nobody plays a bot's cards for it."""
        seats = self._game.setup.seats
        legal = by_verb(self._game.legal(self._state))
        if self._state.depth == "board" and self._game.waiting(self._state).dice:
            legal = by_verb(
                a for ways in legal.values() for a in ways if not any(seats[s].bot for s in a.seats)
            )
        return legal

    @cached_property
    def _arrows(self) -> dict[Arrow, Action]:
        placing = self._game.placing(self._state) is not None
        return (
            {} if placing else self._game.presenter.arrows(self._state.ledger, self._state.depth == "board")
        )

    def _label(self, verb: str) -> str:
        return self._game.form(self._legal[verb][0], self._state.depth).label

    def screen(self) -> Screen:
        if self._bots.unmoved:
            return self._bot_move
        if self._state.outcome:
            return self._victory
        thinking = self._bots.thinking is not None
        arrows = {
            arrow: self._label(wish.verb)
            for arrow, wish in self._arrows.items()
            if wish.verb in self._legal and not thinking
        }
        names, aside = shown_names(self._game.setup), self._stack.announcer.aside
        if stakes := self._game.stakes(self._state):
            real_dice = self._game.setup.dice == "table"
            if real_dice and not thinking:
                arrows["down"] = "Box rolls"
            ok = "" if thinking else "Enter dice" if real_dice else "Roll"
            return Odds(
                named(stakes.title, names),
                stakes.claim,
                percent(stakes.chance),
                stakes.chance,
                stakes.dice,
                arrows,
                ok,
                aside,
            )
        overview = self._game.overview(self._state)
        return Turn(
            names[self._game.waiting(self._state).seats[0]],
            "Bot is thinking" if thinking else overview.limits,
            overview.urgent,
            self._game.round(self._state),
            tuple(
                Player(names[badge.seat], tuple(map(self._sign, badge.marks)), badge.out)
                for badge in overview.badges
            ),
            self._sign(overview.counts[0]) if overview.counts else None,
            arrows,
            "" if thinking else self._label(self._only_verb) if self._only_verb else "More",
            aside,
        )

    def _sign(self, mark: Mark) -> Sign:
        return Sign(self._game.rulebook.icons[mark.icon], mark.words, mark.count)

    @cached_property
    def _only_verb(self) -> str | None:
        """Where there is one thing to do, and it needs a square, OK goes straight to it."""
        verbs = list(self._legal)
        return verbs[0] if len(verbs) == 1 and self._legal[verbs[0]][0].squares else None

    @cached_property
    def _bot_move(self) -> Screen:
        return bot_moves(self._stack, "{} (bot)", "●Pieces are moved")[0]

    @cached_property
    def _victory(self) -> Screen:
        outcome: Outcome = self._state.ledger.outcome
        cue = cue_for(self._game.rulebook, f"win {outcome.winner}")
        figures = tuple((label, self._stack.named(value)) for label, value in summary(self._referee))
        headline = cue.headline if cue else self._game.rulebook.victory(outcome.winner)
        return Victory(headline, cue.picture if cue else TROPHY, figures)

    def press(self, button: str) -> None:
        if button == "undo":
            self._undo()
        elif self._bots.unmoved:
            if button in ("ok", "end") and not self._stack.announcer.just_ran_out:
                self._bots.acknowledge(self._referee.revision)
        elif self._state.outcome:
            self._after_the_end(button)
        else:
            self._check_no_bot_is_due()
            self._play(button)

    def _check_no_bot_is_due(self) -> None:
        if self._bots.unmoved:
            raise Refusal("Make the bot's move on the board, then press OK.")
        if (bot := self._bots.thinking) is not None:
            self._bots.retry()
            raise Refusal(f"{who(bot)} is a bot, and is thinking.")

    def _undo(self) -> None:
        taken_back = bot_moves(self._stack, "Undo: {}", "●Put back")
        if taken_back:
            text = f"This also takes back {counted(len(taken_back), 'bot move')}."
            self._stack.confirm("Undo?", text, partial(self._take_back, taken_back), fleeting=True)
        else:
            self._take_back([])

    def _take_back(self, moves: list[Notice], *, force: bool = False) -> None:
        try:
            self._referee.undo(self._revision, force=force)
        except NeedsForce:
            text = "This takes back dice or cards, on record. The box's own will come out the same."
            self._stack.confirm(
                "Force the undo?", text, partial(self._take_back, moves, force=True), fleeting=True
            )
        else:
            if moves:
                self._stack.open(Sheets(self._stack, *moves))

    def _after_the_end(self, button: str) -> None:
        """Not OK, which has just been pressed to confirm the end and to skip its fanfare."""
        if button == "right":
            self._stack.table.rematch()
        elif button == "end":
            self._stack.table.leave()

    def _play(self, button: str) -> None:
        asker = Asker(self._stack)
        rolling = "roll" in self._legal
        if rolling and button == "ok" and self._game.setup.dice == "table":
            asker.enter_dice()
        elif rolling and button == ("down" if self._game.setup.dice == "table" else "ok"):
            asker.roll()
        elif button == "ok" and self._only_verb:
            self._wish(self._legal[self._only_verb][0])
        elif button == "ok":
            self._stack.open(MenuPage("More", self._more, fleeting=True))
        elif button == "end":
            self._wish(END)
        elif wishes := [wish for arrow, wish in self._arrows.items() if arrow == button]:
            self._wish(wishes[0])

    def _wish(self, wish: Action) -> None:
        Asker(self._stack).wish(wish, self._legal.get(wish.verb, ()))

    def _more(self) -> list[Row]:
        """What the arrows have no room for comes first."""
        usual = {wish.verb: wish for wish in self._arrows.values()}
        verbs = sorted(self._legal, key=lambda verb: verb in usual or verb == "end")
        rows = [
            Row(self._label(verb), partial(self._wish, usual.get(verb, self._legal[verb][0])))
            for verb in verbs
        ]
        return [*rows, *looking_rows(self._stack), Row("Menu", self._open_menu)]

    def token(self, token: Token) -> None:
        game, state = self._game, self._state
        if state.outcome:
            raise Refusal("The game is over.")
        self._check_no_bot_is_due()
        if token.group == PLAYER:
            seat = seat_of(self._stack, token)
            if wish := game.presenter.tapped_player(state.ledger, seat, state.depth == "board"):
                return Asker(self._stack).wish(wish, self._legal.get(wish.verb, ()), seat=seat)
        elif token.group != game.rulebook.key:
            raise Refusal(f"The {token.label} token is for another game.")
        elif meanings := game.presenter.tapped_item(state.ledger, token.name, game.pieces(state)):
            return self._use_item(meanings)
        placing = game.placing(state)
        raise Refusal(f"It is {who(state.ledger.turn if placing is None else placing)}'s turn.")

    def _use_item(self, meanings: list[Action]) -> None:
        if self._game.shows_a_hand(meanings[0].verb):  # trying each token would show what is in the hand
            raise Refusal("The box holds the cards in this game. Play them with the buttons.")
        legal = [action for action in self._legal.get(meanings[0].verb, ()) if action in meanings]
        if len(legal) == 1 and not legal[0].squares:
            Asker(self._stack).submit(legal[0])
        else:
            Asker(self._stack).wish(
                meanings[0] if legal or not meanings[0].squares else Action(meanings[0].verb), legal
            )
