"""The rules on one page: a key to the board, two columns of text, and the table's house rules."""

import re
from collections.abc import Mapping, Sequence
from xml.sax.saxutils import escape

from reportlab.lib.colors import HexColor
from reportlab.lib.styles import ParagraphStyle
from reportlab.lib.units import mm
from reportlab.platypus import Paragraph

from gravekeeper.core.art.figure import BLACK, Figure
from gravekeeper.core.art.kit import Kit, Section
from gravekeeper.core.boards.board import Board
from gravekeeper.core.rulebook import Rulebook
from gravekeeper.core.rules.actions import Refusal
from gravekeeper.core.rules.setup import Setup
from gravekeeper.printing.lettering import BOLD, REGULAR
from gravekeeper.printing.pages import GREY, HEIGHT, WIDTH, Pages

_PICTURE, _TOP, _GUTTER = 11, 19, 7
_COLUMN = (WIDTH - _GUTTER) / 2
_SIZES = [quarters / 4 for quarters in range(44, 27, -1)]

_Placed = tuple[int, float, Paragraph]
"""Its column, and how far down it ends."""


def draw_rules(
    pages: Pages, rulebook: Rulebook, kit: Kit, setup: Setup, board: Board, ground: Mapping[str, Figure]
) -> None:
    rulings = {rule.name: rule.values[setup.rules[rule.name]] for rule in rulebook.house_rules}
    sections = kit.rules(setup, rulings)
    if rulings:
        sections.append(("This table's house rules", _house_rules(rulebook, setup.rules)))
    size = next((size for size in _SIZES if _columns(sections, size, HEIGHT)), None)
    if size is None:
        raise Refusal(f"The rules of {rulebook.short_title} do not fit one page.")
    # The shortest columns that hold the text are the most even.
    placed = next(
        filter(None, (_columns(sections, size, foot) for foot in range(HEIGHT - 48, HEIGHT + 1, 8)))
    )
    credit = f"{rulebook.credit} This wording, the rulings and the pictures are Gravekeeper's."
    with pages.page(rulebook.title, credit, f"Without the box to roll for you, you need {kit.dice}."):
        _key(pages, {label: ground[kind] for kind, label in kit.key.items() if board.ground[kind]})
        for column, bottom, paragraph in placed:
            paragraph.drawOn(pages.canvas, column * (_COLUMN + _GUTTER) * mm, -bottom * mm)


def _house_rules(rulebook: Rulebook, chosen: Mapping[str, str]) -> list[str]:
    return [
        f"*{rule.label}: {value}{'' if value == rule.default else ' (changed)'}.* {rule.values[value]}"
        for rule in rulebook.house_rules
        for value in [chosen[rule.name]]
    ]


def _key(pages: Pages, pictures: Mapping[str, Figure]) -> None:
    for place, (label, picture) in enumerate(pictures.items()):
        share = WIDTH / len(pictures)
        middle = (place + 0.5) * share
        pages.figure(picture, middle - _PICTURE / 2, 1, _PICTURE)
        pages.box(middle - _PICTURE / 2, 1, _PICTURE, _PICTURE, stroke=GREY)
        pages.text(middle, _PICTURE + 4.4, label, 7.5, align="middle", room=share - 2)
    pages.line(0, _TOP - 1.5, WIDTH, _TOP - 1.5, colour=GREY)


def _columns(sections: Sequence[Section], size: float, foot: float) -> list[_Placed]:
    """Empty if type of this size overflows two columns. A heading stays with its first paragraph."""
    body = ParagraphStyle(
        "body", fontName=REGULAR, fontSize=size, leading=size * 1.22, textColor=HexColor(BLACK)
    )
    head = ParagraphStyle("head", body, fontName=BOLD, fontSize=size + 1.5, leading=size * 1.5)
    gap = size * 0.35 / mm
    placed: list[_Placed] = []
    column, y = 0, float(_TOP)
    for heading, (first, *others) in sections:
        blocks = [[_paragraph(heading, head), _paragraph(first, body)]]
        for block in blocks + [[_paragraph(words, body)] for words in others]:
            heights = [paragraph.wrap(_COLUMN * mm, HEIGHT * mm)[1] / mm for paragraph in block]
            if y + sum(heights) > foot:
                column, y = column + 1, _TOP
            for paragraph, height in zip(block, heights, strict=True):
                y += height
                placed.append((column, y, paragraph))
            y += gap
        y += gap
    return placed if column < 2 else []


def _paragraph(words: str, style: ParagraphStyle) -> Paragraph:
    return Paragraph(re.sub(r"\*(.+?)\*", r"<b>\1</b>", escape(words)), style)
