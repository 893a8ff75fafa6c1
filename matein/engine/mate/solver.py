# cython: infer_types=True
"""The one way from a problem to its result, for the library, the command and the workers."""

import os
from collections.abc import Callable
from typing import Any, Self

import cython
from cython.cimports.matein.engine.mate.problem import Problem
from cython.cimports.matein.engine.mate.schedule import MateSearch
from cython.cimports.matein.engine.search.budget import Budget, StopFlag
from cython.cimports.matein.engine.search.forced.driver import Driver
from cython.cimports.matein.engine.search.forced.table import Table

from matein.engine.mate.options import TABLE_BYTES, Options
from matein.engine.mate.result import Progress, Result

REPLAY_SECONDS = 0.001
"""A search that is ten times as long as python-chess's replay of its line."""
IMPORT_SECONDS = 0.5
"""Searches that add up to ten times what importing python-chess takes."""


class MateSolver:
    """Keeps a table of `memory` bytes, and Stockfish, from one puzzle to the next. Use it from one thread at a time."""

    replay_credit = 0.0
    """Of the whole process, which imports python-chess only once."""

    def __init__(self, memory: int = TABLE_BYTES, stockfish_path: str | None = None) -> None:
        self.memory = memory
        self.table = Table(memory)
        self.table_is_about: object = None
        self.stockfish_path = stockfish_path
        self.stockfish: Any = None
        self.replays_all = os.environ.get("MATEIN_REPLAY") == "always"

    def __enter__(self) -> Self:
        return self

    def __exit__(self, *_: object) -> None:
        self.close()

    def close(self) -> None:
        """End Stockfish, if it was started."""
        if self.stockfish:
            self.stockfish.close()

    def consult(self, board: Any, budget: Budget, is_root: bool) -> list[list[int]]:
        from matein.engine.mate.guidance.stockfish import Stockfish

        self.stockfish = self.stockfish or Stockfish(self.stockfish_path)
        return self.stockfish.best_lines(board, budget, is_root)

    def budget(self, options: Options, stop: StopFlag | None, seconds: float | None = None) -> Budget:
        """A fresh one, with the options' time unless `seconds` is given."""
        return Budget(options.seconds if seconds is None else seconds, options.nodes, self.memory, stop)

    def search(
        self, problem: Problem, options: Options, budget: Budget, progress: Callable[[Progress], None] | None = None
    ) -> Result:
        """The verdict, from an empty table: the same problem always takes the same nodes."""
        board = problem.board
        result = Result(fen=board.fen(), chess960=board.chess960, rules=problem.rules, algorithm=options.algorithm)
        self.table_is_about = None
        if problem.stipulation.is_help:
            from matein.engine.mate.stipulations.help_play import solve_help

            solve_help(problem, options.goal != "any", budget, self.empty_table(), result)
        else:
            search: MateSearch = set_up(self, problem, options, budget)
            search.run(options.goal, progress, self.consult if board.is_reachable else None)  # others can crash it
            search.conclude(result, options.goal == "keys")
        result.stipulation = problem.stipulation.written(result.mate_in)
        result.nodes, result.seconds = budget.nodes, budget.elapsed
        if result.line:
            self.confirm(board, result.line_uci, result.seconds, problem.stipulation.kind)
        return result

    def confirm(self, board: Any, line: list[str], seconds: float, kind: str = "#") -> None:
        """Have python-chess replay a mating line, if that adds little to the `seconds` that finding it took."""
        if self.replays_all or seconds > REPLAY_SECONDS:
            MateSolver.replay_credit += seconds
            if self.replays_all or MateSolver.replay_credit > IMPORT_SECONDS:
                from matein.engine.mate.verifier import replay

                replay(board.fen(), board.chess960, line, kind)

    def empty_table(self) -> Table:
        """For a search that is set up elsewhere."""
        self.table_is_about = None
        self.table.reset()
        return self.table

    def attach_solutions(self, problem: Problem, result: Result, options: Options, stop: StopFlag | None) -> None:
        """The proof and the tree, if the options ask for them. Each has a budget of its own."""
        if options.certificate and result.status == "mate":
            from matein.engine.mate.solutions.certificate import certify

            probe = None if problem.stipulation.is_help else self.probe(problem, Options(), self.budget(options, stop))
            result.certificate = certify(probe, problem, result)
        if options.tree and not problem.stipulation.is_help:
            from matein.engine.mate.solutions.tree import build_tree

            result.tree = build_tree(self.probe(problem, options, self.budget(options, stop)), problem, result)

    def probe(self, problem: Problem, options: Options, budget: Budget) -> Driver:
        """For further questions about a problem's position, whatever its length and first moves. Not for help play."""
        return set_up(self, Problem(problem.board, problem.stipulation, problem.rules), options, budget).prober()


@cython.cfunc
def set_up(solver: Any, problem: Problem, options: Options, budget: Budget) -> MateSearch:
    """The table is kept if it is about the same position."""
    table: Table = solver.table
    search = MateSearch(problem, options, budget, table)
    if (subject := search.game.subject()) != solver.table_is_about:
        table.reset()
        solver.table_is_about = subject
    return search
