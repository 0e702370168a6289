"""The virtual box's stream and inputs: pixels and tones out, pins and tags in. It knows no rule."""

from collections import deque
from collections.abc import Callable
from time import monotonic
from typing import Literal

import msgspec
from msgspec import Struct

from gravekeeper.box.tokens import GAME, PLAYER
from gravekeeper.core.art.figure import LIVERIES
from gravekeeper.core.rules.actions import Malformed, quoted
from gravekeeper.games.catalogue import GAMES
from gravekeeper.journal.errors import StorageError
from gravekeeper.web.faceplate.bench import VirtualBox
from gravekeeper.web.faceplate.beside import on_screen
from gravekeeper.web.faceplate.held_inputs import HeldInputs
from gravekeeper.web.http.streams import HEARTBEAT_SECONDS, Alarm, Messages, among, changes, finished
from gravekeeper.web.switchboard import Switchboard
from gravekeeper.web.table.view import log
from gravekeeper.words.messages import msg

_BLANKS = {f"04B1A2C3D4E5F{number}": msg("Blank {number}", number=number) for number in (1, 2, 3)}
_TONES_KEPT = 64


class _Button(Struct, frozen=True, forbid_unknown_fields=True, tag="button"):
    page: int
    button: Literal["up", "down", "left", "right", "ok", "end", "undo"]
    down: bool


class _Token(Struct, frozen=True, forbid_unknown_fields=True, tag="token"):
    page: int
    uid: str | None
    stay: bool = False


_INPUTS = msgspec.json.Decoder(_Button | _Token)


class Faceplate:
    """One for the box, shared by the listeners."""

    def __init__(self, box: VirtualBox, switchboard: Switchboard) -> None:
        self._box = box
        self._switchboard = switchboard
        self._watchers: list[Callable[[], None]] = []
        self._inputs = HeldInputs(box, self._changed)
        words = switchboard.words
        groups = {
            PLAYER: msg("Players"),
            GAME: msg("Games"),
            **{key: rulebook.short_title for key, rulebook in GAMES.items()},
        }
        self._tray = [
            {
                "uid": token.ready_made_uid,
                "label": words(token.label),
                "colour": token.name if token.group == PLAYER else None,
                "kind": token.group,
                "group": words(groups[token.group]),
            }
            for token in box.tokens
        ]
        if box.tokens:
            self._tray += [
                {
                    "uid": uid,
                    "label": words(label),
                    "colour": None,
                    "kind": "blank",
                    "group": words(msg("Not enrolled")),
                }
                for uid, label in _BLANKS.items()
            ]
        box.bench.watch(self._changed)

    def close(self) -> None:
        self._inputs.close()

    def _changed(self) -> None:
        for watcher in list(self._watchers):
            watcher()

    async def messages(self) -> Messages:
        bench, alarm, fresh = self._box.bench, Alarm(), changes()
        tones: deque[tuple[int, int]] = deque(maxlen=_TONES_KEPT)
        sounding, told = 0, False

        def box_changed() -> None:
            """Frames give way to newer ones, but a tune needs every note, and when it began."""
            nonlocal sounding
            if bench.tone != sounding:
                sounding = bench.tone
                tones.append((round(monotonic() * 1000), sounding))
            alarm.ring()

        def table_changed() -> None:
            nonlocal told
            told = False
            alarm.ring()

        page = self._inputs.arrive()
        try:
            with among(self._watchers, box_changed), among(self._switchboard.watchers, table_changed):
                yield {"page": page, "tray": self._tray, "liveries": LIVERIES}
                while True:
                    message = fresh(**self._frame())
                    if tones:
                        message["tones"] = [tones.popleft() for _ in range(len(tones))]
                    yield message
                    if not told:
                        told = True
                        yield fresh(**await self._game())
                    await alarm.wait(HEARTBEAT_SECONDS)
        finally:
            self._inputs.leave(page)

    def _frame(self) -> dict[str, object]:
        bench = self._box.bench
        return {
            "oled": bench.oled_image().tobytes(),
            "brightness": bench.oled_brightness,
            "matrix": bench.matrix_image().tobytes(),
            "text": self._box.screen_text(),
            "held": self._inputs.held,
            "resting": self._inputs.resting,
        }

    async def _game(self) -> dict[str, object]:
        words = self._switchboard.words
        try:
            shot = await finished(self._switchboard.call(self._switchboard.snapshot))
        except StorageError:  # the OLED says so, and must go on being drawn
            shot = None
        return {
            "log": shot and {"game": shot.moment.number, "lines": log(shot, words)},
            "onScreen": shot and on_screen(shot.moment, words),
        }

    async def take(self, body: bytes) -> None:
        """Returns once the box has had the input, so a page that waits for each keeps them in order."""
        match _INPUTS.decode(body):
            case _Button(page, button, down):
                self._inputs.hold(page, button, down)
            case _Token(page, uid, stay):
                if uid is not None and all(token["uid"] != uid for token in self._tray):
                    raise Malformed(msg("The tray has no token {tag}.", tag=quoted(uid)))
                await finished(self._inputs.put(page, uid, stay=stay))
