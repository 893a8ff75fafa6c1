"""The puzzles as a worksheet."""

from matein.puzzles.write import html
from matein.puzzles.write.formats import Writer
from matein.puzzles.write.mined.puzzles import for_puzzles


def writer() -> Writer:
    return for_puzzles(html.writer())
