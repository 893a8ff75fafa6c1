# cython: infer_types=True
"""FEN to and from `chess.Board`. python-chess takes longer over the pieces than a short mate takes to prove."""

from typing import Any

import chess
import cython
from cython.cimports.matein.engine.mate.bitboards import KING, Bitboard, bit
from cython.cimports.matein.engine.mate.position import Position, piece_at

LETTERS = cython.declare(str, "pnbrqkPNBRQK")


def read_placement(text: str, kinds: cython.p_ulonglong, sides: cython.p_ulonglong) -> cython.bint:
    """Returns False unless the text is eight ranks of eight squares."""
    rank: cython.int = 7
    file: cython.int = 0
    letter: cython.Py_UCS4
    for letter in text:
        if letter == "/" and file == 8 and rank:
            rank, file = rank - 1, 0
        elif "1" <= letter <= "8":
            file += ord(letter) - ord("0")
        elif letter in LETTERS and file < 8:
            piece: cython.int = LETTERS.find(letter)
            kinds[piece % 6] |= bit(8 * rank + file)
            sides[piece // 6] |= bit(8 * rank + file)
            file += 1
        else:
            return False
    return rank == 0 and file == 8


def read_fen(text: str, chess960: bool = False) -> chess.Board:
    """Raises ValueError for a FEN that python-chess does not accept."""
    kinds = cython.declare(cython.ulonglong[6], [0, 0, 0, 0, 0, 0])
    sides = cython.declare(cython.ulonglong[2], [0, 0])
    fields = text.split()
    is_plain = len(fields) == 6 and fields[1] in ("w", "b") and fields[3] == "-"
    if not (is_plain and fields[4].isdecimal() and fields[5].isdecimal() and read_placement(fields[0], kinds, sides)):
        return chess.Board(text, chess960=chess960)
    board = chess.Board(None, chess960=chess960)
    board.pawns, board.knights, board.bishops, board.rooks, board.queens, board.kings = kinds
    board.occupied_co[chess.BLACK], board.occupied_co[chess.WHITE] = sides
    board.occupied = sides[0] | sides[1]
    board.turn = fields[1] == "w"
    board.halfmove_clock, board.fullmove_number = int(fields[4]), max(int(fields[5]), 1)
    if fields[2] != "-":
        board.set_castling_fen(fields[2])
    return board


def write_placement(board: Any) -> str:
    position = cython.declare(Position)
    kind: cython.int
    for kind, pieces in enumerate((board.pawns, board.knights, board.bishops, board.rooks, board.queens, board.kings)):
        position.kinds[kind] = pieces
    occupied: Bitboard = board.occupied
    white: Bitboard = board.occupied_co[chess.WHITE]
    text = cython.declare(cython.char[72])
    size: cython.int = 0
    for index in range(64):
        square: cython.int = index ^ 56
        if index and index % 8 == 0:
            text[size] = ord("/")
            size += 1
        if occupied & bit(square):
            piece: cython.int = piece_at(cython.address(position), square) + (KING + 1) * (white >> square & 1)
            text[size] = ord(LETTERS[piece])
        elif size and ord("1") <= text[size - 1] <= ord("8"):
            size -= 1
            text[size] += 1
        else:
            text[size] = ord("1")
        size += 1
    return text[:size].decode("ascii")


def write_fen(board: chess.Board) -> str:
    """What `board.fen()` gives."""
    if board.ep_square is not None:
        return board.fen()
    castling = board.castling_xfen() if board.castling_rights else "-"
    turn = "w" if board.turn else "b"
    return f"{write_placement(board)} {turn} {castling} - {board.halfmove_clock} {board.fullmove_number}"
