"""The page that lies under all others while no game is on, and the list of saved games."""

from collections.abc import Callable
from functools import partial

from msgspec.structs import replace

from gravekeeper.box.names import naming
from gravekeeper.box.pages.lists import MenuPage, Row
from gravekeeper.box.pages.page import PageStack
from gravekeeper.box.pages.setting_up import SetUp
from gravekeeper.box.screens import Menu
from gravekeeper.games.catalogue import GAMES
from gravekeeper.journal.rows import Saved
from gravekeeper.words.messages import msg
from gravekeeper.words.wording import Wording

_MOST_SAVED_GAMES = 50


class HomePage(MenuPage):
    def __init__(
        self, stack: PageStack, open_menu: Callable[[], None], recent: list[Saved], unfinished: list[Saved]
    ) -> None:
        """Both lists start with the game that was played last."""
        self._rows_shown = [
            *(
                Row(
                    msg("Resume game {number}", number=saved.number),
                    partial(stack.table.resume, saved.number),
                )
                for saved in unfinished[:1]
            ),
            *game_rows(stack, recent[0].setup.game if recent else None),
            Row(msg("Menu"), open_menu),
        ]
        super().__init__("Gravekeeper", lambda: self._rows_shown)

    def screen(self, words: Wording) -> Menu:
        return replace(super().screen(words), home=True)


def game_rows(stack: PageStack, first: str | None = None) -> list[Row]:
    def set_up(key: str) -> None:
        SetUp(stack, GAMES[key]).open()

    return [
        Row(GAMES[key].short_title, partial(set_up, key))
        for key in sorted(GAMES, key=lambda key: key != first)
    ]


def saved_games(stack: PageStack) -> MenuPage:
    def delete(number: int) -> None:
        stack.table.delete(number)
        stack.clear()
        stack.say(msg("Deleted"), msg("Game {number} is gone.", number=number), ())

    def choose(number: int) -> None:
        ask = partial(
            stack.confirm,
            msg("Delete game {number}?", number=number),
            msg("It cannot be brought back."),
            partial(delete, number),
        )
        rows = [Row(msg("Resume"), partial(stack.table.resume, number)), Row(msg("Delete"), ask)]
        stack.open(MenuPage(msg("Game {number}", number=number), lambda: rows))

    rows = [
        Row(
            f"{saved.number} {stack.words(GAMES[saved.setup.game].short_title)}",
            partial(choose, saved.number),
            help=_players(saved, stack.words),
        )
        for saved in stack.table.journal.recent(_MOST_SAVED_GAMES, unfinished=True)
    ]
    return MenuPage(msg("Unfinished games"), lambda: rows)


def _players(saved: Saved, words: Wording) -> str:
    names = naming(words, saved.setup.seats).names
    letters = 40 // len(names) - 1
    return " ".join(name[:letters] for name in names)
