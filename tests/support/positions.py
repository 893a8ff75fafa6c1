"""Seeded random positions, and the few lines of brute force that the engine is held against."""

import random

import chess


def scattered(rng, pieces):
    """A position with these pieces besides the kings, crowded near the defending king so that mates are common."""
    while True:
        board = chess.Board(None)
        king = rng.choice([0, 1, 3, 7, 8, 27, 39, 55, 60, 62, 63])
        squares = sorted(set(chess.SQUARES) - {king}, key=lambda s: chess.square_distance(s, king) + 6 * rng.random())
        for square, symbol in zip([king, *squares], ["k", *rng.sample("K" + pieces, len(pieces) + 1)], strict=False):
            board.set_piece_at(square, chess.Piece.from_symbol(symbol))
        if rng.random() < 0.5:
            board = board.mirror()
        if board.is_valid() and any(board.legal_moves):
            return board


def compositions(seed, count, most=10):
    rng = random.Random(seed)
    for _ in range(count):
        white = rng.choices("QRRBBNNPPP", k=rng.randint(1, most // 2))
        black = rng.choices("qrrbbnnpppp", k=rng.randint(0, most // 2))
        yield scattered(rng, "".join(white + black))


def played(seed, games, chess960=False):
    """Every position of random games that favour castling, en passant and checks."""
    rng = random.Random(seed)
    for _ in range(games):
        board = chess.Board.from_chess960_pos(rng.randrange(960)) if chess960 else chess.Board()
        for square in chess.SquareSet(board.knights | board.bishops):
            if rng.random() < 0.6:
                board.remove_piece_at(square)
        while board.ply() < 120 and (moves := list(board.legal_moves)):
            yield board.copy(stack=False)
            weights = [0.2 if board.piece_type_at(m.from_square) in (chess.KING, chess.ROOK) else 1 for m in moves]
            board.push(rng.choices(moves, weights)[0])


def after(board, move):
    child = board.copy()
    child.push(move)
    return child


def is_drawn(board):
    return board.halfmove_clock >= 100 or board.is_repetition(3)


def wins(board, length, draws=False):
    return length > 0 and any(loses(after(board, move), length - 1, draws) for move in board.legal_moves)


def loses(board, length, draws=False):
    if not any(board.legal_moves):
        return board.is_check()
    if length == 0 or (draws and is_drawn(board)):
        return False
    children = (after(board, move) for move in board.legal_moves)
    return all(not (draws and is_drawn(child)) and wins(child, length, draws) for child in children)


def shortest(board, length, draws=False):
    return next((n for n in range(1, length + 1) if wins(board, n, draws)), None)
