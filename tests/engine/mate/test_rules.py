import chess
import pytest

import matein
from tests.support.positions import compositions, shortest

ALGORITHMS = ["auto", "ids", "bfs", "alphabeta", "dfpn"]
MORPHY = "kbK5/pp6/1P6/8/8/8/8/R7 w - -"
CASES = {
    "underpromotion": ("8/5P1k/5K2/8/8/8/8/8 w - - 0 1", 2, 2),
    "en passant": ("5K2/8/2qk4/2nPp3/3r4/6B1/B7/3R4 w - e6 0 1", 1, 1),
    "no en passant": ("5K2/8/2qk4/2nPp3/3r4/6B1/B7/3R4 w - - 0 1", 1, None),
    "castling defends": ("r3k1K1/1RR3p1/7p/8/8/8/8/8 w q - 0 1", 2, None),
    "no castling": ("r3k1K1/1RR3p1/7p/8/8/8/8/8 w - - 0 1", 2, 2),
    "being mated": ("8/8/3K1p1p/2N2pbr/2B1k2p/2P2p1P/2P2P2/8 b - - 0 1", -2, -2),
    "being mated, no bound": ("8/8/3K1p1p/2N2pbr/2B1k2p/2P2p1P/2P2P2/8 b - - 0 1", None, -2),
    "mate on the hundredth ply": ("8/8/2p5/3b1K1k/4p3/4PpR1/5P2/8 w - - 99 113", 1, 1),
    "just in time": (f"{MORPHY} 97 80", 2, 2),
    "fifty moves": (f"{MORPHY} 98 80", 2, None),
    "218 moves": ("R6R/3Q4/1Q4Q1/4Q3/2Q4Q/Q4Q2/pp1Q4/kBNN1KB1 w - - 0 1", 1, 1),
    "more than 218 moves": ("QQQQQQBk/Q6B/Q6Q/Q6Q/Q6Q/Q6Q/Q6Q/KQQQQQQQ w - - 0 1", 1, 1),
    "bare kings": ("k7/8/8/8/8/8/8/7K w - - 0 1", 12, None),
}


@pytest.mark.parametrize("algorithm", ALGORITHMS)
@pytest.mark.parametrize("name", CASES)
def test_case(name, algorithm):
    fen, bound, length = CASES[name]
    result = matein.solve(fen, mate=4 if algorithm == "bfs" and bound == 12 else bound, algorithm=algorithm)
    assert (result.status, result.mate_in) == ("mate" if length else "no_mate", length)


def test_castling_can_be_the_only_mate():
    assert matein.solve("4rkr1/4p1p1/8/8/8/8/5B2/R3K2R w K - 0 1", mate=1).status == "no_mate"
    assert sorted(matein.solve("4rkr1/4p1p1/8/8/8/8/8/4K2R w K - 0 1", mate=1, goal="keys").keys) == ["O-O#", "Rf1#"]
    board = chess.Board("4rkr1/4p1p1/8/8/8/8/8/6KR w H - 0 1", chess960=True)
    assert matein.solve(board, mate=1).line_uci == ["g1h1"]


def test_composition_rules_ignore_the_clock():
    assert matein.solve(f"{MORPHY} 98 80", mate=2, rules="composition").mate_in == 2


@pytest.mark.parametrize("algorithm", ALGORITHMS)
def test_the_defender_claims_a_repetition(algorithm):
    board = chess.Board("kbK5/pp6/1P6/8/8/8/8/R7 w - - 0 1")
    for san in ["Ra6", "Bd6", "Ra1", "Bb8"] * 2:
        board.push_san(san)
    assert matein.solve(board, mate=2, algorithm=algorithm).status == "no_mate"
    assert matein.solve(board, mate=2, algorithm=algorithm, rules="composition").mate_in == 2


def test_the_clock_agrees_with_brute_force():
    for number, board in enumerate(compositions(6, 40, most=6)):
        board.halfmove_clock = 96 + number % 5
        assert matein.solve(board, mate=2).mate_in == shortest(board, 2, draws=True), board.fen()


@pytest.mark.parametrize(
    ("fen", "code"),
    [
        ("8/pp6/1P6/8/8/8/8/R3K3 w - - 0 1", "missing_king"),
        ("k7/8/8/8/8/8/8/R3K3 w - - 0 1", "wrong_side_in_check"),
        ("k7/8/8/8/8/8/8/P3K3 w - - 0 1", "pawn_on_end_rank"),
        ("k7/2Q5/8/8/8/8/8/4K3 b - - 0 1", "game_over"),
    ],
)
def test_invalid_positions(fen, code):
    result = matein.solve(fen)
    assert (result.status, result.error.code) == ("invalid", code)


def test_impossible_castling_rights_are_dropped():
    result = matein.solve("kbK5/pp6/1P6/8/8/8/8/R7 w KQkq - 0 1")
    assert (result.mate_in, [warning.code for warning in result.warnings]) == (2, ["castling_dropped"])
