"""Writes the diagrams in docs/architecture.md. Run `python -m support.diagrams` in the tests folder."""

import re
from pathlib import Path

from gravekeeper.games.catalogue import GAMES
from gravekeeper.words.wording import ENGLISH

PAGE = Path(__file__).parents[2] / "docs/architecture.md"
LEFT_OUT = ("fix", "fix turn", "concede", "draw")


def diagram(rulebook):
    deeds = {}
    for source, deed, target in rulebook.rules.phases.edges():
        if deed not in LEFT_OUT:
            deeds.setdefault((source.replace(" ", "_"), target.replace(" ", "_")), []).append(deed)
    lines = [f"    {source} --> {target}: {', '.join(names)}" for (source, target), names in deeds.items()]
    start = f"    [*] --> {next(iter(deeds))[0]}"
    return "\n".join(
        [f"### {ENGLISH(rulebook.short_title)}", "", "```mermaid", "stateDiagram-v2", start, *lines, "```"]
    )


def page():
    diagrams = "\n\n".join(map(diagram, GAMES.values()))
    pattern = r"(?s)(<!-- diagrams: generated -->).*(<!-- end of diagrams -->)"
    return re.sub(pattern, rf"\1\n\n{diagrams}\n\n\2", PAGE.read_text(encoding="utf-8"))


if __name__ == "__main__":
    PAGE.write_text(page(), encoding="utf-8")
