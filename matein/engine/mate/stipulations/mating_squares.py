# cython: infer_types=True
"""Prunes help play: the squares on which the king can still be mated in the moves that are left.

On its last square the king is checked, and each neighbouring square is attacked or holds a man of its own. So the
king must get there, the attacker needs the moves to attack some of those, and the defender those to block the rest.
Every count here is of moves on an empty board, on which no man is hindered, pinned or taken and every line is open.
No real play does better, so no solution is lost. Castling does, so this is only for positions without that right.
"""

from typing import TYPE_CHECKING, Any

import cython
from cython.cimports.libc.stdlib import calloc, free
from cython.cimports.matein.engine.mate.board.bitboards import (
    BOARD,
    KINDS,
    KING,
    KNIGHT,
    PAWN,
    QUEEN,
    Bitboard,
    attacks,
    bit,
    count,
    first,
    forward,
    home_rank,
    pawn_attacks,
    several,
)
from cython.cimports.matein.engine.mate.board.board import Board
from cython.cimports.matein.engine.mate.board.position import Position, piece_at
from cython.cimports.matein.engine.mate.stipulations.mating_squares import CENTRE, FAR, Patch, Post, Posts, Reach


def patch(squares: Bitboard, centre: cython.int) -> Patch:
    squares &= BOARD.squares[centre].king | bit(centre)
    return squares >> (centre - 9) if centre >= 9 else squares << (9 - centre)


def fill_reach(
    reach: cython.pointer[Reach], side: cython.int, kind: cython.int, square: cython.int, may_capture: cython.bint
) -> cython.void:
    """A pawn becomes a knight or a queen, which can do all that a rook or a bishop can."""
    reach.squares[0][kind] = bit(square)
    moves: cython.int
    piece: cython.int
    for moves in range(1, FAR + 1):
        before: cython.pointer[Bitboard] = reach.squares[moves - 1]
        now: cython.pointer[Bitboard] = reach.squares[moves]
        for piece in range(KNIGHT, KINDS):
            now[piece] = origins = before[piece]
            while origins:
                now[piece] |= attacks(piece, side, first(origins), 0)
                origins &= origins - 1
        steps: Bitboard = forward(before[PAWN] | forward(before[PAWN] & forward(home_rank(side), side), side), side)
        steps |= pawn_attacks(before[PAWN], side) if may_capture else 0
        now[PAWN] = before[PAWN] | steps & ~home_rank(side ^ 1)
        now[KNIGHT] |= steps & home_rank(side ^ 1)
        now[QUEEN] |= steps & home_rank(side ^ 1)
    if reach.squares[FAR][KNIGHT]:  # a promoted one may need longer
        reach.squares[FAR][KNIGHT] = ~cython.cast(Bitboard, 0)


def add_post(posts: cython.pointer[Posts], attacked: Patch, moves: cython.int) -> cython.void:
    for i in range(posts.size):
        if not attacked & ~posts.posts[i].attacked:
            return
    while posts.size and posts.posts[posts.size - 1].moves == moves:
        if posts.posts[posts.size - 1].attacked & ~attacked:
            break
        posts.size -= 1
    posts.posts[posts.size] = Post(attacked=attacked, moves=moves)
    posts.size += 1


