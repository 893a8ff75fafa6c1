# cython: infer_types=True
"""From a record to its result: the one way that the library, the command and the workers take."""

from collections.abc import Callable
from dataclasses import replace

from matein.engine.mate.board.history import history_tag
from matein.engine.mate.options import Options
from matein.engine.mate.problem import Problem, choose_rules
from matein.engine.mate.result import InvalidInput, Notice, Progress, Result
from matein.engine.mate.solver import MateSolver
from matein.engine.mate.stipulations.stipulation import Stipulation
from matein.engine.search.budget import Budget, StopFlag
from matein.engine.search.forced.driver import Undecided
from matein.engine.search.game import REFUTED
from matein.puzzles.audit.findings import ignored, invalid_findings, ranked, skipped_findings
from matein.puzzles.puzzle import Puzzle
from matein.puzzles.read.entry import Entry
from matein.puzzles.read.names import book_name
from matein.puzzles.read.problems import read_puzzle
from matein.puzzles.read.record import Record
from matein.puzzles.read.records import read_diagram_entry, read_entry

SHORT_LOOK = 30_000
"""Nodes, about 50 ms, for a record that claims no mate."""
SHORT_LOOK_NOTE = "the record claims no mate, so it got only a short look; set time or mate to look longer"
STEP_BACK_LENGTH = 5
STEP_BACK_SHARE = 0.5
"""Of a puzzle's time, the most that finding the position may take."""
BROKEN = ("invalid", "no_mate", "shorter_mate")
MISPRINT_SECONDS = 2.0

Listener = Callable[[Progress], None] | None
FirstMoves = Callable[[list[int]], list[int]] | None
"""Picks, from the legal first moves, those that the attacker may make."""


def solve_record(
    record: Record,
    options: Options,
    solver: MateSolver,
    stop: StopFlag | None = None,
    progress: Listener = None,
    first_moves: FirstMoves = None,
) -> Result:
    """A bad record gives an `invalid` result, never an exception."""
    entry = None
    warnings: list[Notice] = []
    try:
        entry = read_entry(record)
        puzzle = read_puzzle(record, entry, options.position, warnings, options.stipulation)
        result = solve_puzzle(puzzle, options, solver, stop, progress, first_moves)
    except InvalidInput as fault:
        fault.line = notice_of(fault, record).line
        result = invalid_result(fault, options)
    result.index = record.index
    if entry is None and record.format == "diagram":  # a faulty twin still has its name
        entry = read_diagram_entry(record)
    if entry is not None:
        result.id, result.tags = entry.id, entry.tags | result.tags if result.tags else entry.tags
    if warnings:
        result.warnings = warnings + result.warnings
    if entry is not None and options.check:
        result.name = book_name(entry.tags, result.stated)
        result.movetext = record.text if record.format == "pgn" else None
        if result.findings and result.findings[0].code in BROKEN and "misprint" not in ignored(options.ignore):
            add_misprints(record, entry, result, options, solver, stop)
    return result


def add_misprints(
    record: Record, entry: Entry, result: Result, options: Options, solver: MateSolver, stop: StopFlag | None
) -> None:
    def read(fen: str) -> Puzzle:
        return read_puzzle(record, replace(entry, fen=fen), options.position, [], options.stipulation)

    if entry.fen and (entry.moves.strip() or entry.keys) and not result.chess960:
        from matein.puzzles.audit.misprints import find_misprints

        budget = solver.budget(options, stop, min(MISPRINT_SECONDS, options.seconds))
        found = find_misprints(entry.fen, f"{entry.moves} {entry.keys}", read, options, solver, budget)
        result.findings = ranked([*(result.findings or []), *found], options.ignore)


def notice_of(fault: InvalidInput, record: Record) -> Notice:
    is_about_fen = fault.fen or fault.code == "bad_fen"
    return Notice(fault.code, str(fault), fault.line or record.line + (record.fen_offset if is_about_fen else 0))


