"""What an audit can find, and how much each finding weighs."""

from collections.abc import Iterable, Sequence
from functools import lru_cache
from typing import Literal, NamedTuple

from matein.engine.mate.result import Finding, Result
from matein.puzzles.puzzle import Puzzle

Severity = Literal["fault", "undecided", "skipped", "note"]
Verdict = Literal["sound", "faulty", "undecided", "skipped"]
Gravity = Literal["diagram", "solution", "cook", "dual", "open", "remark"]
GRAVITIES: dict[Gravity, str] = {
    "diagram": "a broken diagram",
    "solution": "a wrong solution",
    "cook": "a cook",
    "dual": "a dual or a weak defence",
    "open": "an open question",
    "remark": "a remark",
}
"""The gravest first."""


class Kind(NamedTuple):
    gravity: Gravity
    severity: Severity
    summary: str


KINDS = {
    "invalid": Kind("diagram", "fault", "the record cannot be solved"),
    "no_mate": Kind("diagram", "fault", "no mate in the stated length"),
    "shorter_mate": Kind("diagram", "fault", "a shorter mate"),
    "misprint": Kind("diagram", "note", "a small change would make the solution sound"),
    "solution_illegal": Kind("solution", "fault", "an illegal move in the solution"),
    "solution_not_mate": Kind("solution", "fault", "the solution does not end in mate"),
    "solution_slips": Kind("solution", "fault", "a move of the solution lets the mate slip"),
    "multiple_keys": Kind("cook", "fault", "more than one key"),
    "solution_count": Kind("cook", "fault", "more or fewer solutions than stated"),
    "alternative_move": Kind("dual", "fault", "another winning move before the last"),
    "weak_defence": Kind("dual", "fault", "a defence that is not the longest"),
    "undecided": Kind("open", "undecided", "the budget ran out"),
    "alternative_mate": Kind("remark", "note", "another final mate"),
    "solution_incomplete": Kind("remark", "note", "the solution is right, but stops before the mate"),
    "depends_on_castling": Kind("remark", "note", "the verdict depends on a castling right"),
    "depends_on_en_passant": Kind("remark", "note", "the verdict depends on an en passant right"),
    "duplicate": Kind("remark", "note", "the position of an earlier record"),
    "skipped": Kind("remark", "skipped", "the record claims no mate"),
}
"""The gravest first."""
RANKS = {code: rank for rank, code in enumerate(KINDS)}
LISTED_MOVES = 12


def listed(moves: Sequence[str]) -> str:
    rest = len(moves) - LISTED_MOVES
    return ", ".join(sorted(moves)[:LISTED_MOVES]) + (f" and {rest} more" if rest > 0 else "")


@lru_cache(maxsize=16)
def codes_in(text: str | None, option: str) -> frozenset[str]:
    """The codes that an option lists, each by itself or by its gravity. Raises ValueError."""
    words = set((text or "").lower().replace(",", " ").split())
    if not words <= {*KINDS, *GRAVITIES}:
        raise ValueError(f"{option} must be among {', '.join([*KINDS, *GRAVITIES])}")
    return frozenset(code for code, kind in KINDS.items() if code in words or kind.gravity in words)


def ignored(text: str | None) -> frozenset[str]:
    """A record that was not checked, or not to the end, never passes for sound. Raises ValueError."""
    codes = codes_in(text, "ignore")
    if "undecided" in codes:
        raise ValueError("ignore cannot hide that a record is undecided")
    return codes - {"skipped"}


def ranked(findings: list[Finding], ignore: str | None) -> list[Finding]:
    left_out = ignored(ignore)
    return sorted([found for found in findings if found.code not in left_out], key=lambda found: RANKS[found.code])


def gravity(findings: Iterable[Finding]) -> Gravity | None:
    """That of the gravest finding; None if there is no more than a remark."""
    gravest = KINDS[min((finding.code for finding in findings), key=RANKS.__getitem__, default="skipped")].gravity
    return None if gravest == "remark" else gravest


def severity(code: str) -> Severity:
    return KINDS[code].severity


def verdict(findings: Iterable[Finding]) -> Verdict:
    """A record is sound only if nothing is wrong with it and nothing was left undecided."""
    severities = [KINDS[finding.code].severity for finding in findings]
    if "fault" in severities:
        return "faulty"
    return "undecided" if "undecided" in severities else "skipped" if "skipped" in severities else "sound"


def illegal_moves(puzzle: Puzzle) -> list[Finding]:
    return [Finding("solution_illegal", fault.message, fault.line) for fault in puzzle.solution_faults]


def skipped_findings(puzzle: Puzzle) -> list[Finding]:
    return [*illegal_moves(puzzle), Finding("skipped", "the record claims no mate; set mate to check it for one")]


def invalid_findings(result: Result) -> list[Finding]:
    """The findings of a record that could not be solved."""
    assert result.error is not None
    return [Finding("invalid", result.error.message, result.error.line)]
