"""Printing for the host's page, which may not import it."""

from gravekeeper.web.host.orders import KitOrder
from gravekeeper.words.wording import Wording


def print_kit(order: KitOrder, words: Wording) -> bytes:
    # Here, so that a box that never prints never holds reportlab.
    from gravekeeper.printing.booklet import KitOptions, kit_pdf

    options = KitOptions(
        paper=order.paper,
        board=order.board,
        rules=order.rules,
        decks=order.decks,
        low_ink=order.low_ink,
        only_tiles=order.only_tiles,
    )
    return kit_pdf(order.rulebook, options, words)
