"""Tells a file of whole games from one of puzzles."""

from collections.abc import Iterable
from contextlib import suppress
from itertools import islice

from matein.engine.mate.options import Options
from matein.puzzles.mine.games import check_mining
from matein.puzzles.read.problems import read_puzzle
from matein.puzzles.read.record import Record
from matein.puzzles.read.records import read_entry
from matein.puzzles.tasks import TaskName

LOOKED_AT = 10


def choose_task(records: Iterable[Record], options: Options) -> TaskName:
    """Mining, if the options ask nothing of a puzzle and the first readable records are games that state no mate."""
    puzzles = []
    with suppress(ValueError):
        check_mining(options)
        for record in islice(records, LOOKED_AT) if options.position == "auto" else ():
            with suppress(ValueError):
                puzzles.append(read_puzzle(record, read_entry(record), "auto", []))
    return "mine" if puzzles and all(puzzle.is_game and not puzzle.stated for puzzle in puzzles) else "solve"
