import os
import re
import subprocess
from contextlib import closing

import pytest
import serial

from gravekeeper_bridge import pn532_frames
from gravekeeper_bridge.emulators.terminal import Terminal
from gravekeeper_bridge.readers import ReaderError, probe
from support.programs import need

NTAG = "04A1B2C3D4E5F6"

# Written out in full, so that the driver's own encoder has no part in what is expected.
WAKE = bytes.fromhex("55 55") + bytes(14)
SAM_CONFIGURATION = bytes.fromhex("00 00 FF 03 FD D4 14 01 17 00")
GET_FIRMWARE_VERSION = bytes.fromhex("00 00 FF 02 FE D4 02 2A 00")
FINITE_RETRIES = bytes.fromhex("00 00 FF 06 FA D4 32 05 FF 01 02 F3 00")
POLL = bytes.fromhex("00 00 FF 04 FC D4 4A 01 00 E1 00")
FIELD_OFF = bytes.fromhex("00 00 FF 04 FC D4 32 01 00 F9 00")
ACK = bytes.fromhex("00 00 FF 00 FF 00")


def nfc_list(port):
    environment = os.environ | {
        "LIBNFC_AUTO_SCAN": "false",
        "LIBNFC_INTRUSIVE_SCAN": "false",
        "LIBNFC_DEVICE": f"pn532_uart:{port}:115200",
    }
    command = [need("nfc-list"), "-t", "1"]
    output = subprocess.run(command, env=environment, capture_output=True, text=True, timeout=60).stdout
    assert "opened" in output  # it exits 0 whatever happens
    return [uid.replace(" ", "").upper() for uid in re.findall(r"UID \(NFCID1\): (.*)", output)]


@pytest.mark.parametrize("uid", [NTAG, "00C0FFEE"])
def test_libnfc_reads_the_emulator(pn532, uid):
    pn532.place(uid)
    assert nfc_list(pn532.port) == [uid]
    pn532.lift()
    assert nfc_list(pn532.port) == []


def test_the_driver_sends_exactly_these_frames(pn532, watch):
    watcher = watch("pn532", pn532.port, poll_seconds=0.05)
    pn532.wait_for_polls(2)
    watcher.reader.close()
    set_up = WAKE + SAM_CONFIGURATION + GET_FIRMWARE_VERSION + FINITE_RETRIES
    assert bytes(pn532.heard).startswith(set_up + (POLL + FIELD_OFF) * 2)


def test_the_emulator_has_the_chips_bad_habits(pn532):
    def ask(request, *bodies):
        """The answers must be exactly these, so any that should not have come spoils the next check."""
        port.write(request)
        expected = b"".join(
            ACK + pn532_frames.encode(bytes.fromhex(body)) if body else ACK for body in bodies
        )
        assert port.read(len(expected)) == expected

    found = "D5 4B 01 01 0044 00 07" + NTAG
    with serial.Serial(pn532.port, 115200, timeout=30) as port:
        ask(GET_FIRMWARE_VERSION + WAKE + SAM_CONFIGURATION, "D5 15")  # deaf until woken
        ask(POLL, None)  # looks for ever
        ask(FINITE_RETRIES + POLL, "D5 33", "D5 4B 00")
        pn532.place(NTAG)
        ask(POLL * 3, found, "D5 4B 00", found)  # misses every second poll
        ask(FIELD_OFF + POLL, "D5 33", found)
        ask(pn532_frames.encode(b"\xd4\xee"), "7F")


def test_noise_ahead_of_replies_costs_nothing(pn532, watch):
    pn532.place(NTAG)
    for noise in (b"\xff" * 300, b"\x00\x00\xff", b"\x00\xff\x03\xfd\xd5", b"login: ", ACK):
        pn532.add_noise(noise)
    watcher = watch("pn532", pn532.port)
    pn532.wait_for_polls(6)
    assert watcher.taps == [NTAG]
    assert bytes(pn532.heard).count(SAM_CONFIGURATION) == 1


@pytest.mark.parametrize(
    ("damage", "at"), [("cut_reply", 0), ("cut_reply", 15), ("corrupt_reply", 3), ("corrupt_reply", 15)]
)
def test_a_damaged_reply_gives_no_wrong_tap_and_no_fault(pn532, watch, damage, at):
    pn532.place(NTAG)
    getattr(pn532, damage)(at)
    watcher = watch("pn532", pn532.port)
    pn532.wait_for_polls(2)
    assert watcher.taps == [NTAG]
    assert watcher.faults.empty()
    assert bytes(pn532.heard).count(SAM_CONFIGURATION) == 2


def test_a_silent_chip_is_reported_and_recovers(pn532, watch):
    watcher = watch("pn532", pn532.port)
    pn532.place(NTAG)
    pn532.wait_for_polls(1)
    pn532.silent = True
    assert watcher.next_fault() == "no answer"
    pn532.power_cycle()
    pn532.silent = False
    assert watcher.next_fault() is None
    pn532.wait_for_polls(1)
    assert watcher.taps == [NTAG]


def scripted_chip(replies):
    """A chip that answers each command code with the given body, and any other with success."""

    def answer(data):
        for body in parser.feed(data):
            reply = replies.get(body[1], f"D5 {body[1] + 1:02X}")
            terminal.send(ACK + pn532_frames.encode(bytes.fromhex(reply)))

    parser = pn532_frames.FrameParser()
    terminal = Terminal(answer)
    terminal.plug()
    return closing(terminal)


@pytest.mark.parametrize(
    ("version", "cause"), [("D5 03 33 02 07 07", "not a PN532"), ("7F", "command refused")]
)
def test_another_chip_is_refused(version, cause):
    with scripted_chip({0x02: version}) as chip, pytest.raises(ReaderError, match=cause):
        probe("pn532", chip.port)


@pytest.mark.parametrize("reply", ["", "01", "01 01 0044 00 07 04A1", "01 01 0044 00 00"])
def test_a_sound_frame_with_no_whole_uid_is_a_fault(watch, reply):
    with scripted_chip({0x02: "D5 03 32 01 06 07", 0x4A: "D5 4B" + reply}) as chip:
        watcher = watch("pn532", chip.port)
        assert watcher.next_fault() == "garbled answer"
        assert watcher.taps == []


def test_two_tokens_that_answer_by_turns_tap_once_each(watch):
    class ByTurns(dict):
        def get(self, code, default):
            return next(polls, "7F") if code == 0x4A else super().get(code, default)

    # The second is a bank card, whose UID is followed by more.
    polls = iter(["D5 4B 01 01 0044 00 07" + NTAG, "D5 4B 01 01 0004 20 04 DEADBEEF 05 78 80 70 02"] * 10)
    with scripted_chip(ByTurns({0x02: "D5 03 32 01 06 07"})) as chip:
        watcher = watch("pn532", chip.port)
        assert watcher.next_fault() == "command refused"  # the end of the script
        assert watcher.taps == [NTAG, "DEADBEEF"]
