# cython: infer_types=True
"""Legal moves, Chess960 included. They are found as sets of targets, which can be counted without a list."""

import cython
from cython.cimports.matein.engine.mate.board.bitboards import (
    BOARD,
    KING,
    KNIGHT,
    PAWN,
    QUEEN,
    WHITE,
    Bitboard,
    attacks,
    bishop_attacks,
    bit,
    count,
    east,
    first,
    forward,
    pawn_attacks,
    rank_mask,
    rook_attacks,
    several,
    west,
)
from cython.cimports.matein.engine.mate.board.movegen import MoveSet, MoveSets
from cython.cimports.matein.engine.mate.board.position import (
    CASTLING,
    EN_PASSANT,
    PROMOTION,
    Position,
    attackers,
    castled_king,
    castled_rook,
    diagonal_movers,
    en_passant_capturers,
    kind_of,
    new_move,
    occupancy,
    origin_of,
    shields,
    straight_movers,
    target_of,
)
from cython.cimports.matein.engine.search.game import MAX_MOVES, NO_MOVE, Move


def guarded(position: cython.pointer[Position], side: cython.int, occupied: Bitboard) -> Bitboard:
    """The squares that `side` attacks."""
    own = position.sides[side]
    attacked: Bitboard = pawn_attacks(own & position.kinds[PAWN], side) | BOARD.squares[position.kings[side]].king
    pieces: Bitboard = own & position.kinds[KNIGHT]
    while pieces:
        attacked |= BOARD.squares[first(pieces)].knight
        pieces &= pieces - 1
    pieces = own & diagonal_movers(position)
    while pieces:
        attacked |= bishop_attacks(first(pieces), occupied)
        pieces &= pieces - 1
    pieces = own & straight_movers(position)
    while pieces:
        attacked |= rook_attacks(first(pieces), occupied)
        pieces &= pieces - 1
    return attacked


def flights(position: cython.pointer[Position], side: cython.int) -> Bitboard:
    """The squares to which the king of `side` can step."""
    king: cython.int = position.kings[side]
    steps: Bitboard = BOARD.squares[king].king & ~position.sides[side]
    return steps & ~guarded(position, side ^ 1, occupancy(position) ^ bit(king))


def add(found: cython.pointer[MoveSets], targets: Bitboard, origin: cython.int, kind: cython.int) -> cython.void:
    found.sets[found.size] = MoveSet(targets=targets, base=new_move(origin, 0, kind), factor=new_move(0, 1, 0))
    found.size += targets != 0


def add_pawns(found: cython.pointer[MoveSets], targets: Bitboard, step: cython.int) -> cython.void:
    promoting = targets & (rank_mask(0) | rank_mask(7))
    factor: cython.int = new_move(1, 1, 0)
    found.sets[found.size] = MoveSet(targets=targets ^ promoting, base=-step, factor=factor)
    found.size += targets != promoting
    if promoting:
        kind: cython.int
        for kind in range(PROMOTION + QUEEN, PROMOTION, -1):
            found.sets[found.size] = MoveSet(targets=promoting, base=new_move(0, 0, kind) - step, factor=factor)
            found.size += 1


def add_pawn_moves(
    position: cython.pointer[Position], allowed: Bitboard, pinned: Bitboard, found: cython.pointer[MoveSets]
) -> cython.void:
    side: cython.int = position.turn
    pawns: Bitboard = position.kinds[PAWN] & position.sides[side]
    lines = cython.address(BOARD.squares[position.kings[side]])
    empty: Bitboard = ~occupancy(position)
    prey: Bitboard = position.sides[side ^ 1] & allowed
    step: cython.int = 8 if side == WHITE else -8
    pushed = forward(pawns & (~pinned | lines.file), side) & empty
    add_pawns(found, pushed & allowed, step)
    add_pawns(found, forward(pushed & rank_mask(2 if side == WHITE else 5), side) & empty & allowed, 2 * step)
    eastward = pawns & (~pinned | (lines.rising if side == WHITE else lines.falling))
    westward = pawns & (~pinned | (lines.falling if side == WHITE else lines.rising))
    add_pawns(found, forward(east(eastward), side) & prey, step + 1)
    add_pawns(found, forward(west(westward), side) & prey, step - 1)
    pawns = en_passant_capturers(position, position.en_passant) if position.en_passant else 0
    while pawns:
        add(found, bit(position.en_passant), first(pawns), EN_PASSANT)
        pawns &= pawns - 1


