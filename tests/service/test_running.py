"""`gravekeeper run` as systemd would run it: ready, feeding the watchdog, and stopping when told."""

import os
import socket
import subprocess
import sys
import tempfile
from pathlib import Path

import pytest

# The command itself, with the bench in place of the Pi's pins and buses.
ON_THE_BENCH = """
import sys
from gravekeeper import main
from gravekeeper.app.commands import box
from gravekeeper.app.running.bench import Bench

def open_parts(settings, listener):
    bench = Bench(settings)
    bench.oled.unplug()
    parts = bench.open_parts(listener)
    if sys.argv[1] == "dead":
        parts.close()
    return parts

box.open_parts = open_parts
main(["run"])
"""


@pytest.fixture
def start(tmp_path):
    with tempfile.TemporaryDirectory() as short, socket.socket(socket.AF_UNIX, socket.SOCK_DGRAM) as manager:
        manager.bind(str(Path(short, "notify")))
        manager.settimeout(30)
        variables = {
            "GRAVEKEEPER_HOME": str(tmp_path),
            "NOTIFY_SOCKET": manager.getsockname(),
            "WATCHDOG_USEC": "40000",
        }
        boxes = []

        def start(workers):
            boxes.append(
                subprocess.Popen(
                    [sys.executable, "-c", ON_THE_BENCH, workers], env={**os.environ, **variables}
                )
            )
            return boxes[-1], manager

        yield start
        for box in boxes:
            box.kill()
            box.wait()


def test_it_is_ready_even_without_an_oled_feeds_the_watchdog_and_stops_cleanly(start):
    box, manager = start("alive")
    assert [manager.recv(99) for _ in range(3)] == [b"READY=1", b"WATCHDOG=1", b"WATCHDOG=1"]
    box.terminate()
    assert box.wait(30) == 0


def test_the_watchdog_goes_hungry_once_a_worker_has_died(start):
    _, manager = start("dead")
    assert manager.recv(99) == b"READY=1"
    manager.settimeout(0.5)
    with pytest.raises(TimeoutError):
        manager.recv(99)


@pytest.mark.skipif(Path("/dev/gpiochip0").exists(), reason="this machine has real pins")
def test_without_pins_it_says_what_to_do(tmp_path):
    environment = {**os.environ, "GRAVEKEEPER_HOME": str(tmp_path)}
    done = subprocess.run(
        [sys.executable, "-m", "gravekeeper", "run"], env=environment, capture_output=True, text=True
    )
    assert done.returncode == 1 and "Traceback" not in done.stderr and "virtual" in done.stderr
