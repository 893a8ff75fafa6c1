# cython: infer_types=True
"""FEN as people type it, with fields left out, spaced oddly or followed by other text; and as it should be written."""

import re
from typing import TYPE_CHECKING

import cython
from cython.cimports.matein.engine.mate.board.bitboards import (
    BLACK,
    KINDS,
    KING,
    ROOK,
    WHITE,
    Bitboard,
    bit,
    first,
    home_rank,
    last,
    rank_mask,
)
from cython.cimports.matein.engine.mate.board.notation import square_name
from cython.cimports.matein.engine.mate.board.position import Position, occupancy, piece_at, toggle

from matein.engine.mate.result import InvalidInput, quoted

STARTING_FEN = "rnbqkbnr/pppppppp/8/8/8/8/PPPPPPPP/RNBQKBNR w KQkq - 0 1"
LETTERS = cython.declare(str, "pnbrqkPNBRQK")
PIECES = cython.declare(cython.int[128])
PIECES = [LETTERS.find(chr(code).replace("S", "N").replace("s", "n")) for code in range(128)]
MAX_DIGITS = cython.declare(cython.int, 6)
# A mistyped field must not pass for the text after a FEN that has fewer fields.
STRAY_FIELDS = (
    r"[\s_]*+(?:[-\d]++|[a-h]\d|[KQkq]++|\S|\S++\s++(?:\S++\s++)?(?:[-‐‑–—−]|[a-h][36](?=\s++\d++\s++\d)))(?:[\s_]|$)"
)
STRAY_COUNTERS = r"\s*+(?:(?:[^#M]|\d\w++)\s++\d|\d{7})"


def letter_at(text: str, at: cython.Py_ssize_t) -> cython.Py_UCS4:
    return text[at] if at < len(text) else "\0"


def is_dash(letter: cython.Py_UCS4) -> cython.bint:
    return letter in "-‐‑–—−"


def next_field(text: str, at: cython.Py_ssize_t) -> cython.Py_ssize_t:
    """Addresses have underscores between the fields."""
    while letter_at(text, at).isspace() or letter_at(text, at) == "_":
        at += 1
    return at


def ends_field(letter: cython.Py_UCS4) -> cython.bint:
    return letter in '_;,"\0' or (not "/" <= letter <= "z" and letter.isspace())


