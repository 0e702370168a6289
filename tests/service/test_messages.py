"""What the box tells systemd, heard on a real socket."""

import os
import socket
import sys
import tempfile
import uuid

import pytest

from gravekeeper.app.running import service


@pytest.fixture(autouse=True)
def outside_the_service(monkeypatch):
    for name in ("NOTIFY_SOCKET", "WATCHDOG_USEC", "WATCHDOG_PID", "GRAVEKEEPER_POWER_OFF_FILE"):
        monkeypatch.delenv(name, raising=False)


@pytest.fixture(params=["path", "abstract"] if sys.platform == "linux" else ["path"])
def manager(request, monkeypatch):
    # tmp_path can be too long for a socket's address.
    with (
        tempfile.TemporaryDirectory() as folder,
        socket.socket(socket.AF_UNIX, socket.SOCK_DGRAM) as listener,
    ):
        address = f"{folder}/notify" if request.param == "path" else f"@{uuid.uuid4()}"
        listener.bind(address.replace("@", "\0"))
        listener.settimeout(30)
        monkeypatch.setenv("NOTIFY_SOCKET", address)
        yield listener


def test_messages_arrive_only_while_systemd_asks_for_them(manager, monkeypatch):
    service.notify("READY=1")
    with monkeypatch.context() as patch:
        patch.delenv("NOTIFY_SOCKET")
        service.notify("STATUS=lost")
    service.notify("WATCHDOG=1")
    assert [manager.recv(100), manager.recv(100)] == [b"READY=1", b"WATCHDOG=1"]


def test_a_manager_that_stops_reading_does_not_hold_up_the_box(manager):
    for count in range(2000):  # more than its queue holds
        service.notify(f"STATUS={count}")
    assert manager.recv(100) == b"STATUS=0"


def test_the_watchdog_is_fed_twice_as_often_as_it_must_be(monkeypatch):
    assert service.watchdog_interval() is None
    monkeypatch.setenv("WATCHDOG_USEC", "30000000")
    assert service.watchdog_interval() == 15
    monkeypatch.setenv("WATCHDOG_PID", str(os.getpid()))
    assert service.watchdog_interval() == 15
    monkeypatch.setenv("WATCHDOG_PID", str(os.getppid()))
    assert service.watchdog_interval() is None


def test_only_the_service_can_power_off(monkeypatch, tmp_path):
    assert not service.can_power_off()
    with pytest.raises(RuntimeError, match="only the installed service"):
        service.power_off()

    request = tmp_path / "power-off"
    monkeypatch.setenv("GRAVEKEEPER_POWER_OFF_FILE", str(request))
    assert service.can_power_off()
    assert not request.exists()
    service.power_off()
    assert request.exists()
