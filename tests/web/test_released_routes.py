"""Released routes and requests keep their statuses, and their answers' keys and types. More may be added."""

import json

import pytest

from web.released_routes import RECORDED, SCENES, Tour

RELEASED = json.loads(RECORDED.read_bytes())


@pytest.mark.parametrize("scene", SCENES, ids=lambda scene: scene.__name__)
def test_each_request_is_answered_as_it_was_released(tmp_path, scene):
    scene(tour := Tour(tmp_path))
    prefix = f"{scene.__name__}: "
    steps = {
        step.removeprefix(prefix): was for step, was in RELEASED["steps"].items() if step.startswith(prefix)
    }
    assert list(tour.answers) == list(steps)
    for step, was in steps.items():
        outcome, _, places = was.partition(": ")
        now, paths = tour.answers[step]
        lost = {RELEASED["paths"][int(place)] for place in places.split()} - paths
        assert (now, sorted(lost)) == (outcome, []), step
