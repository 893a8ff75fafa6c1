# cython: infer_types=True
"""Finds a mate in one while making almost no moves."""

import cython
from cython.cimports.matein.engine.mate.board.bitboards import (
    BISHOP,
    BOARD,
    KINDS,
    KING,
    KNIGHT,
    PAWN,
    QUEEN,
    ROOK,
    WHITE,
    Bitboard,
    attacks,
    bit,
    first,
    forward,
    home_rank,
    pawn_attacks,
    rank_mask,
)
from cython.cimports.matein.engine.mate.board.movegen import has_moves, is_legal, legal_moves
from cython.cimports.matein.engine.mate.board.position import (
    CASTLING,
    EN_PASSANT,
    PROMOTION,
    Position,
    attackers,
    kind_of,
    make,
    new_move,
    occupancy,
    origin_of,
    piece_at,
    shields,
    snipers,
    target_of,
)
from cython.cimports.matein.engine.search.game import MAX_MOVES, NO_MOVE, Move


def mates(position: cython.pointer[Position], move: Move) -> cython.bint:
    after = cython.declare(Position)
    make(position, move, cython.address(after))
    return after.checkers != 0 and not has_moves(cython.address(after))


def free_captors(position: cython.pointer[Position], target: cython.int, occupied: Bitboard) -> Bitboard:
    """The defender's pieces, but the king, that attack the square and stand on no slider's line to their king."""
    side: cython.int = position.turn
    king: cython.int = position.kings[side ^ 1]
    captors: Bitboard = attackers(position, side ^ 1, target, occupied) & ~bit(king)
    sliders: Bitboard = snipers(position, side, king) & occupied if captors else 0
    while sliders:
        captors &= ~BOARD.between[king][first(sliders)]
        sliders &= sliders - 1
    return captors


def is_parried(position: cython.pointer[Position], origin: cython.int, target: cython.int) -> cython.bint:
    """Whether a piece that gives a single check from `target` is surely captured there."""
    side: cython.int = position.turn
    king: cython.int = position.kings[side ^ 1]
    occupied: Bitboard = occupancy(position) ^ bit(origin)
    if BOARD.squares[king].king & bit(target) and not attackers(position, side, target, occupied):
        return True
    return free_captors(position, target, occupied) != 0


def promoters(position: cython.pointer[Position], occupied: Bitboard) -> Bitboard:
    """The pawns whose new piece could check, were just `occupied` in the way."""
    side: cython.int = position.turn
    pawns: Bitboard = position.sides[side] & position.kinds[PAWN] & rank_mask(6 if side == WHITE else 1)
    if not pawns:
        return 0
    king: cython.int = position.kings[side ^ 1]
    checking: Bitboard = attacks(QUEEN, side, king, occupied & ~pawns) | BOARD.squares[king].knight
    pushing = forward(checking & ~occupied, side ^ 1)
    return pawns & (pushing | pawn_attacks(checking & position.sides[side ^ 1], side ^ 1))


def find_reach(position: cython.pointer[Position], reach: cython.pointer[Bitboard]) -> Bitboard:
    """For each kind, what the attacker's pieces would attack if only the defender's were in the way. Returns it all."""
    side: cython.int = position.turn
    own: Bitboard = position.sides[side]
    walls: Bitboard = position.sides[side ^ 1] & ~position.kinds[KING]
    reach[PAWN], reach[KING] = pawn_attacks(own & position.kinds[PAWN], side), BOARD.squares[position.kings[side]].king
    total: Bitboard = reach[PAWN] | reach[KING]
    kind: cython.int
    for kind in range(KNIGHT, KING):
        pieces: Bitboard = own & position.kinds[kind]
        attacked: Bitboard = 0
        while pieces:
            attacked |= attacks(kind, side, first(pieces), walls)
            pieces &= pieces - 1
        reach[kind] = attacked
        total |= attacked
    return total


def find_covers(flights: Bitboard, side: cython.int, covers: cython.pointer[Bitboard]) -> cython.void:
    """For each kind, the squares from which it would attack all the flights on an empty board."""
    for kind in range(KINDS):
        covers[kind] = ~cython.cast(Bitboard, 0)
    while flights:
        lines = cython.address(BOARD.squares[first(flights)])
        covers[PAWN] &= BOARD.pawn[side ^ 1][first(flights)]
        covers[KNIGHT] &= lines.knight
        covers[BISHOP] &= lines.bishop
        covers[ROOK] &= lines.rook
        covers[QUEEN] &= lines.bishop | lines.rook
        covers[KING] &= lines.king
        flights &= flights - 1


