"""Finds the records of a collection that repeat an earlier position."""

import sqlite3
from collections.abc import Iterable, Iterator
from contextlib import closing

from matein.engine.mate.result import Notice, Result

POSITION_FIELDS = 4  # of a FEN: all but the move counters


def position_key(fen: str) -> str:
    """Equal for the FENs of results that are about the same position."""
    return " ".join(fen.split()[:POSITION_FIELDS])


def duplicate_of(index: int) -> Notice:
    return Notice("duplicate", f"the same position as record {index}")


def with_duplicates(results: Iterable[Result]) -> Iterator[Result]:
    """Add a finding to each audited result whose position has been seen."""
    # A nameless database spills to a temporary file, so millions of positions take no more memory than a few.
    with closing(sqlite3.connect("", check_same_thread=False)) as seen:
        seen.execute("CREATE TABLE seen (position TEXT PRIMARY KEY, record INTEGER) WITHOUT ROWID")
        for result in results:
            if result.fen is not None and result.findings is not None:
                key = position_key(result.fen)
                if not seen.execute("INSERT OR IGNORE INTO seen VALUES (?, ?)", (key, result.index)).rowcount:
                    (first,) = seen.execute("SELECT record FROM seen WHERE position = ?", (key,)).fetchone()
                    result.findings.append(duplicate_of(first))
            yield result
