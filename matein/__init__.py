"""Proves forced mates in chess.

The names below are imported on first use, so that the command starts quickly.
"""

from importlib import import_module
from typing import TYPE_CHECKING, Any

if TYPE_CHECKING:
    from matein.engine.mate.options import Options
    from matein.engine.mate.result import Notice, Result
    from matein.engine.mate.solver import Progress, Solver, solve
    from matein.engine.search.budget import StopFlag
    from matein.puzzles.files import solve_file

__all__ = ["Notice", "Options", "Progress", "Result", "Solver", "StopFlag", "solve", "solve_file"]

HOMES = {
    "Notice": "engine.mate.result",
    "Options": "engine.mate.options",
    "Progress": "engine.mate.solver",
    "Result": "engine.mate.result",
    "Solver": "engine.mate.solver",
    "StopFlag": "engine.search.budget",
    "solve": "engine.mate.solver",
    "solve_file": "puzzles.files",
}


def __getattr__(name: str) -> Any:
    if name not in HOMES:
        raise AttributeError(f"module 'matein' has no attribute {name!r}")
    return getattr(import_module(f"matein.{HOMES[name]}"), name)
