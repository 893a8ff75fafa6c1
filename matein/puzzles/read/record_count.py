"""A quick look at how many records an input holds, so that one past a limit is refused before any record is read."""

import re
from collections import Counter
from collections.abc import Iterator
from typing import IO

from matein.puzzles.read.lines import unpacked

OPENING_TAGS = (b'\n[Event "', b'\n[FEN "')
BOARD_LINE = re.compile(rb'\n(?:[\w"-]{0,40}+[,;\t])?"?[1-8PNBRQKpnbrqk/]{17,71}+ [wb]')
LINE_START = 200  # all of a line that these can match


def count_records(stream: IO[bytes]) -> Iterator[int]:
    """The least number of records so far, block by block: only the reader finds those that begin in an unusual way.

    Raises InvalidInput where the input cannot be unpacked.
    """
    rest, has_comments = b"\n", False
    openings: Counter[object] = Counter()  # a record may have one of each kind, so only the commonest counts
    for block in unpacked(stream):
        lines, newline, rest = (rest + block).rpartition(b"\n")
        rest = newline + rest[:LINE_START]
        has_comments = has_comments or b"{" in lines  # a position in a comment is no record
        for tag in OPENING_TAGS:
            openings[tag] += lines.count(tag)
        if not has_comments:
            openings[BOARD_LINE] += len(BOARD_LINE.findall(lines))
        yield max(openings.values())
