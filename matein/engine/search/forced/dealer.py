"""Lets a prover that knows nothing of other searches divide its first moves with them."""

import cython
from cython.cimports.matein.engine.search.forced.ids import Deepening
from cython.cimports.matein.engine.search.forced.prover import Prover


class Dealer(Deepening):
    """Takes the attacker's first moves one by one, and leaves all that follows each to the inner prover."""

    def __init__(self, inner: Prover) -> None:
        super().__init__(inner.game, inner.budget, inner.table)
        self.inner = inner

    def defend(self, length: cython.int) -> cython.int:
        verdict: cython.int = self.inner.loses(length)
        self.best = self.inner.best
        return verdict
