# cython: infer_types=True
"""Two provers that take turns, for a question of which one cannot tell who will answer it sooner."""

import cython
from cython.cimports.libc.stdint import int64_t
from cython.cimports.matein.engine.search.forced.prover import Prover
from cython.cimports.matein.engine.search.game import UNDECIDED

FIRST_TURN = cython.declare(int64_t, 20_000)
SECOND_SHARE = cython.declare(int64_t, 12)  # the second prover gets one node for so many of the first


class Portfolio(Prover):
    """The provers share a game, a budget and a table, through which each picks up where it paused."""

    def __init__(self, first: Prover, second: Prover) -> None:
        super().__init__(first.game, first.budget, first.table)
        self.first, self.second = first, second

    def wins(self, length: cython.int) -> cython.int:
        return self.take_turns(length, True)

    def loses(self, length: cython.int) -> cython.int:
        return self.take_turns(length, False)

    def take_turns(self, length: cython.int, attacking: cython.bint) -> cython.int:
        if length <= self.game.shortcut_length:
            return self.take_turn(self.first, length, attacking)
        nodes: int64_t = FIRST_TURN
        verdict: cython.int = UNDECIDED
        while verdict == UNDECIDED:
            self.budget.allow(nodes)
            verdict = self.take_turn(self.first, length, attacking)
            if verdict == UNDECIDED and self.budget.allow(nodes // SECOND_SHARE):
                verdict = self.take_turn(self.second, length, attacking)
            if not self.budget.allow(-1):
                break
            nodes *= 2
        return verdict

    def take_turn(self, prover: Prover, length: cython.int, attacking: cython.bint) -> cython.int:
        verdict = prover.wins(length) if attacking else prover.loses(length)
        self.best = prover.best
        return verdict
