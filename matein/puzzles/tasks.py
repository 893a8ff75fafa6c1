"""What can be done with each record of a file. The library, the command and the workers all choose from here."""

from collections.abc import Callable
from importlib import import_module
from typing import Any, Literal

TaskName = Literal["solve", "mine"]
RUNNERS = {"solve": ("solving", "solve_record"), "mine": ("mine.games", "mine_record")}
LOADERS = {"solve": ("write.jsonl", "result_from_json"), "mine": ("mine.report", "game_from_json")}


def runner(task: TaskName) -> Callable[..., Any]:
    """It takes a record, the options, a solver and perhaps a stop flag and a listener, and gives the result."""
    return imported(*RUNNERS[task])


def loader(task: TaskName) -> Callable[[bytes], Any]:
    """It makes such a result of its JSON."""
    return imported(*LOADERS[task])


def imported(module: str, name: str) -> Any:
    """Only now, so that no task pays for another's imports."""
    return getattr(import_module(f"matein.puzzles.{module}"), name)
