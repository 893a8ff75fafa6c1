"""The interface between a two-player game and the algorithms that search it."""

import cython
from cython.cimports.libc.stdint import uint64_t
from cython.cimports.matein.engine.search.game import (
    DRAW,
    MAX_LENGTH,
    MAX_MOVES,
    NO_MOVE,
    REFUTED,
    UNDECIDED,
    Branch,
    Move,
)

__all__ = ["MAX_LENGTH", "REFUTED", "Game"]


class Game:
    """A zero-sum game in which the players alternate. It holds one position, changed by `play` and `undo`.

    A game implements the first five methods. The others have defaults and only buy speed. In them the
    attacker is the side that is to win, and `length` is the number of moves the attacker has left.
    """

    def moves(self, out: cython.pointer[Move]) -> cython.int:
        """Write the legal moves, most promising first, and return their number: 0 if the game is over."""
        return 0

    def play(self, move: Move) -> cython.void:
        """Make a legal move."""

    def undo(self) -> cython.void:
        """Take back the last move."""

    def result(self) -> cython.int:
        """LOSS, DRAW or WIN for the side to move. The game must be over."""
        return DRAW

    def key(self, length: cython.int) -> uint64_t:
        """A hash of all that decides the game within `length` more moves a side, the side to move included."""
        return 0

    def evaluate(self) -> cython.double:
        """A guess, strictly between LOSS and WIN, at what an unfinished game is worth to the side to move."""
        return 0.0

    def shortcut(self, length: cython.int, winner: cython.pointer[Move]) -> cython.int:
        """The shortest win of the side to move within `length`, with its move in `winner`, or REFUTED.

        Asked only for lengths from 1 to `shortcut_length`, which is 0 unless a game sets it. A game that
        cannot tell answers UNDECIDED, and the position is searched.
        """
        return UNDECIDED

    def known_win(self, length: cython.int, winner: cython.pointer[Move]) -> cython.int:
        """Like `shortcut`, for any greater length, where the game has the answer stored."""
        return UNDECIDED

    def sure_defence(self, length: cython.int) -> Move:
        """A move of the defender that surely leaves no win within `length`, if one is quick to find, else NO_MOVE."""
        return NO_MOVE

    def attacks(self, length: cython.int, out: cython.pointer[Move]) -> cython.int:
        """Like `moves`, for the attacker. Moves that surely do not win within `length` may be left out."""
        return self.moves(out)

    def defences(self, length: cython.int, out: cython.pointer[Move]) -> cython.int:
        """Like `moves`, for the defender. None may be left out."""
        return self.moves(out)

    def steps(self, left: cython.int, out: cython.pointer[Move]) -> cython.int:
        """For players who cooperate: the moves that may reach their goal in `left`. With 1, just those that do."""
        return 0

    def key_after(self, move: Move, length: cython.int) -> uint64_t:
        """The key of the position after a legal move."""
        self.play(move)
        key: uint64_t = self.key(length)
        self.undo()
        return key

    def reward(self, move: Move, length: cython.int, attacking: cython.bint) -> cython.void:
        """Hear that `move` won, or refuted the attack, in the current position."""

    def branches(self, length: cython.int, attacking: cython.bint, out: cython.pointer[Branch]) -> cython.int:
        """The attacks or defences with their initial proof numbers."""
        moves = cython.declare(Move[MAX_MOVES])
        count: cython.int = self.attacks(length, moves) if attacking else self.defences(length, moves)
        i: cython.int
        for i in range(count):
            key: uint64_t = self.key_after(moves[i], length - attacking)
            out[i] = Branch(key=key, proof=1, disproof=1, weight=1, move=moves[i], verdict=UNDECIDED)
        return count
