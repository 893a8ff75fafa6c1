from itertools import chain

import chess
import pytest

from matein.engine.mate.board.fen import read_fen, write_fen
from matein.engine.mate.stipulations.direct import DirectMate
from matein.engine.search.budget import Budget
from matein.engine.search.forced.driver import Driver
from matein.engine.search.forced.ids import Deepening
from matein.engine.search.forced.table import Table
from tests.support.positions import after, compositions, played

# From the Chess Programming Wiki's "Perft Results" and "Chess960 Perft Results".
PERFT = [
    (chess.STARTING_FEN, False, 5, 4_865_609),
    ("r3k2r/p1ppqpb1/bn2pnp1/3PN3/1p2P3/2N2Q1p/PPPBBPPP/R3K2R w KQkq - 0 1", False, 5, 193_690_690),
    ("8/2p5/3p4/KP5r/1R3p1k/8/4P1P1/8 w - - 0 1", False, 6, 11_030_083),
    ("r3k2r/Pppp1ppp/1b3nbN/nP6/BBP1P3/q4N2/Pp1P2PP/R2Q1RK1 w kq - 0 1", False, 5, 15_833_292),
    ("rnbq1k1r/pp1Pbppp/2p5/8/2B5/8/PPP1NnPP/RNBQK2R w KQ - 1 8", False, 4, 2_103_487),
    ("r4rk1/1pp1qppp/p1np1n2/2b1p1B1/2B1P1b1/P1NP1N2/1PP1QPPP/R4RK1 w - - 0 10", False, 4, 3_894_594),
    ("bqnb1rkr/pp3ppp/3ppn2/2p5/5P2/P2P4/NPP1P1PP/BQ1BNRKR w HFhf - 2 9", True, 5, 8_146_062),
    ("2nnrbkr/p1qppppp/8/1ppb4/6PP/3PP3/PPP2P2/BQNNRBKR w HEhe - 1 9", True, 5, 16_253_601),
]
BOARDS = list(chain(played(1, 6), played(2, 8, chess960=True), compositions(3, 700, most=16)))


def driver_for(board):
    return Driver(Deepening(DirectMate(board), Budget(), Table(0)))


@pytest.mark.parametrize(("fen", "chess960", "depth", "leaves"), PERFT)
def test_published_perft_counts(fen, chess960, depth, leaves):
    assert DirectMate(chess.Board(fen, chess960=chess960)).perft(depth) == leaves


def test_moves_and_their_names_agree_with_python_chess():
    for board in BOARDS:
        driver = driver_for(board)
        game = driver.game
        ours = sorted((game.uci(code), game.san(code)) for code in driver.moves())
        assert ours == sorted((move.uci(), board.san(move)) for move in board.legal_moves), board.fen()
        assert all(game.encode(game.decode(code)) == code for code in driver.moves()), board.fen()


def test_mate_in_one_agrees_with_python_chess():
    mates = 0
    for board in BOARDS:
        expected = any(after(board, move).is_checkmate() for move in board.legal_moves)
        assert driver_for(board).holds(1) == expected, board.fen()
        mates += expected
    assert mates > 100


def test_fen_agrees_with_python_chess():
    for board in BOARDS:
        assert write_fen(board) == board.fen()
        assert read_fen(board.fen(), board.chess960) == chess.Board(board.fen(), chess960=board.chess960)


@pytest.mark.parametrize(
    "placement", ["8/8/8/8/8/8/8", "9/8/8/8/8/8/8/8", "8/8/8/8/8/8/8/8/8", "8k/8/8/8/8/8/8/8", "x"]
)
def test_malformed_fen_is_refused(placement):
    with pytest.raises(ValueError):
        read_fen(f"{placement} w - - 0 1")


def test_an_illegal_move_has_no_code():
    with pytest.raises(chess.IllegalMoveError):
        DirectMate(chess.Board()).encode(chess.Move.from_uci("e2e5"))


@pytest.mark.parametrize("chess960", [False, True])
def test_a_position_has_one_key_however_it_is_reached(chess960):
    for board in played(11, 6, chess960):
        game = DirectMate(board)
        driver = Driver(Deepening(game, Budget(), Table(0)))
        for move in board.legal_moves:
            driver.play(game.encode(move))
            assert game.subject() == DirectMate(after(board, move)).subject(), (board.fen(), move)
            driver.undo()
