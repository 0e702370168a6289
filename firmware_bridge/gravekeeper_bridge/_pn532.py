"""The five PN532 commands that reading a UID takes."""

from functools import cache

from gravekeeper_bridge import pn532_frames
from gravekeeper_bridge._link import NO_ANSWER, Link, ReaderError

_WAKE = b"\x55\x55" + bytes(14)
_NORMAL_MODE = bytes.fromhex("14 01")  # SAMConfiguration
_GET_VERSION = bytes.fromhex("02")
_FEW_RETRIES = bytes.fromhex("32 05 FF 01 02")  # by default the chip answers a poll only once it finds a tag
_LIST_ONE_TAG = bytes.fromhex("4A 01 00")  # InListPassiveTarget, type A at 106 kbit/s
_FIELD_OFF = bytes.fromhex("32 01 00")


@cache
def _frame(command: bytes) -> bytes:
    return pn532_frames.encode(bytes([pn532_frames.TO_CHIP]) + command)


class PN532:
    def __init__(self, link: Link) -> None:
        self._link = link

    def start(self) -> str:
        # The chip goes back to sleep unless its first command follows the wake-up at once.
        self._command(_NORMAL_MODE, preamble=_WAKE)
        version = self._command(_GET_VERSION)
        if len(version) != 4 or version[0] != 0x32:
            raise ReaderError("not a PN532")
        self._command(_FEW_RETRIES)
        return f"PN532 firmware {version[1]}.{version[2]}"

    def poll(self) -> str | None:
        reply = self._command(_LIST_ONE_TAG)
        if reply == b"\x00":
            return None
        # count, target number, ATQA (2), SAK, UID length, UID; then, from a bank card or a phone, its ATS.
        if len(reply) < 6 or reply[5] not in (4, 7, 10) or len(reply) < 6 + reply[5]:
            raise ReaderError("garbled answer")
        return reply[6 : 6 + reply[5]].hex().upper()

    def rest(self) -> None:
        # A tag that stays powered stays selected, and ignores the next poll. The answer says nothing
        # and comes during the pause; it is not worth waking up for.
        self._link.send(_frame(_FIELD_OFF))

    def _command(self, command: bytes, preamble: bytes = b"") -> bytes:
        parser = pn532_frames.FrameParser()
        expected = bytes([pn532_frames.TO_HOST, command[0] + 1])
        self._link.send(preamble + _frame(command))
        for data in self._link.receive():
            for body in parser.feed(data):
                if body.startswith(expected):
                    return body[len(expected) :]
                if body == pn532_frames.REFUSAL:
                    raise ReaderError("command refused")
        raise ReaderError(NO_ANSWER)
