# cython: infer_types=True
"""Initial proof numbers: a guess at how hard a position is to prove before it is searched."""

import cython
from cython.cimports.matein.engine.mate.bitboards import count
from cython.cimports.matein.engine.mate.mate_in_one import mate_in_one
from cython.cimports.matein.engine.mate.movegen import MoveSets, count_moves, find_moves
from cython.cimports.matein.engine.mate.position import Position
from cython.cimports.matein.engine.search.game import REFUTED, UNDECIDED, Branch


def estimate_attack(
    before: cython.pointer[Position],
    after: cython.pointer[Position],
    length: cython.int,
    branch: cython.pointer[Branch],
) -> cython.void:
    replies = cython.declare(MoveSets)
    find_moves(after, cython.address(replies))
    branch.verdict = UNDECIDED
    if replies.size == 0:
        branch.verdict = 0 if after.checkers else REFUTED
    branch.proof = count_moves(cython.address(replies)) + 2 * count(replies.flights)
    branch.disproof = 1


def estimate_defence(
    before: cython.pointer[Position],
    after: cython.pointer[Position],
    length: cython.int,
    branch: cython.pointer[Branch],
) -> cython.void:
    branch.verdict = 1 if length and mate_in_one(after) else REFUTED if length <= 1 else UNDECIDED
    branch.proof = branch.disproof = 1
