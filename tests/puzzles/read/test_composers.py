"""Solutions whose move numbers show the branches, as composers write them."""

import io

import chess
import pytest

from matein import Options, Solver
from matein.puzzles.read.records import read_records
from matein.puzzles.solving import solve_record
from matein.puzzles.write.tree_text import tree_lines
from tests.support.positions import compositions

MORPHY = "kbK5/pp6/1P6/8/8/8/8/R7 w - - 0 1"
THREAT = "1Qn1RK2/B3N3/r4p2/2q2b2/2r5/b3k1P1/3R4/1N5B w - - 0 1"
SOLVER = Solver()


def findings(fen, moves, length=2):
    stipulation = f'[Stipulation "#{length}"]\n' if length else ""
    (record,) = read_records(io.BytesIO(f'[FEN "{fen}"]\n{stipulation}\n{moves}\n*\n'.encode()))
    result = solve_record(record, Options(check=True, goal="keys"), SOLVER)
    assert result.fen == fen
    return [(finding.code, finding.message, finding.line) for finding in result.findings]


@pytest.mark.parametrize(
    ("fen", "moves"),
    [
        (MORPHY, "1.Ra5? a6! 1.Ra6!"),
        (MORPHY, "1.Ra5? but 1...a6!\n1.Ra6! zz\n1...bxa6 2.b7#\n1...B~ 2.Rxa7#"),
        (MORPHY, "1.Ra6! zugzwang.\n1. ... Bc7/Bd6 2. Rxa7#\n1…bxa6 2.b7#"),
        (MORPHY, "Set play:\n1...Bc7, Bd6 2.Rxa7#\n1.Ra6! any 2.Rxa7#"),
        (MORPHY, "1.Ta5? a6!\n1.Ta6! (zz)\n1...Lc7 2.T:a7#"),
        (MORPHY, "1. Ra6 1. bxa6 2. b7#"),
        (MORPHY, "1. Ra6, bxa6, 2. b7#"),
        (THREAT, "1.Be4! (2.Qf4#)"),
        (THREAT, "1.Be4! [2.Qf4#] Nd6 2.Nd5# 1...Rd6 2.Nxf5#"),
        (THREAT, "1.Qd6? Nxe7! threats: 2.Nd5#/Nxf5# 1.Be4! threat 2.Qf4#"),
    ],
)
def test_a_sound_solution_has_no_findings(fen, moves):
    assert findings(fen, moves) == []


@pytest.mark.parametrize(
    ("fen", "moves", "finding"),
    [
        (MORPHY, "1.Ra5? a6!\n1.Ra6! Bc7 2.Rxa7#\n1...bxa6 2.Kc7", ("solution_illegal", "2. Kc7 is illegal", 6)),
        (MORPHY, "1.Ra5? a6!\n1.Ra6! then Bc7", ("solution_illegal", "'then' is not a move", 5)),
        (MORPHY, "1.Ra6!\n1...bxa6/Bc7 2.Kd7#", ("solution_not_mate", "after 1.Ra6 bxa6, 2.Kd7 is not mate", 5)),
        (THREAT, "1.Be4! (2.Qb3#)", ("solution_not_mate", "after 1.Be4 --, 2.Qb3+ is not mate", 4)),
    ],
)
def test_a_fault_is_found_in_its_branch(fen, moves, finding):
    code, message, line = findings(fen, moves)[0]
    assert (code, message.partition(":")[0], line) == finding


def test_many_variations_do_not_make_a_game():
    assert findings(MORPHY, "1.Ra6!\n" + "1...bxa6 2.b7#\n1...Bc7 2.Rxa7#\n" * 15, length=None) == []


def test_lists_that_multiply_past_all_bounds_are_not_followed():
    moves = " ".join(f"{number}.Ra2/Ra3/Ra4/Ra5 {number}...Bc7/Bd6/Be5" for number in range(1, 40))
    assert "solution_illegal" in {code for code, _, _ in findings(MORPHY, moves)}


def test_the_printed_solution_reads_back_as_sound():
    read = 0
    for board in compositions(6, 150):
        result = SOLVER.solve(board, Options(mate=3, goal="keys", tree=True)) if board.turn == chess.WHITE else None
        if result and result.mate_in and not result.tree["cut"]:
            found = findings(board.fen(), "\n".join(tree_lines(result.tree)), 3)
            assert not [code for code, _, _ in found if code.startswith(("solution", "weak"))], board.fen()
            read += 1
    assert read > 10
