# cython: infer_types=True
"""Depth-first proof-number search (df-pn), bounded by the attacker's moves. The bound rules out cycles."""

import cython
from cython.cimports.libc.math import INFINITY
from cython.cimports.libc.stdint import uint64_t
from cython.cimports.matein.engine.search.forced.expansions import label_for
from cython.cimports.matein.engine.search.forced.prover import Prover, with_role
from cython.cimports.matein.engine.search.forced.table import Entry, answer, ignorance, magnitude
from cython.cimports.matein.engine.search.game import MAX_MOVES, NO_MOVE, REFUTED, UNDECIDED, Branch

# A child is searched until it is this much worse than its best sibling (the 1+ε trick), and than it was.
SLACK = cython.declare(cython.float, 1.3)
LEAST_STEP = cython.declare(cython.float, 1.1)
# Each return to a child widens its limits, so the search ends even when the table keeps nothing.
WIDENING = cython.declare(cython.float, 1.01)
# Where all moves must be dealt with, the dearest counts once and each of the others so many times.
FURTHER_ATTACKS = cython.declare(cython.float, 0.6)
FURTHER_DEFENCES = cython.declare(cython.float, 1.6)
# A child seems this much dearer if another thread is in it.
BUSY_IF_ONE_WILL_DO = cython.declare(cython.float, 1.1)
BUSY_IF_ALL_ARE_NEEDED = cython.declare(cython.float, 1000)
SMALLEST = cython.declare(cython.float, 1e-3)
LARGEST = cython.declare(cython.float, 2e9)
NODE_COST = 4
"""A node takes as long as so many of deepening."""


def cost(branch: cython.pointer[Branch], attacker: cython.bint) -> cython.float:
    """The estimated work to show that the attacker, or else the defender, succeeds there."""
    return branch.proof if attacker else branch.disproof


def tamed(number: cython.float) -> cython.float:
    """Positive and finite, as the limits need if they are to grow. NaN counts as large."""
    return max(number, SMALLEST) if number < LARGEST else LARGEST


