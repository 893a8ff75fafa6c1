# cython: infer_types=True
"""The value of a game by minimax, plain or with alpha-beta pruning: to the end, or to a depth and a guess."""

from collections.abc import Iterable

import cython
from cython.cimports.libc.math import nextafter
from cython.cimports.libc.stdint import int64_t, uint64_t
from cython.cimports.libc.string import memcpy
from cython.cimports.matein.engine.search.forced.alphabeta import BEYOND, WON, Frame, Negamax, delayed
from cython.cimports.matein.engine.search.game import MAX_MOVES, NO_MOVE, Game, Move
from cython.cimports.matein.engine.search.games.minimax import Memo
from cython.cimports.matein.engine.search.run import Array, Run

from matein.engine.search.outcome import Outcome

FIRST_MEMOS = 1024
FIRST_TRY, GUESSING = 100_000, 10_000  # nodes


def minimax(game: Game, run: Run, max_plies: int, *, depth: int | None = None) -> Outcome:
    """Plain minimax: visits every position."""
    plies: cython.int = max_plies if depth is None else min(depth, max_plies)
    search = Minimax(game, run, plies)
    line = cython.cast(cython.pointer[Move], search.room.items)
    score = search.search(plies, 0, line)
    if run.budget.exhausted:
        return Outcome("unknown")
    moves: list[int] = []
    while line[len(moves)] != NO_MOVE:
        moves.append(line[len(moves)])
    return scored(score, moves, search.guessed)


def alphabeta(game: Game, run: Run, max_plies: int, *, depth: int | None = None) -> Outcome:
    """Minimax with alpha-beta pruning. It deepens ply by ply, so that a stopped search has a move."""
    search, budget = ValueSearch(game, run, depth is None), run.budget
    if depth is not None:
        outcome = deepen(search, range(min(1, max_plies), min(depth, max_plies) + 1))
    else:  # the end is sooner reached at once, so it deepens only for a moment, and only if that takes long
        budget.allow(FIRST_TRY)
        outcome = deepen(search, [max_plies])
        if budget.exhausted and budget.allow(GUESSING):
            outcome = deepen(ValueSearch(game, run, False), range(1, max_plies + 1))
            if budget.allow(-1) and (exact := deepen(search, [max_plies])).solution:
                outcome = exact
    if budget.exhausted and not (outcome.optimal and outcome.solution):
        outcome.status, outcome.optimal = "unknown", False
        moves = cython.declare(Move[MAX_MOVES])
        if not outcome.solution and game.moves(moves):
            outcome.solution = [moves[0]]
    budget.allow(-1)
    run.peak_frontier = search.deepest + 1
    return outcome


def scored(score: float, line: list[int], guessed: bool) -> Outcome:
    if abs(score) > 1:
        winners_moves = (WON - int(abs(score)) + (score > 0)) // 2
        return Outcome("solved", line, cost=winners_moves, value=1 if score > 0 else -1, optimal=True)
    return Outcome("solved", line, value=score or 0, optimal=not guessed, reason="depth" if guessed else "finished")


