"""Letting phones join, and freeing their seats."""

from functools import partial
from urllib.parse import urlsplit

from gravekeeper.box.machine import Phones
from gravekeeper.box.pages.lists import MenuPage, Row
from gravekeeper.box.pages.page import PageStack, Sheets
from gravekeeper.box.screens import Code
from gravekeeper.core.rules.actions import who


def show_join_code(stack: PageStack, phones: Phones) -> None:
    if codes := phones.codes:
        caption = f"Scan, or go to\n{urlsplit(codes.url).netloc}\nCode:\n{codes.code}"
        stack.open(Sheets(stack, Code(codes.join_address, caption), gives_way=True))


def phone_menu(stack: PageStack, phones: Phones) -> MenuPage:
    def switch(step: int) -> None:
        phones.switch(phones.codes is None)
        show_join_code(stack, phones)

    def show_host_code() -> None:
        if codes := phones.codes:
            stack.open(
                Sheets(
                    stack,
                    Code(codes.host_address, "For the host only: it opens every control."),
                    gives_way=True,
                )
            )

    def rows() -> list[Row]:
        if phones.codes is None:
            return [Row("Phones", None, "off", switch)]
        return [
            Row("Phones", None, "on", switch),
            Row("Show the join code", partial(show_join_code, stack, phones)),
            Row(
                "Host's own code",
                partial(
                    stack.confirm,
                    "Host only",
                    "Whoever scans this can act for anyone. Show it?",
                    show_host_code,
                ),
            ),
            *(Row(stack.named(f"Free {who(seat)}"), partial(phones.free, seat)) for seat in phones.claimed()),
        ]

    return MenuPage("Phones", rows)
