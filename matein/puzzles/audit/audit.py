"""Audits a solved record against its own claims: length, key, stored solution and rights."""

from dataclasses import replace
from functools import lru_cache

from matein.engine.mate.board.board import Board
from matein.engine.mate.options import MAX_MATE, Options
from matein.engine.mate.problem import Problem
from matein.engine.mate.result import Finding, InvalidInput, Result
from matein.engine.mate.solver import MateSolver
from matein.engine.mate.stipulations.stipulation import KINDS
from matein.engine.search.budget import Budget, StopFlag
from matein.engine.search.forced.driver import Undecided
from matein.puzzles.audit.findings import illegal_moves, listed
from matein.puzzles.audit.rights import other_rights
from matein.puzzles.audit.solution import SolutionAudit, claimed_length
from matein.puzzles.puzzle import Puzzle
from matein.puzzles.write.wording import numbered_line

LONGER_LOOK = 1.0
"""Seconds spent looking for the true length, where there is no mate in the stated one."""
LAST_GLANCE = 0.001
"""Seconds for a search that starts when the audit's time is up."""


def audit(
    puzzle: Puzzle, problem: Problem, result: Result, solver: MateSolver, options: Options, stop: StopFlag | None
) -> list[Finding]:
    """The findings of a puzzle whose result is not invalid. The audit has the options' time to itself."""
    if problem.stipulation.is_help:
        from matein.puzzles.audit.help_play import audit_help

        if options.goal == "any":
            result = replace(
                solver.search(problem, with_goal(options, "keys"), solver.budget(options, stop)), stated=result.stated
            )
        return audit_help(puzzle, result)
    return Audit(puzzle, problem, result, solver, options, stop).check()


@lru_cache(maxsize=4)
def with_goal(options: Options, goal: str) -> Options:
    return replace(options, goal=goal)  # type: ignore[arg-type]


def is_complete(result: Result) -> bool:
    """Whether the length and the keys are both proved."""
    if result.mate_in is None:
        return result.status == "no_mate"
    return result.shortest and (result.all_keys or result.mate_in < 0)


