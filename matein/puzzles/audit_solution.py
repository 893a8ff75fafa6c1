"""Checks each move of a record's stored solution."""

from collections.abc import Iterator
from contextlib import contextmanager
from typing import cast

import chess

from matein.engine.mate.game import ChessGame
from matein.engine.mate.result import Notice
from matein.engine.search.forced.driver import Driver
from matein.puzzles.findings import listed
from matein.puzzles.puzzle import ClaimedMove, Puzzle
from matein.puzzles.tree_text import move_number


def claimed_length(board: chess.Board, solution: list[ClaimedMove]) -> int:
    """The length of the main line if it ends in mate or in `#`, negative if the side to move is mated; otherwise 0."""
    board = board.copy(stack=False)
    called_mate = False
    while solution:
        board.push(solution[0].move)
        called_mate, solution = solution[0].called_mate, solution[0].replies
    plies = len(board.move_stack)
    if not (called_mate or board.is_checkmate()):
        return 0
    return (plies + 1) // 2 if plies % 2 else -(plies // 2)


class SolutionAudit:
    """Walks the solution on a probe. `allowed` is the number of moves that the attacker has left."""

    def __init__(self, puzzle: Puzzle, board: chess.Board, probe: Driver) -> None:
        self.puzzle = puzzle
        self.board = board.copy(stack=False)
        self.probe = probe
        self.game = cast(ChessGame, probe.game)

    def findings(self, length: int) -> Iterator[Notice]:
        """Raises Undecided when the budget runs out."""
        if length < 0:
            yield from self.defences(self.puzzle.solution, -length, main=True)
            return
        first_moves = {claim.move for claim in self.puzzle.solution}
        for key in self.puzzle.claimed_keys:
            if key not in first_moves:
                yield from self.attack(ClaimedMove(key, line=0), [], length, main=False)
        yield from self.attacks(self.puzzle.solution, length, main=True)

    @contextmanager
    def after(self, move: chess.Move) -> Iterator[None]:
        self.probe.play(self.game.encode(move))
        self.board.push(move)
        try:
            yield
        finally:
            self.board.pop()
            self.probe.undo()

    def attacks(self, claims: list[ClaimedMove], allowed: int, main: bool) -> Iterator[Notice]:
        """Tries, and sidelines that show no mate, claim nothing."""
        answers = [claim for claim in claims if claim.move and not claim.doubted]
        for claim in answers:
            if claim is answers[0] or claimed_length(self.board, [claim]) > 0:
                yield from self.attack(claim, answers, allowed, main and claim is answers[0])
        for claim in claims:
            if not claim.move and allowed > 1 and not self.board.is_check():  # set play
                with self.after(claim.move):
                    yield from self.defences(claim.replies, allowed - 1, main=False)

    def attack(self, claim: ClaimedMove, shown: list[ClaimedMove], allowed: int, main: bool) -> Iterator[Notice]:
        with self.after(claim.move):
            rest = self.probe.shortest(allowed - 1, attacking=False)
            if rest is None or (rest > 0 and claim.called_mate and not claim.replies):
                yield self.failure(claim, allowed)
                return
        if self.board.move_stack:  # other first moves are keys, which have a finding of their own
            yield from self.alternatives(claim, shown, rest + 1)
        if rest > 0:
            with self.after(claim.move):
                if main and not claim.replies and len(self.board.move_stack) > 1:  # a key alone is customary
                    yield from self.stops_early(claim)
                yield from self.defences(claim.replies, allowed - 1, main)

    def defences(self, claims: list[ClaimedMove], allowed: int, main: bool) -> Iterator[Notice]:
        if main and all(claim.move for claim in claims):  # a threat stands for all defences that are not shown
            yield from self.weak_defence(claims, allowed)
        for claim in claims:
            if claim.move or not self.board.is_check():
                with self.after(claim.move):
                    if main and claim is claims[0] and not claim.replies:
                        yield from self.stops_early(claim)
                    yield from self.attacks(claim.replies, allowed, main and claim is claims[0])

    def failure(self, claim: ClaimedMove, allowed: int) -> Notice:
        """Why the move just played does not mate within `allowed`, or at once if it is said to."""
        if self.board.is_stalemate():
            return self.notice("solution_slips", claim, "is stalemate")
        defences = self.probe.moves()
        if not defences:
            return self.notice("solution_slips", claim, "lets the defender claim a draw")
        if (allowed == 1 or claim.called_mate) and not claim.replies:
            return self.notice("solution_not_mate", claim, f"is not mate: {self.named(defences[0])} follows")
        refutation = next(move for move in defences if allowed == 1 or self.length_after(move, allowed - 1) is None)
        return self.notice("solution_slips", claim, f"does not mate in {allowed}: {self.named(refutation)}! refutes it")

    def alternatives(self, claim: ClaimedMove, shown: list[ClaimedMove], length: int) -> Iterator[Notice]:
        """The other moves that mate as quickly as the claimed one, and that the solution does not show."""
        known = {self.game.encode(other.move) for other in shown}
        candidates = [move for move in self.probe.candidates(length) if move not in known]
        others = [self.game.san(move) for move in candidates if self.probe.wins_with(move, length)]
        if others:
            with self.after(claim.move):
                if length == 1:
                    yield self.notice("alternative_mate", claim, f"is not the only mate: also {listed(others)}")
                else:
                    yield self.notice(
                        "alternative_move", claim, f"is not the only mate in {length}: also {listed(others)}"
                    )

    def weak_defence(self, claims: list[ClaimedMove], allowed: int) -> Iterator[Notice]:
        """A finding if none of the defences shown is a longest one."""
        longest = self.probe.shortest(allowed, attacking=False) if claims else None
        if longest is None or longest < 2:
            return
        lengths = [self.length_after(self.game.encode(claim.move), longest - 1) for claim in claims]
        if None not in lengths:
            best = next(move for move in self.probe.moves() if self.length_after(move, longest - 1) is None)
            remark = f"allows a mate in {lengths[0]}, where {self.named(best)} holds out for {longest}"
            with self.after(claims[0].move):
                yield self.notice("weak_defence", claims[0], remark)

    def stops_early(self, claim: ClaimedMove) -> Iterator[Notice]:
        if not self.puzzle.solution_faults:
            yield self.notice("solution_incomplete", claim, "ends the solution before the mate")

    def length_after(self, defence: int, allowed: int) -> int | None:
        self.probe.play(defence)
        try:
            return self.probe.shortest(allowed)
        finally:
            self.probe.undo()

    def named(self, move: int) -> str:
        return move_number(self.board.ply()) + self.game.san(move)

    def notice(self, code: str, claim: ClaimedMove, remark: str) -> Notice:
        """A finding about the move just played, with the moves that lead to it."""
        board = self.board.root()
        names = [move_number(board.ply()) + board.san_and_push(move) for move in self.board.move_stack]
        before = names[:1] + [name.rpartition("...")[2] for name in names[1:-1]]
        lead = f"after {' '.join(before)}, " if len(names) > 1 else ""
        return Notice(code, f"{lead}{names[-1]} {remark}", claim.line or None)
