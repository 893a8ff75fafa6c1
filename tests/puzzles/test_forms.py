"""Each file in forms/, misread/ and formats/ has one oddity, and expected.json says what its records come to."""

import gzip
import json
import subprocess
from dataclasses import asdict
from pathlib import Path

import pytest
import zstandard

from matein.puzzles.write.wording import plain
from tests.support.files import written
from tests.support.programs import find_program

FORMS = Path(__file__).parent
EXPECTED = {
    f"{folder}/{name}": records
    for folder in ("forms", "misread", "formats")
    for name, records in json.loads((FORMS / folder / "expected.json").read_text(encoding="utf-8")).items()
}
PACKINGS = {"plain": bytes, "gzip": gzip.compress, "zstandard": zstandard.compress}


def verdicts(results):
    return [
        (r.index, r.id and plain(r.id), r.status, r.mate_in, r.keys, r.line, r.rules, r.error or (r.fen, r.chess960))
        for r in results
    ]


@pytest.mark.parametrize("packing", PACKINGS)
@pytest.mark.parametrize("name", EXPECTED)
def test_form(solve_file, name, packing):
    results = solve_file(PACKINGS[packing]((FORMS / name).read_bytes()), nodes=None)
    assert len(results) == len(EXPECTED[name])
    for result, expected in zip(results, EXPECTED[name], strict=True):
        seen = asdict(result) | {
            "board": " ".join((result.fen or "").split()[:2]),
            "warned": bool(result.warnings),
            "code": result.error and result.error.code,
            "direct": result.status == "mate" and (result.stipulation or "#")[0] == "#",
            "white": result.tags.get("White"),
        }
        assert {field: seen[field] for field in expected} == expected


@pytest.mark.parametrize("output", ["pgn", "epd", "csv"])
@pytest.mark.parametrize("name", EXPECTED)
def test_what_is_written_reads_back_the_same(solve_file, name, output):
    results = solve_file((FORMS / name).read_bytes(), nodes=300_000)
    again = solve_file(written(results, output), nodes=300_000)
    for result in results + again:
        result.error = result.error and "any"
    assert verdicts(again) == verdicts(results)


@pytest.mark.parametrize("options", [{}, {"tree": True, "check": True, "goal": "keys", "nodes": 50_000}])
def test_pgn_extract_accepts_every_form(solve_file, tmp_path, options):
    results = [result for name in EXPECTED for result in solve_file((FORMS / name).read_bytes(), **options)]
    (tmp_path / "in.pgn").write_bytes(written(results, "pgn"))
    program = find_program("pgn-extract")
    done = subprocess.run([program, "-s", tmp_path / "in.pgn"], capture_output=True, text=True)
    assert done.stderr == ""
    assert done.stdout.count("[Event ") == len(results)


def test_the_whole_solution_reads_back_without_a_warning(solve_file):
    results = solve_file((FORMS / "forms/positions.fen").read_bytes(), tree=True)
    again = solve_file(written(results, "pgn"), tree=True)
    assert verdicts(again) == verdicts(results)
    assert [result.warnings for result in again] == [[]] * len(results)
