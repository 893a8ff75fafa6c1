"""Audits a solved record against its own claims: length, key, stored solution and rights."""

import time
from collections.abc import Iterator
from dataclasses import replace

import chess

from matein.engine.mate.options import MAX_MATE, Options
from matein.engine.mate.result import Notice, Result
from matein.engine.mate.solver import Solver
from matein.engine.mate.validation import validate
from matein.engine.search.budget import StopFlag
from matein.engine.search.forced.driver import Undecided
from matein.puzzles.audit_rights import other_rights
from matein.puzzles.audit_solution import SolutionAudit, claimed_length
from matein.puzzles.findings import listed
from matein.puzzles.puzzle import Puzzle

LONGER_LOOK = 1.0
"""Seconds spent looking for the true length, where there is no mate in the stated one."""
LAST_GLANCE = 0.001
"""Seconds for a search that starts when the audit's time is up."""


def audit(
    puzzle: Puzzle, result: Result, solver: Solver, options: Options, stop: StopFlag | None = None
) -> list[Notice]:
    """The findings of a puzzle whose result is not invalid. The audit has `options.time` to itself."""
    return list(Audit(puzzle, result, solver, options, stop).findings())


def mate_text(length: int) -> str:
    return f"mate in {length}" if length > 0 else f"mate in {-length} for the opponent"


def outcome_text(result: Result) -> str:
    if result.mate_in is None:
        return "no mate in that length"
    return f"a {mate_text(result.mate_in)}" + (f" by {listed(result.keys)}" if result.keys else "")


def is_complete(result: Result) -> bool:
    """Whether the length and the keys are both proved."""
    if result.mate_in is None:
        return result.status == "no_mate"
    return result.shortest and (result.all_keys or result.mate_in < 0)


class Audit:
    def __init__(self, puzzle: Puzzle, result: Result, solver: Solver, options: Options, stop: StopFlag | None) -> None:
        assert result.rules is not None
        self.puzzle = puzzle
        self.board, _ = validate(puzzle.board)
        self.solver = solver
        self.stop = stop
        self.shown = claimed_length(self.board, puzzle.solution)
        self.bound = result.stated or options.mate
        self.limit = options.mate
        self.unbounded = result if self.bound is None else None
        if self.bound is None and result.status == "unknown" and 0 < abs(self.shown) <= MAX_MATE:
            self.bound = self.shown  # an endless search cannot refute, but the solution's own length can be tested
        self.options = replace(options, goal="keys", rules=result.rules, mate=self.bound, certificate=False, tree=False)
        self.deadline = time.monotonic() + options.time
        self.result = result
        if self.is_past_limit():
            return
        if self.bound and (self.unbounded or self.limit not in (None, self.bound)):
            self.result = self.solve(self.board, self.timed())
        elif options.goal != "keys" and result.status == "mate" and not is_complete(result):
            keyed = self.solve(self.board, self.timed())
            self.result = keyed if keyed.status == "mate" else result

    def is_past_limit(self) -> bool:
        """Whether `mate` keeps the search from reaching the stated length."""
        return bool(self.bound and self.limit and abs(self.bound) > abs(self.limit))

    def timed(self) -> Options:
        return replace(self.options, time=max(self.deadline - time.monotonic(), LAST_GLANCE))

    def solve(self, board: chess.Board, options: Options) -> Result:
        return self.solver.solve(board, options, stop=self.stop)

    def findings(self) -> Iterator[Notice]:
        result = self.result
        yield from (replace(fault, code="solution_illegal") for fault in self.puzzle.solution_faults)
        length = self.bound
        if length and self.is_past_limit():
            yield from self.shorter_mate(length)
            yield Notice("undecided", f"{mate_text(length)} is stated, but the search was limited to {self.limit}")
            return
        if result.mate_in is not None:
            length = self.bound or max(result.mate_in, self.shown, key=abs)
            yield from self.mate_findings(length)
        elif result.status == "no_mate":
            longer = self.look_further()
            yield self.no_mate(longer)
            if longer.mate_in and length and longer.mate_in * length > 0:
                length = longer.mate_in
        else:
            claim = f"{mate_text(length)} is" if length else "no length is stated, and a mate is"
            known = f"; there is none within {result.no_mate_within}" if result.no_mate_within else ""
            yield Notice("undecided", f"{claim} neither proved nor refuted{known}")
        if length:
            yield from self.solution_findings(length)
        if is_complete(result):
            yield from self.rights_findings()

    def shorter_mate(self, claimed: int) -> Iterator[Notice]:
        result = self.result
        if result.mate_in and abs(result.mate_in) < abs(claimed):
            start = f", starting {result.line[0]}" if result.mate_in > 0 else ""
            yield Notice("shorter_mate", f"there is a {mate_text(result.mate_in)}{start}; {abs(claimed)} is claimed")

    def mate_findings(self, claimed: int) -> Iterator[Notice]:
        result = self.result
        assert result.mate_in is not None
        yield from self.shorter_mate(claimed)
        if len(result.keys) > 1:
            if claimed == 1 and result.rules == "game":  # puzzle sites accept any mating move
                yield Notice("alternative_mate", f"{len(result.keys)} moves mate: {listed(result.keys)}")
            else:
                yield Notice("multiple_keys", f"{len(result.keys)} keys: {listed(result.keys)}")
        if not is_complete(result):
            doubt = "another key" if result.shortest else "a shorter mate"
            yield Notice("undecided", f"{mate_text(result.mate_in)} is proved, but {doubt} is not ruled out")

    def look_further(self) -> Result:
        if self.unbounded:
            return self.unbounded
        seconds = min(LONGER_LOOK, self.options.time)
        self.deadline += seconds
        return self.solve(self.board, replace(self.options, mate=None, goal="shortest", time=seconds))

    def no_mate(self, longer: Result) -> Notice:
        message = f"there is no {mate_text(self.bound)}" if self.bound else "there is no mate"
        if longer.mate_in is not None:
            message += f"; {'the shortest is' if longer.shortest else 'there is'} a {mate_text(longer.mate_in)}"
            message += f", starting {longer.line[0]}" if longer.mate_in > 0 else ""
        elif self.bound and longer.no_mate_within > self.bound > 0:
            message += f", nor in up to {longer.no_mate_within}"
        return Notice("no_mate", message)

    def solution_findings(self, length: int) -> Iterator[Notice]:
        if self.puzzle.solution or self.puzzle.claimed_keys:
            probe = self.solver.probe(self.board, self.timed(), self.stop)
            try:
                yield from SolutionAudit(self.puzzle, self.board, probe).findings(length)
            except Undecided:
                yield Notice("undecided", "the stored solution was not checked to its end")

    def rights_findings(self) -> Iterator[Notice]:
        result = self.result
        for right in other_rights(self.board, result):
            other = self.solve(right.board, replace(self.timed(), mate=self.bound or result.mate_in))
            if other.status == "invalid":  # the right gave the only legal move
                yield Notice(right.code, f"{right.condition}, {other.error.message if other.error else ''}")
            elif not is_complete(other):
                yield Notice("undecided", f"the verdict is not known {right.condition}")
            elif (other.mate_in, set(other.keys)) != (result.mate_in, set(result.keys)):
                yield Notice(right.code, f"{right.condition}, there is {outcome_text(other)}")
