# cython: infer_types=True
"""Puts questions to a prover from Python, and turns its answers into lengths, keys and lines."""

import cython
from cython.cimports.matein.engine.search.forced.prover import Prover
from cython.cimports.matein.engine.search.forced.table import Entry
from cython.cimports.matein.engine.search.game import MAX_LENGTH, MAX_MOVES, NO_MOVE, REFUTED, UNDECIDED, Move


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

    def answer(self, length: cython.int, attacking: cython.bint) -> cython.int:
        if not attacking:
            return self.prover.loses(length)
        return self.prover.wins(length) if length else self.prover.won_already()

    def ask(self, length: cython.int, attacking: cython.bint) -> cython.int:
        """The length of some win within `length`, which need not be the shortest, or REFUTED."""
        if not 0 <= length <= MAX_LENGTH:
            raise ValueError(f"a length must be from 0 to {MAX_LENGTH}")
        if length <= self.game.shortcut_length:
            verdict = self.answer(length, attacking)
        else:
            with cython.nogil:  # this may take long, and other threads must run meanwhile
                verdict = self.answer(length, attacking)
        self.budget.raise_error()
        if verdict == UNDECIDED:
            raise Undecided
        return verdict

    def prove(self, length: cython.int, attacking: cython.bint) -> cython.int:
        """Like `ask`, for a question that may be worth several threads."""
        return self.ask(length, attacking)

    def shortest(self, length: cython.int, attacking: cython.bint) -> cython.int:
        """The least number of the attacker's moves, up to `length`, that wins, or REFUTED."""
        for depth in range(length + 1):
            if self.ask(depth, attacking) != REFUTED:
                return depth
        return REFUTED

    def recall(self, length: int, attacking: bool) -> tuple[int, int]:
        """What the table holds: a length, REFUTED or UNDECIDED, and the binary logarithm of the nodes spent."""
        entry = cython.declare(Entry)
        verdict = self.prover.recall(self.prover.key(length, attacking), length, cython.address(entry))
        return verdict, entry.work

    def candidates(self, length: cython.int) -> list[int]:
        """The moves that may win within `length`, the most promising first."""
        moves = cython.declare(Move[MAX_MOVES])
        return [moves[i] for i in range(self.game.attacks(length, moves))]

    def wins_with(self, move: Move, length: cython.int) -> cython.bint:
        self.play(move)
        try:
            return self.prove(length - 1, False) != REFUTED
        finally:
            self.undo()

    def line(self, length: cython.int, attacking: cython.bint, shortest: cython.bint) -> list[int]:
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
