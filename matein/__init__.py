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

__all__ = ["Notice", "Options", "Progress", "Result", "Solver", "StopFlag", "solve"]

HOMES = {
    "Notice": "mate.result",
    "Options": "mate.options",
    "Progress": "mate.solver",
    "Result": "mate.result",
    "Solver": "mate.solver",
    "StopFlag": "search.budget",
    "solve": "mate.solver",
}


def __getattr__(name: str) -> Any:
    if name not in HOMES:
        raise AttributeError(f"module 'matein' has no attribute {name!r}")
    return getattr(import_module(f"matein.engine.{HOMES[name]}"), name)
