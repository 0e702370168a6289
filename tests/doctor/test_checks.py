"""Each thing that can be wrong with a box is found, alone, with its fix."""

import re
import shutil
import sys
from types import SimpleNamespace

import pytest

from drivers.fake_pi import MODELS
from gravekeeper_hardware.emulators.oled import OledEmulator

PARTS = ["OLED", "Dice matrix", "Buttons", "Buzzer", "Token reader"]


@pytest.mark.parametrize("pi", MODELS, indirect=True)
def test_a_sound_box_passes_and_is_left_as_it_was(pi, visit, home):
    result = visit()
    assert result.status == 0
    assert result.having("ok") == list(result.findings)
    assert list(result.findings)[-5:] == PARTS
    assert "PN532" in result.findings["Token reader"]
    assert (pi.open_buses, pi.lgpio.open_handles, list(home.iterdir())) == ([], set(), [])


def test_the_virtual_box_passes(visit):
    result = visit("--virtual", settings='oled.type = "sh1106"\nreader.type = "bridge"')
    assert result.status == 0
    assert result.having("ok")[-5:] == PARTS
    assert result.having("skip") == ["Computer"]


def test_another_computer_is_pointed_to_the_virtual_box(visit):
    result = visit()
    assert result.status == 1
    assert re.match("FAIL This is not a Raspberry Pi.*--virtual", result.findings["Computer"])


def bluetooth_has_the_uart(pi):
    pi.write("dev/ttyS0")
    pi.link("dev/serial0", "ttyS0")


def i2c_is_off(pi):
    pi.remove("dev/i2c-1")
    shutil.rmtree(pi.root / "sys/bus")


def spi_awaits_a_restart(pi):
    pi.remove("dev/spidev0.0")
    pi.write("boot/firmware/config.txt", "[all]\r\ndtparam=spi=on\r\n")


def console(name):
    return lambda pi: pi.write("proc/cmdline", f"console={name},115200 console=tty1 rootwait")


@pytest.mark.parametrize(
    ("damage", "subject", "message", "skipped"),
    [
        (i2c_is_off, "I2C bus", "no /dev/i2c-1.*Add dtparam=i2c_arm=on", ["OLED"]),
        (lambda pi: pi.remove("dev/i2c-1"), "I2C bus", "modprobe i2c-dev", ["OLED"]),
        (lambda pi: pi.shut.add("dev/i2c-1"), "I2C bus", "usermod -aG i2c", ["OLED"]),
        (lambda pi: pi.remove("dev/spidev0.0"), "SPI bus", "Add dtparam=spi=on", ["Dice matrix"]),
        (spi_awaits_a_restart, "SPI bus", "Fix: Restart the Pi", ["Dice matrix"]),
        (lambda pi: pi.shut.add("dev/spidev0.0"), "SPI bus", "usermod -aG spi", ["Dice matrix"]),
        (lambda pi: pi.remove("dev/serial0"), "Serial port", "switched off.*enable_uart=1", ["Token reader"]),
        (bluetooth_has_the_uart, "Serial port", "Bluetooth.*dtoverlay=disable-bt", ["Token reader"]),
        (lambda pi: pi.shut.add("dev/ttyAMA0"), "Serial port", "usermod -aG dialout", ["Token reader"]),
        (
            console("ttyAMA0"),
            "Serial console",
            "using /dev/ttyAMA0 as a console.*cmdline.txt",
            ["Token reader"],
        ),
        (console("serial0"), "Serial console", "Remove console=serial0", ["Token reader"]),
        (lambda pi: sys.modules.update(lgpio=None), "Pins", "python3-lgpio", ["Buttons", "Buzzer"]),
        (lambda pi: setattr(pi.lgpio, "forbidden", True), "Pins", "usermod -aG gpio", ["Buttons", "Buzzer"]),
        (lambda pi: pi.oled.unplug(), "OLED", r"does not answer.*SDA on pin 3 \(GPIO 2\)", []),
        (lambda pi: setattr(pi, "oled", OledEmulator(address=0x3D)), "OLED", "Set oled.address to 0x3D", []),
        (lambda pi: sys.modules.update(spidev=None), "Dice matrix", "python3-spidev", []),
        (lambda pi: pi.matrix.fail_after(3), "Dice matrix", "The SPI bus failed", []),
        (lambda pi: sys.modules.update(spidev=object()), "Dice matrix", "stopped with AttributeError", []),
        (lambda pi: pi.lgpio.grounded.add(6), "Buttons", r"end on pin 31 \(GPIO 6\).*short to ground", []),
        (lambda pi: pi.lgpio.busy.add(27), "Buttons", "GPIO 27, for the down button", []),
        (lambda pi: pi.lgpio.busy.add(12), "Buzzer", "GPIO 12.*buzzer.pin", []),
        (
            lambda pi: setattr(pi.reader, "silent", True),
            "Token reader",
            r"no answer.*TXD goes to pin 10 ",
            [],
        ),
    ],
)
def test_one_fault_gives_one_failure(pi, visit, damage, subject, message, skipped):
    damage(pi)
    result = visit()
    assert (result.status, result.having("FAIL"), result.having("skip")) == (1, [subject], skipped)
    assert re.search(message, result.findings[subject])
    assert result.output.endswith("1 check failed.\n")


