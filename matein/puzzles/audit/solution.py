# cython: infer_types=True
"""Checks each move of a record's stored solution."""

from collections.abc import Collection, Sequence

import cython
from cython.cimports.matein.engine.mate.board.board import Board
from cython.cimports.matein.engine.search.forced.driver import Driver
from cython.cimports.matein.engine.search.game import REFUTED, Move

from matein.engine.mate.board.board import NULL_MOVE
from matein.engine.mate.judge import mate_after, refutation
from matein.engine.mate.result import Finding
from matein.engine.mate.stipulations.stipulation import KINDS
from matein.puzzles.audit.findings import listed
from matein.puzzles.puzzle import ClaimedMove, Puzzle
from matein.puzzles.write.wording import move_number, numbered_line


def claimed_length(board: Board, solution: Sequence[ClaimedMove]) -> int:
    """The length of the main line if it ends in mate or in `#`, negative if the side to move is mated; otherwise 0."""
    plies, is_mate = 0, False
    while solution:
        board.push(solution[0].move)
        plies, is_mate, solution = plies + 1, solution[0].called_mate, solution[0].replies
    is_mate = is_mate or board.is_checkmate()
    for _ in range(plies):
        board.pop()
    return 0 if not is_mate else (plies + 1) // 2 if plies % 2 else -(plies // 2)


