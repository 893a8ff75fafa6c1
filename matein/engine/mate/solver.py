"""The one way from a position to its result, for the library, the command and the workers."""

from collections.abc import Callable, Sequence
from dataclasses import replace
from functools import partial
from typing import TYPE_CHECKING, Any, Literal, Self

import chess

from matein.engine.mate.fen import read_fen, write_fen
from matein.engine.mate.game import ChessGame
from matein.engine.mate.options import MAX_MATE, Options
from matein.engine.mate.provers import Provers
from matein.engine.mate.pursuit import Progress, Pursuit
from matein.engine.mate.result import Notice, Result
from matein.engine.mate.validation import InvalidPosition, validate
from matein.engine.search.budget import Budget, StopFlag
from matein.engine.search.forced.driver import Driver
from matein.engine.search.forced.link import Link
from matein.engine.search.forced.table import Table

if TYPE_CHECKING:
    from matein.engine.mate.stockfish import Stockfish

__all__ = ["DEFAULT_MEMORY", "Progress", "Solver", "solve"]

DEFAULT_MEMORY = 128 * 2**20


def choose_rules(board: chess.Board, options: Options) -> Literal["game", "composition"]:
    if options.rules != "auto":
        return options.rules
    return "game" if board.move_stack or board.halfmove_clock else "composition"


class Solver:
    """Keeps a table of `memory` bytes, and Stockfish, from one puzzle to the next. Use it from one thread at a time."""

    def __init__(self, memory: int = DEFAULT_MEMORY, stockfish_path: str | None = None) -> None:
        self.memory = memory
        self.table = Table(memory)
        self.table_is_about: object = None
        self.stockfish_path = stockfish_path
        self.stockfish: Stockfish | None = None

    def __enter__(self) -> Self:
        return self

    def __exit__(self, *_: object) -> None:
        self.close()

    def close(self) -> None:
        """End Stockfish, if it was started."""
        if self.stockfish:
            self.stockfish.close()

    def consult(self, board: chess.Board, budget: Budget, count: int, nodes: int) -> list[list[chess.Move]]:
        from matein.engine.mate.stockfish import Stockfish

        self.stockfish = self.stockfish or Stockfish(self.stockfish_path)
        return self.stockfish.best_lines(board, count, nodes, budget)

    def solve(
        self,
        board: chess.Board,
        options: Options,
        *,
        stated: int | None = None,
        stop: StopFlag | None = None,
        progress: Callable[[Progress], None] | None = None,
        first_moves: Sequence[chess.Move] | None = None,
        rival: Callable[[], int | None] | None = None,
        link: Link | None = None,
    ) -> Result:
        """Search within `options.mate`, or else `stated`.

        `first_moves` restricts the attacker's first move. `rival` then tells of a mate that begins with another.
        Searches of one position that are joined by a `link` share the work.
        """
        result = Result(stated=stated, chess960=board.chess960, algorithm=options.algorithm)
        try:
            board, result.warnings = validate(board)
        except InvalidPosition as fault:
            result.fen, result.status, result.error = write_fen(board), "invalid", Notice(fault.code, str(fault))
            return result
        result.fen, result.rules = write_fen(board), choose_rules(board, options)
        bound = options.mate or (max(-MAX_MATE, min(stated, MAX_MATE)) if stated else None)

        self.table_is_about = None  # the same puzzle always takes the same nodes
        provers = self.set_up(board, options, stop, first_moves)
        if link:
            provers.join(link, (provers.game.subject(), first_moves))
        unreachable = any(warning.code == "unreachable" for warning in result.warnings)  # these can crash Stockfish
        consult = None if unreachable else partial(self.consult, board, provers.budget)
        pursuit = Pursuit(provers, bound, progress, consult, rival)
        pursuit.run()
        pursuit.conclude(board, result)
        result.nodes, result.seconds = provers.budget.nodes, provers.budget.elapsed
        if link:
            result.nodes += link.others_nodes
            self.table.link = None

        if options.certificate and result.status == "mate":
            from matein.engine.mate.certificate import certify

            result.certificate = certify(self.probe(board, replace(options, algorithm="auto"), stop), board, result)
        if options.tree:
            from matein.engine.mate.tree import build_tree

            result.tree = build_tree(self.probe(board, options, stop), board, result, bound)
        return result

    def probe(self, board: chess.Board, options: Options, stop: StopFlag | None = None) -> Driver:
        """For further questions about a validated position, with a fresh budget."""
        return self.set_up(board, options, stop, None).prober

    def set_up(
        self, board: chess.Board, options: Options, stop: StopFlag | None, first_moves: Sequence[chess.Move] | None
    ) -> Provers:
        draw_rules = choose_rules(board, options) == "game"

        def new_game() -> ChessGame:
            game = ChessGame(board, draw_rules)
            if first_moves is not None:
                game.restrict(first_moves)
            return game

        provers = Provers(new_game, options, Budget(options.time, options.nodes, self.memory, stop), self.table)
        if (subject := provers.game.subject()) != self.table_is_about:
            self.table.reset()
            self.table_is_about = subject
        return provers


def solve(position: chess.Board | str, **options: Any) -> Result:
    """Solve a board or a FEN, with the fields of `Options` as keywords. Raises ValueError for a malformed FEN."""
    with Solver() as solver:
        return solver.solve(read_fen(position) if isinstance(position, str) else position, Options(**options))
