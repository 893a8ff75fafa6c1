# cython: infer_types=True
"""Breadth-first, depth-first and best-first search, and iterative deepening. None of them recurses."""

from typing import Any

import cython
from cython.cimports.libc.math import INFINITY
from cython.cimports.matein.engine.search.paths.tree import Frontier, Heap, Item, Queue, SearchTree, child, reach
from cython.cimports.matein.engine.search.run import Run

from matein.engine.search.outcome import Outcome
from matein.engine.search.problem import PathSource

NO_GOAL = cython.declare(cython.int, -1)
LEAVE = cython.declare(cython.double, -1)


def bfs(problem: PathSource, run: Run) -> Outcome:
    """Breadth-first search: the fewest actions."""
    frontier = Queue()
    tree = SearchTree(problem.open(), run, frontier)
    node = tree.root()
    reach(tree, node)
    if tree.space.is_goal(node.state):
        return tree.success(node.state, True)
    frontier.push(node)
    while frontier.count and not run.budget.exhausted:
        node = frontier.pop()
        for edge in range(tree.expand(node.state)):
            successor = child(tree, node, edge)
            if not tree.records[successor.state].reached:
                reach(tree, successor)
                if tree.space.is_goal(successor.state):
                    return tree.success(successor.state, problem.equal_costs)
                frontier.push(successor)
    return tree.failure()


def dfs(problem: PathSource, run: Run, *, depth: int | None = None) -> Outcome:
    """Depth-first search: any path. With `depth`, depth-limited search."""
    frontier = Frontier()
    tree = SearchTree(problem.open(), run, frontier)
    if depth is not None:
        return deepen(tree, False, depth, depth, False)
    frontier.push(tree.root())
    while frontier.count and not run.budget.exhausted:
        node = frontier.pop()
        if tree.records[node.state].reached:
            continue
        reach(tree, node)
        if tree.space.is_goal(node.state):
            return tree.success(node.state, False)
        for edge in reversed(range(tree.expand(node.state))):
            successor = child(tree, node, edge)
            if not tree.records[successor.state].reached:
                frontier.push(successor)
    return tree.failure()


def ucs(problem: PathSource, run: Run) -> Outcome:
    """Uniform-cost search: the cheapest path."""
    return best_first(SearchTree(problem.open(), run, Heap()), True, False, True)


def greedy(problem: PathSource, run: Run) -> Outcome:
    """Greedy best-first search: follows the estimate alone."""
    return best_first(SearchTree(problem.open(), run, Heap()), False, True, False)


def astar(problem: PathSource, run: Run) -> Outcome:
    """A*: the cheapest path, for any admissible estimate."""
    return best_first(SearchTree(problem.open(), run, Heap()), True, True, problem.is_admissible())


def ids(problem: PathSource, run: Run, *, depth: int | None = None) -> Outcome:
    """Iterative deepening: the fewest actions, up to `depth`, in little memory."""
    last = INFINITY if depth is None else depth
    return deepen(SearchTree(problem.open(), run, Frontier()), False, 0, last, problem.equal_costs)


def idastar(problem: PathSource, run: Run) -> Outcome:
    """IDA*: the cheapest path, for any admissible estimate, in little memory."""
    return deepen(SearchTree(problem.open(), run, Frontier()), True, 0, INFINITY, problem.is_admissible())


def best_first(tree: SearchTree, counts_cost: cython.bint, counts_estimate: cython.bint, optimal: cython.bint) -> Any:
    frontier, space = tree.frontier, tree.space
    reach(tree, tree.root())
    frontier.push(tree.root())
    while frontier.count and not tree.run.budget.exhausted:
        node = frontier.pop()
        if node.cost > tree.records[node.state].cost:
            continue  # a cheaper way here has been found since
        if space.is_goal(node.state):
            return tree.success(node.state, optimal)
        for edge in range(tree.expand(node.state)):
            successor = child(tree, node, edge)
            known = tree.records + successor.state
            # A cheaper way reopens even an expanded state: an admissible estimate need not be consistent.
            if not known.reached or (counts_cost and successor.cost < known.cost):
                reach(tree, successor)
                estimate = space.estimate(successor.state) if counts_estimate else 0
                successor.priority = successor.cost + estimate if counts_cost else estimate
                frontier.push(successor)
    return tree.failure()


def deepen(
    tree: SearchTree, by_cost: cython.bint, first: cython.double, last: cython.double, optimal: cython.bint
) -> Any:
    """Search within ever wider bounds, on the number of actions or on cost plus estimate."""
    bound = first
    while bound <= last:
        goal = bounded_search(tree, by_cost, bound, cython.address(bound))
        if goal != NO_GOAL:
            return tree.success(goal, optimal)
        if bound == INFINITY or tree.run.budget.exhausted:
            return tree.failure()
    return Outcome("unknown", reason="depth")


def bounded_search(
    tree: SearchTree, by_cost: cython.bint, bound: cython.double, next_bound: cython.p_double
) -> cython.int:
    """A goal within the bound, or NO_GOAL and the least bound that would reach further.

    Only the states of the current path count as reached. Under the successors of each lies a marker to LEAVE it.
    """
    frontier, space = tree.frontier, tree.space
    next_bound[0] = INFINITY
    frontier.push(tree.root())
    while frontier.count and not tree.run.budget.exhausted:
        node = frontier.pop()
        if node.priority == LEAVE:
            tree.records[node.state].reached = False
            space.forget(node.parent)
            continue
        reach(tree, node)
        if space.is_goal(node.state):
            return node.state
        if not by_cost and node.priority == bound:
            next_bound[0] = bound + 1
            tree.records[node.state].reached = False
            continue
        frontier.push(Item(priority=LEAVE, cost=0, state=node.state, parent=space.size))
        for edge in reversed(range(tree.expand(node.state))):
            successor = child(tree, node, edge)
            if not tree.records[successor.state].reached:
                successor.priority = successor.cost + space.estimate(successor.state) if by_cost else node.priority + 1
                if successor.priority <= bound:
                    frontier.push(successor)
                else:
                    next_bound[0] = min(next_bound[0], successor.priority)
    return NO_GOAL
