"""The examples in the manual of the command. `...` stands for any text, and `cat` shows a file to be made."""

import doctest
import os
import re
import subprocess
import sys
from dataclasses import fields
from pathlib import Path

import pytest

from matein.cli.main import build_parser
from matein.engine.mate.board.validation import FATAL
from matein.engine.mate.judge import Judgement
from matein.engine.mate.result import Result
from matein.puzzles.mine.report import MinedGame, MinedMate
from matein.puzzles.mine.themes import THEMES

ROOT = Path(__file__).parents[2]
PAGES = {
    name: (ROOT / "docs" / name).read_text(encoding="utf-8")
    for name in ("cli.md", "formats.md", "games.md", "problems.md")
}
EXAMPLES = [block for page in PAGES.values() for block in re.findall(r"(?s)```console\n(.*?)```", page)]


@pytest.mark.parametrize("example", EXAMPLES, ids=range(len(EXAMPLES)))
def test_example(example, tmp_path):
    program = tmp_path / "matein"
    program.write_text(f'#!/bin/sh\nexec "{sys.executable}" -m matein "$@" 2>&1\n')
    program.chmod(0o755)
    environment = os.environ | {"PATH": f"{tmp_path}:{os.environ['PATH']}", "PYTHONPATH": str(ROOT), "PYTHONUTF8": "1"}
    for step in re.split(r"(?m)^\$ ", example)[1:]:
        command, _, shown = step.partition("\n")
        if command.startswith("cat "):
            (tmp_path / command[4:]).write_text(shown, encoding="utf-8")
            continue
        done = subprocess.run(
            command, shell=True, cwd=tmp_path, env=environment, capture_output=True, encoding="utf-8-sig"
        )
        assert doctest.OutputChecker().check_output(shown.strip(), done.stdout.strip(), doctest.ELLIPSIS), done.stdout


def test_every_option_and_field_is_described(capsys):
    with pytest.raises(SystemExit):
        build_parser("solve").parse_args(["solve", "--help"])
    options = set(re.findall(r"--[a-z][a-z-]+", capsys.readouterr().out)) - {"--help"}
    names = options | {field.name for field in fields(Result)}
    assert [name for name in names if f"`{name}" not in PAGES["cli.md"]] == []


def test_every_field_of_mining_and_judging_is_described():
    names = {field.name for kind in (MinedGame, MinedMate, Judgement) for field in fields(kind)} | {*THEMES}
    assert [name for name in names if f"`{name}`" not in PAGES["games.md"]] == []


def test_every_error_and_warning_of_the_readers_is_described():
    source = "".join(path.read_text(encoding="utf-8") for path in (ROOT / "matein").rglob("*.py"))
    codes = set(re.findall(r'(?:InvalidInput|warnings.append\(Notice)\("(\w+)"', source))
    codes |= {*FATAL}
    assert [code for code in codes - {"no_certificate"} if f"`{code}`" not in PAGES["formats.md"]] == []
