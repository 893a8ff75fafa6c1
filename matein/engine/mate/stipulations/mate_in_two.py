# cython: infer_types=True
"""Finds a mate in two. Nearly always there is none, so this is about refuting each move at the first try."""

import cython
from cython.cimports.matein.engine.mate.board.checks import keep_checks
from cython.cimports.matein.engine.mate.board.movegen import is_legal, legal_moves
from cython.cimports.matein.engine.mate.board.position import PASS, Position, make, new_move
from cython.cimports.matein.engine.mate.stipulations.attack_filter import filter_attacks
from cython.cimports.matein.engine.mate.stipulations.mate_in_one import mate_in_one
from cython.cimports.matein.engine.mate.stipulations.mate_in_two import Refutations
from cython.cimports.matein.engine.search.game import MAX_MOVES, NO_MOVE, Move

# So many attacks are sooner made than filtered, and than filtered again.
FEW = cython.declare(cython.int, 7)
MANY = cython.declare(cython.int, 16)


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


def filter_by_known_defences(
    position: cython.pointer[Position],
    attacks: cython.pointer[Move],
    size: cython.int,
    known: cython.pointer[Refutations],
) -> cython.int:
    """Drop attacks with the defence that dropped most the last time and, if many are left, with another."""
    passed = cython.declare(Position)
    make(position, new_move(0, 0, PASS), cython.address(passed))
    tried = known.filtering
    most: cython.int = 0
    if is_legal(cython.address(passed), tried):
        most = size - filter_attacks(cython.address(passed), tried, attacks, size)
        size -= most
    if size > (MANY if most else FEW):
        defences = cython.declare(Move[MAX_MOVES])
        for i in range(legal_moves(cython.address(passed), defences)):
            if defences[i] != tried and refutes(cython.address(passed), defences[i]):
                left = filter_attacks(cython.address(passed), defences[i], attacks, size)
                if size - left > most:
                    known.filtering = defences[i]
                return left
    return size


def keep_mates_in_two(
    position: cython.pointer[Position],
    attacks: cython.pointer[Move],
    size: cython.int,
    wanted: cython.int,
    known: cython.pointer[Refutations],
) -> cython.int:
    """Keep up to `wanted` attacks after which every defence allows mate. Draws by rule are not considered."""
    if size > FEW and not position.checkers:
        size = filter_by_known_defences(position, attacks, size, known)
    kept: cython.int = 0
    for i in range(size):
        if not is_refuted(position, attacks[i], known):
            attacks[kept] = attacks[i]
            kept += 1
            if kept == wanted:
                break
    return kept


def mate_in_two(position: cython.pointer[Position], known: cython.pointer[Refutations]) -> Move:
    attacks = cython.declare(Move[MAX_MOVES])
    return attacks[0] if keep_mates_in_two(position, attacks, legal_moves(position, attacks), 1, known) else NO_MOVE


def check_refutes(position: cython.pointer[Position], check: Move, known: cython.pointer[Refutations]) -> cython.bint:
    """Whether a legal defence gives check, and leaves no mate in two."""
    after = cython.declare(Position)
    make(position, check, cython.address(after))
    return after.checkers != 0 and not mate_in_two(cython.address(after), known)


def refuting_check(position: cython.pointer[Position], known: cython.pointer[Refutations]) -> Move:
    """A check that escapes a mate in two, or NO_MOVE. Its few replies are sooner tried than looked up."""
    if is_legal(position, known.check) and check_refutes(position, known.check, known):
        return known.check
    checks = cython.declare(Move[MAX_MOVES])
    for i in range(keep_checks(position, checks, legal_moves(position, checks))):
        if checks[i] != known.check and check_refutes(position, checks[i], known):
            known.check = checks[i]
            return checks[i]
    return NO_MOVE
