"""The PN532's serial frames: `00 00 FF LEN LCS body DCS 00`, where the body starts with its direction."""

TO_CHIP = 0xD4
TO_HOST = 0xD5
ACK = bytes.fromhex("00 00 FF 00 FF 00")
REFUSAL = b"\x7f"  # the body of the chip's error frame

# LEN is one byte. The chip's longer "extended" frames answer no command that we send, so they are noise.
MAX_FRAME = 255 + 7

_START = b"\x00\xff"


def encode(body: bytes) -> bytes:
    return b"\x00" + _START + bytes([len(body), -len(body) % 256, *body, -sum(body) % 256, 0])


class FrameParser:
    """Finds frames in a stream of bytes, holding fewer than `MAX_FRAME` of them between calls."""

    def __init__(self) -> None:
        self.pending = b""

    def feed(self, data: bytes) -> list[bytes]:
        """The bodies of the frames that `data` completes. ACKs and damaged frames are passed over."""
        stream = self.pending + data
        bodies = []
        position = 0
        while (start := stream.find(_START, position)) >= 0:
            position = start + len(_START)
            header = stream[position : position + 2]
            if len(header) < 2:
                break
            length = header[0]
            if length == 0 or sum(header) % 256:
                continue
            checked = stream[position + 2 : position + 3 + length]
            if len(checked) <= length:
                break
            # After a bad checksum, search on inside the frame: the next one may have cut it short.
            if sum(checked) % 256 == 0:
                bodies.append(checked[:-1])
                position += 3 + length
        else:
            start = max(position, len(stream) - 1)  # the last byte may be half a start code
        self.pending = stream[start:]
        return bodies