class Audit:
    def __init__(
        self,
        puzzle: Puzzle,
        problem: Problem,
        result: Result,
        solver: MateSolver,
        options: Options,
        stop: StopFlag | None,
    ) -> None:
        self.puzzle, self.problem, self.result = puzzle, problem, result
        self.solver, self.options, self.stop = solver, options, stop
        self.findings, self.aim = illegal_moves(puzzle), KINDS[problem.stipulation.kind]
        self.clock, self.seconds = solver.budget(options, stop), options.seconds
        self.shown = claimed_length(problem.board, puzzle.solution)
        self.bound = result.stated or options.mate or problem.stipulation.signed_like()
        self.limit = options.mate
        if self.bound and problem.stipulation.attacker == "either" and result.mate_in:
            self.bound = abs(self.bound) if result.mate_in > 0 else -abs(self.bound)
            self.limit = self.limit and problem.stipulation.signed_like(result.mate_in)
        self.unbounded = result if self.bound is None else None
        if self.bound is None and result.status == "unknown" and 0 < abs(self.shown) <= MAX_MATE:
            self.bound = self.shown  # an endless search cannot refute, but the solution's own length can be tested
        if self.is_past_limit():
            return
        if self.bound and (self.unbounded or self.limit not in (None, self.bound)):
            self.result = self.solve(problem.board, self.bound, "keys", self.budget())
        elif options.goal != "keys" and result.status == "mate" and not is_complete(result):
            keyed = self.solve(problem.board, self.bound, "keys", self.budget())
            self.result = keyed if keyed.status == "mate" else result
        if (
            result.mate_in == self.result.mate_in
            and len(self.result.keys) > len(result.keys)
            and self.limit in (None, self.bound)
        ):
            result.keys, result.all_keys = list(dict.fromkeys(result.keys + self.result.keys)), self.result.all_keys

    def mate_text(self, length: int) -> str:
        return f"{self.aim} in {length}" if length > 0 else f"{self.aim} in {-length} for the opponent"

    def outcome_text(self, result: Result) -> str:
        if result.mate_in is None:
            return f"no {self.aim} in that length"
        return f"a {self.mate_text(result.mate_in)}" + (f" by {listed(result.keys)}" if result.keys else "")

    def is_past_limit(self) -> bool:
        """Whether `mate` keeps the search from reaching the stated length."""
        return bool(self.bound and self.limit and abs(self.bound) > abs(self.limit))

    def budget(self) -> Budget:
        return self.solver.budget(self.options, self.stop, max(self.seconds - self.clock.elapsed, LAST_GLANCE))

    def solve(self, board: Board, length: int | None, goal: str, budget: Budget) -> Result:
        problem = Problem(board, self.problem.stipulation.with_length(length), self.problem.rules)
        return self.solver.search(problem, with_goal(self.options, goal), budget)

    def check(self) -> list[Finding]:
        result, length = self.result, self.bound
        if length and self.is_past_limit():
            self.check_length(length)
            self.add("undecided", f"{self.mate_text(length)} is stated, but the search was limited to {self.limit}")
            return self.findings
        if result.mate_in is not None:
            length = self.bound or max(result.mate_in, self.shown, key=abs)
            self.check_length(length)
            self.check_keys(length)
        elif result.status == "no_mate":
            longer = self.look_further()
            self.add_at_key("no_mate", self.no_mate(longer), [longer.line])
            if longer.mate_in and length and longer.mate_in * length > 0:
                length = longer.mate_in
        else:
            claim = f"{self.mate_text(length)} is" if length else "no length is stated, and a mate is"
            known = f"; there is none within {result.no_mate_within}" if result.no_mate_within else ""
            self.add("undecided", f"{claim} neither proved nor refuted{known}")
        if length and (self.puzzle.solution or self.puzzle.claimed_keys):
            self.check_solution(length)
        if is_complete(result):
            self.check_rights()
        return self.findings

    def add(self, code: str, message: str) -> None:
        self.findings.append(Finding(code, message))

    def add_at_key(self, code: str, message: str, lines: list[list[str]]) -> None:
        """The lines start from the diagram. One that is just the stored key corrects nothing."""
        board, key = self.problem.board, next(iter(self.puzzle.solution), None)
        stored = [board.san(key.move)] if key else []
        corrections = [numbered_line(line, board.fen()) for line in lines if line and line != stored]
        self.findings.append(Finding(code, message, None, key.place if key else None, corrections))

    def check_length(self, claimed: int) -> None:
        result = self.result
        if result.mate_in and abs(result.mate_in) < abs(claimed):
            start = f", starting {result.line[0]}" if result.mate_in > 0 else ""
            message = f"there is a {self.mate_text(result.mate_in)}{start}; {abs(claimed)} is claimed"
            self.add_at_key("shorter_mate", message, [result.line])

    def check_keys(self, claimed: int) -> None:
        result = self.result
        if intended := self.puzzle.intended:
            if len(result.keys) > intended or (result.all_keys and len(result.keys) < intended):
                self.add("solution_count", f"solutions: {intended} claimed, but the keys are {listed(result.keys)}")
        elif len(result.keys) > 1 and claimed == 1 and result.rules == "game":  # puzzle sites accept any mating move
            self.add("alternative_mate", f"{len(result.keys)} moves mate: {listed(result.keys)}")
        elif len(result.keys) > 1:
            keys = sorted(result.keys)
            self.add_at_key("multiple_keys", f"{len(keys)} keys: {', '.join(keys)}", [[key] for key in keys])
        if result.mate_in and not is_complete(result):
            doubt = "another key" if result.shortest else "a shorter mate"
            self.add("undecided", f"{self.mate_text(result.mate_in)} is proved, but {doubt} is not ruled out")

    def look_further(self) -> Result:
        if self.unbounded:
            return self.unbounded
        seconds = min(LONGER_LOOK, self.options.seconds)
        self.seconds += seconds
        return self.solve(self.problem.board, None, "shortest", self.solver.budget(self.options, self.stop, seconds))

    def no_mate(self, longer: Result) -> str:
        message = f"there is no {self.mate_text(self.bound)}" if self.bound else "there is no mate"
        if longer.mate_in is not None:
            message += f"; {'the shortest is' if longer.shortest else 'there is'} a {self.mate_text(longer.mate_in)}"
            message += f", starting {longer.line[0]}" if longer.mate_in > 0 else ""
        elif self.bound and longer.no_mate_within > self.bound > 0:
            message += f", nor in up to {longer.no_mate_within}"
        return message

    def check_solution(self, length: int) -> None:
        probe = self.solver.probe(self.problem, self.options, self.budget())
        try:
            SolutionAudit(self.puzzle, probe, self.findings, self.problem.stipulation.kind).check(length)
        except Undecided:
            self.add("undecided", "the stored solution was not checked to its end")

    def check_rights(self) -> None:
        result = self.result
        for right in other_rights(self.problem.board, result):
            try:
                other = self.solve(right.board, self.bound or result.mate_in, "keys", self.budget())
            except InvalidInput as fault:  # the right gave the only legal move
                self.add(right.code, f"{right.condition}, {fault}")
                continue
            if not is_complete(other):
                self.add("undecided", f"the verdict is not known {right.condition}")
            elif (other.mate_in, set(other.keys)) != (result.mate_in, set(result.keys)):
                self.add(right.code, f"{right.condition}, there is {self.outcome_text(other)}")
