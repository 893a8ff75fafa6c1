# cython: infer_types=True
"""Puts the likeliest moves first for the depth-first provers. It never removes one."""

import cython
from cython.cimports.matein.engine.mate.board.bitboards import KING, QUEEN, bit, count, last
from cython.cimports.matein.engine.mate.board.checks import Checks, find_checks, seems_to_check
from cython.cimports.matein.engine.mate.board.movegen import MoveSets, count_moves, find_moves
from cython.cimports.matein.engine.mate.board.position import (
    PROMOTION,
    Position,
    attackers,
    kind_of,
    make,
    occupancy,
    piece_at,
    target_of,
)
from cython.cimports.matein.engine.mate.guidance.features import Army, muster
from cython.cimports.matein.engine.mate.guidance.ordering import LENGTHS, History
from cython.cimports.matein.engine.search.game import MAX_MOVES, Move

VALUES = cython.declare(cython.int[6], [1, 3, 3, 5, 9, 0])
QUEENING = cython.declare(cython.int, 4)
MOST_USES = cython.declare(cython.int, 0xFFFF)
NEAR_END = cython.declare(cython.int, 3)

# An attack's score is counted in replies.
USUAL_FREEDOM = cython.declare(cython.int, 40)
ATTACK_HABIT = cython.declare(cython.int, 2)
LATEST = cython.declare(cython.int, 20)
# A defence's score has no unit.
CHECK = cython.declare(cython.int, 80)
SAFE_CHECK = cython.declare(cython.int, 30)
REPLY_TO_CHECK = cython.declare(cython.int, 3)
MATE = cython.declare(cython.int, 1000)
PREPARED_CHECK = cython.declare(cython.int, 12)
PAWN_GAINED = cython.declare(cython.int, 2)
DEFENCE_HABIT = cython.declare(cython.int, 4)


def record(history: cython.pointer[History], move: Move, length: cython.int) -> cython.void:
    row: cython.int = min(length, LENGTHS - 1)
    history.latest[row] = move
    history.uses[row][move >> 6] = min(history.uses[row][move >> 6] + 1, MOST_USES)


def habit(history: cython.pointer[History], move: Move, length: cython.int) -> cython.int:
    """The binary logarithm of how often the move has worked."""
    return last(history.uses[min(length, LENGTHS - 1)][move >> 6] + 1)


def sort(moves: cython.pointer[Move], scores: cython.p_int, size: cython.int) -> cython.void:
    """Highest score first."""
    for i in range(1, size):
        move, score = moves[i], scores[i]
        place: cython.int = i
        while place and scores[place - 1] < score:
            moves[place], scores[place] = moves[place - 1], scores[place - 1]
            place -= 1
        moves[place], scores[place] = move, score


def material(position: cython.pointer[Position], side: cython.int) -> cython.int:
    """In pawns."""
    total: cython.int = 0
    for kind in range(KING):
        total += VALUES[kind] * count(position.kinds[kind] & position.sides[side])
    return total


def gain(position: cython.pointer[Position], move: Move) -> cython.int:
    """What the move wins, in pawns."""
    target = target_of(move)
    captured = VALUES[piece_at(position, target)] if position.sides[position.turn ^ 1] & bit(target) else 0
    return captured + (QUEENING if kind_of(move) == PROMOTION + QUEEN else 0)


def prepared_checks(position: cython.pointer[Position], move: Move) -> cython.int:
    """From how many squares the same side could check after the move."""
    after = cython.declare(Position)
    army = cython.declare(Army)
    make(position, move, cython.address(after))
    muster(cython.address(after), position.turn, cython.address(army))
    return count(army.checks)


def strength_of_check(position: cython.pointer[Position], move: Move) -> cython.int:
    """A check that leaves few replies, and whose piece survives to check again, keeps the attacker busy longest."""
    after = cython.declare(Position)
    replies = cython.declare(MoveSets)
    make(position, move, cython.address(after))
    find_moves(cython.address(after), cython.address(replies))
    if replies.size == 0:
        return MATE
    is_safe: cython.bint = not attackers(
        cython.address(after), after.turn, target_of(move), occupancy(cython.address(after))
    )
    return (SAFE_CHECK if is_safe else 0) + REPLY_TO_CHECK * (3 - count_moves(cython.address(replies)))


def order_attacks(
    position: cython.pointer[Position],
    moves: cython.pointer[Move],
    size: cython.int,
    length: cython.int,
    history: cython.pointer[History],
) -> cython.void:
    """Fewest replies first. Near the end only those to checks are counted."""
    scores = cython.declare(cython.int[MAX_MOVES])
    after = cython.declare(Position)
    replies = cython.declare(MoveSets)
    checks = cython.declare(Checks)
    find_checks(position, cython.address(checks))
    for i in range(size):
        freedom: cython.int = USUAL_FREEDOM
        if length > NEAR_END or seems_to_check(position, cython.address(checks), moves[i]):
            make(position, moves[i], cython.address(after))
            find_moves(cython.address(after), cython.address(replies))
            freedom = count_moves(cython.address(replies)) + 2 * count(replies.flights)
        scores[i] = gain(position, moves[i]) + ATTACK_HABIT * habit(history, moves[i], length) - freedom
        if moves[i] == history.latest[min(length, LENGTHS - 1)]:
            scores[i] += LATEST
    sort(moves, scores, size)


def order_defences(
    position: cython.pointer[Position],
    moves: cython.pointer[Move],
    size: cython.int,
    length: cython.int,
    history: cython.pointer[History],
) -> cython.void:
    """Checks and captures leave the attacker few moves, and the same defence everywhere leads to the same positions."""
    scores = cython.declare(cython.int[MAX_MOVES])
    checks = cython.declare(Checks)
    find_checks(position, cython.address(checks))
    best: cython.int = 0
    for i in range(size):
        scores[i] = PAWN_GAINED * gain(position, moves[i]) + DEFENCE_HABIT * habit(history, moves[i], length)
        if seems_to_check(position, cython.address(checks), moves[i]):
            scores[i] += CHECK + (strength_of_check(position, moves[i]) if length > 2 else 0)
        if length > NEAR_END:
            scores[i] += PREPARED_CHECK * min(prepared_checks(position, moves[i]), 3)
        best = i if scores[i] > scores[best] else best
    if length > 2:
        sort(moves, scores, size)
    else:  # the first nearly always does
        moves[0], moves[best] = moves[best], moves[0]