def invalid_result(fault: InvalidInput, options: Options) -> Result:
    result = Result(fen=fault.fen, status="invalid", error=Notice(fault.code, str(fault), fault.line))
    result.findings = ranked(invalid_findings(result), options.ignore) if options.check else None
    return result


def solve_puzzle(
    puzzle: Puzzle,
    options: Options,
    solver: MateSolver,
    stop: StopFlag | None,
    progress: Listener,
    first_moves: FirstMoves,
) -> Result:
    """Raises InvalidInput."""
    board, is_asked = puzzle.board, puzzle.claims_mate or bool(options.mate or options.stipulation)
    if options.check and not is_asked:
        rules = choose_rules(board, puzzle.rules if options.rules == "auto" else options.rules)
        findings = ranked(skipped_findings(puzzle), options.ignore)
        return Result(fen=board.fen(), chess960=board.chess960, rules=rules, findings=findings)
    seconds = options.seconds
    warnings: list[Notice] = []
    if puzzle.is_game and board.is_checkmate():
        budget = solver.budget(options, stop, seconds * STEP_BACK_SHARE)
        puzzle = step_back(puzzle, options, solver, budget, warnings)
        seconds = max(seconds - budget.elapsed, seconds * STEP_BACK_SHARE)
    problem = puzzle.problem(options)
    if first_moves is not None:
        problem.first_moves = first_moves(problem.board.legal_moves())
    is_short = not is_asked and options.time is None and options.nodes is None
    budget = Budget(seconds, SHORT_LOOK if is_short else options.nodes, solver.memory, stop)
    result = solver.search(problem, options, budget, progress)
    result.stated, result.warnings = puzzle.stated, warnings
    if is_short and budget.nodes >= SHORT_LOOK:
        warnings.append(Notice("short_look", SHORT_LOOK_NOTE))
    if problem.board.repeated():
        result.tags = {"History": history_tag(problem.board)}
    if options.themes and (result.mate_in or 0) > 0 and problem.stipulation.kind == "#":
        add_themes(puzzle, result)
    if options.certificate or options.tree:
        solver.attach_solutions(problem, result, options, stop)
    if options.check:
        from matein.puzzles.audit.audit import audit

        result.findings = ranked(audit(puzzle, problem, result, solver, options, stop), options.ignore)
    return result


def add_themes(puzzle: Puzzle, result: Result) -> None:
    """Of the record's own line if that is a mate of the same length, since equally long lines can end differently."""
    from matein.puzzles.mine.difficulty import difficulty
    from matein.puzzles.mine.themes import themes

    board, own, claims = puzzle.board.copy(), [], puzzle.solution
    while claims:
        own.append(claims[0].move)
        board.push(claims[0].move)
        claims = claims[0].replies
    if len(own) != len(result.line) or not board.is_checkmate():
        board, own = puzzle.board.copy(), []
        for text in result.line_uci:
            own.append(move := board.parse_uci(text))
            board.push(move)
    result.themes, result.difficulty = themes(puzzle.board, own), difficulty(puzzle.board, own)


def step_back(puzzle: Puzzle, options: Options, solver: MateSolver, budget: Budget, warnings: list[Notice]) -> Puzzle:
    """From a final checkmate, go back through the winner's turns while each had a short forced mate."""
    length = min(STEP_BACK_LENGTH, abs(options.mate or puzzle.stated or STEP_BACK_LENGTH))
    rules = next(rules for rules in (options.rules, puzzle.rules, "game") if rules != "auto")
    board = puzzle.board
    board.pop()
    while board.played >= 2:
        defence, attack = board.pop(), board.pop()
        try:
            holds = solver.probe(Problem(board, Stipulation(), rules), options, budget).ask(length, True) != REFUTED
        except InvalidInput:  # the winner had no move, and passed
            holds = False
        except Undecided:
            message = "the budget ran out while stepping back, so the forced mate may begin earlier"
            warnings.append(Notice("step_back_undecided", message))
            holds = False
        if not holds:
            board.push(attack)
            board.push(defence)
            break
    return Puzzle(board, puzzle.stated, rules=rules)
