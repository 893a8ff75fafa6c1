"""One search of one position: which questions are put to which prover, and the result that they add up to."""

from collections.abc import Callable
from contextlib import suppress
from dataclasses import dataclass

import chess

from matein.engine.mate.options import MAX_MATE
from matein.engine.mate.provers import Provers
from matein.engine.mate.result import Result
from matein.engine.search.forced.dfpn import NODE_COST
from matein.engine.search.forced.driver import Undecided
from matein.engine.search.forced.hunt import Hunt

FIRST_TURN = 2000
"""Nodes of plain deepening that settle most puzzles before anything else is set up."""
FIRST_REACH = 40
"""Where no length is stated. A generous bound makes some mate easier to find, not harder."""
THREADS_AFTER = 2000
STOCKFISH_AFTER = {"always": 0, "auto": 1_000_000, "off": float("inf")}
"""Nodes of our own without a mate before Stockfish is asked."""
STOCKFISH_NODES = 5000
STOCKFISH_LINES = 4


@dataclass(frozen=True, slots=True)
class Progress:
    """The bounds as they stand."""

    mate_in: int | None
    no_mate_within: int
    line: list[chess.Move]
    nodes: int
    seconds: float


class Pursuit:
    def __init__(
        self,
        provers: Provers,
        bound: int | None,
        progress: Callable[[Progress], None] | None,
        consult: Callable[[int, int], list[list[chess.Move]]] | None,
        rival: Callable[[], int | None] | None,
    ) -> None:
        self.provers = provers
        self.rival = rival
        self.options = options = provers.options
        self.consult = consult
        self.bound = bound
        self.progress = progress
        shortest = options.goal != "any"
        self.mating = Hunt(MAX_MATE if bound is None else max(bound, 0), True, shortest)
        self.mated = Hunt(MAX_MATE if bound is None else max(-bound, 0), False, shortest)

    @property
    def winner(self) -> Hunt | None:
        return self.mating if self.mating.proved else self.mated if self.mated.proved else None

    @property
    def mate_in(self) -> int | None:
        return -self.mated.proved if self.mated.proved else self.mating.proved

    def report(self) -> None:
        if self.progress:
            line = [self.provers.game.decode(move) for move in self.winner.line] if self.winner else []
            self.progress(
                Progress(
                    self.mate_in, self.mating.refuted, line, self.provers.budget.nodes, self.provers.budget.elapsed
                )
            )

    def open_hunts(self) -> list[Hunt]:
        """Once one side is proved to mate, the other cannot."""
        return [hunt for hunt in ([self.winner] if self.winner else [self.mating, self.mated]) if not hunt.is_over]

    def run(self) -> None:
        """The hunts take turns of ever more nodes."""
        nodes = FIRST_TURN
        while self.provers.budget.allow(-1) and (hunts := self.open_hunts()):
            self.call_for_help()
            self.take_turn(hunts[0], nodes)
            if len(hunts) > 1 and not self.winner:
                self.take_turn(self.mated, nodes // 8)  # being mated is the rarer case
            nodes += nodes // 2

    def call_for_help(self) -> None:
        """Threads and Stockfish take longer to start than most puzzles take to solve."""
        spent = self.provers.budget.nodes
        if spent >= THREADS_AFTER:
            self.provers.add_threads()
        if self.consult and not self.winner and spent >= STOCKFISH_AFTER[self.options.stockfish]:
            self.provers.advise(self.consult(STOCKFISH_LINES, max(STOCKFISH_NODES, spent // 5)))
            self.consult = None

    def take_turn(self, hunt: Hunt, nodes: int) -> None:
        provers = self.provers
        if self.options.algorithm not in ("auto", "dfpn"):
            resumes = self.options.algorithm == "ids"  # the others lose their work at a pause
            hunt.climb(provers.climber, nodes if resumes or self.bound is None else -1, self.report)
            return
        hunt.climb(provers.climber, nodes, self.report)
        if not hunt.is_over:
            reach = hunt.limit if self.bound else FIRST_REACH + nodes // FIRST_TURN
            known = hunt.proved or (self.rival() if self.rival else None)
            hunt.descend(provers.finder, reach, int(nodes * finding_share(hunt, known) / NODE_COST), self.report)

    def find_keys(self, result: Result) -> None:
        driver, length = self.provers.prober, self.bound or self.mating.proved
        if length is None or not (self.bound or self.mating.is_shortest):
            return
        with suppress(Undecided):
            for move in driver.candidates(length):
                if move != self.mating.line[0] and driver.wins_with(move, length):
                    result.keys.append(self.provers.game.san(move))
            result.all_keys = True

    def conclude(self, board: chess.Board, result: Result) -> None:
        game = self.provers.game
        result.no_mate_within = self.mating.refuted
        if hunt := self.winner:
            moves = [game.decode(move) for move in hunt.line]
            replay(board, moves)
            result.status, result.mate_in, result.shortest = "mate", self.mate_in, hunt.is_shortest
            result.line, result.line_uci = game.spell(hunt.line), [game.uci(move) for move in hunt.line]
            if hunt.attacking:
                result.keys = result.line[:1]
                if self.options.goal == "keys":
                    self.find_keys(result)
        elif self.mating.is_over and self.mated.is_over:
            result.status = "no_mate"
            result.all_keys = self.options.goal == "keys" and self.mating.limit > 0


def finding_share(hunt: Hunt, known: int | None) -> float:
    """The time for finding a mate against that for refuting: less as the open lengths come within the climb's reach."""
    open_lengths = (hunt.limit if known is None else known - 1) - hunt.refuted
    if not hunt.wants_shortest:
        return 8 if open_lengths > 2 else 1
    if open_lengths > 3:
        return 1
    return 1 / 4 if known is None else 1 / 24


def replay(board: chess.Board, line: list[chess.Move]) -> None:
    """python-chess, which shares no code with the search, must agree that the line is legal and ends in mate."""
    board = board.copy(stack=False)
    for move in line:
        possible = board.is_pseudo_legal(move)
        board.push(move)
        if not possible or board.is_attacked_by(board.turn, board.king(not board.turn) or 0):
            raise AssertionError(f"the search reached {board.fen()} by the illegal move {move}")
    if not board.is_checkmate():
        raise AssertionError(f"the search took {board.fen()} for checkmate")