@pytest.mark.parametrize("pi", ["5"], indirect=True)
class TestPi5:
    def test_its_uart_needs_its_own_overlay(self, pi, visit):
        pi.remove("dev/ttyAMA0")
        assert "Add dtoverlay=uart0-pi5 " in visit().findings["Serial port"]

    def test_serial0_is_its_debug_header(self, pi, visit):
        result = visit(settings='reader.port = "/dev/serial0"')
        assert 'Set reader.port to "/dev/ttyAMA0"' in result.findings["Serial port"]

    def test_a_console_on_its_debug_header_does_no_harm(self, pi, visit):
        console("ttyAMA10")(pi)
        assert visit().status == 0


@pytest.mark.parametrize(
    ("name", "content", "subject"),
    [
        ("sys/bus/i2c/devices/i2c-1/of_node/clock-frequency", (100_000).to_bytes(4, "big"), "I2C bus"),
        ("sys/class/hwmon/hwmon1/in0_lcrit_alarm", "1\n", "Power supply"),
    ],
)
def test_a_warning_does_not_fail_the_box(pi, visit, name, content, subject):
    pi.write(name, content)
    result = visit()
    assert (result.status, result.having("warn"), result.having("skip")) == (0, [subject], [])
    assert result.output.endswith("No check failed, with 1 warning.\n")


def test_the_running_service_is_named_and_its_parts_are_left_alone(pi, visit):
    pi.write("sys/fs/cgroup/system.slice/gravekeeper.service/cgroup.procs", "612\n")
    result = visit()
    assert (result.status, result.having("FAIL")) == (1, ["Service"])
    assert "systemctl stop gravekeeper" in result.findings["Service"]
    assert (pi.i2c_writes, pi.matrix.bytes_received, list(pi.reader.heard)) == ([], 0, [])


def test_parts_that_the_box_lacks_need_no_bus(pi, visit):
    pi.remove("dev/spidev0.0")
    pi.remove("dev/ttyAMA0")
    result = visit(settings='matrix.enabled = false\nbuzzer.enabled = false\nreader.type = "none"')
    assert (result.status, result.having("skip")) == (0, ["Dice matrix", "Buzzer", "Token reader"])


def test_a_usb_reader_needs_no_uart_and_other_ports_are_offered(pi, visit):
    bluetooth_has_the_uart(pi)
    console("ttyS0")(pi)
    assert "Plug the reader in" in visit(settings='reader.port = "/dev/ttyUSB0"').findings["Serial port"]
    pi.link("dev/ttyUSB1", pi.reader.port)
    assert "there is /dev/ttyUSB1." in visit().findings["Serial port"]
    assert visit(settings='reader.port = "/dev/ttyUSB1"').status == 0


def test_a_bridge_that_does_not_answer(pi, visit):
    pi.link("dev/ttyACM0", pi.reader.port)
    assert "firmware_bridge/README.md" in visit(settings='reader.type = "bridge"').findings["Token reader"]


@pytest.mark.parametrize(
    ("settings", "message"),
    [("[oled]\nrotaton = 180", "Did you mean rotation?"), ("[decks.mansion]\nweapon = [1]", "no deck")],
)
def test_bad_settings_stop_the_checks_that_depend_on_them(visit, settings, message):
    result = visit("--virtual", settings=settings)
    assert (result.status, list(result.findings)) == (1, ["Data folder", "Saved games", "Settings"])
    assert message in result.findings["Settings"]


def test_a_data_folder_that_cannot_be_made(visit, home, monkeypatch):
    (home / "file").touch()
    monkeypatch.setenv("GRAVEKEEPER_HOME", str(home / "file" / "games"))
    assert "FAIL Games cannot be saved" in visit("--virtual").findings["Data folder"]


@pytest.mark.parametrize(("free", "verdict"), [(0, "FAIL"), (2**20, "warn")])
def test_a_full_disk(visit, monkeypatch, free, verdict):
    monkeypatch.setattr(shutil, "disk_usage", lambda path: SimpleNamespace(free=free))
    assert visit("--virtual").having(verdict) == ["Data folder"]
