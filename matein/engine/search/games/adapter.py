# cython: infer_types=True
"""Where the compiled game interface meets Python: a game written in it, and a trace hook.

No exception can pass through the algorithms, so one stops the budget, which raises it afterwards.
"""

from collections.abc import Callable
from typing import Any

import cython
from cython.cimports.libc.stdint import uint64_t
from cython.cimports.matein.engine.search.budget import Budget
from cython.cimports.matein.engine.search.forced.prover import put_first
from cython.cimports.matein.engine.search.game import DRAW, LOSS, MAX_MOVES, NO_MOVE, WIN, Branch, Game, Move
from cython.cimports.matein.engine.search.games.adapter import scramble
from cython.cimports.matein.engine.search.run import Run

from matein.engine.search.footprint import footprint


class PythonGame(Game):
    """A GameProblem as a Game. A move's code is its place among the legal moves, from 1."""

    def __init__(self, problem: Any, budget: Budget) -> None:
        self.budget = budget
        self.list_moves, self.successor = problem.moves, problem.play
        self.final_result, self.guess = problem.result, problem.evaluate
        self.states = [problem.start]
        self.choices: list[Any] = [None]
        self.killers: dict[int, Any] = {}
        self.numbers: dict[Any, int] = {}
        self.max_numbers = budget.memory // 2 // footprint(problem.start)

    def name(self, move: int) -> Any:
        return self.legal()[move - 1]

    def legal(self) -> tuple:  # type: ignore[type-arg]
        ply = len(self.states) - 1
        if self.choices[ply] is None:
            choices = tuple(self.list_moves(self.states[ply]))
            if len(choices) > MAX_MOVES:
                raise ValueError(f"a position has {len(choices)} moves; at most {MAX_MOVES} are supported")
            self.choices[ply] = choices
        return self.choices[ply]

    def number(self) -> uint64_t:
        """A number that no other state has had. Python's hashes will not do: those of -1 and -2 are equal."""
        if len(self.numbers) > self.max_numbers:
            self.numbers.clear()
        self.numbered += 1
        return self.numbers.setdefault(self.states[len(self.states) - 1], self.numbered)

    def moves(self, out: cython.pointer[Move]) -> cython.int:
        count: cython.int = 0
        first: Move = NO_MOVE
        with cython.gil:
            try:
                count, first = len(self.legal()), self.killer()
            except BaseException as error:
                self.budget.fail(error)
        for i in range(count):
            out[i] = i + 1
        put_first(out, count, first)
        return count

    def killer(self) -> Move:
        """The move that was last the best at this ply, if it is legal here: it is often the best again."""
        ply = len(self.states) - 1
        if ply in self.killers:
            killer, choices = self.killers[ply], self.legal()
            for i in range(len(choices)):
                if choices[i] == killer:
                    return i + 1
        return NO_MOVE

    def reward(self, move: Move, length: cython.int, attacking: cython.bint) -> cython.void:
        with cython.gil:
            try:
                self.killers[len(self.states) - 1] = self.legal()[move - 1]
            except BaseException as error:
                self.budget.fail(error)

    def play(self, move: Move) -> cython.void:
        with cython.gil:
            state = self.states[len(self.states) - 1]
            try:
                choices = self.legal()
                if move > len(choices):
                    raise ValueError(f"moves() changed its answer for {state!r}")
                state = self.successor(state, choices[move - 1])
            except BaseException as error:
                self.budget.fail(error)
            self.states.append(state)
            self.choices.append(None)

    def undo(self) -> cython.void:
        with cython.gil:
            self.states.pop()
            self.choices.pop()

    def result(self) -> cython.int:
        with cython.gil:
            try:
                result = self.final_result(self.states[len(self.states) - 1])
                if result not in (LOSS, DRAW, WIN):
                    raise ValueError(f"result() must be 1, 0 or -1, not {result!r}")
                return int(result)
            except BaseException as error:
                self.budget.fail(error)
        return DRAW

    def evaluate(self) -> cython.double:
        with cython.gil:
            try:
                value: cython.double = self.guess(self.states[len(self.states) - 1])
                if not -1 < value < 1:
                    raise ValueError(f"evaluate() must lie strictly between -1 and 1, not at {value}")
                return value
            except BaseException as error:
                self.budget.fail(error)
        return 0

    def key(self, length: cython.int) -> uint64_t:
        with cython.gil:
            try:
                return scramble(self.number())
            except BaseException as error:
                self.budget.fail(error)
        return 0


class TracedGame(Game):
    """A game that notes how deep it is searched and, given names, reports each move. The search is the same."""

    def __init__(self, game: Game, run: Run, name: Callable[[Any, int], Any] | None = None) -> None:
        self.game, self.run, self.name = game, run, name
        self.shortcut_length = game.shortcut_length
        self.line: list[Any] = []
        self.ply = self.deepest = 0

    def play(self, move: Move) -> cython.void:
        self.ply += 1
        self.deepest = max(self.deepest, self.ply)
        if self.name is not None and self.run.trace is not None:
            with cython.gil:
                try:
                    self.line.append(self.name(self.game, move))
                    self.run.report(tuple(self.line), None, len(self.line) + 1)
                except BaseException as error:
                    self.run.budget.fail(error)
        self.game.play(move)

    def undo(self) -> cython.void:
        self.ply -= 1
        if self.name is not None and self.run.trace is not None:
            with cython.gil:
                del self.line[len(self.line) - 1 :]
        self.game.undo()

    def moves(self, out: cython.pointer[Move]) -> cython.int:
        return self.game.moves(out)

    def result(self) -> cython.int:
        return self.game.result()

    def key(self, length: cython.int) -> uint64_t:
        return self.game.key(length)

    def key_after(self, move: Move, length: cython.int) -> uint64_t:
        return self.game.key_after(move, length)

    def evaluate(self) -> cython.double:
        return self.game.evaluate()

    def shortcut(self, length: cython.int, winner: cython.pointer[Move]) -> cython.int:
        return self.game.shortcut(length, winner)

    def attacks(self, length: cython.int, out: cython.pointer[Move]) -> cython.int:
        return self.game.attacks(length, out)

    def defences(self, length: cython.int, out: cython.pointer[Move]) -> cython.int:
        return self.game.defences(length, out)

    def reward(self, move: Move, length: cython.int, attacking: cython.bint) -> cython.void:
        self.game.reward(move, length, attacking)

    def branches(self, length: cython.int, attacking: cython.bint, out: cython.pointer[Branch]) -> cython.int:
        return self.game.branches(length, attacking, out)


def named_line(game: Game, moves: list[int], name: Callable[[Any, int], Any]) -> list[Any]:
    """The names of a line of moves from the game's position."""
    names = []
    for move in moves:
        names.append(name(game, move))
        game.play(move)
    for _ in moves:
        game.undo()
    return names
