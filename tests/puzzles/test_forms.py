"""Each file in forms/ has one oddity, and expected.json says what its records come to."""

import gzip
import json
import subprocess
from dataclasses import asdict
from pathlib import Path
from shutil import which

import pytest
import zstandard

from matein.puzzles.write.formats import FORMATS

FORMS = Path(__file__).parent / "forms"
EXPECTED = json.loads((FORMS / "expected.json").read_text(encoding="utf-8"))
PACKINGS = {"plain": bytes, "gzip": gzip.compress, "zstandard": zstandard.compress}


def verdicts(results):
    return [
        (r.index, r.id, r.status, r.mate_in, r.keys, r.line, r.rules, r.error or (r.fen, r.chess960)) for r in results
    ]


def written(results, name):
    return FORMATS[name].header + b"".join(map(FORMATS[name].render, results))


@pytest.mark.parametrize("packing", PACKINGS)
@pytest.mark.parametrize("name", EXPECTED)
def test_form(solve_file, name, packing):
    results = solve_file(PACKINGS[packing]((FORMS / name).read_bytes()))
    assert len(results) == len(EXPECTED[name])
    for result, expected in zip(results, EXPECTED[name], strict=True):
        seen = asdict(result) | {
            "board": " ".join((result.fen or "").split()[:2]),
            "warned": bool(result.warnings),
            "white": result.tags.get("White"),
        }
        assert {field: seen[field] for field in expected} == expected


@pytest.mark.parametrize("output", ["pgn", "epd", "csv"])
@pytest.mark.parametrize("name", EXPECTED)
def test_what_is_written_reads_back_the_same(solve_file, name, output):
    results = solve_file((FORMS / name).read_bytes())
    again = solve_file(written(results, output))
    for result in results + again:
        result.error = result.error and "any"
    assert verdicts(again) == verdicts(results)


@pytest.mark.parametrize("options", [{}, {"tree": True, "check": True, "goal": "keys", "nodes": 50_000}])
def test_pgn_extract_accepts_every_form(solve_file, tmp_path, options):
    results = [result for name in EXPECTED for result in solve_file((FORMS / name).read_bytes(), **options)]
    (tmp_path / "in.pgn").write_bytes(written(results, "pgn"))
    program = which("pgn-extract") or "/usr/games/pgn-extract"
    done = subprocess.run([program, "-s", tmp_path / "in.pgn"], capture_output=True, text=True)
    assert done.stderr == ""
    assert done.stdout.count("[Event ") == len(results)


def test_the_whole_solution_reads_back_without_a_warning(solve_file):
    results = solve_file((FORMS / "positions.fen").read_bytes(), tree=True)
    again = solve_file(written(results, "pgn"), tree=True)
    assert verdicts(again) == verdicts(results)
    assert [result.warnings for result in again] == [[]] * len(results)
