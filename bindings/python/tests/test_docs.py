"""The examples in the docstrings, the manual and the README."""

import doctest
import inspect
import re

import pytest
from reference import ROOT

import jiugong

PUBLIC = [jiugong, *(getattr(jiugong, name) for name in jiugong.__all__ if name[0] != "_")]


@pytest.fixture(autouse=True)
def empty_folder(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)


def run(text, name):
    examples = doctest.DocTestParser().get_doctest(text, {"jiugong": jiugong}, name, None, 0)
    return doctest.DocTestRunner().run(examples)


@pytest.mark.parametrize("item", PUBLIC, ids=lambda item: item.__name__)
def test_docstrings(item):
    results = run(inspect.getdoc(item), item.__name__)
    assert not results.failed
    assert results.attempted or inspect.isclass(item)


@pytest.mark.parametrize("owner", [jiugong.Board, jiugong.Solver])
def test_docstrings_of_methods(owner):
    for name in vars(owner):
        if name[0] != "_":
            assert not run(inspect.getdoc(getattr(owner, name)), name).failed


def test_pages(fifteen):
    pages = "".join((ROOT / page).read_text("utf-8") for page in ("README.md", "docs/python.md"))
    results = run("\n".join(re.findall(r"```pycon\n(.*?)```", pages, re.DOTALL)), "pages")
    assert results.attempted
    assert not results.failed
