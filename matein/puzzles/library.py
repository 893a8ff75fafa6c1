"""The library's door: takes FENs, python-chess's boards and files."""

from collections.abc import Iterator, Sequence
from dataclasses import fields
from os import PathLike
from pathlib import Path
from typing import TYPE_CHECKING, Any

from matein.engine.mate.board.board import Board
from matein.engine.mate.board.conversion import board_from
from matein.engine.mate.judge import Judgement, judge_move
from matein.engine.mate.options import MAX_MATE, Options
from matein.engine.mate.result import InvalidInput, Notice, Result
from matein.engine.mate.solver import MateSolver
from matein.engine.search.budget import StopFlag
from matein.puzzles.audit.duplicates import with_duplicates
from matein.puzzles.audit.findings import ignored
from matein.puzzles.judging import read_play
from matein.puzzles.mine.filters import Filters
from matein.puzzles.mine.games import check_mining
from matein.puzzles.mine.report import MinedGame
from matein.puzzles.puzzle import Puzzle
from matein.puzzles.read.moves.movetext import read_move
from matein.puzzles.read.records import read_records, within
from matein.puzzles.solving import Listener, invalid_result, solve_puzzle
from matein.puzzles.tasks import TaskName, runner

if TYPE_CHECKING:
    import chess


class Solver(MateSolver):
    """Keeps a table of `memory` bytes, and Stockfish, from one puzzle to the next. Use it from one thread at a time."""

    def solve(
        self,
        board: "chess.Board | str",
        options: Options | None = None,
        *,
        stated: int | None = None,
        stop: StopFlag | None = None,
        progress: Listener = None,
        first_moves: "Sequence[chess.Move | str] | None" = None,
    ) -> Result:
        """Search within `options.mate`, or else `stated`. Raises ValueError for a malformed FEN or an illegal move."""
        options, warnings = options or Options(), list[Notice]()
        try:
            ours: Board = board_from(board, warnings)
            allowed = None if first_moves is None else [read_move(str(move), ours) for move in first_moves]
            stated = stated and max(-MAX_MATE, min(stated, MAX_MATE))
            puzzle = Puzzle(ours, stated, rules="game" if getattr(board, "move_stack", None) else "auto")
            result = solve_puzzle(puzzle, options, self, stop, progress, None if allowed is None else lambda _: allowed)
        except InvalidInput as fault:
            if fault.fen is None:
                raise
            result = invalid_result(fault, options)
        result.warnings[:0] = warnings
        return result


def solve(position: "chess.Board | str", **options: Any) -> Result:
    """Solve a board or a FEN, with the fields of `Options` as keywords. Raises ValueError for a malformed FEN."""
    with Solver() as solver:
        return solver.solve(position, Options(**options))


def judge(position: "chess.Board | str", moves: "Sequence[chess.Move | str] | str", **options: Any) -> Judgement:
    """Judge the last move, with the fields of `Options` as keywords. Raises ValueError for a bad position or move."""
    if getattr(position, "move_stack", None) and options.get("rules", "auto") == "auto":
        options["rules"] = "game"
    with MateSolver() as solver:
        return judge_move(*read_play(position, moves), Options(**options), solver)


def solve_file(path: str | PathLike[str], *, jobs: int | None = 1, **options: Any) -> Iterator[Result]:
    """A result for every record, in order, with the fields of `Options` as keywords. `jobs=None` takes all cores."""
    chosen = Options(**options)
    results = each_record(path, "solve", chosen, jobs)
    return with_duplicates(results) if "duplicate" not in ignored(chosen.ignore) and chosen.check else results


def mine(path: str | PathLike[str], *, jobs: int | None = 1, **options: Any) -> Iterator[MinedGame]:
    """The mates of every game, in order. Keywords: `mate`, `nodes`, `time`, `records` and the fields of `Filters`."""
    filters = Filters(**{field.name: options.pop(field.name) for field in fields(Filters) if field.name in options})
    check_mining(chosen := Options(**options))
    return map(filters.apply, each_record(path, "mine", chosen, jobs))


def each_record(path: str | PathLike[str], task: TaskName, options: Options, jobs: int | None) -> Iterator[Any]:
    with Path(path).open("rb", buffering=0) as stream:
        records = within(read_records(stream), options.records)
        if jobs == 1:
            with MateSolver() as solver:
                run = runner(task)
                yield from (run(record, options, solver) for record in records)
        else:
            from matein.puzzles.processes import ProcessPool

            with ProcessPool(task, options, jobs) as pool:
                yield from pool.results(records)
