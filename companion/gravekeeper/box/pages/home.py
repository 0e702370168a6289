"""The page that lies under all others while no game is on, and the list of saved games."""

from collections.abc import Callable
from functools import partial

from msgspec.structs import replace

from gravekeeper.box.names import shown_names
from gravekeeper.box.pages.lists import MenuPage, Row
from gravekeeper.box.pages.page import PageStack
from gravekeeper.box.pages.setting_up import SetUp
from gravekeeper.box.screens import Menu
from gravekeeper.games.catalogue import GAMES
from gravekeeper.journal.rows import Saved

_MOST_SAVED_GAMES = 50


class HomePage(MenuPage):
    def __init__(
        self, stack: PageStack, open_menu: Callable[[], None], recent: list[Saved], unfinished: list[Saved]
    ) -> None:
        """Both lists start with the game that was played last."""
        self._rows_shown = [
            *(
                Row(f"Resume game {saved.number}", partial(stack.table.resume, saved.number))
                for saved in unfinished[:1]
            ),
            *game_rows(stack, recent[0].setup.game if recent else None),
            Row("Menu", open_menu),
        ]
        super().__init__("Gravekeeper", lambda: self._rows_shown)

    def screen(self) -> Menu:
        return replace(super().screen(), home=True)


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
        stack.say("Deleted", f"Game {number} is gone.", ())

    def choose(number: int) -> None:
        ask = partial(
            stack.confirm, f"Delete game {number}?", "It cannot be brought back.", partial(delete, number)
        )
        rows = [Row("Resume", partial(stack.table.resume, number)), Row("Delete", ask)]
        stack.open(MenuPage(f"Game {number}", lambda: rows))

    rows = [
        Row(
            f"{saved.number} {GAMES[saved.setup.game].short_title}",
            partial(choose, saved.number),
            help=_players(saved),
        )
        for saved in stack.table.journal.recent(_MOST_SAVED_GAMES, unfinished=True)
    ]
    return MenuPage("Unfinished games", lambda: rows)


def _players(saved: Saved) -> str:
    names = shown_names(saved.setup)
    letters = 40 // len(names) - 1
    return " ".join(name[:letters] for name in names)
