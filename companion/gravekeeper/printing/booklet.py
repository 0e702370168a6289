"""One game's whole kit, as a PDF."""

from typing import NamedTuple

from gravekeeper.box.tokens import GAME, PLAYER, every_token
from gravekeeper.core.art.kit import Kit
from gravekeeper.core.boards.board import Board
from gravekeeper.core.rulebook import Rulebook
from gravekeeper.core.rules.actions import Refusal
from gravekeeper.core.rules.setup import Setup
from gravekeeper.games import catalogue
from gravekeeper.printing.board_sheets import draw_board
from gravekeeper.printing.card_sheets import draw_deck, draw_tokens
from gravekeeper.printing.lettering import spelt
from gravekeeper.printing.pages import Pages
from gravekeeper.printing.piece_sheets import draw_pieces
from gravekeeper.printing.rules_sheet import draw_rules
from gravekeeper.words.wording import ENGLISH, Wording


class Booklet(NamedTuple):
    pdf: bytes
    last_pages: dict[str, int]
    """Its parts in order, by their English names, and where each ends."""
    unspelt: str
    """The letters of its language that the font lacks."""


def make_booklet(rulebook: Rulebook, setup: Setup, board: Board, paper: str, wording: Wording) -> Booklet:
    """The set-up gives the house rules and the decks, and must be complete."""
    figures, module = catalogue.extra(rulebook, "looks.figures"), catalogue.extra(rulebook, "looks.kit")
    if figures is None or module is None:
        raise Refusal(f"{ENGLISH(rulebook.short_title)} has no kit to print.")
    kit: Kit = module.KIT
    pages = Pages(paper, wording, rulebook.short_title, board.name)
    last_pages = {}

    draw_rules(pages, rulebook, kit, setup, board, figures.GROUND)
    last_pages["Rules"] = pages.count
    draw_board(pages, board, spelt(board.name), figures.GROUND)
    last_pages["Board"] = pages.count
    draw_pieces(pages, kit.components)
    last_pages["Pieces"] = pages.count
    for name, deck in kit.decks.items():
        draw_deck(pages, deck, setup.decks[name])
        last_pages[ENGLISH(deck.heading)] = pages.count
    tokens = [
        token
        for token in every_token({rulebook.key: setup.decks})
        if token.group in (PLAYER, rulebook.key) or (token.group, token.name) == (GAME, rulebook.key)
    ]
    draw_tokens(pages, kit, tokens)
    last_pages["Token cards"] = pages.count
    return Booklet(pages.finish(), last_pages, pages.unspelt)
