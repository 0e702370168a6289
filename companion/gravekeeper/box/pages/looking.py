"""Looking at a hand, or at the board."""

from functools import partial

from gravekeeper.box.pages.asking import seat_of, show_privately
from gravekeeper.box.pages.lists import MenuPage, Row
from gravekeeper.box.pages.page import PageStack, Sheets
from gravekeeper.box.pages.window import WindowPage
from gravekeeper.box.screens import Notice
from gravekeeper.box.tokens import Token
from gravekeeper.core.boards.grid import squares_in
from gravekeeper.core.forms.form import card_name
from gravekeeper.core.rules.actions import Refusal, who


def looking_rows(stack: PageStack) -> list[Row]:
    return [row for row in (_hands_row(stack), _board_row(stack)) if row]


def _hands_row(stack: PageStack) -> Row | None:
    game, ledger = stack.referee.game, stack.referee.state.ledger
    on_board = stack.referee.state.depth == "board"

    def show(seat: int) -> None:
        hand = game.rules.hand(ledger, seat)
        lines = [f"{deck.capitalize()}: {_cards(cards)}" for deck, cards in hand.items()]
        show_privately(
            stack,
            seat,
            Sheets(stack, Notice(stack.named(who(seat)), "\n".join(lines), "●Hide"), private=True),
        )

    holders = [
        number
        for number, seat in enumerate(game.setup.seats)
        if not (seat.bot and on_board) and game.rules.hand(ledger, number)
    ]

    def tapped(token: Token) -> None:
        if (seat := seat_of(stack, token)) not in holders:
            raise Refusal(f"The box holds no cards for {who(seat)}.")
        show(seat)

    rows = [
        Row(stack.named(who(seat)), partial(show, seat))
        for seat in sorted(holders, key=lambda seat: seat != ledger.turn)
    ]
    page = MenuPage("Whose cards?", lambda: rows, fleeting=True, token=tapped)
    return Row("Look at cards", partial(stack.open, page)) if holders else None


def _cards(cards: tuple[int, ...]) -> str:
    counts = {card: cards.count(card) for card in cards}
    return (
        " ".join(card_name(card) + (f"×{count}" if count > 1 else "") for card, count in counts.items())
        or "none"
    )


def _board_row(stack: PageStack) -> Row | None:
    board = stack.referee.game.board
    if not board or stack.referee.state.position is None:
        return None
    return Row(
        "Look at the board",
        lambda: stack.open(WindowPage(stack, "The board", squares_in(board.floor), None, None)),
    )
