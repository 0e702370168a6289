import pytest

from gravekeeper.app.settings.file import Settings
from support.box import Box


@pytest.fixture
def box(tmp_path):
    with Box(tmp_path, Settings()) as box:
        box.run()
        yield box
