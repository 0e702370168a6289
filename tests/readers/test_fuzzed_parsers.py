"""Seeded noise against the two serial parsers, cut into reads of every size."""

import random
import string

import pytest

from gravekeeper_bridge import lines, pn532_frames


class Frames:
    parser = pn532_frames.FrameParser
    encode = staticmethod(pn532_frames.encode)
    limit = pn532_frames.MAX_FRAME
    tempting = b"\x00\x00\x00\xff\xff\x01\x02\xfe\xd5"
    quiet = b"\x55" * pn532_frames.MAX_FRAME  # outlasts whatever length the noise has promised

    @staticmethod
    def message(chance):
        return b"\xd5" + chance.randbytes(chance.choice([0, 1, 14, 254]))


class Lines:
    parser = lines.LineParser
    encode = staticmethod(lines.encode)
    limit = lines.MAX_LINE
    tempting = b"$$**\r\n\n00AF\xff\xc3"
    quiet = b""

    @staticmethod
    def message(chance):
        return "".join(chance.choices(string.ascii_uppercase + " *019", k=chance.choice([1, 4, 18, 69])))


pytestmark = pytest.mark.parametrize("protocol", [Frames, Lines])


def parse(protocol, stream, chance):
    parser, found, position = protocol.parser(), [], 0
    while position < len(stream):
        size = chance.choice([1, 2, 7, 64, 4096])
        found += parser.feed(stream[position : position + size])
        position += size
        assert len(parser.pending) <= protocol.limit
    return found


def noise(protocol, chance):
    size = chance.choice([0, 1, 5, 40, 1000])
    return chance.choice([chance.randbytes(size), bytes(chance.choices(protocol.tempting, k=size))])


def test_a_message_is_found_after_any_noise(protocol):
    for seed in range(1500):
        chance = random.Random(seed)
        message = protocol.message(chance)
        stream = noise(protocol, chance) + protocol.quiet + protocol.encode(message)
        assert parse(protocol, stream, chance)[-1] == message, seed


def test_the_size_of_the_reads_changes_nothing(protocol):
    for seed in range(500):
        chance = random.Random(seed)
        stream = b""
        for _ in range(5):
            whole = protocol.encode(protocol.message(chance))
            stream += chance.choice([whole, whole[: chance.randrange(len(whole))], noise(protocol, chance)])
        assert parse(protocol, stream, chance) == protocol.parser().feed(stream), seed


def test_no_flipped_bit_turns_a_message_into_another(protocol):
    chance = random.Random(0)
    for _ in range(12):
        message = protocol.message(chance)
        whole = protocol.encode(message)
        for bit in range(len(whole) * 8):
            damaged = (int.from_bytes(whole) ^ 1 << bit).to_bytes(len(whole))
            assert protocol.parser().feed(damaged) in ([], [message])


def test_a_message_past_the_limit_is_never_delivered(protocol):
    # The PN532's extended frame, with 300 bytes of body; and a line one byte too long.
    too_long = {
        Frames: bytes.fromhex("00 00 FF FF FF 01 2C D3 D5") + b"\x01" * 299 + b"\x00\x00",
        Lines: lines.encode("A" * (lines.MAX_LINE - 9)),
    }
    assert parse(protocol, too_long[protocol], random.Random(0)) == []
