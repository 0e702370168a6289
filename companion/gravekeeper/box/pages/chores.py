"""The chore list, cut to the OLED's size."""

from gravekeeper.box.drawing.menus import notice_pages
from gravekeeper.box.drawing.play import aside_pages
from gravekeeper.box.screens import Notice, notice
from gravekeeper.referee.chore_list import ChoreList
from gravekeeper.words.messages import Message, msg
from gravekeeper.words.wording import Wording


def chore_sheets(chores: ChoreList, words: Wording) -> list[Notice]:
    sheets = [(heading, text) for heading, told in chores.told() for text in notice_pages(map(words, told))]
    return [
        notice(words, heading, text, _keys(at, len(sheets))) for at, (heading, text) in enumerate(sheets, 1)
    ]


def _keys(at: int, count: int) -> Message:
    return msg("●Pieces are moved") if at == count else msg("{at} of {all}  ●Next", at=at, all=count)


def reminders(chores: ChoreList, words: Wording) -> tuple[str, ...]:
    """For the turn screen, where they cost no press."""
    return tuple(aside_pages(words(sentence) for _, told in chores.told() for sentence in told))
