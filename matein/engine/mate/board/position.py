# cython: infer_types=True
"""A position as bitboards. A move makes a new position, so nothing is ever taken back."""

import cython
from cython.cimports.libc.stdint import uint64_t
from cython.cimports.matein.engine.mate.board.bitboards import BOARD, KING, PAWN, ROOK, WHITE, Bitboard, bit, first
from cython.cimports.matein.engine.mate.board.position import (
    CASTLING,
    EN_PASSANT,
    KEYS,
    PASS,
    PROMOTION,
    Position,
    attackers,
    castled_king,
    castled_rook,
    kind_of,
    occupancy,
    origin_of,
    piece_at,
    target_of,
)
from cython.cimports.matein.engine.search.game import Move

MIX_FIRST = cython.declare(uint64_t, 0xBF58476D1CE4E5B9)
MIX_SECOND = cython.declare(uint64_t, 0x94D049BB133111EB)


def scramble(value: uint64_t) -> uint64_t:
    """A one-to-one hash that keeps 0 (the finaliser of SplitMix64)."""
    value = (value ^ value >> 30) * MIX_FIRST
    value = (value ^ value >> 27) * MIX_SECOND
    return value ^ value >> 31


def complete(position: cython.pointer[Position], en_passant: cython.int) -> cython.void:
    """Derive the rest of a valid position from its pieces, turn and rights. `en_passant` is 0 for none."""
    for side in range(2):
        position.kings[side] = first(position.kinds[KING] & position.sides[side])
    position.checkers = attackers(position, position.turn ^ 1, position.kings[position.turn], occupancy(position))
    position.en_passant = 0
    if en_passant:
        offer_en_passant(position, en_passant)
    position.key = hash_position(position)


def hash_position(position: cython.pointer[Position]) -> uint64_t:
    key: uint64_t = hash_rights(position) ^ (KEYS.turn if position.turn else 0)
    pieces = occupancy(position)
    while pieces:
        square = first(pieces)
        key ^= KEYS.pieces[position.sides[WHITE] >> square & 1][piece_at(position, square)][square]
        pieces &= pieces - 1
    return key


def hash_rights(position: cython.pointer[Position]) -> uint64_t:
    return scramble(position.castling) ^ KEYS.en_passant[position.en_passant]


def hash_move(position: cython.pointer[Position], move: Move) -> uint64_t:
    """What an ordinary move changes of the key, rights apart."""
    target, keys = target_of(move), KEYS.pieces[position.turn][kind_of(move)]
    change: uint64_t = KEYS.turn ^ keys[origin_of(move)] ^ keys[target]
    if occupancy(position) & bit(target):
        change ^= KEYS.pieces[position.turn ^ 1][piece_at(position, target)][target]
    return change


def rehash(position: cython.pointer[Position], move: Move, after: cython.pointer[Position]) -> cython.void:
    """Give its key to the position that `make` has written."""
    if kind_of(move) > KING:
        after.key = hash_position(after)
        return
    after.key = position.key ^ hash_move(position, move)
    if position.castling != after.castling or position.en_passant != after.en_passant:
        after.key ^= hash_rights(position) ^ hash_rights(after)


def toggle(position: cython.pointer[Position], side: cython.int, kind: cython.int, square: cython.int) -> cython.void:
    position.kinds[kind] ^= bit(square)
    position.sides[side] ^= bit(square)


def make(position: cython.pointer[Position], move: Move, after: cython.pointer[Position]) -> cython.void:
    """Write the position after a legal move, or a pass."""
    origin, target, kind = origin_of(move), target_of(move), kind_of(move)
    side: cython.int = position.turn
    after[0] = position[0]
    after.turn = side ^ 1
    after.en_passant = 0
    after.clock = 0 if kind == PAWN else position.clock + 1
    if position.sides[side ^ 1] & bit(target) and kind != PASS:
        toggle(after, side ^ 1, piece_at(position, target), target)
        after.clock = 0
    if kind <= KING:
        after.kinds[kind] ^= bit(origin) | bit(target)
        after.sides[side] ^= bit(origin) | bit(target)
        after.kings[side] = target if kind == KING else cython.cast(cython.int, position.kings[side])
    else:
        make_special(after, move, side)
    if position.castling and kind != PASS:
        after.castling &= ~(position.sides[side] if origin == position.kings[side] else bit(origin))
        after.castling &= ~bit(target)
    after.checkers = attackers(after, side, position.kings[side ^ 1], occupancy(after))
    if kind == PAWN and origin ^ target == 16:
        offer_en_passant(after, (origin + target) >> 1)


def make_special(after: cython.pointer[Position], move: Move, side: cython.int) -> cython.void:
    origin, target, kind = origin_of(move), target_of(move), kind_of(move)
    if kind == CASTLING:
        toggle(after, side, KING, origin)
        toggle(after, side, ROOK, target)
        toggle(after, side, KING, castled_king(origin, target))
        toggle(after, side, ROOK, castled_rook(origin, target))
        after.kings[side] = castled_king(origin, target)
    elif kind != PASS:
        after.clock = 0
        toggle(after, side, PAWN, origin)
        toggle(after, side, PAWN if kind == EN_PASSANT else kind - PROMOTION, target)
        if kind == EN_PASSANT:
            toggle(after, side ^ 1, PAWN, target ^ 8)


def en_passant_capturers(position: cython.pointer[Position], square: cython.int) -> Bitboard:
    """The pawns that can legally capture en passant on the square."""
    side: cython.int = position.turn
    pawns: Bitboard = BOARD.pawn[side ^ 1][square] & position.kinds[PAWN] & position.sides[side]
    legal: Bitboard = 0
    while pawns:
        occupied = occupancy(position) ^ bit(first(pawns)) ^ bit(square) ^ bit(square ^ 8)
        if not attackers(position, side ^ 1, position.kings[side], occupied):
            legal |= bit(first(pawns))
        pawns &= pawns - 1
    return legal


def offer_en_passant(position: cython.pointer[Position], square: cython.int) -> cython.void:
    """Only a capture that is legal tells two positions apart, as the repetition rule demands."""
    if en_passant_capturers(position, square):
        position.en_passant = square


for number in range(2 * 6 * 64):
    KEYS.pieces[number // 384][number // 64 % 6][number % 64] = scramble(scramble(number + 1000))
for number in range(1, 64):
    KEYS.en_passant[number] = scramble(scramble(number + 2000))
KEYS.turn = scramble(scramble(3000))
