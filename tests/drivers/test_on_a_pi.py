"""The paths that only a Pi takes: gpiozero's lgpio factory, and luma opening the buses itself."""

import os
import sys
from contextlib import ExitStack, closing
from functools import partial
from pathlib import Path

import luma.oled.device
import pytest
from luma.core.interface.serial import i2c
from PIL import Image

from drivers.fake_pi import MODELS, FakePi
from drivers.rig import NEVER, QUICK, Heard, frames, same, until
from gravekeeper.app.running.parts import Connections, PartsError, open_parts
from gravekeeper.app.settings.file import ReaderSettings, Settings
from gravekeeper_hardware.gpio import open_header
from gravekeeper_hardware.panels import oled_panel
from gravekeeper_hardware.pixels import OLED_SIZE, as_frame, as_image

CLICK = (80, 80)


@pytest.fixture
def pi(request, tmp_path, monkeypatch):
    return FakePi(tmp_path / "root", monkeypatch, getattr(request, "param", "4"))


@pytest.fixture
def start(pi):
    with ExitStack() as opened:

        def start(heard=None, timing=NEVER):
            heard = heard or Heard()
            connections = Connections(header=partial(open_header, pi.root), timing=timing)
            parts = open_parts(Settings(reader=ReaderSettings(type="none")), heard, connections)
            opened.callback(parts.close)
            assert parts.settle(30)
            return parts, heard

        yield start


@pytest.mark.parametrize("pi", MODELS, indirect=True)
def test_the_header_is_found_by_its_label(pi, start):
    parts, heard = start()
    buttons = {17: "up", 27: "down", 22: "left", 23: "right", 5: "ok", 6: "end", 16: "undo"}
    for gpio in buttons:
        assert pi.lgpio.header_line(gpio)[1].flags == pi.lgpio.SET_PULL_UP
        pi.lgpio.switch(gpio, *CLICK)
    assert [name for name, pressed in heard.edges if pressed] == list(buttons.values())
    parts.close()
    assert (pi.lgpio.open_handles, pi.lgpio.callbacks, pi.open_buses) == (set(), [], [])


def test_contact_bounce_acts_once(pi, start):
    _, heard = start()
    pi.lgpio.switch(5, 0.2, 1, 3, 0.5, 9, 2, 60, 1, 0.3, 4, 2, 100)
    assert heard.edges == [("ok", True), ("ok", False)]


def test_a_press_of_ten_milliseconds_counts(pi, start):
    _, heard = start()
    pi.lgpio.switch(6, 10, 10)
    assert heard.edges == [("end", True), ("end", False)]


def test_a_listener_that_raises_does_not_end_the_buttons(pi, start, caplog):
    class Clumsy(Heard):
        def edge(self, button, pressed):
            super().edge(button, pressed)
            raise RuntimeError("dropped it")

    _, heard = start(Clumsy())
    pi.lgpio.switch(5, *CLICK, *CLICK)
    assert len(heard.edges) == 4
    assert "dropped it" in caplog.text


def test_the_buttons_work_when_opened_a_second_time(pi, start):
    start()[0].close()
    _, heard = start()
    pi.lgpio.switch(5, *CLICK)
    assert not pi.lgpio.thread_died
    assert heard.edges == [("ok", True), ("ok", False)]


def test_the_buzzers_pin_is_left_low(pi, start):
    parts, heard = start()
    _, line = pi.lgpio.header_line(12)
    parts.play([(523, 600_000)])
    until(lambda: line.pwm == (523, 50))
    parts.play([])
    until(lambda: (line.use, line.pwm, line.level) == ("output", None, 0))
    assert heard.faults == []


