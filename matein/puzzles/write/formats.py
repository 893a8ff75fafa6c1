"""The output formats. Each has a module of its name, whose `writer()` gives a Writer for one file."""

from collections.abc import Callable
from importlib import import_module
from typing import Any, NamedTuple

MEDIA_TYPES = {
    "jsonl": "application/x-ndjson",
    "pgn": "application/x-chess-pgn; charset=utf-8",
    "epd": "text/plain; charset=utf-8",
    "csv": "text/csv; charset=utf-8",
    "html": "text/html; charset=utf-8",
}
MINED_MEDIA_TYPES = {name: MEDIA_TYPES[name] for name in ("jsonl", "pgn", "csv", "html")}
MINED_MEDIA_TYPES |= {"text": MEDIA_TYPES["epd"], "games": MEDIA_TYPES["pgn"]}
"""Those for mined games, whose modules are in `mined`."""


class Writer(NamedTuple):
    render: Callable[[Any], bytes]
    """The piece for the next result, or game."""
    end: Callable[[], bytes] = bytes
    """What closes the file."""


def open_writer(name: str, mined: bool = False) -> Writer:
    return import_module(f"matein.puzzles.write.{'mined.' * mined}{name}").writer()
