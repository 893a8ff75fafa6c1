# cython: infer_types=True
"""Fills the tables of attacks. Sliders use kindergarten bitboards, which are small and need no special CPU."""

import cython
from cython.cimports.matein.engine.mate.board.bitboards import (
    BLACK,
    BOARD,
    WHITE,
    Bitboard,
    across_index,
    along_index,
    bit,
    pawn_attacks,
)


def slide(square: cython.int, file_step: cython.int, rank_step: cython.int, occupied: Bitboard) -> Bitboard:
    """The squares reached by repeating a step, forwards and backwards, up to an occupied square."""
    reached: Bitboard = 0
    sign: cython.int
    for sign in range(-1, 2, 2):
        file = square % 8 + sign * file_step
        rank = square // 8 + sign * rank_step
        while 0 <= file < 8 and 0 <= rank < 8:
            reached |= bit(8 * rank + file)
            if occupied & bit(8 * rank + file):
                break
            file += sign * file_step
            rank += sign * rank_step
    return reached


def fill_square(square: cython.int) -> cython.void:
    lines = cython.address(BOARD.squares[square])
    lines.rising, lines.falling = slide(square, 1, 1, 0), slide(square, 1, -1, 0)
    lines.rank, lines.file = slide(square, 1, 0, 0), slide(square, 0, 1, 0)
    lines.bishop, lines.rook = lines.rising | lines.falling, lines.rank | lines.file
    BOARD.pawn[WHITE][square] = pawn_attacks(bit(square), WHITE)
    BOARD.pawn[BLACK][square] = pawn_attacks(bit(square), BLACK)
    other: cython.int
    for other in range(64):
        files: cython.int = other % 8 - square % 8
        ranks: cython.int = other // 8 - square // 8
        distance: cython.int = max(abs(files), abs(ranks))
        BOARD.distance[square][other] = distance
        if distance == 1:
            lines.king |= bit(other)
        if abs(files * ranks) == 2:
            lines.knight |= bit(other)
        if (lines.bishop | lines.rook) & bit(other):
            files, ranks = files // distance, ranks // distance
            towards = slide(square, files, ranks, bit(other))
            BOARD.between[square][other] = towards & slide(other, files, ranks, bit(square))
            BOARD.line[square][other] = slide(square, files, ranks, 0) | bit(square)


def fill_sliders(index: cython.int) -> cython.void:
    """Fill the attacks from the `index`th square of a line, for every occupancy of its six inner squares."""
    inner: Bitboard
    step: cython.int
    for inner in range(64):
        on_rank: Bitboard = inner << 1
        on_file: Bitboard = 0
        for step in range(8):
            on_file |= (on_rank >> step & 1) << 8 * step
        BOARD.along[index][along_index(on_file)] = slide(8 * index, 0, 1, on_file)
        for step in range(8):
            BOARD.across[index][across_index(on_rank)] |= slide(index, 1, 0, on_rank) << 8 * step


for number in range(64):
    fill_square(number)
for number in range(8):
    fill_sliders(number)