@pytest.mark.parametrize("rotation", [0, 180])
@pytest.mark.parametrize("chip", ["ssd1306", "sh1106"])
def test_an_oled_frame_is_byte_for_byte_what_lumas_display_sends(pi, chip, rotation):
    bare = getattr(luma.oled.device, chip)(i2c(port=1), rotate=rotation // 90)
    with closing(oled_panel(chip=chip, address=0x3C, rotation=rotation)) as panel:
        for seed in range(5):
            image = as_image(frames(seed)[0], OLED_SIZE)
            pi.i2c_writes.clear()
            bare.display(image)
            lumas = list(pi.i2c_writes)
            pi.i2c_writes.clear()
            panel.send(panel.frame(as_frame(image)))
            assert pi.i2c_writes == lumas and sum(map(len, lumas)) > 1024
    bare.cleanup()


def test_an_oled_frame_is_one_command_and_one_transfer(pi, start):
    parts, _ = start()
    pi.i2c_writes.clear()
    oled = Image.new("1", (128, 64))
    oled.putpixel((5, 19), 1)
    parts.show(as_frame(oled), frames(1)[1])
    assert parts.settle(30)

    data = bytearray(1024)
    data[2 * 128 + 5] = 1 << 3
    assert pi.i2c_writes == [bytes.fromhex("00 21 00 7F 22 00 07"), b"\x40" + data]
    assert pi.oled.image().getbbox() == (5, 19, 6, 20)
    assert same(pi.matrix.image(), frames(1)[1])
    assert pi.spi_speeds == {1_000_000}


@pytest.mark.parametrize(("part", "device"), [("oled", "dev/i2c-1"), ("matrix", "dev/spidev0.0")])
def test_a_bus_that_is_off_or_shut_is_told_apart_and_retried(pi, start, part, device):
    pi.remove(device)
    parts, heard = start(timing=QUICK)
    parts.show(*frames(1))
    pi.shut.add(device)
    pi.write(device)
    until(lambda: len(heard.faults) == 2)
    pi.shut.clear()
    until(lambda: len(heard.faults) == 3)
    assert heard.faults == [(part, "bus is switched off"), (part, "no permission"), (part, None)]
    assert parts.settle(30)
    assert same(pi.oled.image(), frames(1)[0]) and same(pi.matrix.image(), frames(1)[1])


def test_retries_leave_no_bus_open(pi, start):
    pi.oled.unplug()
    parts, _ = start(timing=QUICK)
    until(lambda: len(pi.i2c_writes) > 20)
    parts.close()
    assert pi.open_buses == []


def test_a_missing_spidev_costs_only_the_matrix(start, monkeypatch):
    monkeypatch.setitem(sys.modules, "spidev", None)
    parts, heard = start()
    assert (heard.faults, parts.alive) == ([("matrix", "spidev is missing")], True)


@pytest.mark.parametrize(
    ("damage", "message"),
    [
        (
            lambda pi: [pi.remove(f"dev/gpiochip{chip}") for chip in (0, 1)],
            "no GPIO pins.*gravekeeper virtual",
        ),
        (lambda pi: setattr(pi.lgpio, "forbidden", True), "may not open /dev/gpiochip0.*usermod -aG gpio"),
        (lambda pi: pi.lgpio.labels.update({0: "INT34BB:00"}), "found INT34BB:00, raspberrypi-exp-gpio"),
        (lambda pi: pi.lgpio.busy.add(22), "GPIO 22, for the left button.*GPIO busy.*systemctl stop"),
        (
            lambda pi: sys.modules.update(lgpio=None),
            "lgpio library cannot be loaded.*apt install python3-lgpio",
        ),
        (lambda pi: sys.modules.update(lgpio=object()), "empty placeholder.*pip uninstall lgpio"),
    ],
)
def test_missing_buttons_give_the_cause_and_the_fix(pi, start, damage, message):
    damage(pi)
    with pytest.raises(PartsError, match=message):
        start()
    assert (pi.lgpio.open_handles, pi.lgpio.callbacks) == (set(), [])


class TestImportingLgpio:
    """The real library makes a FIFO, and moves the process, as it is imported."""

    @pytest.fixture(autouse=True)
    def working_folder(self, pi, tmp_path, monkeypatch):
        (tmp_path / "lgpio.py").write_text(
            "import os, sys\n"
            "os.chdir(os.environ.get('LG_WD', '.'))\n"
            "os.mkfifo('.lgd-nfy0')\n"
            "sys.modules['lgpio'] = sys.modules['the_fake']\n"
        )
        monkeypatch.syspath_prepend(tmp_path)
        monkeypatch.setitem(sys.modules, "the_fake", pi.lgpio)
        monkeypatch.delitem(sys.modules, "lgpio")
        monkeypatch.delenv("LG_WD", raising=False)
        (tmp_path / "work").mkdir()
        monkeypatch.chdir(tmp_path / "work")

    def test_it_leaves_no_trace(self, start, tmp_path):
        start()
        assert Path.cwd() == tmp_path / "work"
        assert list(Path.cwd().iterdir()) == []
        assert "LG_WD" not in os.environ

    def test_the_services_folder_is_used(self, start, tmp_path, monkeypatch):
        monkeypatch.setenv("LG_WD", str(tmp_path))
        start()
        assert (tmp_path / ".lgd-nfy0").is_fifo()
        assert Path.cwd() == tmp_path / "work"

    def test_a_folder_it_cannot_use_is_named(self, start, tmp_path, monkeypatch):
        monkeypatch.setenv("LG_WD", str(tmp_path / "gone"))
        with pytest.raises(PartsError, match=r"lgpio cannot write to .*gone\. Set LG_WD"):
            start()
