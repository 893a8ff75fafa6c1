# cython: infer_types=True
"""Finds a mate in two. Nearly always there is none, so this is about refuting each move at the first try."""

import cython
from cython.cimports.matein.engine.mate.mate_in_one import mate_in_one
from cython.cimports.matein.engine.mate.mate_in_two import Refutations
from cython.cimports.matein.engine.mate.movegen import is_legal, legal_moves
from cython.cimports.matein.engine.mate.position import Position, make
from cython.cimports.matein.engine.search.game import MAX_MOVES, NO_MOVE, Move


def refutes(position: cython.pointer[Position], defence: Move) -> cython.bint:
    after = cython.declare(Position)
    make(position, defence, cython.address(after))
    return mate_in_one(cython.address(after)) == NO_MOVE


def is_refuted(position: cython.pointer[Position], attack: Move, known: cython.pointer[Refutations]) -> cython.bint:
    after = cython.declare(Position)
    make(position, attack, cython.address(after))
    position = cython.address(after)
    reply = known.by_attack[attack >> 6]
    if not after.checkers and is_legal(position, known.latest) and refutes(position, known.latest):
        return True
    if is_legal(position, reply) and refutes(position, reply):
        return True
    defences = cython.declare(Move[MAX_MOVES])
    count = legal_moves(position, defences)
    for i in range(count):
        if refutes(position, defences[i]):
            known.by_attack[attack >> 6] = defences[i]
            if not after.checkers:
                known.latest = defences[i]
            return True
    return count == 0 and not after.checkers


def mate_in_two(position: cython.pointer[Position], known: cython.pointer[Refutations]) -> Move:
    """A move after which every defence allows mate, or NO_MOVE. Draws by rule are not considered."""
    attacks = cython.declare(Move[MAX_MOVES])
    for i in range(legal_moves(position, attacks)):
        if not is_refuted(position, attacks[i], known):
            return attacks[i]
    return NO_MOVE
