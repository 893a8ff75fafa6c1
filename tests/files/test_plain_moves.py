"""The compiled way to find a written move, against python-chess."""

import random

import chess

from matein.puzzles.plain_moves import plain_move


def boards(generator):
    """Positions of games, then heaps of pieces that need not be legal."""
    for number in range(4):
        board = chess.Board.from_chess960_pos(generator.randrange(960)) if number % 2 else chess.Board()
        while board.ply() < 100 and (moves := list(board.legal_moves)):
            yield board
            board.push(generator.choice(moves))
    for _ in range(600):
        board = chess.Board.empty()
        symbols = ["K", "k", *generator.choices("QRBNPqrbnp" * 5 + "Kk", k=generator.randrange(20))]
        for square, symbol in zip(generator.sample(chess.SQUARES, len(symbols)), symbols, strict=True):
            board.set_piece_at(square, chess.Piece.from_symbol(symbol))
        board.turn, board.castling_rights = generator.random() < 0.5, chess.BB_CORNERS
        board.ep_square = generator.choice([None, generator.randrange(16, 24), generator.randrange(40, 48)])
        yield board


def test_a_move_that_is_found_is_the_one_that_python_chess_finds():
    generator = random.Random(0)
    found = 0
    for board in boards(generator):
        for move in board.pseudo_legal_moves:
            origin, target = move.uci()[:2], move.uci()[2:4]
            for piece in {"", board.piece_at(move.from_square).symbol().upper().strip("P")}:
                squares = generator.choice(["", *origin, origin]) + target
                if quick := plain_move(board, piece, squares):
                    assert quick == board.parse_san(piece + squares), (board.fen(), piece, squares)
                    found += 1
    assert found > 10_000
