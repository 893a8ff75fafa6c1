"""The provers of a forced win, as algorithms for any game."""

from collections.abc import Callable
from typing import Any

from matein.engine.search.forced.alphabeta import AlphaBeta
from matein.engine.search.forced.table import Table
from matein.engine.search.outcome import Outcome
from matein.engine.search.run import Run

MAX_LENGTH = 120


def proving(prover: Any, summary: str) -> Callable[..., Outcome]:
    def prove(game: Any, run: Run, max_plies: int, *, length: int | None = None) -> Outcome:
        from matein.engine.search.forced.driver import prove_win

        reach = min(max(1, (max_plies + 1) // 2), MAX_LENGTH)
        bound = reach if length is None else min(length, reach)
        outcome = prove_win(prover(game, run.budget, Table(run.budget.memory // 4)), bound)
        run.peak_frontier = outcome.peak_frontier
        return outcome

    prove.__doc__ = summary
    return prove


PROVERS = {
    "alphabeta-win": proving(AlphaBeta, "Proves a forced win within `length` moves by alpha-beta."),
}
