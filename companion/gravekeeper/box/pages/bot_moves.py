"""Bots' moves, a screen for each."""

from gravekeeper.box.pages.page import PageStack
from gravekeeper.box.screens import Notice
from gravekeeper.referee.bot_moves import told


def bot_moves(stack: PageStack, title: str, keys: str) -> list[Notice]:
    """Those since a person last acted, the latest first. `title` has a {} for the bot's name."""
    return [
        Notice(title.format(stack.named(bot)), stack.named(text), keys) for bot, text in told(stack.referee)
    ]
