"""The provers of one search. Each is set up only when it is needed, as most puzzles need just the first."""

from collections.abc import Callable
from functools import cached_property

import chess

from matein.engine.mate.game import ChessGame
from matein.engine.mate.options import Options
from matein.engine.search.budget import Budget
from matein.engine.search.forced.alphabeta import AlphaBeta
from matein.engine.search.forced.bfs import BreadthFirst
from matein.engine.search.forced.dfpn import DisproofNumber, ProofNumber
from matein.engine.search.forced.driver import Driver
from matein.engine.search.forced.ids import Deepening
from matein.engine.search.forced.link import Link
from matein.engine.search.forced.portfolio import Portfolio
from matein.engine.search.forced.prover import Prover
from matein.engine.search.forced.table import Table

PROVERS = {"auto": Deepening, "ids": Deepening, "bfs": BreadthFirst, "alphabeta": AlphaBeta, "dfpn": DisproofNumber}
THREADED = ("auto", "ids", "dfpn")


class Provers:
    def __init__(self, new_game: Callable[[], ChessGame], options: Options, budget: Budget, table: Table) -> None:
        self.new_game = new_game
        self.game = new_game()
        self.twins: list[ChessGame] = []
        self.options = options
        self.budget = budget
        self.table = table
        self.climber = Driver(PROVERS[options.algorithm](self.game, budget, table))
        """Refutes the short lengths."""

    @cached_property
    def finder(self) -> Driver:
        """Finds long mates."""
        return self.drive(ProofNumber(self.game, self.budget, self.table))

    @cached_property
    def prober(self) -> Driver:
        """Answers single questions, whichever way they fall."""
        if self.options.algorithm != "auto":
            return self.climber
        return self.drive(Portfolio(self.climber.prover, self.finder.prover), Deepening, ProofNumber)

    def drive(self, prover: Prover, *parts: type[Prover]) -> Driver:
        if not self.twins:
            return Driver(prover)
        from matein.engine.search.forced.team import Team

        return Team(prover, self.twins, parts or [type(prover)])

    def add_threads(self) -> None:
        """From now on, search with as many threads as the options ask for."""
        if self.options.threads > 1 and self.options.algorithm in THREADED and not self.twins:
            self.twins = [self.new_game() for _ in range(self.options.threads - 1)]
            self.climber, self.finder = self.drive(self.climber.prover), self.drive(self.finder.prover)

    def join(self, link: Link, subject: object) -> None:
        """Share the work with the searches at the other ends of the link. Call it before any prover is used."""
        link.open(subject, self.budget)
        self.table.link = link
        if self.options.algorithm not in THREADED:
            from matein.engine.search.forced.dealer import Dealer

            self.climber = Driver(Dealer(self.climber.prover))

    def advise(self, lines: list[list[chess.Move]]) -> None:
        for game in (self.game, *self.twins):
            game.advise(lines)
