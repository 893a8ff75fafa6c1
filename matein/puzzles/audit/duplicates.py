# cython: infer_types=True
"""Finds the records of a collection that repeat an earlier position."""

import sqlite3
from collections.abc import Iterable, Iterator
from contextlib import closing

from matein.engine.mate.result import Finding, Result


def position_key(fen: str) -> str:
    """Equal for the FENs of results that are about the same position: all but the move counters."""
    return fen.rsplit(" ", 2)[0]


def is_compared(result: Result) -> bool:
    """Games that end alike, as short draws do, are no duplicate puzzles."""
    return result.findings is not None and "skipped" not in [finding.code for finding in result.findings]


def duplicate_of(index: int) -> Finding:
    return Finding("duplicate", f"the same position as record {index}")


def with_duplicates(results: Iterable[Result]) -> Iterator[Result]:
    """Add a finding to each audited result whose position has been seen."""
    # A nameless database spills to a temporary file, so millions of positions take no more memory than a few.
    with closing(sqlite3.connect("", check_same_thread=False)) as seen:
        seen.execute("CREATE TABLE seen (position TEXT PRIMARY KEY, record INTEGER) WITHOUT ROWID")
        for result in results:
            if result.fen is not None and is_compared(result):
                key = position_key(result.fen)
                if first := seen.execute("SELECT record FROM seen WHERE position = ?", (key,)).fetchone():
                    result.findings = [*(result.findings or []), duplicate_of(first[0])]
                else:
                    seen.execute("INSERT INTO seen VALUES (?, ?)", (key, result.index))
            yield result
