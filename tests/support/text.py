"""Typing at the command line, in this process."""

import json
import re
import shlex

from click.testing import CliRunner

from gravekeeper.app.cli import cli


def run(home, arguments, *lines):
    arguments = shlex.split(arguments) if isinstance(arguments, str) else [str(part) for part in arguments]
    typed = "".join(f"{line}\n" for line in lines)
    return CliRunner().invoke(cli, arguments, typed, {"GRAVEKEEPER_HOME": str(home)}, catch_exceptions=False)


def replies(home, arguments, *lines):
    """The opening object, then one for each line."""
    result = run(home, f"{arguments} --json", *lines)
    assert result.exit_code == 0, result.output
    answers = [json.loads(line) for line in result.stdout.splitlines()]
    assert len(answers) == 1 + len([line for line in lines if line.strip()])
    return answers


def squares_named(texts):
    return set(re.findall(r"\b[A-Z]\d+\b", " ".join(texts)))
