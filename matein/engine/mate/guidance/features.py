# cython: infer_types=True
"""What the networks are told about a move: a few small counts and perhaps the men, each as one of their inputs.

After any change here the networks must be fitted again, with `scripts/fit`.
"""

import cython
from cython.cimports.matein.engine.mate.board.bitboards import (
    BISHOP,
    BOARD,
    KING,
    KNIGHT,
    PAWN,
    QUEEN,
    ROOK,
    WHITE,
    Bitboard,
    attacks,
    bishop_attacks,
    bit,
    count,
    east,
    file_mask,
    first,
    forward,
    last,
    pawn_attacks,
    rook_attacks,
    spread,
    west,
)
from cython.cimports.matein.engine.mate.board.movegen import count_moves
from cython.cimports.matein.engine.mate.board.position import (
    PASS,
    Position,
    kind_of,
    make,
    new_move,
    occupancy,
    origin_of,
    piece_at,
    shields,
    target_of,
)
from cython.cimports.matein.engine.mate.guidance.features import (
    ALL_VALUES,
    FILES_AROUND,
    NEIGHBOURHOOD,
    PAWN_VALUES,
    Army,
    Features,
    MoveContext,
)
from cython.cimports.matein.engine.mate.stipulations.mate_in_one import mate_in_one

COARSE_VALUES = cython.declare(cython.int, 24)
EDGE_DISTANCE = cython.declare(cython.int[8], [0, 1, 2, 3, 3, 2, 1, 0])


def note_value(features: cython.pointer[Features], value: cython.int) -> cython.void:
    features.values[features.size] = features.offset + value
    features.size += 1


def note(features: cython.pointer[Features], value: cython.int, choices: cython.int) -> cython.void:
    """Add a feature whose values from `choices - 1` upwards count as one."""
    note_value(features, min(value, choices - 1))
    features.offset += choices


def note_pair(
    features: cython.pointer[Features],
    value: cython.int,
    choices: cython.int,
    other: cython.int,
    other_choices: cython.int,
) -> cython.void:
    note(features, min(value, choices - 1) * other_choices + min(other, other_choices - 1), choices * other_choices)


