import shutil

import pytest

from support.damage import contents, twenty_games


@pytest.fixture(scope="session")
def twenty(tmp_path_factory):
    """A data folder that no test changes, and its games. 19 and 20 are unfinished."""
    folder = tmp_path_factory.mktemp("twenty")
    twenty_games(folder)
    return folder, contents(folder)


@pytest.fixture
def home(tmp_path, twenty):
    return shutil.copytree(twenty[0], tmp_path / "home")


@pytest.fixture
def games(twenty):
    return twenty[1]
