"""A tour of the released routes and requests, which notes each answer's status and shape.

released_routes.json was recorded from commit 3750d6f, checked out in OLD, and from no later one:

    PYTHONPATH=tests python -m web.released_routes OLD
"""

import json
import os
import shutil
import sqlite3
import subprocess
import sys
import tempfile
from contextlib import closing, contextmanager
from pathlib import Path

from support.virtual import PROGRAM, listening, resume, virtual_box
from support.wire import Client

RECORDED = Path(__file__).with_suffix(".json")
OLD_GAMES = Path(__file__).parents[1] / "journal/format-1-events/games.db"
TYPES = {dict: "object", list: "array", str: "string", int: "number", float: "number", bool: "boolean"}


def shape(value, path=""):
    """Every path in some JSON, with its type. An array's items share one path."""
    found = {f"{path} {TYPES.get(type(value), 'null')}"}
    if isinstance(value, dict):
        found.update(*(shape(item, f"{path}.{key}") for key, item in value.items()))
    elif isinstance(value, list):
        found.update(*(shape(item, f"{path}[]") for item in value))
    return found


class Tour:
    def __init__(self, home, environment=os.environ):
        self.home = home
        self.environment = {**environment, "GRAVEKEEPER_HOME": str(home)}
        self.answers = {}

    @contextmanager
    def box(self, game=None, *lines):
        if game:
            command, typed = [*PROGRAM, "play", *game.split(), "--seed", "routes"], "\n".join(lines)
            subprocess.run(
                command, input=typed.encode(), env=self.environment, check=True, capture_output=True
            )
        with virtual_box(self.home, self.environment) as box:
            if game:
                resume(box.host)
            yield box.host, lambda: Client(box.join_address)

    def note(self, step, outcome, body):
        assert step not in self.answers
        self.answers[step] = outcome, shape(body)

    def send(self, step, client, method, path, body=None, **headers):
        reply = client.send(method, path, body, **headers)
        kind = reply.headers.get_content_type()
        self.note(step, f"{reply.status} {kind}", reply.json if kind == "application/json" else None)
        return reply

    def post(self, step, client, body, path="/api/table"):
        return self.send(step, client, "POST", path, json.dumps(body))

    def look(self, step, client):
        with listening(client, "/api/table") as hear:
            self.note(step, "stream", seen := hear("you", "scenery", "view"))
        return seen["view"]


def at(client):
    view = client.view
    return {"game": view["game"], "revision": view["revision"]}


def topic(client, label):
    return next(offer["topic"] for offer in client.view["offers"] if offer["label"] == label)


def pages(tour):
    with tour.box() as (host, new_phone):
        stranger, onlooker = new_phone(), new_phone().join()
        paths = "/ /box /table /static/icon.svg /static/base.css /static/none.js /api/box /api/table /none"
        for name, client in (("host", host), ("stranger", stranger), ("onlooker", onlooker)):
            for path in paths.split():
                tour.send(f"{name} gets {path}", client, "GET", path)
        tour.look("an empty table", host)
        tour.post("play with no game", host, {"type": "play", "game": 1, "revision": 0, "line": "end"})
        tour.post("no finished games", host, {"type": "games"})
        tour.post("unknown type", host, {"type": "none"})
        tour.post("missing field", host, {"type": "step", "game": 1})
        tour.send("not JSON", host, "POST", "/api/table", "{")
        tour.send("another method", host, "DELETE", "/api/table")
        tour.send("long body", host, "POST", "/api/table", Content_Length="4097")
        tour.send("no length", host, "POST", "/api/table", Transfer_Encoding="chunked")
        tour.send("another origin", host, "GET", "/table", Origin="null")
        tour.post("join on loopback", host, {"type": "join", "code": "ABCDEF"})
        tour.post("stranger lists games", stranger, {"type": "games"})
        for attempt in range(6):
            tour.post(f"wrong code {attempt}", stranger, {"type": "join", "code": "0"})