def coarse(number: cython.int) -> cython.int:
    """Small numbers exactly, larger ones ever more roughly."""
    return min(number, 4 + number // 2, 10 + number // 4)


def strongest(position: cython.pointer[Position], pieces: Bitboard) -> cython.int:
    """From 0 for none of them to 4 for a queen."""
    kinds = cython.address(position.kinds[0])
    if pieces & (kinds[QUEEN] | kinds[ROOK]):
        return 4 if pieces & kinds[QUEEN] else 3
    return 2 if pieces & (kinds[KNIGHT] | kinds[BISHOP]) else 1 if pieces & kinds[PAWN] else 0


def muster(position: cython.pointer[Position], side: cython.int, army: cython.pointer[Army]) -> cython.void:
    king: cython.int = position.kings[side ^ 1]
    own, occupied = position.sides[side], occupancy(position)
    checking = cython.declare(Bitboard[KING])
    checking[KNIGHT] = BOARD.squares[king].knight
    checking[BISHOP] = bishop_attacks(king, occupied)
    checking[ROOK] = rook_attacks(king, occupied)
    checking[QUEEN] = checking[BISHOP] | checking[ROOK]
    pawns: Bitboard = own & position.kinds[PAWN]
    once = pawn_attacks(pawns, side)
    steps: Bitboard = forward(pawns, side) & ~occupied | once & position.sides[side ^ 1]
    army[0] = Army(once=once, twice=0, checks=steps & BOARD.pawn[side ^ 1][king], mobility=count(steps), besiegers=0)
    kind: cython.int
    for kind in range(KNIGHT, KING):
        pieces: Bitboard = own & position.kinds[kind]
        while pieces:
            targets = attacks(kind, side, first(pieces), occupied ^ bit(king))
            army.twice |= army.once & targets
            army.once |= targets
            army.checks |= targets & checking[kind] & ~own
            army.mobility += count(targets & ~own)
            army.besiegers += targets & BOARD.squares[king].king != 0
            pieces &= pieces - 1
    army.twice |= army.once & BOARD.squares[position.kings[side]].king


def describe_side(
    position: cython.pointer[Position],
    side: cython.int,
    own: cython.pointer[Army],
    other: cython.pointer[Army],
    features: cython.pointer[Features],
) -> cython.void:
    pieces, kinds = position.sides[side], cython.address(position.kinds[0])
    majors: cython.int = 3 * min(count(pieces & kinds[QUEEN]), 2) + min(count(pieces & kinds[ROOK]), 2)
    note(features, majors, 9)
    note_pair(features, count(pieces & kinds[BISHOP]), 3, count(pieces & kinds[KNIGHT]), 3)
    pawns: Bitboard = pieces & kinds[PAWN]
    runners: Bitboard = pawns & forward(~kinds[PAWN], side ^ 1)
    advance: cython.int = 0 if not runners else last(runners) >> 3 if side == WHITE else 7 - (first(runners) >> 3)
    note_pair(features, count(runners), 4, advance, 7)
    note(features, coarse(own.mobility), COARSE_VALUES)

    unsafe: Bitboard = other.once | BOARD.squares[position.kings[side ^ 1]].king & ~own.twice
    note_pair(features, count(own.checks & ~unsafe), 6, count(own.checks & unsafe), 5)
    defended: Bitboard = own.once | BOARD.squares[position.kings[side]].king
    loose: Bitboard = pieces & (other.once | BOARD.squares[position.kings[side ^ 1]].king) & ~defended
    note_pair(features, strongest(position, loose), 5, strongest(position, pieces & other.once & defended), 5)
    between = shields(position, side, position.kings[side ^ 1])
    note_pair(features, strongest(position, between & ~pieces), 5, count(between & pieces), 2)


def describe_king(
    position: cython.pointer[Position],
    attacker: cython.int,
    hunters: cython.pointer[Army],
    guards: cython.pointer[Army],
    features: cython.pointer[Features],
) -> cython.void:
    """How the defending king stands."""
    king: cython.int = position.kings[attacker ^ 1]
    ring: Bitboard = BOARD.squares[king].king
    home: Bitboard = BOARD.squares[position.kings[attacker]].king
    free: Bitboard = ~(hunters.once | home | position.sides[attacker ^ 1])
    file, rank = EDGE_DISTANCE[king & 7], EDGE_DISTANCE[king >> 3]
    note_pair(features, 4 * min(file, rank, 2) + max(file, rank), 12, count(ring & free), 6)
    room: Bitboard = spread(spread(ring & free) & free) & free
    note(features, coarse(count(room)), COARSE_VALUES)
    note_pair(features, hunters.besiegers, 5, count(ring & hunters.twice & ~guards.once), 4)
    near = spread(ring)
    note_pair(features, count(near & position.sides[attacker]), 5, count(near & position.sides[attacker ^ 1]), 7)
    shelter = count(home & ~guards.once & ~position.sides[attacker])
    note_pair(features, BOARD.distance[king][position.kings[attacker]], 7, shelter, 4)


def describe_move(
    context: cython.pointer[MoveContext],
    own: cython.pointer[Army],
    other: cython.pointer[Army],
    features: cython.pointer[Features],
) -> cython.void:
    origin, target = origin_of(context.move), target_of(context.move)
    side: cython.int = context.before.turn
    captured = strongest(context.before, context.before.sides[side ^ 1] & bit(target))
    note_pair(features, kind_of(context.move), 7, captured, 5)
    king: cython.int = context.before.kings[context.attacker ^ 1]
    note_pair(features, BOARD.distance[king][origin], 7, BOARD.distance[king][target], 7)
    safety: cython.int = 2 if other.once & bit(target) else 0
    safety += 4 if BOARD.squares[context.after.kings[side ^ 1]].king & bit(target) else 0
    safety += 1 if (own.once | BOARD.squares[context.after.kings[side]].king) & bit(target) else 0
    note_pair(features, piece_at(context.after, target), 6, safety, 8)
    habit: cython.int = 1 if context.previous and target == target_of(context.previous) else 0
    if context.own_previous and origin == target_of(context.own_previous):
        habit += 4 if target == origin_of(context.own_previous) else 2
    note_pair(features, habit, 6, count(context.before.checkers), 2)


def pressure(position: cython.pointer[Position]) -> cython.int:
    """What the side to move faces: nothing, a threat of mate, a check or a double check."""
    if position.checkers:
        return 1 + count(position.checkers)
    passed = cython.declare(Position)
    make(position, new_move(0, 0, PASS), cython.address(passed))
    return 1 if mate_in_one(cython.address(passed)) else 0


def describe(context: cython.pointer[MoveContext], features: cython.pointer[Features]) -> cython.void:
    position, attacker = context.after, context.attacker
    armies = cython.declare(Army[2])
    muster(position, 0, armies)
    muster(position, 1, armies + 1)
    hunters, guards = armies + attacker, armies + (attacker ^ 1)
    features.size = features.offset = 0
    note(features, coarse(context.length), 18)
    note(features, coarse(count_moves(cython.address(context.replies))), COARSE_VALUES)
    faces: cython.int = count(position.checkers) if position.turn == attacker else pressure(position)
    note_pair(features, faces, 4, count(context.replies.flights), 4)
    describe_side(position, attacker, hunters, guards, features)
    describe_side(position, attacker ^ 1, guards, hunters, features)
    describe_king(position, attacker, hunters, guards, features)
    describe_move(context, armies + context.before.turn, armies + position.turn, features)
    features.values[features.size] = ALL_VALUES


def freedom_of_pawn(position: cython.pointer[Position], side: cython.int, square: cython.int) -> cython.int:
    """0 if a man stands before it, 2 if no pawn can stop it, else 1."""
    if forward(bit(square), side) & occupancy(position):
        return 0
    ahead: Bitboard = file_mask(square & 7) & (~(2 * bit(square) - 1) if side == WHITE else bit(square) - 1)
    return 1 if (ahead | west(ahead) | east(ahead)) & position.kinds[PAWN] & position.sides[side ^ 1] else 2


def add_men(
    position: cython.pointer[Position], attacker: cython.int, features: cython.pointer[Features]
) -> cython.void:
    """After `describe`: where each man stands, seen from the defending king, with the attacker playing upwards."""
    turn: cython.int = (0 if attacker == WHITE else 56) | (7 if position.kings[attacker ^ 1] & 4 else 0)
    king: cython.int = position.kings[attacker ^ 1] ^ turn
    note(features, (king >> 3) * 4 + (king & 7), 32)
    kind: cython.int
    for role in range(2):
        side: cython.int = attacker ^ role
        for kind in range(KING + 1):
            men: Bitboard = position.sides[side] & position.kinds[kind]
            while men:
                square: cython.int = first(men)
                rank, file = (square ^ turn) >> 3, (square ^ turn) & 7
                place: cython.int = (rank - (king >> 3) + 7) * FILES_AROUND + file - (king & 7) + 3
                note_value(features, PAWN_VALUES + kind * NEIGHBOURHOOD + place)
                if kind == PAWN:
                    stage: cython.int = freedom_of_pawn(position, side, square) * 6 + rank - 1
                    note_value(features, stage * 8 + BOARD.distance[square][position.kings[side ^ 1]])
                men &= men - 1
        features.offset += PAWN_VALUES + 6 * NEIGHBOURHOOD
    features.values[features.size] = ALL_VALUES
