"""The puzzles as PGN, which a Lichess study imports as chapters."""

from matein.puzzles.write import pgn
from matein.puzzles.write.formats import Writer
from matein.puzzles.write.mined.puzzles import for_puzzles


def writer() -> Writer:
    return for_puzzles(pgn.writer())
