"""Audits a helpmate: its length, the number of its solutions, and those that the record stores."""

from collections.abc import Iterator, Sequence

from matein.engine.mate.board.board import Board
from matein.engine.mate.result import Finding, Result
from matein.puzzles.audit.findings import illegal_moves
from matein.puzzles.puzzle import ClaimedMove, Puzzle

SHOWN = 3


def audit_help(puzzle: Puzzle, result: Result) -> list[Finding]:
    """The result must be of a search for all solutions."""
    findings, solutions = illegal_moves(puzzle), result.solutions or []
    stored = list(lines_of(puzzle.board.copy(), puzzle.solution))
    intended = puzzle.intended or max(len(stored), 1)
    if result.status == "no_mate":
        findings.append(Finding("no_mate", f"{result.stipulation} has no solution"))
    elif result.mate_in and result.stated and result.mate_in < result.stated:
        findings.append(Finding("shorter_mate", f"there is a shorter solution: {' '.join(result.line)}"))
    if len(solutions) > intended or (result.all_keys and 0 < len(solutions) < intended):
        count = f"{'' if result.all_keys else 'at least '}{len(solutions)}"
        unstored = [" ".join(line) for line in solutions if line not in stored][:SHOWN]
        examples = f": {'; '.join(unstored)}" if unstored and len(solutions) > intended else ""
        findings.append(Finding("solution_count", f"solutions: {intended} claimed, {count} found{examples}"))
    if not result.all_keys:
        return [*findings, Finding("undecided", "not all solutions are known")]
    starts = {tuple(line[:length]) for line in solutions for length in range(1, len(line))}
    for line in stored if not puzzle.solution_faults else ():
        if tuple(line) in starts:
            findings.append(Finding("solution_incomplete", f"{' '.join(line)} ends the solution before the mate"))
        elif line not in solutions:
            findings.append(Finding("solution_not_mate", f"{' '.join(line)} is no solution"))
    return findings


def lines_of(board: Board, claims: Sequence[ClaimedMove]) -> Iterator[list[str]]:
    for claim in claims:
        if not claim.doubted and (san := board.san(claim.move)) != "--":
            board.push(claim.move)
            yield from ([san, *rest] for rest in list(lines_of(board, claim.replies)) or [[]])
            board.pop()