class ProofNumber(Prover):
    """With `patience` above 0, it leaves a question undecided once the side to move's number has reached that."""

    def wins(self, length: cython.int) -> cython.int:
        return self.solve(length, True)

    def loses(self, length: cython.int) -> cython.int:
        return self.solve(length, False)

    def solve(self, length: cython.int, attacking: cython.bint) -> cython.int:
        entry = cython.declare(Entry)
        root = Branch(key=self.game.key(length), proof=1, disproof=1, weight=1, move=NO_MOVE, verdict=UNDECIDED)
        root.verdict = self.recall(with_role(root.key, attacking), length, cython.address(entry))
        if root.verdict == UNDECIDED:
            self.table.occupy(with_role(root.key, attacking), True)
            self.search(cython.address(root), length, attacking, self.patience or INFINITY, INFINITY)
            self.table.occupy(with_role(root.key, attacking), False)
        return root.verdict

    def search(
        self,
        node: cython.pointer[Branch],
        length: cython.int,
        attacking: cython.bint,
        own_limit: cython.float,
        other_limit: cython.float,
    ) -> cython.void:
        """Work on the current position until it is decided, or the cost for either side reaches its limit."""
        started = self.budget.nodes
        if attacking:
            node.verdict = self.shortcut(length) if length else self.won_already()
        if node.verdict == UNDECIDED:
            if self.budget.spend():
                return
            children = cython.declare(Branch[MAX_MOVES])
            second = cython.declare(cython.float)
            label = label_for(node.key, length, attacking)
            count = self.table.expansions.read(label, children) or self.expand(label, length, attacking, children)
            self.look_up(children, count, length - attacking, not attacking)
            widening: cython.float = 1
            child_own: cython.float
            child_other: cython.float
            while child := self.summarise(node, children, count, attacking, cython.address(second)):
                other = cost(node, not attacking)
                if cost(node, attacking) >= own_limit or other >= other_limit or self.budget.exhausted:
                    break
                widening *= WIDENING
                child_own = (other_limit - other) / (1 if attacking else FURTHER_DEFENCES) + cost(child, not attacking)
                child_other = max(min(own_limit, second * SLACK) / child.weight, cost(child, attacking) * LEAST_STEP)
                self.game.play(child.move)
                self.table.occupy(with_role(child.key, not attacking), True)
                self.search(child, length - attacking, not attacking, child_own * widening, child_other * widening)
                self.table.occupy(with_role(child.key, not attacking), False)
                self.game.undo()
            if node.verdict == UNDECIDED:
                self.table.expansions.write(label, children, count)
            elif self.best != NO_MOVE:
                self.game.reward(self.best, length, attacking)
        self.remember(node, length, attacking, self.budget.nodes - started)

    def expand(
        self, label: uint64_t, length: cython.int, attacking: cython.bint, children: cython.pointer[Branch]
    ) -> cython.int:
        count = self.game.branches(length, attacking, children)
        for i in range(count):
            child = children + i
            child.proof, child.disproof, child.weight = tamed(child.proof), tamed(child.disproof), tamed(child.weight)
        if self.table.shared:  # another thread may come this way before the search is back
            self.table.expansions.write(label, children, count)
        return count

    def look_up(
        self, children: cython.pointer[Branch], count: cython.int, length: cython.int, attacking: cython.bint
    ) -> cython.void:
        """Replace the game's estimates with what the table knows."""
        entry = cython.declare(Entry)
        for i in range(count):
            self.table.expect(with_role(children[i].key, attacking))
        for i in range(count):
            child = children + i
            if child.verdict == UNDECIDED:
                child.verdict = self.recall(with_role(child.key, attacking), length, cython.address(entry))
                if entry.length == length or (entry.length > length and entry.proof > child.proof):
                    child.proof, child.disproof = entry.proof, entry.disproof

    def summarise(
        self,
        node: cython.pointer[Branch],
        children: cython.pointer[Branch],
        count: cython.int,
        attacking: cython.bint,
        second: cython.pointer[cython.float],
    ) -> cython.pointer[Branch]:
        """Give the node its numbers and return its cheapest child; or give it its verdict and return NULL."""
        cheapest: cython.pointer[Branch] = cython.NULL
        least: cython.float = INFINITY
        least_own: cython.float = INFINITY
        total: cython.float = 0
        longest: cython.int = 0
        most: cython.float = 0
        second[0] = INFINITY
        for i in range(count):
            child = children + i
            if child.verdict == UNDECIDED:
                total += cost(child, not attacking)
                most = max(most, cost(child, not attacking))
                own = cost(child, attacking) * child.weight
                least_own = min(least_own, own)
                if self.table.shared and self.table.is_busy(with_role(child.key, not attacking)):
                    own *= BUSY_IF_ONE_WILL_DO if attacking else BUSY_IF_ALL_ARE_NEEDED  # in a proof
                second[0] = min(second[0], max(own, least))
                if own < least or not cheapest:  # whatever the numbers, an undecided child keeps the node undecided
                    cheapest, least = child, own
            elif (child.verdict != REFUTED) == attacking:
                node.verdict, self.best = child.verdict + attacking, child.move
                return cython.NULL
            else:
                longest = max(longest, child.verdict)
        if cheapest:
            total = tamed(most + (total - most) * (FURTHER_ATTACKS if attacking else FURTHER_DEFENCES))
            node.proof, node.disproof = (tamed(least_own), total) if attacking else (total, tamed(least_own))
        else:
            node.verdict = self.ending(attacking) if count == 0 else REFUTED if attacking else longest
            self.best = NO_MOVE
        return cheapest

    def remember(
        self, node: cython.pointer[Branch], length: cython.int, attacking: cython.bint, nodes: cython.longlong
    ) -> cython.void:
        key = with_role(node.key, attacking)
        if node.verdict == UNDECIDED:
            finding = ignorance()
            finding.length, finding.proof, finding.disproof = length, node.proof, node.disproof
            finding.work = magnitude(nodes)
        else:
            finding = answer(length, node.verdict, self.best if length else NO_MOVE, nodes)
        self.table.merge(key, cython.address(finding))
