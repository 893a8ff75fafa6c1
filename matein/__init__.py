"""Proves forced mates in chess.

The names below are imported on first use, so that the command starts quickly.
"""

import os
from importlib import import_module
from importlib.machinery import EXTENSION_SUFFIXES
from typing import TYPE_CHECKING, Any

if TYPE_CHECKING:
    from matein.engine.mate.endings.cache import make_endings
    from matein.engine.mate.options import Options
    from matein.engine.mate.result import Notice, Progress, Result
    from matein.engine.search.budget import StopFlag
    from matein.puzzles.library import Solver, judge, mine, solve, solve_file

__all__ = [
    "Notice",
    "Options",
    "Progress",
    "Result",
    "Solver",
    "StopFlag",
    "judge",
    "make_endings",
    "mine",
    "solve",
    "solve_file",
]
_HOMES = ("engine.mate.options", "engine.mate.result", "puzzles.library", "engine.mate.endings.cache")

if not any(os.path.exists(f"{__path__[0]}/engine/search/budget{suffix}") for suffix in EXTENSION_SUFFIXES):
    raise ImportError(
        f"{__path__[0]} is a clone that is not compiled for this Python. Run `make build` in it, "
        "or leave its folder to use a matein that `pip install .` has installed."
    )


def __getattr__(name: str) -> Any:
    for home in _HOMES if name in __all__ else ():
        if found := getattr(import_module(f"matein.{home}"), name, None):
            return found
    raise AttributeError(f"module 'matein' has no attribute {name!r}")


def __dir__() -> list[str]:
    return __all__
