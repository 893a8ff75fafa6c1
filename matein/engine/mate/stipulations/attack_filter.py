# cython: infer_types=True
"""Rules out first moves of a mate in two without making them.

Let the attacker pass and the defender make one move. A quiet attack that leaves this defence legal leads to
the same position but for one piece. It is refuted unless that piece prepares a mate there, and a mate is

- a promotion with check, castling or a discovered check, where no attack is ruled out if one is near;
- a second move of the same piece; or
- a direct check by another piece, for which the first must clear the way, guard all that the check leaves
  of the ring around the king, and foil any capture of the checking piece.

Each test errs towards suspicion: the attacker's pieces are taken to be unpinned, and never to shield the ring.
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
    first,
    forward,
    rank_mask,
    rook_attacks,
    several,
)
from cython.cimports.matein.engine.mate.board.position import (
    CASTLING,
    EN_PASSANT,
    Position,
    kind_of,
    make,
    occupancy,
    origin_of,
    piece_at,
    snipers,
    target_of,
)
from cython.cimports.matein.engine.mate.stipulations.attack_filter import KingZone, Suspects
from cython.cimports.matein.engine.mate.stipulations.mate_in_one import free_captors, is_parried, promoters
from cython.cimports.matein.engine.search.game import Move

EVERYWHERE = cython.declare(Bitboard, 0xFFFFFFFFFFFFFFFF)
PAWN_RANGE = cython.declare(cython.int, 4)  # a double step, a step, and the check


def map_guards(
    position: cython.pointer[Position], zone: cython.pointer[KingZone], suspects: cython.pointer[Suspects]
) -> cython.bint:
    """Fill in the zone. Returns False if the attacker is close to a mate that is no direct check."""
    side: cython.int = position.turn
    own, occupied = position.sides[side], occupancy(position)
    zone.side, zone.king, zone.own, zone.openers = side, position.kings[side ^ 1], own, 0
    zone.walls = occupied ^ own ^ bit(zone.king)
    zone.ring = BOARD.squares[zone.king].king & ~zone.walls
    if promoters(position, zone.walls):
        return False
    rooks: Bitboard = position.castling & own
    while rooks:
        if not several(BOARD.between[position.kings[side]][first(rooks)] & occupied):
            return False
        rooks &= rooks - 1

    once: Bitboard = 0
    twice: Bitboard = 0
    kind: cython.int
    for kind in range(KING + 1):
        suspects.by_kind[kind] = 0
        pieces: Bitboard = own & position.kinds[kind]
        while pieces:
            origin = first(pieces)
            pieces &= pieces - 1
            suspects.by_origin[origin] = 0
            zone.guards[origin] = attacks(kind, side, origin, occupied) & zone.ring
            twice |= once & zone.guards[origin]
            once |= zone.guards[origin]
            hidden: Bitboard = 0
            if BISHOP <= kind <= QUEEN:
                hidden = (BOARD.squares[origin].bishop if kind != ROOK else 0) | (
                    BOARD.squares[origin].rook if kind != BISHOP else 0
                )
                hidden &= zone.ring & ~zone.guards[origin]
            while hidden:
                blockers: Bitboard = BOARD.between[origin][first(hidden)] & occupied & ~bit(zone.king)
                while blockers and not blockers & zone.walls:
                    blocker = first(blockers)
                    zone.opens[blocker] = (zone.opens[blocker] if zone.openers & bit(blocker) else 0) | bit(
                        first(hidden)
                    )
                    zone.openers |= bit(blocker)
                    blockers &= blockers - 1
                hidden &= hidden - 1
    zone.flights, zone.single = zone.ring & ~once, once & ~twice

    pieces = snipers(position, side, zone.king)
    while pieces:
        blockers = BOARD.between[zone.king][first(pieces)] & occupied
        if not blockers & zone.walls and count(blockers) <= 2:
            if not several(blockers):
                return False
            suspects.by_origin[first(blockers)] = suspects.by_origin[first(blockers & (blockers - 1))] = EVERYWHERE
        pieces &= pieces - 1
    return True


def reach(zone: cython.pointer[KingZone], kind: cython.int, square: cython.int) -> Bitboard:
    """The squares from which a piece may attack the square."""
    return attacks(kind, zone.side ^ 1, square, zone.walls)


def covering(zone: cython.pointer[KingZone], kind: cython.int, squares: Bitboard) -> Bitboard:
    """The squares from which a piece may attack all of these."""
    found: Bitboard = EVERYWHERE
    while squares and found:
        found &= reach(zone, kind, first(squares))
        squares &= squares - 1
    return found


def unguarded_without(zone: cython.pointer[KingZone], piece: cython.int) -> Bitboard:
    """What is surely unguarded of the ring when the piece has gone."""
    opened: Bitboard = zone.opens[piece] if zone.openers & bit(piece) else 0
    return (zone.flights | zone.single & zone.guards[piece]) & ~opened


def suspect_two_steps(
    position: cython.pointer[Position],
    zone: cython.pointer[KingZone],
    suspects: cython.pointer[Suspects],
    kind: cython.int,
    origin: cython.int,
) -> cython.void:
    """Suspect the squares from which this piece could go on to mate."""
    occupied: Bitboard = occupancy(position) ^ bit(origin)
    targets: Bitboard = attacks(kind, zone.side ^ 1, zone.king, occupied) & zone.allowed & ~zone.own
    if targets:
        targets &= covering(zone, kind, unguarded_without(zone, origin))
    while targets:
        if not is_parried(position, origin, first(targets)):
            suspects.by_origin[origin] |= attacks(KING if kind == PAWN else kind, zone.side, first(targets), occupied)
        targets &= targets - 1


def suspect_support(
    position: cython.pointer[Position],
    zone: cython.pointer[KingZone],
    suspects: cython.pointer[Suspects],
    kind: cython.int,
    origin: cython.int,
    target: cython.int,
) -> cython.bint:
    """Suspect the moves that could turn this check into mate. Returns False if that is every move."""
    in_the_way: Bitboard = (BOARD.between[origin][target] | bit(target) | BOARD.between[target][zone.king]) & zone.own
    in_the_way &= ~bit(origin)
    if several(in_the_way):
        return True
    needed: Bitboard = unguarded_without(zone, origin) & ~attacks(kind, zone.side, target, zone.walls)
    foiling: Bitboard = EVERYWHERE
    if captors := free_captors(position, target, occupancy(position) & ~bit(origin) & ~in_the_way):
        # The first move must cut off, or pin, every captor.
        while captors:
            foiling &= BOARD.between[first(captors)][target] | BOARD.line[zone.king][first(captors)]
            captors &= captors - 1
        if not foiling:
            return True
    if not in_the_way:
        if not needed and foiling == EVERYWHERE:
            return False
        helper: cython.int
        for helper in range(KING + 1):
            if zone.own & position.kinds[helper] & ~bit(origin):
                suspects.by_kind[helper] |= foiling & covering(zone, helper, needed)
    helpers: Bitboard = in_the_way or zone.openers & ~bit(origin)
    while helpers:
        square = first(helpers)
        left: Bitboard = needed & ~zone.opens[square] if zone.openers & bit(square) else needed
        if in_the_way or left != needed:
            suspects.by_origin[square] |= foiling & covering(zone, piece_at(position, square), left)
        helpers &= helpers - 1
    return True


def suspect_preparations(
    position: cython.pointer[Position], zone: cython.pointer[KingZone], suspects: cython.pointer[Suspects]
) -> cython.bint:
    """Returns False if every move is suspect."""
    zone.allowed = EVERYWHERE
    if position.checkers:  # a move of the king, or one in between, may leave no check to answer
        home: cython.int = position.kings[zone.side]
        zone.allowed = position.checkers
        pieces: Bitboard = position.checkers
        while pieces:
            zone.allowed |= BOARD.between[home][first(pieces)]
            pieces &= pieces - 1
        suspects.by_origin[home] = EVERYWHERE
    kind: cython.int
    for kind in range(KING):
        pieces = zone.own & position.kinds[kind]
        if not pieces:
            continue
        checking: Bitboard = reach(zone, kind, zone.king) & zone.allowed
        suspects.by_kind[kind] |= zone.allowed if position.checkers else 0
        while pieces:
            origin = first(pieces)
            pieces &= pieces - 1
            if kind == PAWN and BOARD.distance[origin][zone.king] > PAWN_RANGE:
                continue
            suspect_two_steps(position, zone, suspects, kind, origin)
            targets: Bitboard = attacks(kind, zone.side, origin, zone.walls)
            if kind == PAWN:
                ahead = forward(bit(origin), zone.side)
                targets = targets & zone.walls | (ahead | forward(ahead, zone.side)) & ~zone.walls
            targets &= checking
            while targets:
                if not suspect_support(position, zone, suspects, kind, origin, first(targets)):
                    return False
                targets &= targets - 1
    return True


def filter_attacks(
    passed: cython.pointer[Position], defence: Move, moves: cython.pointer[Move], size: cython.int
) -> cython.int:
    """Drop the attacks that `defence` surely refutes, and return how many are left. It must be legal after a pass."""
    start, end, mover = origin_of(defence), target_of(defence), kind_of(defence)
    if mover == CASTLING or mover == EN_PASSANT or (mover == PAWN and start ^ end == 16):
        return size
    position = cython.declare(Position)
    zone = cython.declare(KingZone)
    suspects = cython.declare(Suspects)
    make(passed, defence, cython.address(position))
    if not map_guards(cython.address(position), cython.address(zone), cython.address(suspects)):
        return size
    if not suspect_preparations(cython.address(position), cython.address(zone), cython.address(suspects)):
        return size

    # A move that aims at the king, before or after the defence, may forbid that or set up a discovered check.
    steady: Bitboard = zone.walls & ~bit(end)
    suspects.by_kind[PAWN] |= BOARD.pawn[zone.side ^ 1][zone.king] | rank_mask(6 if zone.side == WHITE else 1)
    suspects.by_kind[KNIGHT] |= BOARD.squares[zone.king].knight
    suspects.by_kind[BISHOP] |= (diagonal := bishop_attacks(zone.king, steady))
    suspects.by_kind[ROOK] |= (straight := rook_attacks(zone.king, steady))
    suspects.by_kind[QUEEN] |= diagonal | straight
    suspects.by_kind[KING] |= BOARD.squares[zone.king].king
    unveilers: Bitboard = (diagonal | straight) & BOARD.line[zone.king][end]
    disturbing: Bitboard = passed.sides[zone.side ^ 1] | BOARD.between[start][end] | bit(end)

    left: cython.int = 0
    for i in range(size):
        move = moves[i]
        origin = origin_of(move)
        moves[left] = move
        if kind_of(move) > KING or bit(origin) & (unveilers | bit(end)):
            left += 1
        else:
            left += (disturbing | suspects.by_kind[kind_of(move)] | suspects.by_origin[origin]) >> target_of(move) & 1
    return left
