"""The OLED and the dice matrix: what to send each chip, and the bus to send it on.

luma writes every message, but into a recorder, and the recording goes to the bus. So each luma device is
built once and cannot fail: one built at every retry would be kept for ever by its exit hook. It also
lets a chip be set up again without the blank frame that luma starts with.
"""

import errno
from collections.abc import Callable, Iterable, Mapping, Sequence
from functools import lru_cache
from io import BytesIO
from typing import Any, Literal, Protocol

from luma.core.error import DeviceNotFoundError, DevicePermissionError
from luma.core.interface.serial import i2c, noop, spi

from gravekeeper_hardware import pinmap
from gravekeeper_hardware.pixels import MATRIX_SIZE, OLED_SIZE, as_image, in_pages, upside_down

Light = Literal["bright", "dim", "off"]
Message = tuple[Literal["command", "data"], Sequence[int]]

# The few words for each way in which a display fails.
BUS_OFF = "bus is switched off"
NO_PERMISSION = "no permission"
NO_ANSWER = "does not answer"
NO_SPIDEV = "spidev is missing"

_OLED_NOP = 0xE3
_MATRIX_HZ = 1_000_000  # leaves a margin for loose jumper wires


class PanelError(Exception):
    """A display cannot be reached. The message is a few words."""


class _Bus(Protocol):
    def command(self, *values: int) -> None: ...
    def data(self, values: Sequence[int]) -> None: ...
    def cleanup(self) -> None: ...


class _Recorder:
    """Stands where luma expects a bus."""

    def __init__(self) -> None:
        self._messages: list[Message] = []

    def command(self, *values: int) -> None:
        self._messages.append(("command", values))

    def data(self, values: Sequence[int]) -> None:
        self._messages.append(("data", values))

    def cleanup(self) -> None:
        pass

    def take(self) -> list[Message]:
        messages, self._messages = self._messages, []
        return messages


class Panel:
    """One display, for use by one thread. Its bus opens when needed and closes after a failure."""

    def __init__(
        self,
        size: tuple[int, int],
        *,
        set_up: list[Message],
        lights: Mapping[Light, list[Message]],
        frame: Callable[[bytes], list[Message]],
        open_bus: Callable[[], _Bus],
    ) -> None:
        self.blank = bytes(size[0] * size[1] // 8)
        self.set_up = set_up
        self.lights = lights
        """The messages that set each brightness."""
        self.frame = frame
        """Gives the messages that draw a frame."""
        self._open_bus = open_bus
        self._bus: _Bus | None = None

    def send(self, messages: Iterable[Message]) -> None:
        try:
            if self._bus is None:
                self._bus = self._open_bus()
            for kind, values in messages:
                if kind == "command":
                    self._bus.command(*values)
                else:
                    self._bus.data(list(values))
        except (OSError, ImportError, DeviceNotFoundError, DevicePermissionError) as error:
            self.close()
            raise PanelError(_in_few_words(error)) from error

    def close(self) -> None:
        bus, self._bus = self._bus, None
        if bus is not None:
            bus.cleanup()


def _in_few_words(error: BaseException) -> str:
    if isinstance(error, ImportError):
        return NO_SPIDEV
    # luma's own errors do not tell a missing bus from a missing chip, but the OSError behind them does.
    cause = error if isinstance(error, OSError) else error.__context__
    number = cause.errno if isinstance(cause, OSError) else None
    if number == errno.ENOENT:
        return BUS_OFF
    return NO_PERMISSION if number in (errno.EACCES, errno.EPERM) else NO_ANSWER


def _lights(device: Any, recorder: _Recorder, *, bright: int, dim: int) -> dict[Light, list[Message]]:
    def lit(contrast: int) -> list[Message]:
        device.contrast(contrast)
        device.show()
        return recorder.take()

    device.hide()
    return {"off": recorder.take(), "bright": lit(bright), "dim": lit(dim)}


def oled_panel(
    *, chip: Literal["ssd1306", "sh1106"], address: int, rotation: int, smbus: object = None
) -> Panel:
    """The OLED, on the Pi's I²C bus or on an `smbus` that stands in for it."""
    from luma.oled.device import sh1106, ssd1306

    recorder = _Recorder()
    device = {"ssd1306": ssd1306, "sh1106": sh1106}[chip](recorder)
    (_, (_display_off, *settings)), _contrast, *blank, _display_on = recorder.take()
    lights = _lights(device, recorder, bright=255, dim=32)

    def refilled(frame: bytes) -> list[Message]:
        """What display() would send. That visits each pixel in Python, for long enough to feel on a Pi."""
        pages = BytesIO(in_pages(upside_down(frame) if rotation else frame))
        return [(kind, pages.read(len(values)) if kind == "data" else values) for kind, values in blank]

    return Panel(
        OLED_SIZE,
        # A command that was cut short still waits for up to two arguments, and swallows the no-ops.
        set_up=[("command", (_OLED_NOP, _OLED_NOP, *settings))],
        lights=lights,
        frame=refilled,
        open_bus=lambda: i2c(bus=smbus, port=pinmap.I2C_BUS, address=address),
    )


def matrix_panel(
    *, block_orientation: int, reverse_order: bool, rotation: int, brightness: int, spidev: object = None
) -> Panel:
    """The dice matrix, on the Pi's SPI bus or on a `spidev` that stands in for it."""
    from luma.led_matrix.device import max7219

    recorder = _Recorder()
    device = max7219(
        recorder,
        cascaded=MATRIX_SIZE[0] // 8,
        block_orientation=block_orientation,
        blocks_arranged_in_reverse_order=reverse_order,
        rotate=rotation // 90,
    )
    device.persist = True  # nothing for luma's exit hook to do
    scan_limit, decode_mode, display_test, *_ = recorder.take()

    @lru_cache(maxsize=64)  # the same rounds, odds and tumbling dice come up again and again
    def drawn(frame: bytes) -> list[bytes]:
        device.display(as_image(frame, MATRIX_SIZE))
        return [bytes(values) for _, values in recorder.take()]

    return Panel(
        MATRIX_SIZE,
        set_up=[scan_limit, decode_mode, display_test],
        lights=_lights(device, recorder, bright=brightness << 4, dim=0),
        frame=lambda frame: [("data", write) for write in drawn(frame)],
        # Without gpio=noop(), luma imports RPi.GPIO and claims two pins that this chip has no use for.
        open_bus=lambda: spi(
            spi=spidev, gpio=noop(), port=pinmap.SPI_BUS, device=pinmap.SPI_DEVICE, bus_speed_hz=_MATRIX_HZ
        ),
    )
