"""The algorithms by name, and the one function that runs them."""

from collections.abc import Callable, Collection, Mapping
from typing import Any, Literal

from matein.engine.search.budget import Budget
from matein.engine.search.games.adapter import TracedGame, named_line
from matein.engine.search.games.mcts import mcts
from matein.engine.search.games.minimax import alphabeta, minimax
from matein.engine.search.games.provers import PROVERS
from matein.engine.search.local.algorithms import annealing, beam, genetic, hill_climbing
from matein.engine.search.local.breeding import MUTATIONS, SELECTIONS
from matein.engine.search.outcome import Outcome
from matein.engine.search.paths.algorithms import astar, bfs, dfs, greedy, idastar, ids, ucs
from matein.engine.search.problem import GameSource, LocalProblem, PathSource, Problem
from matein.engine.search.run import Run
from matein.engine.search.step import Step

Kind = Literal["path", "local", "game"]
Algorithm = Callable[..., Outcome]
Named = dict[str, Algorithm]

PATH: Named = {"bfs": bfs, "dfs": dfs, "ids": ids, "ucs": ucs, "greedy": greedy, "astar": astar, "idastar": idastar}
LOCAL: Named = {"hill-climbing": hill_climbing, "beam": beam, "annealing": annealing, "genetic": genetic}
GAME: Named = {"minimax": minimax, "alphabeta": alphabeta, "mcts": mcts, **PROVERS}
ALGORITHMS: dict[Kind, Named] = {"path": PATH, "local": LOCAL, "game": GAME}
DEFAULTS: dict[Kind, str] = {"path": "astar", "local": "annealing", "game": "alphabeta"}

CHOICES: dict[str, Collection[str]] = {"selection": SELECTIONS, "mutation": MUTATIONS}
AT_LEAST = {"depth": 1, "length": 1, "playouts": 1, "width": 1, "population": 2, "crossover_points": 1}
AT_MOST = {"cooling": 1, "mutation_rate": 1, "playouts": 10**9}


def search(
    problem: Problem,
    algorithm: str | None = None,
    *,
    budget: Budget | None = None,
    seed: int = 0,
    trace: Callable[[Step], object] | None = None,
    **settings: Any,
) -> Outcome:
    """Run an algorithm on a problem. By default that is `astar`, `annealing` or `alphabeta`, by the problem's kind.

    `trace` is called with each Step until it returns False. An algorithm that does not fit the problem, or a setting
    that does not fit the algorithm, raises ValueError. The problem's own exceptions pass through.
    """
    function = find(kind_of(problem), algorithm, settings)
    budget = budget or Budget()
    nodes, seconds = budget.nodes, budget.elapsed
    run = Run(budget, seed, trace)
    if isinstance(problem, GameSource):
        game = problem.open(budget)
        outcome = function(TracedGame(game, run, problem.name) if trace else game, run, problem.max_plies, **settings)
        budget.raise_error()
        outcome.solution = named_line(game, outcome.solution, problem.name)
    elif isinstance(problem, PathSource) and problem.is_hopeless():
        outcome = Outcome("unsolvable")
    else:
        outcome = function(problem, run, **settings)
    budget.raise_error()
    if budget.exhausted:
        outcome.reason = budget.reason
    outcome.nodes, outcome.seconds = budget.nodes - nodes, budget.elapsed - seconds
    outcome.peak_frontier = run.peak_frontier
    return outcome


def kind_of(problem: Problem) -> Kind:
    if isinstance(problem, PathSource):
        return "path"
    if isinstance(problem, LocalProblem):
        return "local"
    if isinstance(problem, GameSource):
        return "game"
    raise TypeError(f"expected an instance of PathProblem, LocalProblem or GameProblem, not {problem!r}")


def settings_of(algorithm: Algorithm) -> dict[str, Any]:
    """The algorithm's settings, with their defaults."""
    return algorithm.__kwdefaults__ or {}


def find(kind: Kind, name: str | None, settings: Mapping[str, Any]) -> Algorithm:
    """The algorithm of that name. Raises ValueError, saying what would fit, unless it fits the kind and settings."""
    fitting = ALGORITHMS[kind]
    name = DEFAULTS[kind] if name is None else name
    if name not in fitting:
        raise ValueError(f"{name!r} is no algorithm for a {kind} problem; use {', '.join(fitting)}")
    known = settings_of(fitting[name])
    for setting, value in settings.items():
        if setting not in known:
            takers = [other for other, algorithm in fitting.items() if setting in settings_of(algorithm)]
            hint = f"; it is for {', '.join(takers)}" if takers else ""
            raise ValueError(f"{name} takes {', '.join(known) or 'no settings'}, not {setting}{hint}")
        if value is not None or known[setting] is not None:
            check_setting(setting, value, whole=not isinstance(known[setting], float))
    return fitting[name]


def check_setting(name: str, value: Any, whole: bool) -> None:
    if name in CHOICES:
        if value not in CHOICES[name]:
            raise ValueError(f"{name} must be one of {', '.join(CHOICES[name])}")
        return
    least, most = AT_LEAST.get(name, 0), AT_MOST.get(name, 10**18)
    if not isinstance(value, int if whole else int | float) or not least <= value <= most:
        span = f"from {least} to {most}" if name in AT_MOST else f"of {least} or more"
        raise ValueError(f"{name} must be a {'whole ' if whole else ''}number {span}")