class SolutionAudit:
    """Walks the solution on a probe, and adds to `findings`. `allowed` is the moves that the attacker has left."""

    def __init__(self, puzzle: Puzzle, probe: Driver, findings: list[Finding], kind: str = "#") -> None:
        self.kind = kind
        self.puzzle, self.board, self.probe = puzzle, puzzle.board.copy(), probe
        self.start, self.findings = self.board.played, findings

    def check(self, length: int) -> None:
        """Raises Undecided when the budget runs out."""
        if length < 0:
            self.defences(self.puzzle.solution, -length, True)
            return
        first_moves = [claim.move for claim in self.puzzle.solution]
        for key in dict.fromkeys(self.puzzle.claimed_keys):
            if key not in first_moves:
                self.attack(ClaimedMove(key, 0, False, False, [], 0), set(), length, False)
        self.attacks(self.puzzle.solution, length, True)

    def play(self, move: Move) -> cython.void:
        self.probe.play(move)
        self.board.push(move)

    def undo(self) -> cython.void:
        self.probe.undo()
        self.board.pop()

    def attacks(self, claims: Sequence[ClaimedMove], allowed: cython.int, main: cython.bint) -> cython.void:
        """Tries, and sidelines that show no mate, claim nothing."""
        answers = [claim for claim in claims if claim.move != NULL_MOVE and not claim.doubted]
        shown = {claim.move for claim in answers}
        for claim in answers:
            if claim is answers[0] or claimed_length(self.board, [claim]) > 0:
                self.attack(claim, shown, allowed, main and claim is answers[0])
        for claim in claims:
            if claim.move == NULL_MOVE and allowed > 1:  # set play
                self.play(claim.move)
                self.defences(claim.replies, allowed - 1, False)
                self.undo()

    def attack(self, claim: ClaimedMove, shown: Collection[int], allowed: cython.int, main: cython.bint) -> cython.void:
        is_key: cython.bint = self.board.played == self.start  # other first moves have a finding of their own
        is_forbidden = self.kind == "r#" and claim.move not in self.probe.moves()
        self.play(claim.move)
        rest = self.probe.shortest(allowed - 1, False)
        if is_forbidden:
            self.add("solution_slips", claim, "passes over a mate, which a reflexmate forbids")
        elif rest == REFUTED or (rest > 0 and claim.called_mate and not claim.replies):
            self.failure(claim, allowed)
        else:
            if not is_key:
                self.alternatives(claim, shown, rest + 1)
            if rest > 0 and main and not claim.replies and not is_key:  # a key alone is customary
                self.stops_early(claim)
            if rest > 0:
                self.defences(claim.replies, allowed - 1, main)
        self.undo()

    def defences(self, claims: Sequence[ClaimedMove], allowed: cython.int, main: cython.bint) -> cython.void:
        if main and claims and NULL_MOVE not in [claim.move for claim in claims]:  # a threat stands for those not shown
            self.weak_defence(claims, allowed)
        for claim in claims:
            self.play(claim.move)
            if main and claim is claims[0] and not claim.replies and not self.board.is_over():
                self.stops_early(claim)
            self.attacks(claim.replies, allowed, main and claim is claims[0])
            self.undo()

    def failure(self, claim: ClaimedMove, allowed: int) -> None:
        """Why the move just played does not mate within `allowed`, or at once if it is said to."""
        self.undo()
        length = self.probe.shortest(allowed, True)
        line = self.probe.line(length, True, True) if length > 0 else []
        right = [self.written(line)] if line and line[0] != claim.move else []
        self.play(claim.move)
        defences = self.probe.moves()
        if not defences:
            ending = "is checkmate" if self.board.is_check() else "is stalemate"
            self.add(
                "solution_slips", claim, ending if self.board.is_over() else "lets the defender claim a draw", right
            )
        elif (allowed == 1 or claim.called_mate) and not claim.replies and self.kind == "#":
            self.add("solution_not_mate", claim, f"is not mate: {self.named(defences[0])} follows", right)
        else:
            defence = self.named(refutation(self.probe, allowed - 1))
            goal = "mate" if self.kind == "#" else "solve it"
            self.add("solution_slips", claim, f"does not {goal} in {allowed}: {defence}! refutes it", right)

    def alternatives(self, claim: ClaimedMove, shown: Collection[int], length: int) -> None:
        """The other moves that mate as quickly as the one just played, and that the solution does not show."""
        self.undo()
        candidates = [move for move in self.probe.candidates(length) if move not in shown]
        moves = [move for move in candidates if self.probe.wins_with(move, length)]
        others, lines = [self.board.san(move) for move in moves], [self.written([move]) for move in moves]
        self.play(claim.move)
        if others and length == 1 and self.kind == "#":
            self.add("alternative_mate", claim, f"is not the only mate: also {listed(others)}", lines)
        elif others:
            self.add(
                "alternative_move",
                claim,
                f"is not the only {KINDS[self.kind]} in {length}: also {listed(others)}",
                lines,
            )

    def weak_defence(self, claims: Sequence[ClaimedMove], allowed: int) -> None:
        """A finding if none of the defences shown is a longest one."""
        longest = self.probe.shortest(allowed, False)
        lengths = (
            [mate_after(self.probe, claim.move, longest - 1, False) for claim in claims] if longest >= 2 else [REFUTED]
        )
        if REFUTED not in lengths:
            line = self.probe.line(longest, False, True)
            best, lines = self.named(line[0]), [self.written(line)]
            self.play(claims[0].move)
            self.add(
                "weak_defence", claims[0], f"allows a mate in {lengths[0]}, where {best} holds out for {longest}", lines
            )
            self.undo()

    def stops_early(self, claim: ClaimedMove) -> None:
        if not self.puzzle.solution_faults:
            self.add("solution_incomplete", claim, "ends the solution before the mate")

    def named(self, move: int) -> str:
        return move_number(self.board.ply) + self.board.san(move)

    def written(self, line: list[int]) -> str:
        return numbered_line(self.board.spell(line), self.board.fen())

    def add(self, code: str, claim: ClaimedMove, remark: str, corrections: Sequence[str] = ()) -> None:
        """A finding about the move just played, with the moves that lead to it."""
        moves = [self.board.pop() for _ in range(self.board.played - self.start)]
        names = []
        for move in reversed(moves):
            names.append(self.named(move))
            self.board.push(move)
        last = names.pop()
        lead = " ".join(names[:1] + [name.rpartition("...")[2] for name in names[1:]])
        message = f"after {lead}, {last} {remark}" if lead else f"{last} {remark}"
        self.findings.append(Finding(code, message, claim.line or None, claim.place or None, sorted(corrections)))
