# cython: infer_types=True
"""Many small questions to a prover, as the builders of trees and certificates ask them."""

import cython
from cython.cimports.matein.engine.search.game import LOSS, REFUTED, UNDECIDED, Move

from matein.engine.search.forced.driver import Driver, Undecided


class TooLarge(Exception):
    """What is being built has passed its limit."""


class Inquiry:
    """Answers are a length or REFUTED. When the budget runs out, Undecided is raised and the probe is spent."""

    def __init__(self, probe: Driver) -> None:
        self.prover = probe.prover
        self.game = probe.game

    def wins(self, length: cython.int) -> cython.int:
        if length == 0:
            return REFUTED
        if length <= self.game.shortcut_length:
            return self.decided(self.prover.wins(length))
        with cython.nogil:  # this may take long, and other threads must run meanwhile
            answer = self.prover.wins(length)
        return self.decided(answer)

    def loses(self, length: cython.int) -> cython.int:
        if length <= self.game.shortcut_length:
            return self.decided(self.prover.loses(length))
        with cython.nogil:
            answer = self.prover.loses(length)
        return self.decided(answer)

    def loses_after(self, move: Move, length: cython.int) -> cython.int:
        self.game.play(move)
        answer = self.loses(length) if length else 0 if self.game.result() == LOSS else REFUTED
        self.game.undo()
        return answer

    def quickest(self, length: cython.int) -> cython.int:
        """The shortest mate of the side to move, if it is within `length`."""
        for bound in range(1, length + 1):
            if self.wins(bound) != REFUTED:
                return bound
        return REFUTED

    def decided(self, answer: cython.int) -> cython.int:
        if answer == UNDECIDED:
            self.prover.budget.raise_error()
            raise Undecided
        return answer
