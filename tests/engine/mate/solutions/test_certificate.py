"""Certificates as the solver writes them, and `matein verify`."""

import json
import subprocess
import sys

import chess
import orjson
import pytest

import matein
from matein import Solver
from matein.engine.mate.options import CHOICES, Options
from matein.engine.mate.solutions.certificate import certify
from matein.engine.mate.verifier import InvalidCertificate, verify, verify_result
from matein.engine.search.budget import Budget
from tests.support.boards import problem_of

MORPHY = "kbK5/pp6/1P6/8/8/8/8/R7 w - - 0 1"
ROOK_ENDING = "7r/8/8/8/8/2k5/8/1K6 b - - 0 1"
MATES = {
    "quiet key": (MORPHY, 2),
    "underpromotion": ("8/5P1k/5K2/8/8/8/8/8 w - - 0 1", 2),
    "en passant": ("5K2/8/2qk4/2nPp3/3r4/6B1/B7/3R4 w - e6 0 1", 1),
    "the defender may castle": ("r3k1K1/1RR3p1/7p/8/8/8/8/8 w q - 0 1", 5),
    "mated": ("8/8/3K1p1p/2N2pbr/2B1k2p/2P2p1P/2P2P2/8 b - - 0 1", -2),
    "mate on the hundredth ply": (MORPHY.replace("0 1", "97 80"), 2),
    "black wins": (ROOK_ENDING, 4),
}


@pytest.mark.parametrize("algorithm", CHOICES["algorithm"])
@pytest.mark.parametrize(("fen", "bound"), MATES.values(), ids=MATES)
def test_every_mate_has_a_proof(fen, bound, algorithm):
    result = matein.solve(fen, mate=bound, algorithm=algorithm, certificate=True)
    assert (result.certificate["fen"], result.certificate["mate_in"]) == (result.fen, result.mate_in)
    root = result.certificate["nodes"][result.certificate["root"]]
    assert root.get("move") == (result.line_uci[0] if bound > 0 else None)
    assert verify(orjson.loads(orjson.dumps(result.certificate))) > 0


def test_chess960_castling():
    result = matein.solve(chess.Board("8/8/8/8/8/8/4R3/k2K2R1 w G - 0 1", chess960=True), certificate=True)
    assert result.certificate["chess960"]
    assert verify(result.certificate) > 0


def test_the_history_is_part_of_the_claim():
    board = chess.Board("k7/8/1K6/8/8/8/8/7R b - - 0 1")
    for san in ["Kb8", "Rg1", "Ka8", "Rh1", "Kb8", "Rg1", "Ka8"]:
        board.push_san(san)
    certificate = matein.solve(board, certificate=True).certificate
    assert (certificate["rules"], len(certificate["history"])) == ("game", 7)
    assert verify(certificate) > 0


@pytest.mark.parametrize("memory", [2**16, 2**24])
def test_a_deep_proof_shares_its_parts_and_survives_a_small_table(memory):
    with Solver(memory=memory) as solver:
        result = solver.solve(
            chess.Board("8/8/8/8/8/2k5/8/K5Q1 w - - 0 1"), Options(mate=7, goal="any", certificate=True)
        )
    nodes = [orjson.dumps(node) for node in result.certificate["nodes"]]
    assert len(set(nodes)) == len(nodes)
    assert verify(result.certificate) > 0


def test_no_mate_has_no_certificate():
    assert matein.solve(MORPHY, mate=1, certificate=True).certificate is None


def test_a_proof_past_the_limit_is_refused_with_a_warning():
    problem = problem_of(MORPHY)
    with Solver() as solver:
        result = solver.solve(MORPHY, Options())
        assert certify(solver.probe(problem, Options(), Budget()), problem, result, max_positions=3) is None
    assert [warning.code for warning in result.warnings] == ["no_certificate"]


def run_verify(data):
    done = subprocess.run([sys.executable, "-m", "matein", "verify", "-"], input=data, capture_output=True)
    assert b"Traceback" not in done.stderr
    return done.returncode, [line.split(": ")[1] for line in done.stdout.decode().splitlines()]


@pytest.fixture(scope="module")
def result():
    return orjson.loads(orjson.dumps(matein.solve(MORPHY, certificate=True)))


@pytest.mark.parametrize("encoding", ["utf-8", "utf-8-sig", "utf-16"])
def test_the_command_reads_an_indented_certificate(result, encoding):
    assert run_verify(json.dumps(result["certificate"], indent=2).encode(encoding)) == (0, ["verified"])


def test_the_command_judges_each_line(result):
    entries = [result, {**result, "mate_in": 1}, {**result, "certificate": None}, {"status": "no_mate"}, 7]
    data = b"\n".join([*map(orjson.dumps, entries), b"{broken", orjson.dumps(result)])
    verdicts = ["verified", "rejected", "rejected", "skipped", "rejected", "rejected", "verified"]
    assert run_verify(data) == (1, verdicts)


def test_the_command_reads_what_jq_prints(result):
    data = "\n".join(json.dumps(entry, indent=2) for entry in (None, result["certificate"], None, result))
    assert run_verify(data.encode()) == (0, ["skipped", "verified", "skipped", "verified"])


@pytest.mark.parametrize("broken", [b'{"fen": "kbK', b"[" * 100_000], ids=["cut", "nested"])
def test_a_broken_first_line_costs_only_itself(result, broken):
    assert run_verify(broken + b"\n" + orjson.dumps(result)) == (1, ["rejected", "verified"])


def test_the_command_reads_a_page_of_results(result):
    assert run_verify(orjson.dumps({"results": [result, result]})) == (0, ["verified", "verified"])


def test_an_empty_file_proves_nothing():
    assert run_verify(b"") == (1, [])


@pytest.mark.parametrize(
    ("change", "code"),
    [
        ({"keys": ["junk"]}, "wrong_key"),
        ({"keys": ["Ra5"]}, "wrong_key"),
        ({"keys": ["Ra6", "Qh8"]}, "wrong_key"),
        ({"line": ["junk"]}, "wrong_line"),
        ({"line": [], "line_uci": []}, "wrong_line"),
        ({"line": ["Ra6", "bxa6"], "line_uci": ["a1a6", "b7a6"]}, "wrong_line"),
        ({"line": ["Ra5", "Bc7", "Rxa7#"], "line_uci": ["a1a5", "b8c7", "a5a7"], "keys": ["Ra5"]}, "wrong_key"),
        ({"no_mate_within": 2}, "mismatch"),
    ],
)
def test_a_result_must_agree_with_its_proof(result, change, code):
    with pytest.raises(InvalidCertificate) as fault:
        verify_result(result | change)
    assert fault.value.code == code


def test_an_overstated_length_is_only_a_bound(result):
    longer = result | {"mate_in": 5, "certificate": result["certificate"] | {"mate_in": 5}}
    assert run_verify(orjson.dumps(longer)) == (1, ["rejected"])
    command = [sys.executable, "-m", "matein", "verify", "-"]
    done = subprocess.run(command, input=orjson.dumps(longer | {"shortest": False}), capture_output=True)
    assert b"verified: mate in at most 5 by Ra6" in done.stdout