def can_castle(position: cython.pointer[Position], rook: cython.int) -> cython.bint:
    """The rook must have the right, and the king must not be in check."""
    king: cython.int = position.kings[position.turn]
    king_target, rook_target = castled_king(king, rook), castled_rook(king, rook)
    king_path: Bitboard = BOARD.between[king][king_target] | bit(king_target)
    others: Bitboard = occupancy(position) ^ bit(king) ^ bit(rook)
    if others & (king_path | BOARD.between[rook][rook_target] | bit(rook_target)):
        return False
    return not guarded(position, position.turn ^ 1, others) & king_path


def find_moves(position: cython.pointer[Position], found: cython.pointer[MoveSets]) -> cython.void:
    found.size = 0
    found.flights = flights(position, position.turn)
    add(found, found.flights, position.kings[position.turn], KING)
    add_other_moves(position, found)


def add_other_moves(position: cython.pointer[Position], found: cython.pointer[MoveSets]) -> cython.void:
    """All but the king's steps."""
    side: cython.int = position.turn
    king: cython.int = position.kings[side]
    own, occupied = position.sides[side], occupancy(position)
    allowed: Bitboard = ~own
    if position.checkers:
        if several(position.checkers):
            return
        allowed = position.checkers | BOARD.between[king][first(position.checkers)]
    pinned = shields(position, side ^ 1, king)
    kind: cython.int
    for kind in range(QUEEN, PAWN, -1):
        pieces: Bitboard = own & position.kinds[kind]
        while pieces:
            origin = first(pieces)
            targets: Bitboard = attacks(kind, side, origin, occupied) & allowed
            add(found, targets & BOARD.line[king][origin] if pinned & bit(origin) else targets, origin, kind)
            pieces &= pieces - 1
    if own & position.kinds[PAWN]:
        add_pawn_moves(position, allowed, pinned, found)
    pieces = 0 if position.checkers else position.castling & own
    while pieces:
        if can_castle(position, first(pieces)):
            add(found, bit(first(pieces)), king, CASTLING)
        pieces &= pieces - 1


def count_moves(found: cython.pointer[MoveSets]) -> cython.int:
    total: cython.int = 0
    for i in range(found.size):
        total += count(found.sets[i].targets)
    return total


def list_moves(found: cython.pointer[MoveSets], out: cython.pointer[Move]) -> cython.int:
    total: cython.int = 0
    for i in range(found.size):
        group = found.sets[i]
        while group.targets:
            out[total] = group.base + first(group.targets) * group.factor
            total += 1
            group.targets &= group.targets - 1
    return total


def legal_moves(position: cython.pointer[Position], out: cython.pointer[Move]) -> cython.int:
    found = cython.declare(MoveSets)
    find_moves(position, cython.address(found))
    return list_moves(cython.address(found), out)


def has_moves(position: cython.pointer[Position]) -> cython.bint:
    if flights(position, position.turn):
        return True
    found = cython.declare(MoveSets)
    found.size = 0
    add_other_moves(position, cython.address(found))
    return found.size != 0


def is_legal(position: cython.pointer[Position], move: Move) -> cython.bint:
    """Whether a move that the same side could make in some other position is legal in this one."""
    origin, target, kind = origin_of(move), target_of(move), kind_of(move)
    side: cython.int = position.turn
    if kind == CASTLING or kind == EN_PASSANT:
        moves = cython.declare(Move[MAX_MOVES])
        for i in range(legal_moves(position, moves)):
            if moves[i] == move:
                return True
        return False
    kind = PAWN if kind > KING else kind
    own, occupied = position.sides[side], occupancy(position)
    if move == NO_MOVE or not own & position.kinds[kind] & bit(origin):
        return False
    obstacles: Bitboard = BOARD.between[origin][target] & occupied | own & bit(target)
    if obstacles or (kind == PAWN and ((origin ^ target) & 7 != 0) != (occupied & bit(target) != 0)):
        return False
    king: cython.int = target if kind == KING else position.kings[side]
    return not attackers(position, side ^ 1, king, occupied & ~bit(origin) | bit(target)) & ~bit(target)
