"""Disks, pipes and files that fail give one message, and never status 0. These run in real shells."""

import json
import os
import shlex
import subprocess
import sys

import pytest
from click.testing import CliRunner

from gravekeeper.app.cli import cli
from support.text import replies

MOSS = "play moss --moss Mo --robbers Ann"
PROGRAM = f"{shlex.quote(sys.executable)} -m gravekeeper"


def shell(home, line, typed=b""):
    environment = {**os.environ, "GRAVEKEEPER_HOME": str(home)}
    done = subprocess.run(["bash", "-c", line], input=typed, env=environment, capture_output=True, cwd=home)
    out, errors = done.stdout.decode(), done.stderr.decode()
    assert "Traceback" not in errors and "Exception ignored" not in errors, errors
    return done.returncode, out, errors


@pytest.mark.parametrize("style", ["", "--json"])
def test_a_script_stops_at_the_first_line_that_cannot_be_saved(tmp_path, style):
    replies(tmp_path, MOSS)
    status, out, errors = shell(tmp_path, f"ulimit -f 40; {PROGRAM} resume {style}", b"end\nend clear\n" * 20)
    assert status == 1 and "Stopped at a move that was not saved" in errors
    assert out.count("Not saved") == 1 and "Not saved" in out.splitlines()[-1]
    if style:
        assert replies(tmp_path, "resume")[0]["state"] == json.loads(out.splitlines()[-1])["state"]


@pytest.mark.skipif(not os.path.exists("/dev/full"), reason="there is no device that is always full")  # noqa: PTH110
@pytest.mark.parametrize(
    "command",
    [
        "--help",
        "history",
        "export --json",
        "resume",
        "board check cemetery",
        "backup b.zip",
        "doctor --root .",
    ],
)
def test_output_that_cannot_be_written_is_an_error(tmp_path, command):
    replies(tmp_path, MOSS)
    status, _, errors = shell(tmp_path, f"{PROGRAM} {command} >/dev/full")
    assert status == 1 and errors == "Error: Cannot read or write: No space left on device.\n"


@pytest.mark.parametrize(
    ("line", "cause"),
    [
        ("{} export >&-", "Standard output is closed"),
        ("{} resume 0>unreadable", "Bad file descriptor"),
        ("ulimit -f 1; {} backup b.zip", "disk is full"),
    ],
)
def test_other_streams_and_files_that_fail(tmp_path, line, cause):
    replies(tmp_path, MOSS)
    status, _, errors = shell(tmp_path, line.format(PROGRAM))
    assert status == 1 and cause in errors and not list(tmp_path.glob("*b.zip*"))


def test_a_reader_that_has_gone_stops_the_game(tmp_path):
    line = f"set -o pipefail; {PROGRAM} {MOSS} --json | head -1"
    assert shell(tmp_path, line, b"status\n" * 2000)[0] == 1


@pytest.mark.parametrize("script", ["\ufeffend\r\nend clear\r\n", "\ufeff\r\nend\r\n", "end\nend clear\n"])
@pytest.mark.parametrize("encoding", ["utf-16-le", "utf-16-be"])
def test_a_utf_16_script_gets_one_message_that_names_it(tmp_path, script, encoding):
    result = CliRunner().invoke(cli, MOSS, script.encode(encoding), {"GRAVEKEEPER_HOME": str(tmp_path)})
    assert (
        result.exit_code == 2
        and result.stderr == "Error: The input is UTF-16 text. Save it again as UTF-8.\n"
    )
    assert "no command" not in result.stdout


@pytest.mark.parametrize("key", ["a." * 30_000 + "a", '"" . ' * 12_000 + "a"], ids=["bare", "quoted"])
def test_a_board_that_is_one_endless_key_is_refused_in_little_memory(tmp_path, key):
    (tmp_path / "deep.toml").write_text(f"{key}=1")
    status, _, errors = shell(tmp_path, f"ulimit -v 500000; {PROGRAM} board check deep.toml")
    assert status == 2 and "over 500 dots" in errors
