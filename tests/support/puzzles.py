"""Inputs that need no download."""

import random

import chess

EASY = "kbK5/pp6/1P6/8/8/8/8/R7 w - - 0 1"
"""Paul Morphy's mate in two."""
ENDLESS = chess.STARTING_FEN
"""Without a bound, its search takes all the time that it is given."""
BOOK = f"""[Event "#11 Polgár"]
[White "Mate in one"]
[FEN "6R1/5k2/8/4K3/8/7Q/8/8 w - - 0 1"]

1. Qe6# *

[Event "#12 Polgár"]
[White "Mate in two"]
[FEN "{EASY}"]

{{Morphy's own}} 1. Ra5! {{The author's choice.}} (1. Ra4? {{A try.}} a6) 1... a6 *

[Event "#13 Polgár"]
[White "Mate in two"]
[FEN "kbK5/pp6/1P6/8/8/8/8/1R6 w - - 0 1"]

1. Ra6 bxa6 2. b7# *

[Event "#14 Polgár"]
[White "Mate in two"]
[FEN "5Kbk/6pp/6P1/8/8/8/8/7R w - - 0 1"]

1. Rh6!  {{Zugzwang!}} gxh6 (1... Bf7 {{or any move}} 2. Rxh7#) 2. g7# *
"""
"""A cook, a wrong key, a misprinted diagram and a sound puzzle."""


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
