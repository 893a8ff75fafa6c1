"""What the algorithms that prove a forced win have in common."""

import cython
from cython.cimports.libc.stdint import uint64_t
from cython.cimports.matein.engine.search.budget import Budget
from cython.cimports.matein.engine.search.forced.prover import with_role
from cython.cimports.matein.engine.search.forced.table import Table
from cython.cimports.matein.engine.search.game import LOSS, NO_MOVE, REFUTED, UNDECIDED, WIN, Game


class Prover:
    """Answers two questions about the game's current position, and leaves the game in that position.

    An answer is the number of moves in which the attacker is proved to win, which need not be the least;
    or REFUTED; or UNDECIDED if the budget ran out. Provers may share a table.
    """

    def __init__(self, game: Game, budget: Budget, table: Table) -> None:
        self.game = game
        self.budget = budget
        self.table = table
        self.best = NO_MOVE
        self.peak_frontier = 0

    def wins(self, length: cython.int) -> cython.int:
        """Does the side to move win within `length` moves, 1 or more? If so, `best` is the first."""
        return UNDECIDED

    def loses(self, length: cython.int) -> cython.int:
        """Does the opponent win within `length` moves, 0 or more? If not, `best` is a defence or NO_MOVE."""
        return UNDECIDED

    def ending(self, attacking: cython.bint) -> cython.int:
        """The answer where the game is over."""
        won: cython.int = WIN if attacking else LOSS
        return 0 if self.game.result() == won else REFUTED

    def key(self, length: cython.int, attacking: cython.bint) -> uint64_t:
        return with_role(self.game.key(length), attacking)