class Minimax:
    def __init__(self, game: Game, run: Run, plies: int) -> None:
        self.game, self.run = game, run
        self.room = Array(cython.sizeof(Move))
        self.room.reserve((plies + 1) * (plies + 2) // 2)  # a best line for each ply

    def search(self, depth: cython.int, ply: cython.int, line: cython.pointer[Move]) -> cython.double:
        """The score for the side to move. Its line goes to `line`, and NO_MOVE after it."""
        moves = cython.declare(Move[MAX_MOVES])
        line[0] = NO_MOVE
        if self.run.spend(ply + 1):
            return 0
        count = self.game.moves(moves)
        if count == 0:
            return self.game.result() * WON
        if depth == 0:
            self.guessed = True
            return self.game.evaluate()
        best: cython.double = -BEYOND
        rest = line + depth + 1
        for i in range(count):
            self.game.play(moves[i])
            score = delayed(-self.search(depth - 1, ply + 1, rest), 1)
            self.game.undo()
            if score > best:
                best, line[0] = score, moves[i]
                memcpy(line + 1, rest, depth * cython.sizeof(Move))
        return best


class ValueSearch(Negamax):
    """Alpha-beta on a game's own results and evaluation, with a table that grows within half the memory budget."""

    def __init__(self, game: Game, run: Run, to_the_end: bool) -> None:
        super().__init__(game, run.budget)
        self.run = run
        self.to_the_end = to_the_end
        self.room = Array(cython.sizeof(Memo))
        self.room.reserve(FIRST_MEMOS)
        self.memos = cython.cast(cython.pointer[Memo], self.room.items)
        self.mask = FIRST_MEMOS - 1
        self.best = NO_MOVE

    def solve(self, depth: cython.int) -> cython.double:
        """First find out who wins, which any win settles, and only then how soon."""
        score = self.score(depth, -1, 1)
        if score == 1:
            return self.score(depth, 1, BEYOND)
        return self.score(depth, -BEYOND, -1) if score == -1 else score

    def score(self, depth: cython.int, alpha: cython.double, beta: cython.double) -> cython.double:
        self.horizon = depth
        return self.search(depth, alpha, beta, 0)

    def line(self, depth: cython.int, score: cython.double) -> list:  # type: ignore[type-arg]
        """Best play from the position just searched, for as far as the budget lasts."""
        moves = []
        while self.best != NO_MOVE and not self.budget.exhausted:
            moves.append(self.best)
            self.game.play(self.best)
            depth, score, self.best = depth - 1, -delayed(score, -1), NO_MOVE
            alpha = nextafter(score, -BEYOND) if -1 <= score <= 1 else score - 1
            # Where every move loses at once, a window that ends at the score would need no move to be tried.
            self.score(depth, alpha, score + (score == 1 - WON))
        for _ in moves:
            self.game.undo()
        return moves

    def memo(self, key: uint64_t) -> cython.pointer[Memo]:
        return self.memos + (key & self.mask)

    def grow(self) -> cython.void:
        """Double the table: each memo is copied to the twin slot, where half of the keys now belong."""
        count = self.mask + 1
        with cython.gil:
            try:
                self.room.reserve(2 * count)
            except MemoryError as error:
                self.budget.fail(error)
                return
        self.memos = cython.cast(cython.pointer[Memo], self.room.items)
        memcpy(self.memos + count, self.memos, count * cython.sizeof(Memo))
        self.mask += count

    def recall(self, node: cython.pointer[Frame]) -> cython.bint:
        if node.depth == 0:
            return False
        node.key = self.game.key(node.depth)
        memo = self.memo(node.key)
        if memo.key != node.key or node.key == 0:
            return False
        node.hint = memo.move
        # A score from another depth would make a depth-limited search differ from minimax.
        usable: cython.bint = memo.draft == self.horizon - node.ply or (self.to_the_end and not memo.guessed)
        if not usable or node.ply == 0 or (memo.least < node.beta and node.alpha < memo.most != memo.least):
            return False
        node.score = memo.least if memo.least >= node.beta else memo.most
        if memo.guessed:
            self.last_guess = self.budget.nodes
        return True

    def candidates(self, node: cython.pointer[Frame], out: cython.pointer[Move]) -> cython.int:
        return self.game.moves(out) if node.depth else 0

    def leaf(self, node: cython.pointer[Frame]) -> cython.double:
        moves = cython.declare(Move[MAX_MOVES])
        if node.depth or self.game.moves(moves) == 0:
            return self.game.result() * WON
        if node.ply < self.horizon:
            return 0  # the window ends the search here, and lies beyond any guess
        self.last_guess = self.budget.nodes
        return self.game.evaluate()

    def remember(self, node: cython.pointer[Frame]) -> cython.void:
        self.run.give_way()
        if node.score >= node.beta:
            self.game.reward(node.best, 0, True)  # the length means nothing in a search for a value
        crowded: cython.bint = self.budget.nodes > 2 * cython.cast(int64_t, self.mask)
        if crowded and 4 * self.room.size() <= self.budget.memory:
            self.grow()
        self.memo(node.key)[0] = Memo(
            key=node.key,
            least=min(node.score, node.beta) if node.score > node.alpha else -BEYOND,
            most=node.score if node.score < node.beta else BEYOND,
            move=node.best if node.best != NO_MOVE else node.hint,
            draft=self.horizon - node.ply,
            guessed=self.last_guess >= node.first_node,
        )


def deepen(search: ValueSearch, depths: Iterable[int]) -> Outcome:
    """The outcome of the last depth that is finished."""
    outcome, budget = Outcome("unknown"), search.budget
    for plies in depths:
        started = budget.nodes
        score = search.solve(plies)
        if budget.exhausted:
            break
        guessed = search.last_guess > started
        outcome = scored(score, search.line(plies, score), guessed)
        if outcome.optimal:
            break
    return outcome
