import doctest
from dataclasses import fields
from pathlib import Path

from matein import Options

ROOT = Path(__file__).parents[1]


def test_the_examples_of_the_library(monkeypatch):
    monkeypatch.chdir(ROOT)
    failed, attempted = doctest.testfile("docs/library.md", module_relative=False)
    assert attempted and not failed


def test_every_option_is_described():
    page = (ROOT / "docs/library.md").read_text()
    assert [field.name for field in fields(Options) if f"`{field.name}`" not in page] == []
