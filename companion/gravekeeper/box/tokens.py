"""The tokens that a table can enrol, and which tag is which."""

import hashlib
from typing import NamedTuple

from gravekeeper.core.rules.setup import COLOUR_NAMES
from gravekeeper.games.catalogue import GAMES
from gravekeeper.journal.journal import Journal
from gravekeeper.referee.table import Decks
from gravekeeper.words.messages import Message

PLAYER, GAME = "player", "game"
_FORGOTTEN = ""
"""In place of a key: a tag of the tray's that no longer stands for anything."""


class Token(NamedTuple):
    group: str
    """`PLAYER`, `GAME`, or the key of the game whose item it is."""
    name: str
    """A colour, a game's key, or the game's own name for the item."""
    label: Message

    @property
    def key(self) -> str:
        return f"{self.group}:{self.name}"

    @property
    def ready_made_uid(self) -> str:
        """Its tag in the virtual box's tray: seven bytes that start as an NTAG's do."""
        return "04" + hashlib.sha256(self.key.encode()).hexdigest()[:12].upper()


def every_token(decks: Decks) -> list[Token]:
    tokens = [Token(PLAYER, colour, name) for colour, name in COLOUR_NAMES.items()]
    tokens += [Token(GAME, rulebook.key, rulebook.short_title) for rulebook in GAMES.values()]
    for rulebook in GAMES.values():
        own = rulebook.tokens(rulebook.complete_decks(decks.get(rulebook.key, {})))
        tokens += [Token(rulebook.key, name, label) for name, label in own.items()]
    return tokens


class Enrolment:
    """Several tags may stand for one token, as the cards of a deck do."""

    def __init__(self, journal: Journal, decks: Decks, *, ready_made: bool) -> None:
        self._journal = journal
        self.tokens = {token.key: token for token in every_token(decks)}
        self._tray = {token.ready_made_uid: key for key, token in self.tokens.items()} if ready_made else {}

    def _enrolled(self) -> dict[str, str]:
        return self._journal.preference("tokens", dict[str, str]) or {}

    def _tags(self) -> dict[str, str]:
        return {uid: key for uid, key in (self._tray | self._enrolled()).items() if key != _FORGOTTEN}

    def token(self, uid: str) -> Token | None:
        return self.tokens.get(self._tags().get(uid, ""))

    def keys(self) -> list[str]:
        """A token's key for each tag that stands for one."""
        return list(self._tags().values())

    def enrol(self, uid: str, token: Token) -> None:
        self._journal.prefer("tokens", self._enrolled() | {uid: token.key})

    def forget(self, token: Token) -> None:
        kept = {uid: key for uid, key in self._enrolled().items() if key != token.key}
        in_tray = (uid for uid, key in self._tags().items() if key == token.key and uid in self._tray)
        self._journal.prefer("tokens", kept | dict.fromkeys(in_tray, _FORGOTTEN))
