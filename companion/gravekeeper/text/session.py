"""A typed line in, a reply out."""

from collections.abc import Iterable

from msgspec import Struct

from gravekeeper.core.forms.form import card_name
from gravekeeper.core.forms.notation import seat_named, words_in
from gravekeeper.core.rules.actions import Malformed, Refusal
from gravekeeper.core.rules.setup import folded
from gravekeeper.journal.errors import StorageError
from gravekeeper.journal.rows import Entry
from gravekeeper.referee import standing
from gravekeeper.referee.bot_moves import to_put_back
from gravekeeper.referee.bot_seats import play_bots
from gravekeeper.referee.referee import NeedsForce, Referee
from gravekeeper.referee.summary import summary
from gravekeeper.text.drawing import draw_board

_ALWAYS = {
    "undo [force]": "take back the last command; force goes back past dice and cards",
    "redo": "repeat what was undone",
    "status": "where the game stands",
    "rules": "the rules in brief",
    "help [fix]": "the commands that are legal now, or the corrections",
}


class Reply(Struct):
    say: list[str] = []
    error: str | None = None
    changed: bool = False
    extra: dict[str, object] = {}
    """More fields for the JSON line."""


class Session:
    def __init__(self, referee: Referee) -> None:
        self.referee = referee

    def opening(self) -> Reply:
        referee = self.referee
        rulebook, new = referee.game.rulebook, not referee.revision
        say = [f"{rulebook.title}", f"Game {referee.saved.number}{'' if new else ', resumed'}."]
        return self._after([referee.last] if new else [], say)

    def reply(self, line: str) -> Reply:
        try:
            return self._answer(line)
        except NeedsForce as refusal:
            return Reply(error=f"{refusal} Say: undo force")
        except Refusal as refusal:
            return Reply(error=self.referee.named(str(refusal)))
        except Malformed as error:
            return Reply(error=str(error))
        except StorageError as error:
            return Reply(error=f"Not saved, so not played. {error}")

    def _answer(self, line: str) -> Reply:
        referee, words = self.referee, words_in(line)
        match [folded(word) for word in words]:
            case ["undo"] | ["undo", "force"]:
                moves = self._named(to_put_back(referee))
                return self._after([referee.undo(referee.revision, force=len(words) > 1)], moves)
            case ["redo"]:
                return self._after([referee.redo(referee.revision)])
            case ["status"]:
                referee.catch_up()
                return Reply(
                    [
                        *self.board(),
                        *self._named(standing.statuses(referee.game, referee.state)),
                        self.standing(),
                    ]
                )
            case ["help"]:
                return Reply(self._help())
            case ["help", "fix"]:
                return self._fixes()
            case ["rules"]:
                return Reply(self._rules())
            case ["hand", _]:
                return self._hand(seat_named(words[1], referee.game.setup.names))
            case ["hand", *_]:
                raise Malformed("Say: hand NAME")
            case ["undo" | "redo" | "status" | "help" | "rules" as verb, *_]:
                raise Malformed(f"Say: {next(usage for usage in _ALWAYS if usage.startswith(verb))}")
        return self._after([referee.submit(referee.game.parse(line, referee.state.depth), referee.revision)])

    def _after(self, entries: list[Entry], say: Iterable[str] = ()) -> Reply:
        referee, before = self.referee, self.referee.revision
        trouble = []
        try:
            entries += play_bots(referee)
        except (StorageError, Refusal) as error:
            entries += referee.entries(before + 1)
            trouble = [f"The bot's move was not saved. {error}"]
        texts = [event.text for entry in entries for event in entry.events] + trouble
        if referee.state.outcome:
            texts.append(" ".join(f"{label}: {value}." for label, value in summary(referee)))
        else:
            texts.append(standing.standing(referee.game, referee.state))
        return Reply([*say, *self._named(texts)], changed=True)

    def standing(self) -> str:
        return self.referee.named(standing.standing(self.referee.game, self.referee.state))

    def board(self) -> list[str]:
        game, state = self.referee.game, self.referee.state
        if state.position is None or not game.board or not game.rulebook.board:
            return []
        return draw_board(game.board, game.rulebook.board, game.pieces(state), game.setup.names)

    def _named(self, texts: Iterable[str]) -> list[str]:
        return [self.referee.named(text) for text in texts]

    def _help(self) -> list[str]:
        game, state = self.referee.game, self.referee.state
        examples = {action.verb: action for action in game.legal(state)}
        forms = [game.form(action, state.depth) for action in examples.values()]
        if game.at_rest(state):
            forms += [
                form for form in game.forms_at(state.depth) if form.verb in ("concede", "draw", "tally")
            ]
        usages = {form.usage: form.meaning for form in forms}
        if game.has_hands:
            usages["hand NAME"] = "show that player's cards"
        return _columns(usages | _ALWAYS)

    def _fixes(self) -> Reply:
        forms = [form for form in self.referee.game.forms_at(self.referee.state.depth) if form.verb == "fix"]
        return Reply(_columns({form.usage: form.meaning for form in forms}))

    def _rules(self) -> list[str]:
        rulebook, chosen = self.referee.game.rulebook, self.referee.game.setup.rules
        house = [
            f"{rule.name}={chosen[rule.name]}: {rule.values[chosen[rule.name]]}"
            for rule in rulebook.house_rules
        ]
        return [*(f"{heading}. {text}" for heading, text in rulebook.reminder), *house, rulebook.credit]

    def _hand(self, seat: int) -> Reply:
        game = self.referee.game
        name, hand = game.setup.names[seat], game.rules.hand(self.referee.state.ledger, seat)
        if not hand:
            raise Malformed(f"The box holds no cards for {name}.")
        say = [
            f"{name}'s {deck}: {', '.join(card_name(card).lower() for card in cards) or 'none'}."
            for deck, cards in hand.items()
        ]
        return Reply(say, extra={"hand": hand})


def _columns(rows: dict[str, str]) -> list[str]:
    width = min(30, max(map(len, rows)))
    return [f"{usage:<{width}}  {meaning}" for usage, meaning in rows.items()]
