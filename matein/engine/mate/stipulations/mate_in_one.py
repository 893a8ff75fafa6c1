# cython: infer_types=True
"""Finds a mate in one while making almost no moves."""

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
    first,
    forward,
    pawn_attacks,
    rank_mask,
    rook_attacks,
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


def may_cover(
    position: cython.pointer[Position], kind: cython.int, origin: cython.int, target: cython.int, flights: Bitboard
) -> cython.bint:
    """False if a move that ends with this kind of piece on `target` surely leaves one of the flights."""
    side: cython.int = position.turn
    occupied: Bitboard = occupancy(position) ^ bit(origin) ^ bit(position.kings[side ^ 1])
    left: Bitboard = flights & ~attacks(kind, side, target, occupied)
    # What the piece does not cover itself, only a line that it has opened can.
    return not left or BOARD.line[origin][first(left)] & snipers(position, side, first(left)) & occupied != 0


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


def special_mate(position: cython.pointer[Position], flights: Bitboard) -> Move:
    """Discovered checks, promotions, en passant and castling are rare enough to be picked from all moves."""
    side: cython.int = position.turn
    own: Bitboard = position.sides[side]
    movers: Bitboard = own & shields(position, side, position.kings[side ^ 1]) | promoters(
        position, occupancy(position)
    )
    if position.en_passant:
        movers |= own & position.kinds[PAWN] & BOARD.pawn[side ^ 1][position.en_passant]
    rooks: Bitboard = position.castling & own
    while rooks and BOARD.between[position.kings[side]][first(rooks)] & occupancy(position):
        rooks &= rooks - 1
    if movers or rooks:
        moves = cython.declare(Move[MAX_MOVES])
        for i in range(legal_moves(position, moves)):
            move = moves[i]
            origin, kind = origin_of(move), kind_of(move)
            suspect: cython.bint = kind == CASTLING or kind == EN_PASSANT
            if movers & bit(origin) and not suspect:
                suspect = may_cover(position, kind % PROMOTION, origin, target_of(move), flights)
            if suspect and mates(position, move):
                return move
    return NO_MOVE


def direct_checks(
    position: cython.pointer[Position], out: cython.pointer[Move], guarded: cython.pointer[Bitboard]
) -> cython.int:
    """List the ordinary moves that check, some of which may be illegal, and give the squares attacked now."""
    side: cython.int = position.turn
    king: cython.int = position.kings[side ^ 1]
    own, occupied = position.sides[side], occupancy(position)
    allowed: Bitboard = ~own
    if position.checkers:
        allowed = position.checkers | BOARD.between[position.kings[side]][first(position.checkers)]
    checking = cython.declare(Bitboard[KING])
    checking[PAWN] = BOARD.pawn[side ^ 1][king] & allowed
    checking[KNIGHT] = BOARD.squares[king].knight & allowed
    checking[BISHOP] = bishop_attacks(king, occupied) & allowed
    checking[ROOK] = rook_attacks(king, occupied) & allowed
    checking[QUEEN] = checking[BISHOP] | checking[ROOK]

    pawns: Bitboard = own & position.kinds[PAWN]
    attacked: Bitboard = pawn_attacks(pawns, side) | BOARD.squares[position.kings[side]].king
    behind = forward(checking[PAWN] & ~occupied, side ^ 1)
    double = forward(behind & ~occupied, side ^ 1) & rank_mask(1 if side == WHITE else 6)
    pawns &= behind | double | pawn_attacks(checking[PAWN] & occupied, side ^ 1)
    total: cython.int = 0
    kind: cython.int
    for kind in range(QUEEN, PAWN - 1, -1):
        pieces: Bitboard = pawns if kind == PAWN else own & position.kinds[kind]
        while pieces:
            targets: Bitboard = attacks(kind, side, first(pieces), occupied)
            attacked |= targets
            if kind == PAWN:
                targets = targets & occupied | BOARD.squares[first(pieces)].file
            targets &= checking[kind]
            while targets:
                out[total] = new_move(first(pieces), first(targets), kind)
                total += 1
                targets &= targets - 1
            pieces &= pieces - 1
    guarded[0] = attacked
    return total


def mate_in_one(position: cython.pointer[Position]) -> Move:
    """A mating move, or NO_MOVE."""
    checks = cython.declare(Move[MAX_MOVES])
    guarded = cython.declare(Bitboard)
    total = direct_checks(position, checks, cython.address(guarded))
    defender: cython.int = position.turn ^ 1
    flights: Bitboard = BOARD.squares[position.kings[defender]].king & ~position.sides[defender] & ~guarded
    for i in range(total):
        move = checks[i]
        if (
            may_cover(position, kind_of(move), origin_of(move), target_of(move), flights)
            and not is_parried(position, origin_of(move), target_of(move))
            and is_legal(position, move)
            and mates(position, move)
        ):
            return move
    return special_mate(position, flights)
