"""From a record to its result: the one way that the command and the workers take."""

import time
from collections.abc import Callable
from dataclasses import replace

from matein.engine.mate.options import Options
from matein.engine.mate.result import Notice, Result
from matein.engine.mate.solver import Progress, Solver
from matein.engine.mate.validation import InvalidPosition, validate
from matein.engine.search.budget import StopFlag
from matein.engine.search.forced.driver import Undecided
from matein.engine.search.forced.link import Link
from matein.puzzles.findings import invalid_findings
from matein.puzzles.history import history_tag
from matein.puzzles.parsing import read_puzzle
from matein.puzzles.puzzle import Puzzle
from matein.puzzles.record import InvalidRecord, Record

REPETITION_PLIES = 4
STEP_BACK_LENGTH = 5
STEP_BACK_SHARE = 0.5
"""Of a puzzle's time, the most that finding the position may take."""


def solve_record(
    record: Record,
    options: Options,
    solver: Solver,
    stop: StopFlag | None = None,
    progress: Callable[[Progress], None] | None = None,
    link: Link | None = None,
) -> Result:
    """A bad record gives an `invalid` result, never an exception."""
    puzzle = Puzzle()
    try:
        options = prepare(record, puzzle, options, solver, stop)
    except InvalidRecord as fault:
        result = Result(status="invalid", error=Notice(fault.code, str(fault), fault.line or record.line))
    else:
        result = solver.solve(puzzle.board, options, stated=puzzle.stated, stop=stop, progress=progress, link=link)
        if result.error:
            result.error.line = record.line + record.fen_offset
        elif len(puzzle.board.move_stack) >= REPETITION_PLIES and (history := history_tag(puzzle.board)):
            puzzle.tags = puzzle.tags | {"History": history}
    result.index, result.id, result.tags = record.index, puzzle.id, puzzle.tags
    if puzzle.warnings:
        result.warnings = puzzle.warnings + result.warnings
    if options.check:
        from matein.puzzles.audit import audit

        result.findings = invalid_findings(result) if result.error else audit(puzzle, result, solver, options, stop)
    return result


def prepare(record: Record, puzzle: Puzzle, options: Options, solver: Solver, stop: StopFlag | None) -> Options:
    """Fill `puzzle` with the position to solve, and return the options to solve it with. Raises InvalidRecord."""
    read_puzzle(record, puzzle, options.position)
    if options.rules == "auto" and (rules := puzzle.tags.get("Rules")) in ("game", "composition"):
        options = replace(options, rules="game" if rules == "game" else "composition")
    if not puzzle.step_back:
        return options
    if options.rules == "auto":
        options = replace(options, rules="game")
    started = time.monotonic()
    step_back(puzzle, options, solver, stop)
    return replace(options, time=max(options.time - (time.monotonic() - started), options.time * STEP_BACK_SHARE))


def step_back(puzzle: Puzzle, options: Options, solver: Solver, stop: StopFlag | None) -> None:
    """From a final checkmate, go back through the winner's turns while each had a short forced mate."""
    bound = options.mate or puzzle.stated or STEP_BACK_LENGTH
    length = min(STEP_BACK_LENGTH, abs(bound))
    deadline = time.monotonic() + options.time * STEP_BACK_SHARE
    puzzle.board.pop()
    puzzle.step_back = False
    while len(puzzle.board.move_stack) >= 2:
        earlier = puzzle.board.copy()
        earlier.pop()
        earlier.pop()
        remaining = max(deadline - time.monotonic(), 1e-6)
        try:
            if not solver.probe(validate(earlier)[0], replace(options, time=remaining), stop).holds(length):
                return
        except InvalidPosition:
            return
        except Undecided:
            message = "the budget ran out while stepping back, so the forced mate may begin earlier"
            puzzle.warnings.append(Notice("step_back_undecided", message))
            return
        puzzle.board = earlier
