"""The page that lies under all others while a game is on: the turn, the odds, the chores or the victory."""

from collections.abc import Callable
from functools import cached_property, partial

from gravekeeper.box.announcer import cue_for
from gravekeeper.box.pages.asking import Asker, seat_of
from gravekeeper.box.pages.chores import chore_sheets, reminders
from gravekeeper.box.pages.lists import MenuPage, Row
from gravekeeper.box.pages.looking import looking_rows
from gravekeeper.box.pages.page import Page, PageStack
from gravekeeper.box.screens import Announcement, Notice, Odds, Player, Screen, Sign, Turn, Victory
from gravekeeper.box.tokens import PLAYER, Token
from gravekeeper.core.art.cues import CLIPBOARD, TROPHY
from gravekeeper.core.forms.questions import by_verb
from gravekeeper.core.forms.views import Arrow, Mark, Stakes
from gravekeeper.core.rules.actions import END, Action, Refusal
from gravekeeper.core.rules.events import Outcome
from gravekeeper.referee import commands, permissions
from gravekeeper.referee.bot_seats import BotSeats
from gravekeeper.referee.permissions import IN_HAND
from gravekeeper.referee.standing import percent
from gravekeeper.referee.summary import summary
from gravekeeper.words.messages import Who, msg
from gravekeeper.words.wording import Wording

# Translators: the round, in at most 6 characters with its number.
ROUND_SIGN = msg("R{round}")
_RESULT_STAYS = 1.5


