"""From a button's edge to the frame on the bus."""

import random
import statistics
import time
from collections.abc import Iterator

from luma.core.interface.serial import i2c
from luma.oled.device import ssd1306

from benchmarks.rig import KINDS, Bus, Result, Rig, p99, rig
from gravekeeper.box.drawing.painters import oled_frame
from gravekeeper_hardware.buttons import DEBOUNCE_SECONDS
from gravekeeper_hardware.pixels import OLED_SIZE, as_image

PI_ZERO = 15


def _presses(box: Rig, on_board: bool, count: int) -> Iterator[str]:
    """Yields each button once the box is ready for the edge that acts, with half the presses in each game."""
    chance = random.Random(1)
    for key in (key for key, board in KINDS if board == on_board):
        for at in range(count // 2):
            if box.over or at % 250 == 0:
                box.deal(key, on_board, at)
            button = box.next_button(chance)
            box.get_ready(button)
            yield button
            box.let_go(button)


def cpu() -> Iterator[Result]:
    bare = ssd1306(i2c(bus=Bus()))
    for on_board in (False, True):
        ours, theirs = [], []
        with rig() as box:
            for button in _presses(box, on_board, 3000):
                start = time.process_time()
                box.act(button)
                ours.append(time.process_time() - start)
                image = as_image(oled_frame(box.loop.shown[0]), OLED_SIZE)
                start = time.thread_time()
                bare.display(image)
                theirs.append(time.thread_time() - start)
        luma = statistics.median(theirs)
        yield Result(
            f"CPU from edge to bus, 99th percentile, {'board' if on_board else 'tally'} depth",
            f"{p99(ours) * 1e3:.2f} ms (median {statistics.median(ours) * 1e3:.2f})",
            f"median luma `display()`: {luma * 1e3:.2f} ms",
            p99(ours) / luma,
            3,
        )


def latency() -> Iterator[Result]:
    here, on_a_pi, bus = [], [], Bus(400_000)
    with rig(bus=bus) as box:
        for on_board in (False, True):
            for button in _presses(box, on_board, 600):
                bus.drain()
                start, start_cpu = time.perf_counter(), time.process_time()
                box.act(button)
                spent = time.process_time() - start_cpu
                bus.drain()
                here.append(DEBOUNCE_SECONDS + time.perf_counter() - start)
                on_a_pi.append(here[-1] + (PI_ZERO - 1) * spent)
    floor = f"debounce and one frame: {1e3 * DEBOUNCE_SECONDS + 1024 * 9 / 400:.0f} ms"
    for measure, samples, limit in (("here", here, 50), (f"CPU time × {PI_ZERO}", on_a_pi, 85)):
        median = f"median {statistics.median(samples) * 1e3:.0f} ms"
        yield Result(
            f"Press to last pixel, 99th percentile, {measure}",
            median,
            floor,
            p99(samples) * 1e3,
            limit,
            " ms",
        )
