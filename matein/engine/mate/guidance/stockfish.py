"""Asks Stockfish, over UCI, which moves to try first. No verdict rests on its answers."""

import asyncio
import os
import shutil
import threading
from itertools import takewhile

import chess
import chess.engine

from matein.engine.mate.board.board import Board
from matein.engine.search.budget import Budget

TIMEOUT = 3.0
"""Seconds after which Stockfish is taken to hang."""
SHARE = 0.25
"""The most of a puzzle's remaining time that is spent on waiting."""
MAX_FAILURES = 3
LINES = 4
LEAST_NODES = 5000


def find_stockfish() -> str | None:
    search_path = os.pathsep.join([*os.get_exec_path(), "/usr/games"])
    return os.environ.get("MATEIN_STOCKFISH_PATH") or shutil.which("stockfish", path=search_path)


def codes(board: Board, line: list[chess.Move]) -> list[int]:
    moves = []
    for move in takewhile(bool, line):
        moves.append(board.parse_uci(move.uci()))
        board.push(moves[-1])
    return moves


class QuietProtocol(chess.engine.UciProtocol):
    """Ending an engine leaves its commands unanswered, of which asyncio would complain on standard error."""

    def __init__(self) -> None:
        super().__init__()
        self.loop.set_exception_handler(lambda *_: None)

    async def initialize(self) -> None:
        """One that hangs from the start is seen to its end, or that would come when its event loop is gone."""
        try:
            await super().initialize()
        except asyncio.CancelledError:
            assert self.transport is not None
            self.transport.close()
            await self.returncode
            raise


class Stockfish:
    """One long-lived process, started by the first question and again if it dies."""

    def __init__(self, path: str | None = None) -> None:
        self.path = path or find_stockfish()
        self.engine: chess.engine.SimpleEngine | None = None
        self.question: threading.Thread | None = None
        self.failures = 0

    def best_lines(self, board: Board, budget: Budget, is_root: bool = True) -> list[list[int]]:
        """Best play, at the root after each of the best first moves; or nothing if no answer comes in time."""
        lines: list[list[chess.Move]] = []
        if not self.path or self.failures == MAX_FAILURES or (self.question and self.question.is_alive()):
            return []
        # The thread that python-chess starts from here is a daemon too, so it never keeps Python from exiting.
        arguments = (
            self.path,
            chess.Board(board.fen(), chess960=board.chess960),
            max(LEAST_NODES, budget.nodes // 5) if is_root else LEAST_NODES,
            LINES if is_root else 1,
            lines,
        )
        self.question = question = threading.Thread(target=self.analyse, args=arguments, daemon=True)
        question.start()
        patience = budget.elapsed + SHARE * budget.remaining
        while question.is_alive() and budget.elapsed < patience and not budget.flag.is_set:
            question.join(0.01)
        return [codes(board.copy(), line) for line in lines.copy()]

    def analyse(self, path: str, board: chess.Board, nodes: int, count: int, lines: list[list[chess.Move]]) -> None:
        try:
            self.engine = self.engine or chess.engine.SimpleEngine.popen(QuietProtocol, path, timeout=TIMEOUT)
            limit = chess.engine.Limit(nodes=nodes, time=TIMEOUT)
            # A new game each time makes the answer depend on the position alone.
            answers = self.engine.analyse(board, limit, multipv=count, game=object(), info=chess.engine.INFO_PV)
            lines += [answer["pv"] for answer in answers if "pv" in answer]
        except (OSError, chess.engine.EngineError):
            self.failures += 1
            self.end()

    def end(self) -> None:
        engine, self.engine = self.engine, None
        if engine:
            engine.close()

    def close(self) -> None:
        if self.question:
            self.end()
            self.question.join()
            self.end()  # it may only just have started
