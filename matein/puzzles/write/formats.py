"""The output formats. Each has a module of its name, whose `writer()` gives a Writer for one file."""

from collections.abc import Callable
from importlib import import_module
from typing import NamedTuple

from matein.engine.mate.result import Result

MEDIA_TYPES = {
    "jsonl": "application/x-ndjson",
    "pgn": "application/x-chess-pgn; charset=utf-8",
    "epd": "text/plain; charset=utf-8",
    "csv": "text/csv; charset=utf-8",
}


class Writer(NamedTuple):
    render: Callable[[Result], bytes]
    """The piece for the next result."""
    end: Callable[[], bytes] = bytes
    """What closes the file."""


def open_writer(name: str) -> Writer:
    return import_module(f"matein.puzzles.write.{name}").writer()
