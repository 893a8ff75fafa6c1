# cython: infer_types=True
"""Where a position stands in the tables.

There is a table for each material. It has a row for each placing of the other men, and a byte in it for each square
of the defender's king. With the defender to move, that byte is one more than the attacker's moves to mate, or 0 for
no mate. The board is mirrored to bring the attacker's king to the queen's side and, without pawns, to its own half.
"""

import cython
from cython.cimports.matein.engine.mate.board.bitboards import KING, KNIGHT, PAWN
from cython.cimports.matein.engine.mate.endings.layout import CODES, DEFENDING, NOBODY, Men, has_pawn

LETTERS = "PNBRQ"


def rows_of(material: cython.int) -> cython.int:
    return (32 if has_pawn(material // CODES, material % CODES) else 16) * (
        64 if material % CODES == NOBODY else 64 * 64
    )


def men_in(material: cython.int, row: cython.int) -> Men:
    men = cython.declare(Men)
    men.codes[0], men.codes[1], men.squares[1] = material // CODES, material % CODES, 0
    if men.codes[1] != NOBODY:
        men.squares[1], row = row & 63, row >> 6
    men.squares[0], men.king = row & 63, (row >> 8) * 8 + (row >> 6 & 3)
    return men


def all_materials() -> list[int]:
    return [low * CODES + high for low in range(DEFENDING) for high in range(low, CODES)]


def name_of(material: int) -> str:
    """Such as KQvKR, with the attacker first."""
    codes = [code for code in reversed(divmod(material, CODES)) if code != NOBODY]
    attacker = "".join([LETTERS[code] for code in codes if code < DEFENDING])
    return f"K{attacker}vK" + "".join([LETTERS[code - DEFENDING] for code in codes if code >= DEFENDING])


def reachable(material: int) -> set[int]:
    """It, and all that captures and promotions can make of it."""
    low, high = divmod(material, CODES)
    pairs = [sorted([one, other]) for one in futures(low) for other in futures(high)]
    return {pair[0] * CODES + pair[1] for pair in pairs if pair[0] < DEFENDING}


def futures(code: int) -> list[int]:
    promoted = range(code + KNIGHT, code + KING) if code in (PAWN, DEFENDING + PAWN) else range(0)
    return [code, NOBODY, *promoted]
