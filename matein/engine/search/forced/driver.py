# cython: infer_types=True
"""Puts questions to a prover from Python, and turns its answers into lengths, keys and lines."""

import cython
from cython.cimports.matein.engine.search.forced.prover import Prover
from cython.cimports.matein.engine.search.forced.table import Entry
from cython.cimports.matein.engine.search.game import MAX_LENGTH, MAX_MOVES, NO_MOVE, REFUTED, UNDECIDED, Move

from matein.engine.search.outcome import Outcome


class Undecided(Exception):
    """The budget ran out before the answer was known."""


class Driver:
    """Every question is about the game's current position, and raises Undecided if the budget runs out.

    It asks whether the side to move wins or, with `attacking=False`, whether it loses.
    """

    def __init__(self, prover: Prover) -> None:
        self.prover = prover
        self.game = prover.game
        self.budget = prover.budget

    def attempt(self, length: cython.int, attacking: cython.bint) -> cython.int:
        """The prover's answer: a length, REFUTED or UNDECIDED."""
        if not 0 <= length <= MAX_LENGTH:
            raise ValueError(f"a length must be from 0 to {MAX_LENGTH}")
        prover: Prover = self.prover
        verdict: cython.int
        with cython.nogil:
            while True:
                if not attacking:
                    verdict = prover.loses(length)
                elif length:
                    verdict = prover.wins(length)
                else:
                    verdict = prover.won_already()
                if not prover.budget.resume() or verdict != UNDECIDED:
                    break
        prover.budget.raise_error()
        return verdict

    def ask(self, length: cython.int, attacking: cython.bint) -> cython.int:
        verdict = self.attempt(length, attacking)
        if verdict == UNDECIDED:
            raise Undecided
        return verdict

    def prove(self, length: int, attacking: bool = True) -> int | None:
        """The length of some win within `length`, which need not be the shortest."""
        verdict = self.ask(length, attacking)
        return None if verdict == REFUTED else verdict

    def holds(self, length: int, attacking: bool = True) -> bool:
        return self.prove(length, attacking) is not None

    def shortest(self, length: int, attacking: bool = True) -> int | None:
        """The least number of the attacker's moves, up to `length`, that wins."""
        for depth in range(length + 1):
            if self.ask(depth, attacking) != REFUTED:
                return depth
        return None

    def recall(self, length: int, attacking: bool) -> tuple[int, int]:
        """What the table holds: a length, REFUTED or UNDECIDED, and the binary logarithm of the nodes spent."""
        entry = cython.declare(Entry)
        verdict = self.prover.recall(self.prover.key(length, attacking), length, cython.address(entry))
        return verdict, entry.work

    def candidates(self, length: int) -> list[int]:
        """The moves that may win within `length`, the most promising first, or else this search's share."""
        moves = cython.declare(Move[MAX_MOVES])
        count = self.game.attacks(length, moves)
        if self.prover.table.link is not None:
            self.prover.deal(moves, count, length)
        return [moves[i] for i in range(count)]

    def wins_with(self, move: int, length: int) -> bool:
        self.play(move)
        try:
            return self.holds(length - 1, False)
        finally:
            self.undo()

    def line(self, length: int, attacking: bool = True, shortest: bool = True) -> list[int]:
        """Moves to the end of a win that is proved within `length`.

        If `length` is the shortest, both sides play best. Pass `shortest=False` where that is not
        known, and nothing but the proof is followed.
        """
        left: cython.int = length
        attack: cython.bint = attacking
        line: list[int] = []
        try:
            while True:
                left = self.ask(left, attack)
                if left == REFUTED:
                    raise ValueError(f"there is no win within {length}")
                if attack:
                    move = self.prover.best if left else NO_MOVE
                    left -= 1
                else:
                    move = self.longest_defence(left, shortest)
                if move == NO_MOVE:
                    return line
                self.play(move)
                line.append(move)
                attack = not attack
        finally:
            for _ in line:
                self.undo()

    def longest_defence(self, length: cython.int, shortest: cython.bint) -> Move:
        if shortest and length > 1 and self.ask(length - 1, False) == REFUTED and self.prover.best != NO_MOVE:
            return self.prover.best
        moves = cython.declare(Move[MAX_MOVES])
        best: Move = NO_MOVE
        longest: cython.int = -1
        for i in range(self.game.defences(length, moves)):
            self.play(moves[i])
            try:
                verdict = self.ask(length, True)
                if shortest and verdict > 0 and self.ask(verdict - 1, True) != REFUTED:
                    verdict -= 1
            finally:
                self.undo()
            if verdict > longest:
                best, longest = moves[i], verdict
            if longest == length:
                break
        return best

    def moves(self) -> list[int]:
        moves = cython.declare(Move[MAX_MOVES])
        return [moves[i] for i in range(self.game.moves(moves))]

    def play(self, move: Move) -> cython.void:
        self.game.play(move)

    def undo(self) -> cython.void:
        self.game.undo()


def prove_win(prover: Prover, length: int) -> Outcome:
    """The shortest forced win of the side to move within `length` moves. The solution holds the game's move codes."""
    driver = Driver(prover)
    try:
        shortest = driver.shortest(length)
        if shortest is None:
            outcome = Outcome("unsolvable")
        else:
            outcome = Outcome("solved", driver.line(shortest), cost=shortest, value=1, optimal=True)
    except Undecided:
        outcome = Outcome("unknown", reason=prover.budget.reason)
    outcome.nodes, outcome.seconds = prover.budget.nodes, prover.budget.elapsed
    outcome.peak_frontier = prover.peak_frontier
    return outcome
