# cython: infer_types=True
"""What the scripts that fit the networks need to see of a game. `length` is the attacker's moves left before a move."""

import cython
from cython.cimports.libc.math import INFINITY
from cython.cimports.matein.engine.mate.guidance.estimates import inspect
from cython.cimports.matein.engine.mate.guidance.features import Features, MoveContext, add_men, describe
from cython.cimports.matein.engine.mate.guidance.network import distance
from cython.cimports.matein.engine.mate.stipulations.direct import DirectMate, can_ever_mate
from cython.cimports.matein.engine.search.game import MAX_MOVES, REFUTED, UNDECIDED, Move


@cython.cfunc
def look_at(
    game: DirectMate, length: cython.int, attack: cython.bint, men: cython.bint, features: cython.pointer[Features]
) -> cython.int:
    """The verdict after the last move or else, with UNDECIDED, its features."""
    context = cython.declare(MoveContext)
    game.describe_last_move(length - attack, attack, cython.address(context))
    verdict = inspect(cython.address(context))
    if verdict == UNDECIDED:
        describe(cython.address(context), features)
        if men:
            add_men(game.position, context.attacker, features)
    return verdict


def features_of(game: DirectMate, length: cython.int, attack: cython.bint, men: cython.bint) -> list[int] | None:
    """A network's inputs for the last move; None if it would not be asked."""
    features = cython.declare(Features)
    if look_at(game, length, attack, men, cython.address(features)) != UNDECIDED:
        return None
    return [features.values[i] for i in range(features.size)]


def distances(game: DirectMate, length: cython.int, attack: cython.bint) -> dict[int, float | None]:
    """For each move what `distance` says after it: None if the attacker has won, and infinity if it never can."""
    moves = cython.declare(Move[MAX_MOVES])
    features = cython.declare(Features)
    found: dict[int, float | None] = {}
    for i in range(game.moves(moves)):
        game.play(moves[i])
        verdict = look_at(game, length, attack, True, cython.address(features))
        if verdict == UNDECIDED and attack and game.is_ending():
            verdict = game.endings.loses(game.position)
        if verdict == REFUTED or not (attack or can_ever_mate(game.position)):
            found[moves[i]] = INFINITY
        else:
            found[moves[i]] = distance(cython.address(features), attack) if verdict == UNDECIDED else None
        game.undo()
    return found
