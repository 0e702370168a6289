"""Letting phones join, and freeing their seats."""

from functools import partial
from urllib.parse import urlsplit

from gravekeeper.box.machine import Phones
from gravekeeper.box.pages.lists import MenuPage, Row
from gravekeeper.box.pages.page import PageStack, Sheets
from gravekeeper.box.screens import Code
from gravekeeper.words.messages import Who, msg


def show_join_code(stack: PageStack, phones: Phones) -> None:
    if codes := phones.codes:
        caption = msg(
            "Scan, or go to\n{address}\nCode:\n{code}", address=urlsplit(codes.url).netloc, code=codes.code
        )
        stack.open(Sheets(stack, Code(codes.join_address, stack.words(caption)), gives_way=True))


def phone_menu(stack: PageStack, phones: Phones) -> MenuPage:
    def switch(step: int) -> None:
        phones.switch(phones.codes is None)
        show_join_code(stack, phones)

    def show_host_code() -> None:
        if codes := phones.codes:
            stack.open(
                Sheets(
                    stack,
                    Code(codes.host_address, stack.words(msg("For the host only: it opens every control."))),
                    gives_way=True,
                )
            )

    def rows() -> list[Row]:
        if phones.codes is None:
            return [Row(msg("Phones"), None, msg("off"), switch)]
        return [
            Row(msg("Phones"), None, msg("on"), switch),
            Row(msg("Show the join code"), partial(show_join_code, stack, phones)),
            Row(
                msg("Host's own code"),
                partial(
                    stack.confirm,
                    msg("Host only"),
                    msg("Whoever scans this can act for anyone. Show it?"),
                    show_host_code,
                ),
            ),
            *(
                Row(msg("Free {player}", player=Who(seat)), partial(phones.free, seat))
                for seat in phones.claimed()
            ),
        ]

    return MenuPage(msg("Phones"), rows)