def pawn_targets(position: cython.pointer[Position], pawns: Bitboard) -> Bitboard:
    side: cython.int = position.turn
    steps: Bitboard = forward(pawns, side) & ~occupancy(position)
    steps |= forward(steps & rank_mask(2 if side == WHITE else 5), side) & ~occupancy(position)
    return steps | pawn_attacks(pawns, side) & position.sides[side ^ 1]


def direct_mate(position: cython.pointer[Position], kind: cython.int, targets: Bitboard) -> Move:
    """A mate by a piece of this kind that goes to one of the squares, and checks from there."""
    side: cython.int = position.turn
    while targets:
        target = first(targets)
        targets &= targets - 1
        origins: Bitboard = attacks(kind, side ^ 1, target, occupancy(position))
        if kind == PAWN:
            behind = forward(bit(target), side ^ 1)
            origins |= behind | forward(behind, side ^ 1) & rank_mask(1 if side == WHITE else 6)
        origins &= position.sides[side] & position.kinds[kind]
        while origins:
            move = new_move(first(origins), target, kind)
            if not is_parried(position, first(origins), target) and is_legal(position, move) and mates(position, move):
                return move
            origins &= origins - 1
    return NO_MOVE


def special_mate(position: cython.pointer[Position], covers: cython.pointer[Bitboard]) -> Move:
    """Discovered checks, promotions, en passant and castling are rare enough to be picked from all moves."""
    side: cython.int = position.turn
    king: cython.int = position.kings[side ^ 1]
    own, occupied = position.sides[side], occupancy(position)
    unveilers: Bitboard = own & shields(position, side, king)
    pawns = promoters(position, occupied) | unveilers & position.kinds[PAWN]
    promoting: Bitboard = home_rank(side ^ 1) & (covers[QUEEN] | covers[KNIGHT])
    movers: Bitboard = pawns if pawns and pawn_targets(position, pawns) & (covers[PAWN] | promoting) else 0
    pieces: Bitboard = unveilers & ~pawns
    while pieces:
        origin, kind = first(pieces), piece_at(position, first(pieces))
        if attacks(kind, side, origin, occupied) & covers[kind] & ~own:
            movers |= bit(origin)
        pieces &= pieces - 1
    rooks: Bitboard = position.castling & own
    while rooks and BOARD.between[position.kings[side]][first(rooks)] & occupied:
        rooks &= rooks - 1
    if movers or rooks or position.en_passant:
        moves = cython.declare(Move[MAX_MOVES])
        for i in range(legal_moves(position, moves)):
            move, kind = moves[i], kind_of(moves[i])
            suspect: cython.bint = kind == CASTLING or kind == EN_PASSANT
            if movers & bit(origin_of(move)) and not suspect:
                suspect = covers[kind % PROMOTION] & bit(target_of(move)) != 0
            if suspect and mates(position, move):
                return move
    return NO_MOVE


def mate_in_one(position: cython.pointer[Position]) -> Move:
    """A mating move, or NO_MOVE.

    A move opens no line through a piece of the defender, so only the piece that moves can take away a flight that
    is beyond the reach of all. Castling and en passant, which shift two pieces, are tried regardless.
    """
    side: cython.int = position.turn
    king: cython.int = position.kings[side ^ 1]
    own, occupied = position.sides[side], occupancy(position)
    reach = cython.declare(Bitboard[KINDS])
    covers = cython.declare(Bitboard[KINDS])
    find_covers(BOARD.squares[king].king & ~position.sides[side ^ 1] & ~find_reach(position, reach), side, covers)
    allowed: Bitboard = ~own
    if position.checkers:
        allowed = position.checkers | BOARD.between[position.kings[side]][first(position.checkers)]
    reach[PAWN] = pawn_targets(position, own & position.kinds[PAWN]) & ~home_rank(side ^ 1)
    kind: cython.int
    for kind in range(QUEEN, PAWN - 1, -1):
        targets: Bitboard = reach[kind] & covers[kind] & allowed & attacks(kind, side ^ 1, king, occupied)
        if targets and (move := direct_mate(position, kind, targets)):
            return move
    return special_mate(position, covers)
