# cython: infer_types=True
"""Minimax with alpha-beta pruning and mate-distance scores, and its use as a prover."""

import cython
from cython.cimports.matein.engine.search.budget import Budget
from cython.cimports.matein.engine.search.forced.alphabeta import BEYOND, WON, Frame, delayed
from cython.cimports.matein.engine.search.forced.prover import Prover, with_role
from cython.cimports.matein.engine.search.forced.table import Entry, Table
from cython.cimports.matein.engine.search.game import LOSS, MAX_MOVES, NO_MOVE, REFUTED, UNDECIDED, WIN, Game, Move


class Negamax:
    """Alpha-beta in negamax form. A subclass says what a leaf is worth and what is remembered."""

    def __init__(self, game: Game, budget: Budget) -> None:
        self.game = game
        self.budget = budget
        self.deepest = 0

    def search(self, depth: cython.int, alpha: cython.double, beta: cython.double, ply: cython.int) -> cython.double:
        """The score within the window, with its move in `best`. It means nothing once the budget is exhausted."""
        # Where only a quicker win beats alpha, or only a quicker loss stays under beta, deeper plies cannot matter.
        depth = min(depth, cython.cast(cython.int, WON - 1 - max(alpha, -beta)))
        if depth < 0 or self.budget.spend():
            return alpha if alpha > 0 else beta
        self.deepest = max(self.deepest, ply)
        node = cython.declare(Frame)
        node.alpha, node.beta, node.score = alpha, beta, alpha
        node.depth, node.ply, node.first_node = depth, ply, self.budget.nodes
        node.best = node.hint = NO_MOVE
        if not self.recall(cython.address(node)):
            self.expand(cython.address(node))
        self.best = node.best
        return min(max(node.score, alpha), beta)

    def expand(self, node: cython.pointer[Frame]) -> cython.void:
        moves = cython.declare(Move[MAX_MOVES])
        if node.hint == NO_MOVE or not self.cuts_off(node, node.hint):
            count = self.candidates(node, moves)
            if count == 0:
                node.score = self.leaf(node)
                return
            for i in range(count):
                if moves[i] != node.hint and self.cuts_off(node, moves[i]):
                    break
        if not self.budget.exhausted:
            self.remember(node)

    def cuts_off(self, node: cython.pointer[Frame], move: Move) -> cython.bint:
        """Search one move, and return whether the others need no search."""
        self.game.play(move)
        reply = self.search(node.depth - 1, -delayed(node.beta, -1), -delayed(node.score, -1), node.ply + 1)
        self.game.undo()
        score = delayed(-reply, 1)
        if score > node.score and not self.budget.exhausted:
            node.score = score
            node.best = move
        return node.score >= node.beta or self.budget.exhausted

    def recall(self, node: cython.pointer[Frame]) -> cython.bint:
        """Set the score and return True if it is known without search. Else a hint may be set, above depth 0."""
        return False

    def candidates(self, node: cython.pointer[Frame], out: cython.pointer[Move]) -> cython.int:
        """The moves to search; none makes the node a leaf."""
        return 0

    def leaf(self, node: cython.pointer[Frame]) -> cython.double:
        return 0

    def remember(self, node: cython.pointer[Frame]) -> cython.void:
        """Hear of a node whose search is complete."""


def plies_of(length: cython.int, attacking: cython.bint) -> cython.int:
    """The defender has the last ply: in some games it loses by having to make a move."""
    return 2 * length + (not attacking)


def win_in(length: cython.int, attacking: cython.bint) -> cython.double:
    """The attacker's score for a win in `length` moves."""
    return WON - plies_of(length, attacking)


def length_of(score: cython.double) -> cython.int:
    """The attacker's moves in a win with that score."""
    return (WON - cython.cast(cython.int, score)) // 2


