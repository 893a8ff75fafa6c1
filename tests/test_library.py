import doctest
import os
import shutil
import subprocess
import sys
from dataclasses import fields
from pathlib import Path

import pytest

import matein
from matein import Options
from tests.support.processes import Service

ROOT = Path(__file__).parents[1]


def test_the_examples_of_the_library(monkeypatch):
    monkeypatch.chdir(ROOT)
    failed, attempted = doctest.testfile("docs/library.md", module_relative=False)
    assert attempted and not failed


def test_every_option_is_described():
    page = (ROOT / "docs/library.md").read_text()
    assert [field.name for field in fields(Options) if f"`{field.name}`" not in page] == []


MORPHY = "kbK5/pp6/1P6/8/8/8/8/R7 w - - 0 1"


def test_a_position_is_audited_when_asked():
    assert matein.solve(MORPHY, check=True).findings == []
    assert [finding.code for finding in matein.solve(MORPHY, mate=1, check=True).findings] == ["no_mate"]


def test_a_solver_takes_strings():
    with matein.Solver() as solver:
        assert solver.solve(MORPHY, Options(), first_moves=["Ra6", "a1a5"]).keys == ["Ra6"]
        assert solver.solve(MORPHY, Options(mate=2), first_moves=["a1a5"]).status == "no_mate"
        for fen, moves in ((MORPHY, ["Ra8"]), ("junk", None), (f"{MORPHY} junk", None)):
            with pytest.raises(ValueError):
                solver.solve(fen, Options(), first_moves=moves)


def test_dir_lists_the_names():
    assert {"solve", "Solver", "solve_file"} <= set(dir(matein))
    assert all(getattr(matein, name) for name in dir(matein))


def test_a_file_on_all_cores_gives_the_same_results():
    one, many = (matein.solve_file(ROOT / "matein/puzzles/samples.pgn", jobs=jobs, nodes=5000) for jobs in (1, None))
    assert [(result.index, result.line) for result in many] == [(result.index, result.line) for result in one]


def test_python_chess_is_not_imported_for_an_easy_puzzle():
    program = f"import matein, sys; matein.solve({MORPHY!r}); sys.exit('chess' in sys.modules)"
    assert subprocess.run([sys.executable, "-c", program], env=os.environ | {"MATEIN_REPLAY": ""}).returncode == 0


@pytest.fixture
def unbuilt_clone(tmp_path):
    shutil.copytree(ROOT / "matein", tmp_path / "clone/matein", ignore=shutil.ignore_patterns("*.so", "__pycache__"))
    return tmp_path / "clone"


def test_an_unbuilt_clone_says_what_to_do(unbuilt_clone):
    done = subprocess.run([sys.executable, "-c", "import matein"], cwd=unbuilt_clone, capture_output=True, text=True)
    assert "Run `make build`" in done.stderr


def test_no_process_of_the_service_imports_from_the_current_folder(unbuilt_clone, start):
    (unbuilt_clone / "matein/__init__.py").write_text("raise SystemExit('imported from the current folder')")
    in_clone = ("sh", "-c", f'cd "{unbuilt_clone}"; python="$1"; shift; exec "$python" -P "$@"', "sh")
    assert start(Service, prefix=in_clone).solve_all(MORPHY)[0]["mate_in"] == 2
