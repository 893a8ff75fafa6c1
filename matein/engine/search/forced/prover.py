# cython: infer_types=True
"""What the algorithms that prove a forced win have in common."""

import cython
from cython.cimports.libc.stdint import uint64_t
from cython.cimports.matein.engine.search.budget import Budget
from cython.cimports.matein.engine.search.forced.prover import with_role
from cython.cimports.matein.engine.search.forced.table import Entry, Table
from cython.cimports.matein.engine.search.game import LOSS, MAX_MOVES, NO_MOVE, REFUTED, UNDECIDED, WIN, Game, Move


def put_first(moves: cython.pointer[Move], count: cython.int, move: Move) -> cython.void:
    """Bring a move to the front, if it is in the list, and keep the order of the others."""
    i: cython.int = count - 1 if move != NO_MOVE else 0
    while i > 0 and moves[i] != move:
        i -= 1
    while i > 0:
        moves[i], moves[i - 1] = moves[i - 1], move
        i -= 1


class Prover:
    """Answers two questions about the game's current position, and leaves the game in that position.

    An answer is the number of moves in which the attacker is proved to win, which need not be the least;
    or REFUTED; or UNDECIDED if the budget ran out. Provers may share a table.
    """

    def __init__(self, game: Game, budget: Budget, table: Table) -> None:
        self.game = game
        self.budget = budget
        self.table = table
        table.budget = budget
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

    def won_already(self) -> cython.int:
        """The answer where the attacker is to move and has no moves left: in some games a defence can lose at once."""
        moves = cython.declare(Move[MAX_MOVES])
        return REFUTED if self.game.moves(moves) else self.ending(True)

    def shortcut(self, length: cython.int) -> cython.int:
        """The game's own answer to `wins`, or UNDECIDED."""
        if length > self.game.shortcut_length:
            return self.game.known_win(length, cython.address(self.best))
        if self.budget.spend():
            return UNDECIDED
        self.best = NO_MOVE
        return self.game.shortcut(length, cython.address(self.best))

    def recall(self, key: uint64_t, length: cython.int, entry: cython.pointer[Entry]) -> cython.int:
        """The table's answer, or UNDECIDED. Fills `entry` and `best`."""
        self.table.read(key, entry)
        self.best = entry.move
        if entry.proved <= length:
            return entry.proved
        return REFUTED if 0 < length <= entry.refuted else UNDECIDED

    def key(self, length: cython.int, attacking: cython.bint) -> uint64_t:
        return with_role(self.game.key(length), attacking)
