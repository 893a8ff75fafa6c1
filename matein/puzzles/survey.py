"""A quick look at how much an input holds, so that one past a limit is refused before any record is read."""

import re
from collections import Counter
from collections.abc import Iterator
from typing import IO, NamedTuple

from matein.puzzles.lines import unpacked

OPENING_TAGS = (b'\n[Event "', b'\n[FEN "')
BOARD_LINE = re.compile(rb'\n(?:[\w"-]{0,40}+[,;\t])?"?[1-8PNBRQKpnbrqk/]{17,71}+ [wb]')
LINE_START = 200  # all of a line that these can match


class Extent(NamedTuple):
    size: int
    """Bytes, once unpacked."""
    records: int
    """At least so many. Only the reader finds those that begin in an unusual way."""


def survey(stream: IO[bytes]) -> Iterator[Extent]:
    """The extent so far, block by block. Raises InvalidRecord where the input cannot be unpacked."""
    size, rest, has_comments = 0, b"\n", False
    openings: Counter[object] = Counter()  # a record may have one of each kind, so only the commonest counts
    for block in unpacked(stream):
        size += len(block)
        lines, newline, rest = (rest + block).rpartition(b"\n")
        rest = newline + rest[:LINE_START]
        has_comments = has_comments or b"{" in lines  # a position in a comment is no record
        for tag in OPENING_TAGS:
            openings[tag] += lines.count(tag)
        if not has_comments:
            openings[BOARD_LINE] += len(BOARD_LINE.findall(lines))
        yield Extent(size, max(openings.values()))
