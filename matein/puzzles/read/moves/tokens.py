# cython: infer_types=True
"""Cuts movetext into tokens. Every letter of it belongs to one, and a word that recurs is looked at once."""

import re
import sys
from functools import lru_cache

import cython
from cython.cimports.matein.engine.mate.board.bitboards import PAWN, Bitboard, file_mask, rank_mask
from cython.cimports.matein.engine.mate.board.notation import ANY_PIECE, square_named
from cython.cimports.matein.engine.mate.board.position import CASTLING, PASS

from matein.puzzles.patterns import pattern
from matein.puzzles.read.moves.notation import DASH, MOVE, MOVE_PARTS, NULL_MOVE, RESULT

REMARK = r"[-+=±∓⩱⩲∞□⨀→↑⇆∆#†‡≠–—−]++|(?i:e\.?p\.?|[ep]\.|N|TN|ch|(?:check)?mate|matt?|resigns|zugzwang|zz)(?![\w-])"
LABEL = r"\[[A-Za-z](?:,[A-Za-z])*+\]|\([A-Za-z]\)"
TOKEN = pattern(
    rf"""(?P<number>\d{{1,5}}(?<!0000)(?=[.…]|$)) | (?P<dots>[.…]++)
      | (?P<move>{MOVE}|(?:{NULL_MOVE})(?![-\w]))
      | (?P<mark>[!?‼⁇⁈⁉]++|\$\d++)
      | (?P<remark>{RESULT}|{REMARK}|{LABEL}|[01]{DASH}$) | (?P<separator>[/,])
      | (?P<open>\() | (?P<close>\)) | (?P<unreadable>[\[\]]|[^()\[\]]++)""",
    re.VERBOSE,
)
KNOWN = cython.declare(dict, {})
MAX_KNOWN = 50_000
LONGEST_KNOWN = cython.declare(cython.int, 16)


class Token:
    """Its kind is a group of TOKEN, `comment` or `newline`. A move is taken apart, all but its letters' meaning."""

    def __init__(self, kind: str, text: str) -> None:
        self.kind, self.text, self.piece, self.promotion = sys.intern(kind), text, "", ""
        self.origins, self.mover = ~cython.cast(Bitboard, 0), PAWN
        if kind != "move":
            return
        if parts := MOVE_PARTS.fullmatch(text):
            self.piece, file, rank, target, self.promotion = parts.groups("")
            self.target = square_named(target)
            if file or not self.piece:  # a pawn that names no file stays on its own
                self.origins &= file_mask("abcdefgh".index(file or target[0]))
            if rank:
                self.origins &= rank_mask(int(rank) - 1)
            self.mover = ANY_PIECE if file and rank else PAWN
        elif re.fullmatch(NULL_MOVE, text):
            self.mover = PASS
        else:
            self.mover, self.target = CASTLING, square_named("c1" if len(re.findall("[O0oО]", text)) == 3 else "g1")


NEWLINE = Token("newline", "\n")
token_of = lru_cache(maxsize=2**8)(Token)


def tokenize(text: str) -> list[Token]:
    tokens: list[Token] = []
    at: cython.Py_ssize_t = 0
    end: cython.Py_ssize_t
    while at < len(text):
        letter, end = text[at], at + 1
        if letter == "\n":
            tokens.append(NEWLINE)
        elif letter == "{":
            closing = text.find("}", at)
            end = closing + 1 if closing >= 0 else len(text)
            tokens.append(Token("comment" if closing >= 0 else "unreadable", text[at:end]))
        elif letter == ";" or (letter == "%" and at and text[at - 1] == "\n"):
            closing = text.find("\n", at)
            end = closing if closing >= 0 else len(text)
            tokens.append(Token("comment" if letter == ";" else "remark", text[at:end]))
        elif not letter.isspace():
            end = end_of_word(text, at)
            tokens.extend(word_tokens(text[at:end]))
        at = end
    return tokens


def end_of_word(text: str, at: cython.Py_ssize_t) -> cython.Py_ssize_t:
    """A move number is a word of its own, so that a move is the same word in every game."""
    end = at
    while end < len(text) and "0" <= text[end] <= "9":
        end += 1
    if at < end < len(text) and text[end] == ".":
        while end < len(text) and text[end] == ".":
            end += 1
        return end
    while end < len(text) and text[end] not in "{;" and not text[end].isspace():
        end += 1
    return end


def word_tokens(word: str) -> tuple[Token, ...]:
    if (tokens := KNOWN.get(word)) is not None:
        return tokens
    tokens = tuple([token_of(match.lastgroup, match[0]) for match in TOKEN.finditer(word)])
    if len(word) <= LONGEST_KNOWN:
        if len(KNOWN) == MAX_KNOWN:
            KNOWN.clear()
        KNOWN[word] = tokens
    return tokens
