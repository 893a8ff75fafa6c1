"""The provers of a forced win, as algorithms for any game."""

from collections.abc import Callable
from typing import Any

from matein.engine.search.forced.alphabeta import AlphaBeta
from matein.engine.search.forced.bfs import BreadthFirst
from matein.engine.search.forced.dfpn import ProofNumber
from matein.engine.search.forced.driver import Driver, Undecided
from matein.engine.search.forced.ids import Deepening
from matein.engine.search.forced.table import Table
from matein.engine.search.game import MAX_LENGTH, REFUTED
from matein.engine.search.games.adapter import TracedGame
from matein.engine.search.outcome import Outcome
from matein.engine.search.run import Run


def prove_win(prover: Any, length: int) -> Outcome:
    """The shortest forced win of the side to move within `length` moves. The solution holds the game's move codes."""
    driver = Driver(prover)
    try:
        if (shortest := driver.shortest(length, True)) == REFUTED:
            outcome = Outcome("unsolvable")
        else:
            outcome = Outcome("solved", driver.line(shortest, True, True), cost=shortest, value=1, optimal=True)
    except Undecided:
        outcome = Outcome("unknown", reason=prover.budget.reason)
    outcome.nodes, outcome.seconds = prover.budget.nodes, prover.budget.elapsed
    outcome.peak_frontier = prover.peak_frontier
    return outcome


def proving(prover: Any, summary: str) -> Callable[..., Outcome]:
    def prove(game: Any, run: Run, max_plies: int, *, length: int | None = None) -> Outcome:
        reach = min(max(1, (max_plies + 1) // 2), MAX_LENGTH)
        bound = reach if length is None else min(length, reach)
        watched = TracedGame(game, run)
        outcome = prove_win(prover(watched, run.budget, Table(run.budget.memory // 4)), bound)
        if outcome.status == "unsolvable" and 2 * bound < max_plies:
            outcome.reason, outcome.within = "depth", bound  # a longer win may exist
        run.peak_frontier = outcome.peak_frontier or watched.deepest + 1
        return outcome

    prove.__doc__ = summary
    return prove


PROVERS = {
    "ids": proving(Deepening, "Proves a forced win within `length` moves by iterative deepening."),
    "bfs": proving(BreadthFirst, "Proves a forced win within `length` moves level by level."),
    "dfpn": proving(ProofNumber, "Proves a forced win within `length` moves by depth-first proof-number search."),
    "alphabeta-win": proving(AlphaBeta, "Proves a forced win within `length` moves by alpha-beta."),
}
