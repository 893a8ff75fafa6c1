# cython: infer_types=True
"""Initial proof numbers: guesses at how hard a position is to prove or refute, before it is searched."""

import cython
from cython.cimports.libc.math import INFINITY, expf, powf, sqrtf
from cython.cimports.matein.engine.mate.board.movegen import find_moves
from cython.cimports.matein.engine.mate.guidance.features import Features, MoveContext, add_men, describe
from cython.cimports.matein.engine.mate.guidance.network import distance, forecast
from cython.cimports.matein.engine.mate.stipulations.mate_in_one import mate_in_one
from cython.cimports.matein.engine.search.game import REFUTED, UNDECIDED, Branch

# How forecasts become numbers. These were tuned together, for the time to find a long mate.
# The exponents are below 1 as the best of many guesses is usually too hopeful.
SIZE_EXPONENT = cython.declare(cython.float, 0.36)
ATTACK_EXPONENT = cython.declare(cython.float, 0.66)
DEFENCE_EXPONENT = cython.declare(cython.float, 0.5)
DEFENCE_SCALE = cython.declare(cython.float, 1.5)
SURE_ATTACK = cython.declare(cython.float, 3)  # what an attack that is sure to win adds to its disproof number
# An attack's weight outlasts its estimate: every move costs something, and one that looked worse costs more.
MOVE_WEIGHT = cython.declare(cython.float, 1.12)
WEIGHT_EXPONENT = cython.declare(cython.float, 0.13)
# Tuned on won positions from games. Beyond FARTHEST plain play sees no win, as in most compositions, and has no say.
TACTICS_EXPONENT = cython.declare(cython.float, 0.7)
DISTANCE_EXPONENT = cython.declare(cython.float, 0.15)
NEARNESS_EXPONENT = cython.declare(cython.float, 0.2)
MIDWAY = cython.declare(cython.float, 20)
FARTHEST = cython.declare(cython.float, 35)
LARGEST = cython.declare(cython.float, 1e8)


def inspect(context: cython.pointer[MoveContext]) -> cython.int:
    """Find the replies, and return the verdict if it is plain."""
    if context.after.drawn:
        return REFUTED
    if context.after.turn == context.attacker:
        if context.length and mate_in_one(context.after):
            return 1
        if context.length <= 1:
            return REFUTED
    find_moves(context.after, cython.address(context.replies))
    if context.replies.size == 0:
        return 0 if context.after.checkers and context.after.turn != context.attacker else REFUTED
    return UNDECIDED if context.length else REFUTED


def estimate(
    context: cython.pointer[MoveContext], branch: cython.pointer[Branch], any_length: cython.bint
) -> cython.void:
    """Give the branch its verdict or else its numbers. With `any_length`, a slow and simple win will do."""
    branch.verdict = inspect(context)
    branch.proof = branch.disproof = branch.weight = 1
    if branch.verdict != UNDECIDED:
        return
    attack: cython.bint = context.after.turn != context.attacker
    features = cython.declare(Features)
    describe(context, cython.address(features))
    guess = forecast(cython.address(features), attack)
    size, odds = expf(SIZE_EXPONENT * guess.proof), expf(guess.odds)
    if attack:
        branch.proof = min(size * (1 + expf(-ATTACK_EXPONENT * guess.odds)), LARGEST)
        branch.disproof = 1 + SURE_ATTACK * odds / (1 + odds)
    else:
        branch.proof = min(size * (1 + expf(-DEFENCE_EXPONENT * guess.odds)) * DEFENCE_SCALE, LARGEST)
        branch.disproof = min(1 + odds * odds, LARGEST)
    if any_length:
        add_technique(context, cython.address(features), branch)


def add_technique(
    context: cython.pointer[MoveContext], features: cython.pointer[Features], branch: cython.pointer[Branch]
) -> cython.void:
    """Let what plain play would need have its say: it knows the way to a mate that is too far off for tactics."""
    attack: cython.bint = context.after.turn != context.attacker
    add_men(context.after, context.attacker, features)
    far: cython.float = min(distance(features, attack), FARTHEST)
    branch.proof = powf(branch.proof, TACTICS_EXPONENT) * expf(DISTANCE_EXPONENT * far)
    if not attack:
        branch.disproof = sqrtf(branch.disproof) * (1 + expf(NEARNESS_EXPONENT * (MIDWAY - far)))


def weigh_attacks(attacks: cython.pointer[Branch], count: cython.int) -> cython.void:
    least: cython.float = INFINITY
    for i in range(count):
        if attacks[i].verdict == UNDECIDED:
            least = min(least, attacks[i].proof)
    for i in range(count):
        attacks[i].weight *= MOVE_WEIGHT * powf(attacks[i].proof / least, WEIGHT_EXPONENT)
