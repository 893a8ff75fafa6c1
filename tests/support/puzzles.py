"""Inputs that need no download."""

import random

import chess

EASY = "kbK5/pp6/1P6/8/8/8/8/R7 w - - 0 1"
"""Paul Morphy's mate in two."""
ENDLESS = chess.STARTING_FEN
"""Without a bound, its search takes all the time that it is given."""


def random_endings(count, seed=0, pieces="KQRNkpn", mate=2):
    """Lines of EPD, each with an id of its own. Some have a mate within the stated length, and most have none."""
    generator, lines = random.Random(seed), []
    while len(lines) < count:
        board = chess.Board.empty()
        for square, symbol in zip(generator.sample(chess.SQUARES, len(pieces)), pieces, strict=True):
            board.set_piece_at(square, chess.Piece.from_symbol(symbol))
        if not board.status() and not board.is_game_over():
            lines.append(f'{board.epd()} dm {mate}; id "{seed}-{len(lines)}";\n')
    return lines


def random_game(seed):
    generator, board = random.Random(seed), chess.Board()
    while board.ply() < 80 and not board.is_game_over():
        board.push(generator.choice(list(board.legal_moves)))
    return f'[Event "{seed}"]\n\n{chess.Board().variation_san(board.move_stack)} *\n\n'


def repeated(lines, count):
    """`count` records, taken from `lines` in turn."""
    return "".join(lines[number % len(lines)] for number in range(count))