def faceplate(tour):
    with tour.box() as (host, new_phone), listening(host, "/api/box") as hear:
        first = hear(
            "page", "tray", "liveries", "oled", "brightness", "matrix", "text", "held", "resting", "log"
        )
        tour.note("first frames", "stream", first)
        button = {"type": "button", "page": first["page"], "button": "down", "down": True}
        token = {"type": "token", "page": first["page"], "uid": "04B1A2C3D4E5F1"}
        tour.post("button down", host, button, "/api/box")
        tour.note("held", "stream", {"held": hear("held")["held"]})
        tour.post("button up", host, {**button, "down": False}, "/api/box")
        tour.post("token rests", host, {**token, "stay": True}, "/api/box")
        heard = hear("resting", "tones")
        tour.note("resting", "stream", {key: heard[key] for key in ("resting", "tones")})
        tour.post("token lifted", host, {**token, "uid": None}, "/api/box")
        tour.post("token tapped", host, token, "/api/box")
        tour.post("no such token", host, {**token, "uid": "00"}, "/api/box")
        tour.post("no such button", host, {**button, "button": "none"}, "/api/box")
        tour.post("no such page", host, {**button, "page": 999}, "/api/box")
        tour.post("stranger presses", new_phone(), button, "/api/box")
        tour.post("onlooker presses", new_phone().join(), button, "/api/box")


def moss_at_tally_depth(tour):
    with tour.box("moss --moss Mo --robbers Ann,Bob --dice table", "raise") as (host, _):

        def play(step, line, **more):
            tour.post(step, host, {"type": "play", **at(host), "line": line, **more})

        tour.look("at rest", host)
        with listening(host, "/api/box") as hear:
            tour.note("the faceplate's log", "stream", {"log": hear("log")["log"]})
        tour.post("ask", host, {"type": "ask", **at(host), "topic": topic(host, "Attack")})
        tour.post(
            "ask a fix", host, {"type": "ask", **at(host), "topic": topic(host, "Zombies"), "answers": []}
        )
        tour.post("no such topic", host, {"type": "ask", **at(host), "topic": 999})
        tour.post("nothing to redo", host, {"type": "redo", **at(host)})
        with listening(host, "/api/table") as hear:
            hear("view")
            play("play", "attack Ann")
            tour.note("dice waiting", "stream", hear("view"))
        tour.post("stale", host, {"type": "play", "game": 1, "revision": 0, "line": "roll"})
        play("fix while dice wait", "fix round 2")
        play("real dice", "roll 1 2 6")
        tour.look("a knockout", host)
        tour.post("undo asks", host, {"type": "undo", **at(host)})
        tour.post("undo by force", host, {"type": "undo", **at(host), "sure": True})
        tour.post("redo", host, {"type": "redo", **at(host)})
        play("fix", "fix round 2")
        tour.post("undo", host, {"type": "undo", **at(host), "sure": False})
        play("no command", "dance")
        play("against the rules", "cut")
        tour.post("rename", host, {"type": "rename", "game": 1, "seat": 1, "name": "Zoë"})
        tour.post("name taken", host, {"type": "rename", "game": 1, "seat": 1, "name": "Bob"})
        tour.post("no such seat", host, {"type": "rename", "game": 1, "seat": 7, "name": "Cy"})
        tour.post("claim on loopback", host, {"type": "claim", "game": 1, "seat": 1})
        tour.post("step while unfinished", host, {"type": "step", "game": 1, "step": 0})
        play("end turn", "end")
        play("ending asks", "concede robbers")
        play("ending", "concede robbers", sure=True)
        tour.look("over", host)
        tour.post("games", host, {"type": "games"})
        tour.post("step", host, {"type": "step", "game": 1, "step": 3})
        tour.post("no such step", host, {"type": "step", "game": 1, "step": 99})
        tour.post("no such game", host, {"type": "step", "game": 9, "step": 0})