class WinSearch(Negamax):
    """Scores only the attacker's wins: all else is 0."""

    def __init__(self, game: Game, budget: Budget, table: Table) -> None:
        super().__init__(game, budget)
        self.table = table

    def verdict(self, length: cython.int, attacking: cython.bint) -> cython.int:
        self.root_attacks = attacking
        depth = plies_of(length, attacking)
        score = self.search(depth, 0, BEYOND, 0) if attacking else -self.search(depth, -BEYOND, 0, 0)
        if self.budget.exhausted:
            return UNDECIDED
        return length_of(score) if score > 0 else REFUTED

    def attacking(self, node: cython.pointer[Frame]) -> cython.bint:
        return self.root_attacks != node.ply % 2

    def length(self, node: cython.pointer[Frame]) -> cython.int:
        return (node.depth - (not self.attacking(node))) // 2

    def recall(self, node: cython.pointer[Frame]) -> cython.bint:
        attacking, length = self.attacking(node), self.length(node)
        if node.depth == 0 or (attacking and length == 0):
            node.score = self.leaf(node)
            return True
        if length == 0:
            return False
        if attacking and length <= self.game.shortcut_length:
            verdict = self.game.shortcut(length, cython.address(node.best))
            if verdict != UNDECIDED:
                node.score = 0 if verdict == REFUTED else win_in(verdict, True)
                return True
            node.best = NO_MOVE
        return self.look_up(node)

    def look_up(self, node: cython.pointer[Frame]) -> cython.bint:
        attacking, length = self.attacking(node), self.length(node)
        entry = cython.declare(Entry)
        node.key = with_role(self.game.key(length), attacking)
        self.table.read(node.key, cython.address(entry))
        least = win_in(entry.proved, attacking) if entry.proved <= length else 0
        most = 0 if entry.refuted >= length else win_in(entry.refuted + 1, attacking) if entry.refuted else WON
        low, high = (node.alpha, node.beta) if attacking else (-node.beta, -node.alpha)
        if least < high and most > low and least < most:
            node.hint = entry.move
            return False
        score = least if least >= high else most
        node.score = score if attacking else -score
        node.best = entry.move
        return True

    def candidates(self, node: cython.pointer[Frame], out: cython.pointer[Move]) -> cython.int:
        length = self.length(node)
        return self.game.attacks(length, out) if self.attacking(node) else self.game.defences(length, out)

    def leaf(self, node: cython.pointer[Frame]) -> cython.double:
        moves = cython.declare(Move[MAX_MOVES])
        if self.game.moves(moves):
            return 0
        if self.attacking(node):
            return win_in(0, True) if self.game.result() == WIN else 0
        return -win_in(0, False) if self.game.result() == LOSS else 0

    def remember(self, node: cython.pointer[Frame]) -> cython.void:
        attacking, length = self.attacking(node), self.length(node)
        if length == 0:
            return
        score = node.score if attacking else -node.score
        low, high = (node.alpha, node.beta) if attacking else (-node.beta, -node.alpha)
        work = self.budget.nodes - node.first_node
        if score > low:
            self.table.settle(node.key, length, length_of(score), node.best, work)
        refuted = length if score <= 0 else min(length, length_of(score) - 1)
        if score < high and refuted > 0:
            self.table.settle(node.key, refuted, REFUTED, NO_MOVE if attacking else node.best, work)
        if node.best != NO_MOVE and (attacking or node.score >= node.beta):
            self.game.reward(node.best, length, attacking)


class AlphaBeta(Prover):
    """Its answers are the least lengths."""

    def __init__(self, game: Game, budget: Budget, table: Table) -> None:
        super().__init__(game, budget, table)
        self.search = WinSearch(game, budget, table)

    def wins(self, length: cython.int) -> cython.int:
        return self.ask(length, True)

    def loses(self, length: cython.int) -> cython.int:
        return self.ask(length, False)

    def ask(self, length: cython.int, attacking: cython.bint) -> cython.int:
        verdict = self.search.verdict(length, attacking)
        self.best = self.search.best
        self.peak_frontier = self.search.deepest + 1
        return verdict