class PlayPage(Page):
    """Made afresh whenever the game or its chores change, so it may keep what it works out."""

    def __init__(self, stack: PageStack, bots: BotSeats, open_menu: Callable[[], None]) -> None:
        self._stack = stack
        self._bots = bots
        self._open_menu = open_menu
        self._referee = stack.referee
        self._moment = self._referee.moment
        self._game, self._state = self._moment.game, self._moment.state
        self._words = stack.words
        self._sheet = 0

    @property
    def takes_undo(self) -> bool:
        return True

    def reading_time(self, button: str) -> float:
        """Whoever is still skipping the fanfare must not leave the result."""
        over = self._state.outcome and not self._moment.chores.waiting
        return _RESULT_STAYS if over and button != "undo" else 0

    @cached_property
    def _legal(self) -> dict[str, list[Action]]:
        return by_verb(permissions.plays(self._moment, IN_HAND))

    @cached_property
    def _arrows(self) -> dict[Arrow, Action]:
        placing = self._game.placing(self._state) is not None
        return (
            {} if placing else self._game.presenter.arrows(self._state.ledger, self._state.depth == "board")
        )

    def _label(self, verb: str) -> str:
        return self._words(self._game.form(self._legal[verb][0], self._state.depth).label)

    def screen(self, words: Wording) -> Screen:
        if self._moment.chores.waiting:
            return self._chores[self._sheet]
        if self._state.outcome:
            return self._victory(self._state.outcome)
        arrows = {
            arrow: self._label(wish.verb) for arrow, wish in self._arrows.items() if wish.verb in self._legal
        }
        stakes = self._moment.stakes
        return self._odds(stakes, arrows) if stakes else self._turn(arrows)

    def _odds(self, stakes: Stakes, arrows: dict[Arrow, str]) -> Odds:
        words, ok = self._words, ""
        if self._legal and self._game.setup.dice == "table":
            arrows["down"], ok = words(msg("Box rolls")), words(msg("Enter dice"))
        elif self._legal:
            ok = words(msg("Roll"))
        title, claim, dice = map(words, (stakes.title, stakes.claim, stakes.dice))
        return Odds(title, claim, percent(stakes.chance), stakes.chance, dice, arrows, ok, self._aside)

    def _turn(self, arrows: dict[Arrow, str]) -> Turn:
        game, state, words = self._game, self._state, self._words
        overview, thinking = self._moment.overview, self._moment.thinking is not None
        return Turn(
            words(Who(game.waiting(state).seats[0])),
            words(msg("Bot is thinking") if thinking else overview.limits),
            overview.urgent,
            game.round(state),
            tuple(
                Player(words(Who(badge.seat)), tuple(map(self._sign, badge.marks)), badge.out)
                for badge in overview.badges
            ),
            self._sign(overview.counts[0]) if overview.counts else None,
            arrows,
            "" if thinking else self._label(self._only_verb) if self._only_verb else words(msg("More")),
            self._aside,
            round_sign=words(ROUND_SIGN.given(round=game.round(state))),
            to_do=self._reminders,
        )

    @property
    def _aside(self) -> Announcement | None:
        announcer = self._stack.announcer
        turn = announcer.reminder(len(self._reminders))
        return announcer.aside if turn is None else Announcement("", CLIPBOARD, self._reminders[turn])

    @cached_property
    def _reminders(self) -> tuple[str, ...]:
        return () if self._moment.chores.waiting else reminders(self._moment.chores, self._words)

    @property
    def reminds(self) -> bool:
        return bool(self._reminders)

    def _sign(self, mark: Mark) -> Sign:
        return Sign(self._game.rulebook.icons[mark.icon], self._words(mark.words), mark.count)

    @cached_property
    def _only_verb(self) -> str | None:
        """Where there is one thing to do, and it needs a square, OK goes straight to it."""
        verbs = list(self._legal)
        return verbs[0] if len(verbs) == 1 and self._legal[verbs[0]][0].squares else None

    @cached_property
    def _chores(self) -> list[Notice]:
        return chore_sheets(self._moment.chores, self._words)

    @cached_property
    def _figures(self) -> tuple[tuple[str, str], ...]:
        return tuple((self._words(label), self._words(value)) for label, value in summary(self._referee))

    def _victory(self, outcome: Outcome) -> Screen:
        cue = cue_for(self._game.rulebook, f"win {outcome.winner}")
        headline = self._words(cue.headline if cue else self._game.rulebook.victory(outcome.winner))
        keys = self._words(msg("▶Rematch  END:Home"))
        return Victory(headline, cue.picture if cue else TROPHY, self._figures, keys)

    def press(self, button: str) -> None:
        if button == "undo":
            self._stack.making_sure(partial(commands.undo, self._referee, IN_HAND, self._moment.revision))
        elif self._moment.chores.waiting:
            self._leaf_through_chores(button)
        elif self._state.outcome:
            self._after_the_end(button)
        else:
            self._check_free_to_play()
            self._play(button)

    def _leaf_through_chores(self, button: str) -> None:
        last = len(self._chores) - 1
        if button not in ("ok", "end"):
            self._sheet = max(0, min(last, self._sheet + (-1 if button in ("left", "up") else 1)))
        elif self._sheet < last:
            self._sheet += 1
        else:
            commands.confirm_chores(self._referee, IN_HAND, self._moment.revision)

    def _check_free_to_play(self) -> None:
        if reason := permissions.hold_up(self._moment):
            self._bots.retry()
            raise Refusal(reason)
        if self._moment.chores.waiting:
            raise Refusal(msg("Move the pieces on the board, then press OK."))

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
            self._stack.open(MenuPage(msg("More"), self._more, fleeting=True))
        elif button == "end":
            self._wish(END)
        elif wishes := [wish for arrow, wish in self._arrows.items() if arrow == button]:
            self._wish(wishes[0])

    def _wish(self, wish: Action) -> None:
        Asker(self._stack).wish(wish, self._legal.get(wish.verb, ()))

    def _more(self) -> list[Row]:
        """What the arrows have no room for comes first. Once that is used up, OK OK only opens a page."""
        usual = {wish.verb: wish for wish in (*self._arrows.values(), END)}
        rows = {
            verb: Row(self._label(verb), partial(self._wish, usual.get(verb, ways[0])))
            for verb, ways in self._legal.items()
        }
        return [
            *(row for verb, row in rows.items() if verb not in usual),
            *looking_rows(self._stack),
            Row(msg("Menu"), self._open_menu),
            *(row for verb, row in rows.items() if verb in usual),
        ]

    def token(self, token: Token) -> None:
        game, state = self._game, self._state
        if state.outcome:
            raise Refusal(msg("The game is over."))
        self._check_free_to_play()
        if token.group == PLAYER:
            seat = seat_of(self._stack, token)
            if wish := game.presenter.tapped_player(state.ledger, seat, state.depth == "board"):
                return Asker(self._stack).wish(wish, self._legal.get(wish.verb, ()), seat=seat)
        elif token.group != game.rulebook.key:
            raise Refusal(msg("The {token} token is for another game.", token=token.label))
        elif meanings := game.presenter.tapped_item(state.ledger, token.name, game.pieces(state)):
            return self._use_item(meanings)
        placing = game.placing(state)
        raise Refusal(
            msg("It is {player}'s turn.", player=Who(state.ledger.turn if placing is None else placing))
        )

    def _use_item(self, meanings: list[Action]) -> None:
        if self._game.shows_a_hand(meanings[0].verb):  # trying each token would show what is in the hand
            raise Refusal(msg("The box holds the cards in this game. Play them with the buttons."))
        legal = [action for action in self._legal.get(meanings[0].verb, ()) if action in meanings]
        if len(legal) == 1 and not legal[0].squares:
            Asker(self._stack).submit(legal[0])
        else:
            Asker(self._stack).wish(
                meanings[0] if legal or not meanings[0].squares else Action(meanings[0].verb), legal
            )
