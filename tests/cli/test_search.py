"""`matein search`, and the examples of its manual page."""

import json
import re
import shlex
import subprocess
import sys
from pathlib import Path

import pytest

from matein.cli.main import build_parser
from matein.engine.classic.catalogue import describe
from matein.engine.search.algorithms import ALGORITHMS

MANUAL = (Path(__file__).parents[2] / "docs/search.md").read_text(encoding="utf-8")
PROGRAMS = re.findall(r"```python\n(.*?)```", MANUAL, re.DOTALL)
COMMANDS = re.findall(r"\$ matein search (.*?)\n(.*?)```", MANUAL, re.DOTALL)
EXAMPLES = {
    "vacuum": {"cost": 3},
    "river": {"cost": 11},
    "grid": {"cost": 8},
    "tiles": {"cost": 31},
    "graph": {"cost": 418},
    "queens": {"cost": 0},
    "tictactoe": {"value": 0},
    "connect4": {"value": 1, "cost": 5},
    "chess": {"optimal": False},
}


@pytest.fixture
def matein(capsys):
    def run(command):
        args = build_parser("search").parse_args(["search", *shlex.split(command)])
        assert args.run(args) == 0
        return capsys.readouterr().out

    return run


@pytest.fixture
def report(matein):
    return lambda command: json.loads(matein(f"{command} --format json"))


def without_times(text):
    return re.sub(r" +[\d,]+\.\d\d( ms)?$", "", text, flags=re.MULTILINE)


@pytest.mark.parametrize("problem", EXAMPLES)
def test_each_problem_has_an_example(problem, matein, report):
    answer = report(problem)
    assert answer.items() >= {"status": "solved", "optimal": True, **EXAMPLES[problem]}.items()
    assert answer["drawing"]
    assert matein(problem).startswith(answer["drawing"])


@pytest.mark.parametrize("info", describe(), ids=lambda info: info.name)
def test_compare_runs_every_algorithm_that_fits(info, matein, report):
    command = f"{info.name} --compare --nodes 300"
    assert [row.split()[0] for row in matein(command).splitlines()] == ["algorithm", *ALGORITHMS[info.kind]]
    assert [answer["algorithm"] for answer in report(f"{command} --trace 5")] == list(ALGORITHMS[info.kind])


@pytest.mark.parametrize(
    ("command", "expected"),
    [
        ("vacuum --rooms 3 --dirt 3", {"solution": ["right", "right", "suck"]}),
        ("river --people 4", {"status": "unsolvable"}),
        ("river --algorithm ids --depth 10", {"status": "unknown", "reason": "depth"}),
        ("grid --map .../.X./... --start 0,1 --goal 2,1 --directions 8", {"cost": 4}),
        ("tiles --start 1,2,3,4,5,6,8,7,0", {"status": "unsolvable", "nodes": 0}),
        ("tiles --start 123456078", {"solution": ["right", "right"]}),
        ("tiles --size 4 --shuffle 5", {"cost": 5}),
        ("graph --edges '[[1, 2, 0.5]]' --start 2 --goal 1 --directed", {"status": "unsolvable"}),
        ("queens --start '[2, 4, 6, 8, 3, 1, 7, 5]'", {"cost": 0, "nodes": 1}),
        ("tictactoe --position XOX/OXO/...", {"value": 1, "solution": [7]}),
        ("connect4 --moves 121212 --algorithm bfs", {"solution": [1]}),
        ("chess --fen 'k7/8/1K6/8/8/8/8/7R w - - 0 1' --algorithm ids", {"solution": ["Rh8#"]}),
    ],
)
def test_parameters(command, expected, report):
    assert report(command).items() >= expected.items()


def test_a_trace_says_when_it_is_cut(report):
    cut, whole = report("grid --trace 2"), report("grid --trace 8")
    assert ([step["state"] for step in cut["trace"]], cut["trace_cut"]) == ([[0, 0], [1, 0]], True)
    assert (len(whole["trace"]), whole["trace_cut"]) == (8, False)


@pytest.mark.parametrize("encoding", ["utf-8", "utf-8-sig", "utf-16"])
def test_files_are_read_as_editors_save_them(encoding, tmp_path, report):
    (tmp_path / "maze").write_text("S.\r\nXG\r\n", encoding)
    (tmp_path / "roads").write_text('[["Köln", "Zürich", 5]]\r\n', encoding)
    assert report(f"grid --map {tmp_path}/maze")["solution"] == ["right", "down"]
    assert report(f"graph --edges {tmp_path}/roads")["solution"] == ["Zürich"]


def test_the_program_reads_standard_input():
    command = [sys.executable, "-m", "matein", "search", "grid", "--map", "-", "--format", "json"]
    assert json.loads(subprocess.check_output(command, input=b"S..G", timeout=60))["cost"] == 3


@pytest.mark.parametrize(
    ("command", "message"),
    [
        ("maze", "choose from"),
        ("grid --algorithm minimax", "use bfs, dfs, ids"),
        ("grid --depth 3", "it is for dfs, ids"),
        ("grid --map missing.txt", "missing.txt"),
        ("grid --start 1", "As x,y"),
        ("river --people 0", "people must be greater than or equal to 1"),
        ("queens --n 100000", "n must be less than or equal to 200"),
        ("tiles --start 1230 --shuffle 3", "not both"),
        ("graph --edges '[[\"A\"'", "--edges is not valid JSON"),
        ("graph --edges '{\"A\": 1}'", 'such as [["A", "B", 3]'),
        ("graph --edges '[[1, 2, -1]]'", "edges, entry 1 must be greater than or equal to 0"),
        ("graph --goal Paris", "no edge touches 'Paris'"),
        ("chess --fen nonsense", "1 rank, not 8"),
    ],
)
def test_a_wrong_call_is_told_what_would_do(command, message, matein, capsys):
    with pytest.raises(SystemExit, match="2"):
        matein(command)
    printed = capsys.readouterr()
    assert message in printed.err
    assert not printed.out


@pytest.mark.parametrize("code", PROGRAMS, ids=range(len(PROGRAMS)))
def test_the_manuals_programs_run(code):
    assert "assert" in code
    exec(code, {})


@pytest.mark.parametrize(("command", "output"), COMMANDS, ids=range(len(COMMANDS)))
def test_the_manuals_commands_print_what_it_shows(command, output, matein):
    assert without_times(matein(command)) == without_times(output)
