"""The provers of one search. Each is set up only when it is needed, as most puzzles need just the first."""

from collections.abc import Callable
from functools import cached_property

from matein.engine.mate.game import ChessGame
from matein.engine.mate.options import Options
from matein.engine.search.budget import Budget
from matein.engine.search.forced.alphabeta import AlphaBeta
from matein.engine.search.forced.bfs import BreadthFirst
from matein.engine.search.forced.dfpn import ProofNumber
from matein.engine.search.forced.driver import Driver
from matein.engine.search.forced.ids import Deepening
from matein.engine.search.forced.portfolio import Portfolio
from matein.engine.search.forced.table import Table

PROVERS = {"auto": Deepening, "ids": Deepening, "bfs": BreadthFirst, "alphabeta": AlphaBeta, "dfpn": ProofNumber}


class Provers:
    def __init__(self, new_game: Callable[[], ChessGame], options: Options, budget: Budget, table: Table) -> None:
        self.game = new_game()
        self.options = options
        self.budget = budget
        self.table = table
        self.climber = Driver(PROVERS[options.algorithm](self.game, budget, table))
        """Refutes the short lengths."""

    @cached_property
    def finder(self) -> Driver:
        """Finds long mates."""
        return Driver(ProofNumber(self.game, self.budget, self.table))

    @cached_property
    def prober(self) -> Driver:
        """Answers single questions, whichever way they fall."""
        if self.options.algorithm != "auto":
            return self.climber
        return Driver(Portfolio(self.climber.prover, self.finder.prover))

    @property
    def nodes(self) -> int:
        return self.budget.nodes

    def prepare(self, hard: bool, attacking: bool) -> None:
        """Called before each turn of the search."""
