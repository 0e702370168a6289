"""What the box says to systemd. Outside the service, there is nobody to tell and nothing to power off."""

import contextlib
import os
import socket
from pathlib import Path

from gravekeeper.core.rules.actions import Refusal
from gravekeeper.words.messages import msg

# Set by gravekeeper.service. The box has no privileges, so it asks gravekeeper-power-off.path to do it.
_POWER_OFF_FILE = "GRAVEKEEPER_POWER_OFF_FILE"


def notify(message: str) -> None:
    """Send a line such as READY=1 or WATCHDOG=1 to the service manager."""
    address = os.environ.get("NOTIFY_SOCKET")
    if not address:
        return
    if address.startswith("@"):  # Linux's abstract namespace
        address = "\0" + address[1:]
    # A manager that is busy or restarting must not hold up a game. If it goes on hearing nothing, it acts.
    with contextlib.suppress(OSError), socket.socket(socket.AF_UNIX, socket.SOCK_DGRAM) as manager:
        manager.setblocking(False)
        manager.sendto(message.encode(), address)


def watchdog_interval() -> float | None:
    """The seconds to leave between WATCHDOG=1 messages (half the time allowed), or None if unwatched."""
    allowed = os.environ.get("WATCHDOG_USEC")
    watched = os.environ.get("WATCHDOG_PID")
    if not allowed or (watched and int(watched) != os.getpid()):
        return None
    return int(allowed) / 2_000_000


def can_power_off() -> bool:
    return bool(os.environ.get(_POWER_OFF_FILE))


def power_off() -> None:
    """Ask for the Pi to be shut down, and return. SIGTERM follows."""
    if not can_power_off():
        raise RuntimeError("only the installed service can power the Pi off")
    try:
        Path(os.environ[_POWER_OFF_FILE]).touch()
    except OSError as error:
        raise Refusal(
            msg("The Pi cannot be asked to power off: {cause}.", cause=str(error.strerror))
        ) from None
