# cython: infer_types=True
"""What a record says: a problem, and its claims about that problem."""

from collections.abc import Sequence
from dataclasses import dataclass
from typing import Any

import cython

from matein.engine.mate.board.board import Board
from matein.engine.mate.options import Options
from matein.engine.mate.problem import Problem
from matein.engine.mate.result import Notice
from matein.engine.mate.stipulations.stipulation import Stipulation, direct_mate


@cython.cclass
@dataclass(frozen=True, eq=False)
class ClaimedMove:
    """A legal move of a record's solution. The null move stands before a threat or set play."""

    move: int
    line: int
    """The line of the input that it stands on."""
    doubted: bool
    """Marked `?`, `??` or `?!`, as a try or a mistake is."""
    called_mate: bool
    """Written with `#`."""
    replies: list[Any]
    """The main line first, then the variations."""
    place: int
    """Among all the moves that the record writes, from 1; 0 for a pass that is only implied."""


@cython.cclass
@dataclass(frozen=True, eq=False)
class Puzzle:
    board: Board
    stated: int | None = None
    """The stated length; negative if the side to move is mated."""
    claims_mate: bool = True
    """False for a game that ends without one, a study, or a puzzle about something else."""
    is_game: bool = False
    """`board` is where a game ends."""
    rules: str = "auto"
    solution: Sequence[ClaimedMove] = ()
    """The first moves of the claimed solution, the main line first. Each line ends before its first fault."""
    claimed_keys: Sequence[int] = ()
    """The moves of EPD's `bm`."""
    solution_faults: Sequence[Notice] = ()
    """The moves of the solution that are illegal or unreadable."""
    asked: Any = None
    """The `Stipulation`, if it is no direct mate."""
    intended: int | None = None
    """The number of solutions that it states."""

    def problem(self, options: Options) -> Problem:
        """Raises InvalidInput if the game is over."""
        rules = self.rules if options.rules == "auto" else options.rules
        if options.stipulation or self.asked:
            return Problem(self.board, options.applied_to(self.asked), rules)
        length = options.mate or self.stated
        is_open = self.is_game and length and length > 0  # a game may be resigned with either side to move
        stipulation = Stipulation(length, "either") if is_open else direct_mate(length)
        return Problem(self.board, stipulation, rules)
