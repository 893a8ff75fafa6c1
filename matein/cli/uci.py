"""`matein uci`: the solver as an engine for chess GUIs and python-chess."""

import argparse
import sys
import threading
from collections.abc import Callable
from dataclasses import replace

import chess

from matein.cli.uci_commands import Go, read_go, read_position, read_setting
from matein.engine.mate.options import CHOICES, MAX_THREADS, Options
from matein.engine.mate.result import Result
from matein.engine.mate.solver import Progress, Solver
from matein.engine.search.budget import StopFlag

MEGABYTE = 2**20
DEFAULT_HASH = 128
MAX_HASH = 65536
GREETING = f"""\
id name matein
id author the matein project
option name Hash type spin default {DEFAULT_HASH} min 1 max {MAX_HASH}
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
        self.solver = Solver(memory=DEFAULT_HASH * MEGABYTE)
        self.options = Options()
        self.chess960 = False
        self.board: chess.Board | None = chess.Board()
        self.search: Search | None = None
        self.commands: dict[str, Callable[[list[str]], None]] = {
            "uci": lambda _: say(GREETING),
            "isready": lambda _: say("readyok"),
            "setoption": self.set_option,
            "position": self.set_position,
            "go": self.go,
            "stop": lambda _: self.stop(),
            "ponderhit": lambda _: self.stop(),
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
                self.solver, old = Solver(memory=int(value) * MEGABYTE), self.solver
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
        self.board = read_position(words, self.chess960)

    def go(self, words: list[str]) -> None:
        self.wait()
        try:
            if self.board is None:
                raise ValueError("the last position could not be read")
            self.search = Search(self.solver, self.board, read_go(words, self.board, self.options))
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

    def wait(self) -> None:
        """Let a search with a limit finish; stop one without."""
        if self.search and self.search.go.limited:
            self.search.join()
        self.stop()

    def close(self) -> None:
        self.stop()
        self.solver.close()


class Search(threading.Thread):
    """One `go`, which ends in exactly one `bestmove`."""

    def __init__(self, solver: Solver, board: chess.Board, go: Go) -> None:
        super().__init__()
        self.solver = solver
        self.board = board
        self.go = go
        self.stop = StopFlag()
        self.released = threading.Event()

    def run(self) -> None:
        line = [self.board.uci(move) for move in self.go.first_moves or self.board.legal_moves][:1]
        try:
            result = self.solve(self.go.options)
            if result.status == "no_mate" and self.go.mated_within:
                result = self.defend(result)
            self.conclude(result)
            line = [] if result.error else result.line_uci or line
        finally:
            if self.go.infinite:
                self.released.wait()
            say(" ponder ".join([f"bestmove {line[0] if line else '(none)'}", *line[1:2]]))

    def solve(self, options: Options) -> Result:
        moves = self.go.first_moves
        return self.solver.solve(self.board, options, stop=self.stop, progress=self.report, first_moves=moves)

    def defend(self, refuted: Result) -> Result:
        """The opponent's mate, if the rest of the budget finds one."""
        options = self.go.options
        seconds, nodes = options.time - refuted.seconds, options.nodes and options.nodes - refuted.nodes
        if seconds <= 0 or (nodes is not None and nodes <= 0):
            return refuted
        result = self.solve(replace(options, mate=-self.go.mated_within, time=seconds, nodes=nodes))
        return result if result.mate_in else refuted

    def report(self, progress: Progress) -> None:
        say(info(progress, [move.uci() for move in progress.line]))

    def conclude(self, result: Result) -> None:
        for warning in result.warnings:
            remark(f"warning: {warning.message}")
        if result.error and result.error.code == "game_over":
            say(f"info depth 0 score {'mate' if self.board.is_check() else 'cp'} 0")
        elif result.error:
            remark(f"error: {result.error.message}")
        else:
            if result.mate_in is None:
                remark(f"no mate within {result.no_mate_within}" if result.no_mate_within else "no mate found")
            say(info(result, result.line_uci))


def info(state: Progress | Result, line: list[str]) -> str:
    """`depth` counts the plies of the line, or those within which there is none. A score is only ever a proved mate."""
    depth = len(line) or max(2 * state.no_mate_within - 1, 0)
    speed = round(state.nodes / state.seconds) if state.seconds else 0
    text = f"info depth {depth} nodes {state.nodes} nps {speed} time {round(state.seconds * 1000)}"
    return f"{text} score mate {state.mate_in} pv {' '.join(line)}" if state.mate_in and line else text