class Diagram:
    """What a FEN says, not yet validated, and in `rest` the text after it. Raises InvalidInput."""

    if TYPE_CHECKING:
        position: Position
        clock: int
        chess960: bool

    def __init__(self, text: str) -> None:
        self.position.turn, self.number = WHITE, 1
        try:
            at = self.read_placement(text)
            start = next_field(text, at)
            if start > at and letter_at(text, start) in "wbWB" and not letter_at(text, start + 1).isalnum():
                self.has_turn, self.position.turn = True, text[start] in "wW"
                at = self.read_rights(text, start + 1)
            elif re.match(STRAY_FIELDS, text[at:]):
                raise ValueError("the FEN's side to move cannot be read")
        except ValueError as fault:
            raise InvalidInput(
                "bad_fen", f"{fault}: {quoted(text.strip())}" if text.strip() else "the FEN is empty"
            ) from None
        if not self.has_castling:
            self.claim_castling("KQkq")
        self.rest = text[at:]

    @property
    def white_to_move(self) -> bool:
        return self.position.turn == WHITE

    @white_to_move.setter
    def white_to_move(self, white: bool) -> None:
        self.position.turn = white

    @property
    def castling(self) -> int:
        """The squares of the rooks, as a bitboard."""
        return self.position.castling

    @castling.setter
    def castling(self, rooks: int) -> None:
        self.position.castling = rooks

    def has_full_array(self) -> bool:
        """Whether the men stand as at the start of a game, in Chess960 too."""
        return occupancy(cython.address(self.position)) == 0xFFFF00000000FFFF

    def read_placement(self, text: str) -> cython.Py_ssize_t:
        """Returns where it ends. Problemists write S for a knight."""
        at = next_field(text, 0)
        ranks: cython.int = 1
        file: cython.Py_ssize_t = 0
        fault: str = ""
        while True:
            letter = letter_at(text, at)
            if letter == " " and letter_at(text, at + 1) == "/":
                at, letter = at + 1, "/"
            if letter == "/" or ends_field(letter):
                if file != 8 and not fault:
                    fault = f"the FEN has {file} squares on rank {9 - ranks}, not 8"
                if letter != "/":
                    break
                at += 1
                if ranks < 8 and letter_at(text, at) == " ":
                    at += 1
                if ends_field(letter_at(text, at)):
                    break
                ranks, file = ranks + 1, 0
                continue
            if "1" <= letter <= "9":
                file += ord(letter) - ord("0")
            elif ord(letter) < 128 and (piece := PIECES[ord(letter)]) >= 0:
                if file < 8 and ranks <= 8:
                    toggle(cython.address(self.position), piece // 6, piece % 6, 8 * (8 - ranks) + file)
                file += 1
            elif not fault:
                fault = f"the FEN has the unknown piece {letter!r} on rank {9 - ranks}"
            at += 1
        if ranks != 8 or fault:
            raise ValueError(fault if ranks == 8 else f"the FEN has {ranks} rank{'s' if ranks > 1 else ''}, not 8")
        return at

    def read_rights(self, text: str, at: cython.Py_ssize_t) -> cython.Py_ssize_t:
        """Castling, en passant and the counters, as far as they are there. Returns where they end."""
        start = end = next_field(text, at)
        while letter_at(text, end) in "KQkqABCDEFGHabcdefgh":
            end += 1
        letters, after = text[start:end], next_field(text, end)
        is_square: cython.bint = letter_at(text, after) in "abcdefgh" and letter_at(text, after + 1) in "12345678"
        if not letters and is_dash(letter_at(text, start)):
            self.has_castling, at = True, start + 1
        elif 0 < len(letters) <= 4 and not letter_at(text, end).isalnum():
            has_files: cython.bint = letters.strip("KQkq") != ""  # or it is a word, such as "bad"
            if not has_files or is_square or letter_at(text, after) in "-\0":
                self.has_castling, self.has_castling_files, at = True, has_files, end
                self.claim_castling(letters)
        start = next_field(text, at)
        file, rank = letter_at(text, start), letter_at(text, start + 1)
        has_en_passant: cython.bint = self.has_castling
        if self.has_castling and is_dash(file):
            at = start + 1
        elif (
            self.has_castling and "a" <= file <= "h" and "1" <= rank <= "8" and not letter_at(text, start + 2).isalnum()
        ):
            self.en_passant, at = ord(file) - ord("a") + 8 * (ord(rank) - ord("1")), start + 2
        else:
            has_en_passant = False
        end = self.read_counters(text, at)
        if (
            end == at
            and not has_en_passant
            and text[at:].lstrip()[:1] not in ';",'
            and re.match(STRAY_FIELDS, text[at:])
        ):
            raise ValueError(
                f"the FEN's {'en passant square' if self.has_castling else 'castling rights'} cannot be read"
            )
        return end

    def read_counters(self, text: str, at: cython.Py_ssize_t) -> cython.Py_ssize_t:
        for field in range(2):
            start = end = next_field(text, at)
            if letter_at(text, start) == "-" and "0" <= letter_at(text, start + 1) <= "9":
                raise ValueError("the FEN's move counters cannot be negative")
            while "0" <= letter_at(text, end) <= "9":
                end += 1
            if start == at or not 0 < end - start <= MAX_DIGITS or not ends_field(letter_at(text, end)):
                is_word: cython.bint = letter_at(text, start).isalpha() and letter_at(text, start + 1).isalpha()
                if not (is_word or ends_field(letter_at(text, start))) and re.match(STRAY_COUNTERS, text[at:]):
                    raise ValueError("the FEN's move counters cannot be read")
                break
            counter: cython.int = 0
            for digit in range(start, end):
                counter = 10 * counter + ord(text[digit]) - ord("0")
            self.clock, self.number = (self.clock, max(counter, 1)) if field else (counter, 1)
            at = end
        return at

    def claim_castling(self, letters: str) -> cython.void:
        """K and Q mean the outermost rook on that side of the king, and any other letter a file."""
        for letter in letters:
            side: cython.int = WHITE if letter.isupper() else BLACK
            home: Bitboard = home_rank(side)
            rooks: Bitboard = home & self.position.sides[side] & self.position.kinds[ROOK]
            kings: Bitboard = self.position.sides[side] & self.position.kinds[KING]
            square: cython.int
            if letter in "Kk":
                square = last(rooks if rooks and kings and last(rooks) > last(kings) else home)
            elif letter in "Qq":
                square = first(rooks if rooks and kings and first(rooks) < first(kings) else home)
            else:
                square = first(home) + ord(letter) - (ord("A") if side == WHITE else ord("a"))
            self.position.castling |= bit(square)


def write_fen(position: cython.pointer[Position], clock: cython.int, number: cython.int) -> str:
    text = cython.declare(cython.char[80])
    size: cython.int = 0
    for rank in range(7, -1, -1):
        pieces: Bitboard = occupancy(position) & rank_mask(rank)
        free_from: cython.int = 8 * rank
        while True:
            square: cython.int = first(pieces) if pieces else 8 * rank + 8
            text[size] = ord("0") + square - free_from
            size += square > free_from
            if not pieces:
                break
            text[size] = ord(LETTERS[piece_at(position, square) + KINDS * (position.sides[WHITE] >> square & 1)])
            size, free_from, pieces = size + 1, square + 1, pieces & (pieces - 1)
        text[size] = ord("/")
        size += 1
    turn, en_passant = (
        "w" if position.turn == WHITE else "b",
        square_name(position.en_passant) if position.en_passant else "-",
    )
    return f"{text[: size - 1].decode('ascii')} {turn} {write_castling(position)} {en_passant} {clock} {number}"


def write_castling(position: cython.pointer[Position]) -> str:
    """In X-FEN, which names a file only where another rook stands further out."""
    letters: str = ""
    for side in range(WHITE, BLACK - 1, -1):
        rooks: Bitboard = position.kinds[ROOK] & position.sides[side] & home_rank(side)
        rights: Bitboard = position.castling & rooks
        while rights:
            rook = last(rights)
            rights ^= bit(rook)
            is_kingside: cython.bint = rook > position.kings[side]
            is_outermost: cython.bint = rook == (last(rooks) if is_kingside else first(rooks))
            letter = ("k" if is_kingside else "q") if is_outermost else square_name(rook)[:1]
            letters += letter.upper() if side == WHITE else letter
    return letters or "-"
