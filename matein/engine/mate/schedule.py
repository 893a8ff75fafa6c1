# cython: infer_types=True
"""One search of one problem: which questions are put to which prover, and the result that they add up to."""

from functools import partial
from importlib import import_module
from typing import Any

import cython
from cython.cimports.libc.stdint import INT64_MAX
from cython.cimports.matein.engine.mate.board.bitboards import count
from cython.cimports.matein.engine.mate.board.position import occupancy
from cython.cimports.matein.engine.mate.endings.layout import MOST_MEN
from cython.cimports.matein.engine.mate.endings.probe import Probe
from cython.cimports.matein.engine.mate.problem import Problem
from cython.cimports.matein.engine.mate.stipulations.chess_game import ChessGame
from cython.cimports.matein.engine.mate.stipulations.direct import DirectMate
from cython.cimports.matein.engine.search.budget import Budget
from cython.cimports.matein.engine.search.forced.bounds import LengthBounds
from cython.cimports.matein.engine.search.forced.driver import Driver
from cython.cimports.matein.engine.search.forced.table import Table
from cython.cimports.matein.engine.search.game import MAX_LENGTH

from matein.engine.mate.endings.probe import OPEN_TABLES
from matein.engine.mate.options import Options
from matein.engine.mate.result import Progress, Result
from matein.engine.search.forced.alphabeta import AlphaBeta
from matein.engine.search.forced.bfs import BreadthFirst
from matein.engine.search.forced.dfpn import NODE_COST, ProofNumber
from matein.engine.search.forced.driver import Undecided
from matein.engine.search.forced.ids import Deepening
from matein.engine.search.forced.portfolio import Portfolio

PROVERS = {"auto": Deepening, "ids": Deepening, "bfs": BreadthFirst, "alphabeta": AlphaBeta, "dfpn": ProofNumber}
RESUMABLE = ("auto", "ids", "dfpn")
"""These keep their progress in the table, so they lose nothing at a pause and can run in several threads."""
FIRST_TURN = 2000
"""Nodes of plain deepening that settle most puzzles before anything else is set up."""
FIRST_REACH = 40
"""Where no length is stated. A generous bound makes some mate easier to find, not harder."""
STOCKFISH_AFTER = {"always": 0, "auto": 1_000_000, "off": float("inf")}
"""Nodes of our own without a mate before Stockfish is asked."""
ENDINGS_SHARE = 0.002
"""A table is worth making if it is missed so often for each node."""
MAKE_AFTER = 0.05
"""Seconds of search before any is made."""
MAKING_TURN = 8
"""Times the search's turn, for a table that holds the answer itself."""


