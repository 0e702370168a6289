"""The kit's typeface, and what to do with a name that it cannot spell."""

import re
from functools import cache
from pathlib import Path

from reportlab.pdfbase import pdfmetrics
from reportlab.pdfbase.ttfonts import TTFont

from gravekeeper.words.messages import Text, msg

REGULAR, BOLD = "DejaVuSansCondensed", "DejaVuSansCondensed-Bold"
UNSPELT = msg("Your own board")


@cache
def load_fonts() -> frozenset[str]:
    """Returns the letters that both weights have."""
    fonts = [TTFont(name, Path(__file__).with_name("fonts") / f"{name}.ttf") for name in (REGULAR, BOLD)]
    for font in fonts:
        pdfmetrics.registerFont(font)
    pdfmetrics.registerFontFamily(REGULAR, normal=REGULAR, bold=BOLD)
    regular, bold = (frozenset(map(chr, font.face.charToGlyph)) for font in fonts)
    return regular & bold


def lacking(text: str) -> str:
    return "".join(dict.fromkeys(letter for letter in text if letter not in load_fonts()))


def spelt(name: str) -> Text:
    """A board's name as the pages give it. A PDF would draw a box for each letter that the font lacks."""
    if not (missing := lacking(name)):
        return name
    rest = re.sub(f"[{re.escape(missing)}]+", "…", name)
    return rest if any(letter.isalpha() for letter in rest) else UNSPELT
