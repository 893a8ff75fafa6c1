import random
from itertools import chain

import chess
import pytest

from matein.engine.mate.board.conversion import board_from
from matein.engine.mate.result import InvalidInput
from matein.puzzles.read.moves.movetext import read_move
from tests.support.boards import driver_for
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


@pytest.mark.parametrize(("fen", "chess960", "depth", "leaves"), PERFT)
def test_published_perft_counts(fen, chess960, depth, leaves):
    assert board_from(fen, [], chess960).perft(depth) == leaves


def test_moves_and_their_names_agree_with_python_chess():
    for theirs in BOARDS:
        board = board_from(theirs, [])
        ours = sorted((board.uci(move), board.san(move)) for move in board.legal_moves())
        assert ours == sorted((move.uci(), theirs.san(move)) for move in theirs.legal_moves), theirs.fen()
        assert all(board.parse_uci(board.uci(move)) == move for move in board.legal_moves()), theirs.fen()


def test_written_moves_are_read_as_python_chess_reads_them():
    rng, outcomes = random.Random(0), set()
    for theirs in BOARDS[::2]:
        board = board_from(theirs, [])
        for move in theirs.pseudo_legal_moves:
            origin, rest = move.uci()[:2], move.uci()[2:4] + move.uci()[4:].upper()
            piece = rng.choice(["", theirs.piece_at(move.from_square).symbol().upper().strip("P")])
            text = theirs.san(move) if theirs.is_castling(move) else piece + rng.choice(["", *origin, origin]) + rest
            try:
                expected = theirs.parse_san(text).uci()
            except ValueError as error:
                expected = "ambiguous_move" if isinstance(error, chess.AmbiguousMoveError) else "illegal_move"
            try:
                found = board.uci(read_move(text, board))
            except InvalidInput as fault:
                found = fault.code
            assert found == expected, (theirs.fen(), text)
            outcomes.add(found)
    assert {"ambiguous_move", "illegal_move", "e1g1"} < outcomes


def test_mate_in_one_agrees_with_python_chess():
    mates = 0
    for board in chain(BOARDS, compositions(12, 1500, most=20)):
        expected = {
            board.san(move)
            for move in board.legal_moves
            if board.gives_check(move) and after(board, move).is_checkmate()
        }
        driver = driver_for(board)
        assert (driver.ask(1, True) == 1) == bool(expected), board.fen()
        assert {driver.game.san(move) for move in driver.candidates(1) if driver.wins_with(move, 1)} == expected
        mates += bool(expected)
    assert mates > 300


def test_fen_agrees_with_python_chess():
    for board in BOARDS:
        assert board_from(board, []).fen() == board_from(board.fen(), [], board.chess960).fen() == board.fen()


def test_validation_agrees_with_python_chess():
    flags = {
        "missing_king": chess.STATUS_MISSING_KING,
        "too_many_kings": chess.STATUS_TOO_MANY_KINGS,
        "pawn_on_end_rank": chess.STATUS_PAWNS_ON_BACKRANK,
        "wrong_side_in_check": chess.STATUS_OPPOSITE_CHECK,
        "castling_dropped": chess.STATUS_INVALID_CASTLING_RIGHTS,
        "en_passant_dropped": chess.STATUS_INVALID_EP_SQUARE,
        "unreachable": chess.STATUS_TOO_MUCH_MATERIAL | chess.STATUS_IMPOSSIBLE_CHECK,
    }
    rng, seen = random.Random(1), set()
    for _ in range(20_000):
        board = chess.Board(None, chess960=rng.random() < 0.3)
        for symbol in [*rng.choices("QRRBNPPqrrbnpp" * 6 + "Kk", k=rng.randrange(26)), "K", "k"]:
            home = chess.SQUARES[:8] if symbol.isupper() else chess.SQUARES[56:]
            squares = (
                chess.SQUARES[7:57]
                if symbol in "Pp"
                else home
                if symbol in "KRkr" and rng.random() < 0.6
                else chess.SQUARES
            )
            board.set_piece_at(rng.choice(squares), chess.Piece.from_symbol(symbol))
        board.turn, board.castling_rights = (
            rng.random() < 0.5,
            rng.choice([0, chess.BB_CORNERS, board.rooks & chess.BB_BACKRANKS]),
        )
        board.ep_square = rng.choice([None, rng.randrange(40, 48) if board.turn else rng.randrange(16, 24)])
        expected, warnings = [code for code, flag in flags.items() if board.status() & flag], []
        try:
            board_from(board, warnings)
        except InvalidInput as fault:
            assert fault.code == expected[0], board.fen()
        else:
            assert [warning.code for warning in warnings] == expected, board.fen(en_passant="fen")
        seen.update(expected)
    assert seen == flags.keys()


@pytest.mark.parametrize(
    "placement", ["8/8/8/8/8/8/8", "9/8/8/8/8/8/8/8", "8/8/8/8/8/8/8/8/8", "8k/8/8/8/8/8/8/8", "x"]
)
def test_malformed_fen_is_refused(placement):
    with pytest.raises(InvalidInput, match="the FEN has"):
        board_from(f"{placement} w - - 0 1", [])


@pytest.mark.parametrize("text", ["e2e5", "e2e4q", "e2", "", "a1a1"])
def test_an_illegal_move_has_no_code(text):
    with pytest.raises(ValueError, match="not a legal move"):
        board_from(chess.STARTING_FEN, []).parse_uci(text)


@pytest.mark.parametrize("chess960", [False, True])
def test_a_position_has_one_key_however_it_is_reached(chess960):
    for board in played(11, 6, chess960):
        driver, ours = driver_for(board), board_from(board, [])
        for move in board.legal_moves:
            driver.play(ours.parse_uci(move.uci()))
            assert driver.game.subject() == driver_for(after(board, move), table=driver.prover.table).game.subject()
            driver.undo()