def mansion_with_phones(tour):
    game = "mansion --zombie Zed --humans Ann,Bob --cards box"
    with tour.box(game, "end") as (host, new_phone):
        ann, bob, onlooker = new_phone(), new_phone().sit(2), new_phone().join()
        tour.post("stranger claims", ann, {"type": "claim", "game": 1, "seat": 1})
        tour.post("join", ann, {"type": "join", "code": ann.code})
        tour.post("claim", ann, {"type": "claim", "game": 1, "seat": 1})
        for line in (
            "search",
            "fix moves Ann 1",
        ):  # only now: a seat with cards is no longer to be had unasked
            assert host.play(line).status == 200
        tour.post("claim a second", ann, {"type": "claim", "game": 1, "seat": 0})
        tour.post("claim a taken seat", onlooker, {"type": "claim", "game": 1, "seat": 1})
        for name, client in (("host", host), ("player", ann), ("onlooker", onlooker)):
            tour.look(f"{name} looks", client)
        for name, client in (("onlooker", onlooker), ("waiting player", bob)):
            tour.post(f"{name} plays", client, {"type": "play", **at(host), "line": "end"})
            tour.post(f"{name} fixes", client, {"type": "play", **at(host), "line": "fix round 2"})
            tour.post(f"{name} undoes", client, {"type": "undo", **at(host)})
            tour.post(f"{name} redoes", client, {"type": "redo", **at(host)})
            tour.post(f"{name} confirms", client, {"type": "moved", **at(host)})
            tour.post(f"{name} renames", client, {"type": "rename", "game": 1, "seat": 1, "name": "Cy"})
            tour.post(f"{name} frees", client, {"type": "free", "game": 1, "seat": 1})
            tour.post(f"{name} lists games", client, {"type": "games"})
        tour.post("own name", ann, {"type": "rename", "game": 1, "seat": 1, "name": "Anna"})
        tour.post("host plays a card", host, {"type": "play", **at(host), "line": "dash 1"})
        asking = {"type": "ask", **at(host), "topic": topic(ann, "Fight")}
        tour.post("ask who fights", ann, asking)
        tour.post("ask on", ann, {**asking, "answers": [0]})
        tour.post("no such answer", ann, {**asking, "answers": [99]})
        fight = {"type": "play", **at(host), "line": "fight Anna,Bob 1"}
        tour.post("wrong order", ann, {**fight, "order": [0]})
        tour.post("fight", ann, {**fight, "order": [2, 1]})
        tour.look("armed", ann)
        tour.post("roll too soon", bob, {"type": "play", **at(host), "line": "roll"})
        tour.post("pass", ann, {"type": "play", **at(host), "line": "pass Anna"})
        tour.post("roll", ann, {"type": "play", **at(host), "line": "roll"})
        tour.look("a throw", ann)
        tour.post("leave a hand", ann, {"type": "free", "game": 1, "seat": 1})
        tour.post("free", host, {"type": "free", "game": 1, "seat": 1})


def moss_on_a_board(tour):
    with tour.box("moss --moss Mo --robbers Ann --board cemetery") as (host, _):
        tour.look("placing", host)
        tour.post("place", host, {"type": "play", **at(host), "line": "place"})
        tour.look("growing", host)
        tour.post("two squares", host, {"type": "play", **at(host), "line": "grow H11 H10"})
        tour.post("dropping asks", host, {"type": "play", **at(host), "line": "tally"})
        tour.post("dropping", host, {"type": "play", **at(host), "line": "tally", "sure": True})


def mansion_with_a_bot(tour):
    shutil.copy(OLD_GAMES, tour.home)
    with closing(sqlite3.connect(tour.home / "games.db")) as database, database:
        database.execute("UPDATE games SET touched = 1000 WHERE number = 24")  # its bot's move is waiting
    with tour.box() as (host, new_phone):
        resume(host)
        tour.look("a move waits", host)
        tour.post("claim the bot's seat", new_phone().join(), {"type": "claim", "game": 24, "seat": 0})
        tour.post("play first", host, {"type": "play", **at(host), "line": "end"})
        tour.post("undo asks", host, {"type": "undo", **at(host)})
        tour.post("moved", host, {"type": "moved", **at(host)})
        tour.post("old games", host, {"type": "games"})
        tour.post("an old game's step", host, {"type": "step", "game": 16, "step": 42})


SCENES = [pages, faceplate, moss_at_tally_depth, mansion_with_phones, moss_on_a_board, mansion_with_a_bot]


def record(old):
    """Most paths come up again and again, so they are listed once and answers give their places."""
    source = os.pathsep.join(str(old / part) for part in ("companion", "hardware", "firmware_bridge"))
    environment, answers = {**os.environ, "PYTHONPATH": source}, {}
    where = [sys.executable, "-c", "import gravekeeper; print(gravekeeper.__file__)"]
    assert subprocess.check_output(where, env=environment, text=True).startswith(str(old))
    for scene in SCENES:
        with tempfile.TemporaryDirectory() as home:
            scene(tour := Tour(Path(home), environment))
        answers |= {f"{scene.__name__}: {step}": answer for step, answer in tour.answers.items()}
    paths = sorted(set().union(*(found for _, found in answers.values())))
    steps = {
        step: f"{outcome}: {' '.join(map(str, sorted(map(paths.index, found))))}"
        for step, (outcome, found) in answers.items()
    }
    RECORDED.write_text(json.dumps({"steps": steps, "paths": paths}, indent=1) + "\n")


if __name__ == "__main__":
    record(Path(sys.argv[1]).resolve())