class MatingSquares:
    """Without `needs_check`, the end is a stalemate."""

    if TYPE_CHECKING:
        anywhere: Any
        men: Any
        reserves: Any
        near: Any

    def __init__(self, board: Board, attacker: cython.int, needs_check: cython.bint) -> None:
        self.attacker, self.check = attacker, CENTRE if needs_check else 0
        self.reaches = cython.cast(cython.pointer[Reach], calloc(2 * KINDS * 64, cython.sizeof(Reach)))
        self.posts = cython.cast(cython.pointer[Posts], calloc(KINDS * 64 * 64, cython.sizeof(Posts)))
        if not self.reaches or not self.posts:
            raise MemoryError
        side: cython.int
        index: cython.int
        for side in range(2):
            for index in range(KINDS * 64):
                reach = self.reaches + side * KINDS * 64 + index
                fill_reach(reach, side, index // 64, index % 64, several(board.position.sides[side ^ 1]))
                for moves in range(2 if side != attacker else 0):
                    for kind in range(KING):
                        self.anywhere[moves][index // 64][index % 64] |= reach.squares[moves + 1][kind]

    def __dealloc__(self) -> None:
        free(self.reaches)
        free(self.posts)

    def narrow(self, position: cython.pointer[Position], squares: Bitboard, plies: cython.int) -> Bitboard:
        """Those of the squares that remain."""
        defender: cython.int = self.attacker ^ 1
        king: cython.int = position.kings[defender]
        squares &= self.reaches[(defender * KINDS + KING) * 64 + king].squares[min(plies // 2, FAR)][KING]
        blockable = cython.declare(Bitboard[2])
        blockable[0] = blockable[1] = 0
        men: Bitboard = position.sides[defender] ^ bit(king)
        while men:
            for moves in range(2):
                blockable[moves] |= self.anywhere[moves][piece_at(position, first(men))][first(men)]
            men &= men - 1
        untried: Bitboard = squares
        while untried:
            self.spare = plies // 2 - BOARD.distance[king][first(untried)]
            if not self.is_possible(position, first(untried), (plies + 1) // 2, blockable):
                squares ^= bit(first(untried))
            untried &= untried - 1
        return squares

    def last_targets(self, position: cython.pointer[Position]) -> Bitboard:
        """Where a last move of the defender's other men must go, if the king is to be mated where it stands."""
        king: cython.int = position.kings[self.attacker ^ 1]
        blockable = cython.declare(Bitboard[2])
        self.spare = blockable[0] = blockable[1] = 0
        return ~cython.cast(Bitboard, 0) if self.is_possible(position, king, 1, blockable) else BOARD.squares[king].king

    def is_possible(
        self,
        position: cython.pointer[Position],
        king: cython.int,
        moves: cython.int,
        blockable: cython.pointer[Bitboard],
    ) -> cython.bint:
        blockers: Bitboard = position.sides[self.attacker ^ 1] & ~position.kinds[KING]
        self.near[0], self.near[1] = patch(blockable[0], king), patch(blockable[1], king)
        self.spare = self.spare if blockers else 0
        men: Bitboard = position.sides[self.attacker]
        self.size = count(men)
        self.reserves[self.size] = 0
        for man in range(self.size - 1, -1, -1):
            posts = self.men[man] = self.posts_of(piece_at(position, first(men)), first(men), king)
            self.reserves[man] = self.reserves[man + 1]
            for i in range(posts.size):
                if posts.posts[i].moves > moves:
                    break
                self.reserves[man] |= posts.posts[i].attacked
            men &= men - 1
        return self.can_cover(0, moves, patch(BOARD.squares[king].king & ~blockers, king) | self.check)

    def posts_of(self, kind: cython.int, square: cython.int, king: cython.int) -> cython.pointer[Posts]:
        """The first is the man where it stands."""
        posts = self.posts + (kind * 64 + square) * 64 + king
        if posts.size:
            return posts
        reach = self.reaches + (self.attacker * KINDS + kind) * 64 + square
        posts.size = 1
        piece: cython.int
        moves: cython.int
        for moves in range(FAR + 1):
            for piece in range(KINDS):
                squares: Bitboard = reach.squares[moves][piece] & ~bit(king)
                squares &= ~reach.squares[moves - 1][piece] if moves else squares
                squares &= ~BOARD.squares[king].king if piece == KING else squares
                while squares:
                    add_post(posts, patch(attacks(piece, self.attacker, first(squares), 0), king), moves)
                    squares &= squares - 1
        return posts

    def can_block(self, open: Patch) -> cython.bint:
        """Whether the defender has the moves to put a man on each of these squares."""
        needed: cython.int = count(open) + count(open & ~self.near[0]) + count(open & ~self.near[1])
        return not open & CENTRE and needed <= self.spare

    def can_cover(self, man: cython.int, moves: cython.int, open: Patch) -> cython.bint:
        """Whether the men from this one on have the moves to attack what the defender cannot block."""
        if not self.can_block(open & ~self.reserves[man]):
            return False
        if man == self.size or self.can_block(open):
            return True
        posts = self.men[man]
        for i in range(posts.size):
            post = posts.posts[i]
            if post.moves > moves:
                break
            if (i == 0 or post.attacked & open) and self.can_cover(man + 1, moves - post.moves, open & ~post.attacked):
                return True
        return False
