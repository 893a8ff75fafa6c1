# cython: infer_types=True
"""Selfmate, reflexmate, stalemate and selfstalemate: as in a direct mate, the defender resists."""

from typing import Any

import cython
from cython.cimports.matein.engine.mate.board.board import Board
from cython.cimports.matein.engine.mate.board.checks import keep_checks
from cython.cimports.matein.engine.mate.board.movegen import (
    MoveSets,
    count_moves,
    find_moves,
    has_moves,
    is_legal,
    legal_moves,
)
from cython.cimports.matein.engine.mate.board.position import Position, make
from cython.cimports.matein.engine.mate.guidance.ordering import habit, order_defences, sort
from cython.cimports.matein.engine.mate.stipulations.chess_game import ChessGame
from cython.cimports.matein.engine.mate.stipulations.mate_in_one import mate_in_one
from cython.cimports.matein.engine.search.game import (
    DRAW,
    LOSS,
    MAX_MOVES,
    NO_MOVE,
    REFUTED,
    UNDECIDED,
    WIN,
    Branch,
    Move,
)

REPLY_COST = cython.declare(cython.int, 8)  # against the points of `habit`


def is_met(position: cython.pointer[Position], stalemate: cython.bint) -> cython.bint:
    """Whether the side to move is checkmated, or else stalemated."""
    return (position.checkers == 0) == stalemate and not has_moves(position)


def keep_meeting(
    position: cython.pointer[Position], moves: cython.pointer[Move], size: cython.int, stalemate: cython.bint
) -> cython.int:
    """Keep the moves that checkmate, or else those that stalemate."""
    after = cython.declare(Position)
    kept: cython.int = 0
    for i in range(size if stalemate else keep_checks(position, moves, size)):
        make(position, moves[i], cython.address(after))
        moves[kept] = moves[i]
        kept += is_met(cython.address(after), stalemate)
    return kept


def count_replies(position: cython.pointer[Position], move: Move) -> cython.int:
    after = cython.declare(Position)
    replies = cython.declare(MoveSets)
    make(position, move, cython.address(after))
    find_moves(cython.address(after), cython.address(replies))
    return count_moves(cython.address(replies))


class ForcedPlay(ChessGame):
    """The `victim` is the side that is to be left without a move. Any other end of the game is a draw."""

    def __init__(self, board: Board, stipulation: Any) -> None:
        super().__init__(board)
        self.shortcut_length = 1
        self.stalemate, self.is_reflex = stipulation.kind.endswith("="), stipulation.kind == "r#"
        self.defender_ends = stipulation.is_self
        self.victim = board.white_to_move ^ (stipulation.attacker == "opponent") ^ (not stipulation.is_self)
        self.escape = NO_MOVE

    def subject(self) -> tuple[object, ...]:
        return self.position.key, self.stalemate, self.is_reflex, self.defender_ends, self.victim, "forced play"

    def moves(self, out: cython.pointer[Move]) -> cython.int:
        """In a reflexmate a side must mate when it can."""
        count = ChessGame.moves(self, out)
        return (
            keep_meeting(self.position, out, count, False) if self.is_reflex and mate_in_one(self.position) else count
        )

    def result(self) -> cython.int:
        if self.position.turn != self.victim or not is_met(self.position, self.stalemate):
            return DRAW
        return WIN if self.defender_ends else LOSS

    def must_meet(self, position: cython.pointer[Position]) -> cython.bint:
        """Whether the defender has moves, and each meets the stipulation."""
        if not self.stalemate:
            if not mate_in_one(position):
                return False
            if self.is_reflex:
                return True
        moves = cython.declare(Move[MAX_MOVES])
        after = cython.declare(Position)
        count = legal_moves(position, moves)
        for i in range(count):
            make(position, moves[i], cython.address(after))
            if not is_met(cython.address(after), self.stalemate):
                self.escape = moves[i]
                return False
        return count > 0

    def wins_at_once(self, move: Move) -> cython.bint:
        after = cython.declare(Position[2])
        make(self.position, move, after)
        if not self.defender_ends:
            return is_met(after, self.stalemate)
        if not after[0].checkers and is_legal(after, self.escape):
            make(after, self.escape, after + 1)
            if not is_met(after + 1, self.stalemate):
                return False
        return self.must_meet(after)

    def shortcut(self, length: cython.int, winner: cython.pointer[Move]) -> cython.int:
        if self.is_restricted():
            return UNDECIDED
        moves = cython.declare(Move[MAX_MOVES])
        count = self.moves(moves)
        for i in range(count):
            if self.wins_at_once(moves[i]):
                winner[0] = moves[i]
                return 1
        return 0 if count == 0 and self.result() == WIN else REFUTED

    def attacks(self, length: cython.int, out: cython.pointer[Move]) -> cython.int:
        """Those that leave few replies come first."""
        count = self.open_moves(True, out)
        scores = cython.declare(cython.int[MAX_MOVES])
        for i in range(count if length > 2 else 0):
            scores[i] = habit(cython.address(self.history[self.position.turn]), out[i], length)
            scores[i] -= REPLY_COST * count_replies(self.position, out[i])
        sort(out, scores, count if length > 2 else 0)
        return count

    def defences(self, length: cython.int, out: cython.pointer[Move]) -> cython.int:
        count = self.open_moves(False, out)
        if length > 0 and count > 1:
            order_defences(self.position, out, count, length, cython.address(self.history[self.position.turn]))
        return count

    def branches(self, length: cython.int, attacking: cython.bint, out: cython.pointer[Branch]) -> cython.int:
        """A move seems the cheaper for its side, the fewer replies it leaves."""
        count = ChessGame.branches(self, length, attacking, out)
        for i in range(count):
            replies: cython.float = 1 + count_replies(self.position, out[i].move)
            out[i].proof, out[i].disproof = replies if attacking else 1, 1 if attacking else replies
        return count
