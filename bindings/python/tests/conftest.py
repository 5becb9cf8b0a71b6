import os

import pytest

import jiugong


@pytest.fixture(scope="session", autouse=True)
def cache(tmp_path_factory):
    """The folder of tables, which is never the user's own."""
    return os.environ.setdefault("JIUGONG_CACHE", str(tmp_path_factory.mktemp("cache")))


@pytest.fixture(scope="session")
def fifteen(cache):
    jiugong.Solver().prepare("4x4")
