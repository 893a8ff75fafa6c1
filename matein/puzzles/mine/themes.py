# cython: infer_types=True, wraparound=True
"""The themes of a mating line, under Lichess's names."""

import cython
from cython.cimports.matein.engine.mate.board.bitboards import (
    BISHOP,
    BOARD,
    KNIGHT,
    PAWN,
    QUEEN,
    ROOK,
    Bitboard,
    bit,
    count,
    file_mask,
    first,
    forward,
    home_rank,
    last,
    several,
)
from cython.cimports.matein.engine.mate.board.board import Board
from cython.cimports.matein.engine.mate.board.position import (
    PROMOTION,
    Position,
    attackers,
    kind_of,
    occupancy,
    target_of,
)
from cython.cimports.matein.engine.mate.guidance.ordering import material

PATTERNS = "smotheredMate backRankMate anastasiaMate hookMate arabianMate bodenMate doubleBishopMate dovetailMate"
THEMES = (*PATTERNS.split(), "doubleCheck", "sacrifice", "promotion", "underPromotion", "quietMove")
SACRIFICE = cython.declare(cython.int, 2)  # pawns


def themes(start: Board, line: list[int]) -> list[str]:
    """The line begins with the attacker's move, and ends in mate."""
    board: Board = start.copy()
    side: cython.int = board.position.turn
    lead: cython.int = material(board.position, side) - material(board.position, side ^ 1)
    found, defender_promotes = set(), False
    for ply, move in enumerate(line):
        pieces = count(occupancy(board.position))
        was_checked = board.is_check()
        board.push(move)
        position, promoted = board.position, kind_of(move) - PROMOTION
        if ply % 2:
            defender_promotes |= PAWN < promoted <= QUEEN
            continue
        if several(position.checkers):
            found.add("doubleCheck")
        if PAWN < promoted <= QUEEN:
            found.add("promotion")
        if promoted == KNIGHT or (KNIGHT < promoted < QUEEN and ply + 1 < len(line)):  # a queen would mate as well
            found.add("underPromotion")
        if (
            ply == 0
            and not (position.checkers or was_checked or promoted > PAWN)
            and count(occupancy(position)) == pieces
        ):
            found.add("quietMove")
        if ply and material(position, side) - material(position, side ^ 1) <= lead - SACRIFICE:
            found.add("sacrifice")
    if defender_promotes:  # then the material was not given away
        found.discard("sacrifice")
    found.add(mate_pattern(board.position, target_of(line[-1])))
    return [theme for theme in THEMES if theme in found]


@cython.cfunc
def mate_pattern(position: cython.pointer[Position], mater: cython.int) -> str:
    """The first that fits a checkmate, in which the last move went to `mater`."""
    defender: cython.int = position.turn
    king: cython.int = position.kings[defender]
    ring: Bitboard = BOARD.squares[king].king
    own, hostile, kinds = position.sides[defender], position.sides[defender ^ 1], cython.address(position.kinds[0])
    edge_files: Bitboard = file_mask(0) | file_mask(7)
    edge_ranks: Bitboard = home_rank(0) | home_rank(1)
    if position.checkers & kinds[KNIGHT] and not ring & ~own:
        return "smotheredMate"
    ahead: Bitboard = ring & forward(home_rank(defender), defender)
    is_walled_in: cython.bint = bit(king) & home_rank(defender) != 0 and not ahead & ~own
    if is_walled_in and position.checkers & home_rank(defender) and not guards_of(position, ahead):
        return "backRankMate"
    inwards: cython.int = 1 if king & 7 == 0 else -1
    is_along_edge: cython.bint = bit(king) & edge_files & ~edge_ranks != 0 and mater & 7 == king & 7
    if is_along_edge and bit(mater) & (kinds[ROOK] | kinds[QUEEN]) and own & bit(king + inwards):  # noqa: SIM102
        if hostile & kinds[KNIGHT] & bit(king + 3 * inwards):
            return "anastasiaMate"
    if ring & kinds[ROOK] & bit(mater):
        knights: Bitboard = BOARD.squares[mater].knight & hostile & kinds[KNIGHT]
        if knights & ring and guards_of(position, knights & ring) & kinds[PAWN]:
            return "hookMate"
        if bit(king) & edge_files & edge_ranks and knights & BOARD.squares[king].bishop:
            return "arabianMate"
    bishops: Bitboard = hostile & kinds[BISHOP]
    if several(bishops) and not guards_of(position, ring | bit(king)) & ~bishops:
        is_crossed: cython.bint = (first(bishops) & 7 < king & 7) == (last(bishops) & 7 > king & 7)
        return "bodenMate" if is_crossed else "doubleBishopMate"
    if ring & BOARD.squares[king].bishop & kinds[QUEEN] & bit(mater) and not bit(king) & (edge_files | edge_ranks):
        tail: Bitboard = ring & ~BOARD.squares[mater].bishop & ~BOARD.squares[mater].rook & ~bit(mater)
        if (
            guards_of(position, ring ^ bit(mater)) == bit(mater)
            and ring & occupancy(position) & ~bit(mater) & ~bit(2 * king - mater) == tail
        ):
            return "dovetailMate"
    return ""


@cython.cfunc
def guards_of(position: cython.pointer[Position], squares: Bitboard) -> Bitboard:
    """The attacker's pieces that bear on any of the squares."""
    guards: Bitboard = 0
    while squares:
        guards |= attackers(position, position.turn ^ 1, first(squares), occupancy(position))
        squares &= squares - 1
    return guards
