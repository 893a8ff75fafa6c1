"""What an audit can find, and how much each finding weighs."""

from collections.abc import Iterable, Sequence
from typing import Literal, NamedTuple

from matein.engine.mate.result import Notice, Result
from matein.puzzles.puzzle import Puzzle

Severity = Literal["fault", "undecided", "skipped", "note"]
Verdict = Literal["sound", "faulty", "undecided", "skipped"]


class Kind(NamedTuple):
    severity: Severity
    summary: str


KINDS = {
    "invalid": Kind("fault", "the record cannot be solved"),
    "no_mate": Kind("fault", "no mate in the stated length"),
    "shorter_mate": Kind("fault", "a shorter mate"),
    "multiple_keys": Kind("fault", "more than one key"),
    "solution_count": Kind("fault", "more or fewer solutions than stated"),
    "solution_illegal": Kind("fault", "an illegal move in the solution"),
    "solution_not_mate": Kind("fault", "the solution does not end in mate"),
    "solution_slips": Kind("fault", "a move of the solution lets the mate slip"),
    "weak_defence": Kind("fault", "a defence that is not the longest"),
    "alternative_move": Kind("fault", "another winning move before the last"),
    "undecided": Kind("undecided", "the budget ran out"),
    "skipped": Kind("skipped", "the record claims no mate"),
    "alternative_mate": Kind("note", "another final mate"),
    "solution_incomplete": Kind("note", "the solution is right, but stops before the mate"),
    "depends_on_castling": Kind("note", "the verdict depends on a castling right"),
    "depends_on_en_passant": Kind("note", "the verdict depends on an en passant right"),
    "duplicate": Kind("note", "the position of an earlier record"),
}
LISTED_MOVES = 12


def listed(moves: Sequence[str]) -> str:
    rest = len(moves) - LISTED_MOVES
    return ", ".join(sorted(moves)[:LISTED_MOVES]) + (f" and {rest} more" if rest > 0 else "")


def severity(code: str) -> Severity:
    return KINDS[code].severity


def verdict(findings: Iterable[Notice]) -> Verdict:
    """A record is sound only if nothing is wrong with it and nothing was left undecided."""
    severities = [KINDS[finding.code].severity for finding in findings]
    if "fault" in severities:
        return "faulty"
    return "undecided" if "undecided" in severities else "skipped" if "skipped" in severities else "sound"


def illegal_moves(puzzle: Puzzle) -> list[Notice]:
    return [Notice("solution_illegal", fault.message, fault.line) for fault in puzzle.solution_faults]


def skipped_findings(puzzle: Puzzle) -> list[Notice]:
    return [*illegal_moves(puzzle), Notice("skipped", "the record claims no mate; set mate to check it for one")]


def invalid_findings(result: Result) -> list[Notice]:
    """The findings of a record that could not be solved."""
    assert result.error is not None
    return [Notice("invalid", result.error.message, result.error.line)]
