"""What shows while the rest of the program loads, which on a Pi Zero is long enough to wonder."""

from gravekeeper.box.drawing.canvas import HEIGHT, LAMPS, WIDTH, Canvas
from gravekeeper.box.drawing.lettering import LARGE, PLAIN
from gravekeeper.words.messages import msg
from gravekeeper.words.wording import Wording


def splash(words: Wording) -> tuple[bytes, bytes]:
    oled = Canvas(WIDTH, HEIGHT)
    oled.centre(LARGE("GRAVEKEEPER"), 14)
    oled.centre(PLAIN(words(msg("is stirring"))), 38)
    return oled.frame(), Canvas(*LAMPS).frame()