class MateSearch:
    """The `refuter` rules out the short lengths, and the `finder` looks for long mates."""

    def __init__(self, problem: Problem, options: Options, budget: Budget, table: Table) -> None:
        self.problem, self.options, self.budget, self.table = problem, options, budget, table
        self.game = self.new_game()
        self.direct: DirectMate = self.game if isinstance(self.game, DirectMate) else None
        self.twins: list[ChessGame] = []
        self.refuter = Driver(PROVERS[options.algorithm](self.game, budget, table))
        self.finder: Driver = None  # most puzzles need none
        if count(occupancy(self.game.position)) <= MOST_MEN:
            self.use_endings()

    def new_game(self) -> ChessGame:
        game: ChessGame
        direct: DirectMate
        if self.problem.stipulation.kind == "#":
            game = direct = DirectMate(self.problem.board, self.problem.rules == "game")
            direct.any_length = (self.problem.stipulation.length or MAX_LENGTH) >= FIRST_REACH
        else:
            forced_play = import_module("matein.engine.mate.stipulations.forced_play")
            game = forced_play.ForcedPlay(self.problem.board, self.problem.stipulation)
        if self.problem.first_moves is not None:
            game.restrict(self.problem.first_moves, self.problem.restricts_defences)
        return game

    def drive(self, prover: Any, kinds: list[Any]) -> Driver:
        if not self.twins:
            return Driver(prover)
        return import_module("matein.engine.search.forced.threads").ThreadedDriver(prover, self.twins, kinds)

    def prober(self) -> Driver:
        """Answers single questions, whichever way they fall."""
        if self.options.algorithm != "auto":
            return self.refuter
        self.use_endings()
        return self.drive(
            Portfolio(self.refuter.prover, ProofNumber(self.game, self.budget, self.table)), [Deepening, ProofNumber]
        )

    def winner(self) -> LengthBounds:
        """None until one side is proved to mate, after which the other cannot."""
        return self.mating if self.mating.proved else self.mated if self.mated.proved else None

    def report(self) -> None:
        winner = self.winner()
        line = [self.game.uci(move) for move in winner.line] if winner is not None else []
        mate_in = self.mating.proved or -self.mated.proved or None
        self.progress(Progress(mate_in, self.mating.refuted, line, self.budget.nodes, self.budget.elapsed))

    def run(self, goal: str, progress: Any, consult: Any) -> cython.void:
        """The two sides take turns of ever more nodes. `consult` gives Stockfish's lines, or is None."""
        length, attacker, _ = self.problem.stipulation
        consult = consult if self.direct is not None else None
        self.mating = LengthBounds(0 if attacker == "opponent" else length or MAX_LENGTH, True, goal != "any")
        self.mated = LengthBounds(0 if attacker == "mover" else length or MAX_LENGTH, False, goal != "any")
        self.progress = progress
        nodes: cython.longlong = FIRST_TURN
        while self.budget.allow(-1):
            bounds = self.winner() or (self.mated if self.mating.is_settled() else self.mating)
            if bounds.is_settled():
                break
            if self.budget.nodes >= FIRST_TURN:  # threads take longer to start than most puzzles take to solve
                self.add_threads()
                self.use_endings()
            if (
                consult is not None
                and not bounds.proved
                and self.budget.nodes >= STOCKFISH_AFTER[self.options.stockfish]
            ):
                lines, self.consult, consult = consult(self.problem.board, self.budget, True), consult, None
                self.direct.adviser = self.defence_after if self.options.stockfish == "always" else None
                for game in (self.game, *self.twins):
                    game.advise(lines)
            spent, started = self.budget.nodes, self.budget.elapsed
            self.take_turn(bounds, nodes)
            if bounds is self.mating and not bounds.proved:
                self.take_turn(self.mated, nodes // 8)  # being mated is the rarer case
            if self.direct is not None and self.direct.endings is not None and not bounds.is_settled():
                self.supply_endings(self.budget.nodes - spent, self.budget.elapsed - started)
            nodes += nodes // 2
        if self.consult is not None:
            self.direct.adviser = None

    def defence_after(self, moves: list[int]) -> list[list[int]]:
        board = self.problem.board.copy()
        try:
            for move in moves:
                board.push(move)
            return self.consult(board, self.budget, False)
        except BaseException as error:  # such as Ctrl-C, which cannot pass through the search
            self.budget.fail(error)
            return []

    def use_endings(self) -> cython.void:
        """A named algorithm runs unaided, and a budget of nodes must give the same whatever the cache holds."""
        if self.direct is not None and self.options.algorithm == "auto" and self.budget.node_limit == INT64_MAX:
            for each in (self.game, *self.twins):
                game: DirectMate = each
                game.endings = game.endings or Probe(OPEN_TABLES, partial(open_table, self.budget))

    def supply_endings(self, nodes: cython.longlong, seconds: cython.double) -> cython.void:
        """Make a table that the last turn missed. That takes turns with the search, which may end first."""
        misses = {
            key: times for key, times in self.direct.endings.take_misses().items() if times > ENDINGS_SHARE * nodes
        }
        if not misses:
            return
        cache = endings_cache()
        missing = [material for material in misses if not cache.open(material)]
        if missing and self.budget.elapsed > MAKE_AFTER and self.budget.allow(-1):
            wanted = max(missing, key=misses.__getitem__)
            until = self.budget.elapsed + seconds * (MAKING_TURN if self.direct.is_ending() else 1)
            while self.budget.elapsed < until and not self.budget.poll() and not cache.advance(wanted):
                pass
            self.budget.raise_error()

    def add_threads(self) -> cython.void:
        if self.options.threads > 1 and self.options.algorithm in RESUMABLE and not self.twins:
            self.twins = [self.new_game() for _ in range(self.options.threads - 1)]
            self.refuter = self.drive(self.refuter.prover, [type(self.refuter.prover)])
            self.finder = None

    def take_turn(self, bounds: LengthBounds, nodes: cython.longlong) -> cython.void:
        algorithm, stipulation = self.options.algorithm, self.problem.stipulation
        report = None if self.progress is None else self.report
        is_alone = stipulation.attacker != "either" and algorithm not in RESUMABLE
        bounds.raise_lower(self.refuter, -1 if is_alone else nodes, report)
        if not bounds.is_settled() and algorithm in ("auto", "dfpn"):
            self.finder = self.finder or self.drive(ProofNumber(self.game, self.budget, self.table), [ProofNumber])
            reach = stipulation.length or FIRST_REACH + min(nodes // FIRST_TURN, MAX_LENGTH)
            bounds.reduce_upper(self.finder, reach, int(nodes * finding_share(bounds) / NODE_COST), report)

    def conclude(self, result: Result, wants_keys: cython.bint) -> cython.void:
        result.no_mate_within = self.mating.refuted
        if (winner := self.winner()) is not None:
            result.status, result.shortest = "mate", winner.is_shortest
            result.mate_in = winner.proved if winner.attacking else -winner.proved
            result.line = self.problem.board.spell(winner.line)
            result.line_uci = [self.game.uci(move) for move in winner.line]
            if winner.attacking:
                result.keys = result.line[:1]
                result.all_keys = wants_keys and self.find_keys(result.keys)
        elif self.mating.is_settled() and self.mated.is_settled():
            result.status, result.all_keys = "no_mate", wants_keys and self.mating.limit > 0

    def find_keys(self, keys: list[str]) -> cython.bint:
        """Add the other keys, and return whether they are all known."""
        if not (self.problem.stipulation.length or self.mating.is_shortest):
            return False
        length: cython.int = self.problem.stipulation.length or self.mating.proved
        driver = self.prober() if length > self.game.shortcut_length else self.refuter
        try:
            for move in driver.candidates(length):
                if move != self.mating.line[0] and driver.wins_with(move, length):
                    keys.append(self.game.san(move))
        except Undecided:
            return False
        return True


def endings_cache() -> Any:
    """Imported only now, as most searches need none."""
    return import_module("matein.engine.mate.endings.cache").shared_cache()


def open_table(budget: Budget, material: int) -> None:
    try:
        endings_cache().open(material)
    except BaseException as error:  # such as Ctrl-C, which cannot pass through the search
        budget.fail(error)


def finding_share(bounds: LengthBounds) -> cython.double:
    """The time for finding a mate against that for refuting: less as the open lengths become few."""
    open_lengths: cython.int = (bounds.proved - 1 if bounds.proved else bounds.limit) - bounds.refuted
    if not bounds.wants_shortest:
        return 8 if open_lengths > 2 else 1
    if open_lengths > 3:
        return 1
    return 1 / 24.0 if bounds.proved else 1 / 4.0
