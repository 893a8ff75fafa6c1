"""`matein uci`: the solver as an engine for chess GUIs and python-chess."""

import argparse
import sys
import threading
from collections.abc import Callable
from dataclasses import replace

from matein.cli.uci_commands import Go, read_go, read_position, read_setting
from matein.engine.mate.board.board import Board
from matein.engine.mate.options import CHOICES, MAX_THREADS, TABLE_BYTES, Options
from matein.engine.mate.problem import Problem
from matein.engine.mate.result import Notice, Progress, Result
from matein.engine.mate.solver import MateSolver
from matein.engine.search.budget import Budget, StopFlag

MEGABYTE = 2**20
MAX_HASH = 65536
GREETING = f"""\
id name matein
id author the matein project
option name Hash type spin default {TABLE_BYTES // MEGABYTE} min 1 max {MAX_HASH}
option name Threads type spin default 1 min 1 max {MAX_THREADS}
option name UCI_Chess960 type check default false
option name Stockfish type combo default auto {" ".join(f"var {use}" for use in CHOICES["stockfish"])}
uciok"""
output_lock = threading.Lock()


def configure(parser: argparse.ArgumentParser) -> None:
    """All settings come over the protocol."""


def run(args: argparse.Namespace) -> int:
    engine = Engine()
    try:
        for line in sys.stdin.buffer:
            words = line.decode("utf-8-sig", "replace").split()
            if words[:1] == ["quit"]:
                break
            engine.obey(words)
        else:
            engine.wait()  # a piped script gets its last answer
    finally:
        engine.close()
    return 0


def say(text: str) -> None:
    with output_lock:
        print(text, flush=True)


def remark(text: object) -> None:
    say(f"info string {str(text).encode('unicode_escape').decode()}")


class Engine:
    """Reads commands in the main thread, so that `stop` and `isready` are heard during a search."""

    def __init__(self) -> None:
        self.solver = MateSolver()
        self.options = Options()
        self.chess960 = False
        self.board: Board | None = read_position(["startpos"], False, [])
        self.search: SearchThread | None = None
        self.commands: dict[str, Callable[[list[str]], None]] = {
            "uci": lambda _: say(GREETING),
            "isready": lambda _: say("readyok"),
            "setoption": self.set_option,
            "position": self.set_position,
            "go": self.go,
            "stop": lambda _: self.stop(),
            "ponderhit": lambda _: self.ponder_hit(),
            **dict.fromkeys(("ucinewgame", "debug", "register"), lambda _: None),
        }

    def obey(self, words: list[str]) -> None:
        """As the protocol asks, unknown words before a command are skipped."""
        start = next((index for index, word in enumerate(words) if word in self.commands), None)
        try:
            if start is not None:
                self.commands[words[start]](words[start + 1 :])
            elif words:
                raise ValueError(f"unknown command {words[0]}")
        except (ValueError, OSError) as error:
            remark(f"error: {error}")

    def set_option(self, words: list[str]) -> None:
        name, value = read_setting(words)
        match name:
            case "hash" if value.isdecimal() and 1 <= int(value) <= MAX_HASH:
                self.wait()
                self.solver, old = MateSolver(memory=int(value) * MEGABYTE), self.solver
                old.close()
            case "threads" if value.isdecimal():
                self.options = replace(self.options, threads=int(value))
            case "uci_chess960" if value in ("true", "false"):
                self.chess960 = value == "true"
            case "stockfish":
                self.options = replace(self.options, stockfish=value)  # type: ignore[arg-type]
            case _:
                raise ValueError(f"no option {name} takes the value {value!r}; `uci` lists the options")

    def set_position(self, words: list[str]) -> None:
        self.board = None  # after a faulty command, the position before must not be searched in its place
        warnings: list[Notice] = []
        self.board = read_position(words, self.chess960, warnings)
        for warning in warnings:
            remark(f"warning: {warning.message}")

    def go(self, words: list[str]) -> None:
        self.wait()
        try:
            if self.board is None:
                raise ValueError("the last position could not be read")
            self.search = SearchThread(self.solver, self.board, read_go(words, self.board, self.options))
        except ValueError as error:
            remark(f"error: {error}")
            say("bestmove (none)")
        else:
            self.search.start()

    def stop(self) -> None:
        if self.search:
            self.search.stop.set()
            self.search.released.set()
            self.search.join()

    def ponder_hit(self) -> None:
        if self.search:
            self.search.start_clock()

    def wait(self) -> None:
        """Let a search with a limit finish; stop one without."""
        if self.search and self.search.go.is_limited and self.search.released.is_set():
            self.search.join()
        self.stop()

    def close(self) -> None:
        self.stop()
        self.solver.close()


class SearchThread(threading.Thread):
    """One `go`, which ends in exactly one `bestmove`."""

    def __init__(self, solver: MateSolver, board: Board, go: Go) -> None:
        super().__init__()
        self.solver, self.board, self.go = solver, board, go
        self.stop = StopFlag()
        self.released = threading.Event()
        self.clock = threading.Timer(min(go.options.seconds, threading.TIMEOUT_MAX), self.stop.set)
        self.clock.daemon = True
        if not go.ponder:
            self.start_clock()

    def start_clock(self) -> None:
        if self.clock.ident is None:
            self.clock.start()
        if not self.go.infinite:
            self.released.set()

    def run(self) -> None:
        line = [self.board.uci(move) for move in self.go.first_moves or self.board.legal_moves()][:1]
        try:
            if self.board.is_over():
                say(f"info depth 0 score {'mate' if self.board.is_check() else 'cp'} 0")
            else:
                line = self.solve().line_uci or line
        finally:
            self.released.wait()
            self.clock.cancel()
            say(" ponder ".join([f"bestmove {line[0] if line else '(none)'}", *line[1:2]]))

    def solve(self) -> Result:
        budget, results = Budget(None, self.go.options.nodes, self.solver.memory, self.stop), []
        for stipulation in self.go.stipulations:
            problem = Problem(self.board, stipulation)
            problem.first_moves, problem.restricts_defences = self.go.first_moves, True
            results.append(self.solver.search(problem, self.go.options, budget, lambda progress: say(info(progress))))
            if results[-1].status != "no_mate":
                break
        result = results[-1] if results[-1].mate_in else results[0]
        if result.mate_in is None:
            remark(f"no mate within {result.no_mate_within}" if result.no_mate_within else "no mate found")
        say(info(result))
        return result


def info(state: Progress | Result) -> str:
    """`depth` counts the plies of the line, or those within which there is none. A score is only ever a proved mate."""
    depth = len(state.line_uci) or max(2 * state.no_mate_within - 1, 0)
    speed = round(state.nodes / state.seconds) if state.seconds else 0
    text = f"info depth {depth} nodes {state.nodes} nps {speed} time {round(state.seconds * 1000)}"
    return f"{text} score mate {state.mate_in} pv {' '.join(state.line_uci)}" if state.mate_in else text
