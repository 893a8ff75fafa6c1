"""What a record says: a position, and its claims about that position."""

from dataclasses import dataclass, field

import chess

from matein.engine.mate.result import Notice


@dataclass(slots=True)
class ClaimedMove:
    """A legal move of a record's solution. A null move stands before a threat or set play."""

    move: chess.Move
    line: int
    """The line of the input that it stands on."""
    doubted: bool = False
    """Marked `?`, `??` or `?!`, as a try or a mistake is."""
    called_mate: bool = False
    """Written with `#`."""
    replies: list["ClaimedMove"] = field(default_factory=list)
    """The main line first, then the variations."""


@dataclass(slots=True)
class Puzzle:
    board: chess.Board = field(default_factory=chess.Board.empty)
    """The position to solve, not yet validated. Its move stack is the history."""
    id: str | None = None
    tags: dict[str, str] = field(default_factory=dict)
    stated: int | None = None
    """The stated length; negative if the side to move is mated."""
    solution: list[ClaimedMove] = field(default_factory=list)
    """The first moves of the claimed solution, the main line first. Each line ends before its first fault."""
    solution_faults: list[Notice] = field(default_factory=list)
    """The moves of the solution that are illegal or unreadable. They are among `warnings` too."""
    claimed_keys: list[chess.Move] = field(default_factory=list)
    """The moves of EPD's `bm`."""
    warnings: list[Notice] = field(default_factory=list)
    step_back: bool = False
    """`board` is the checkmate that ends a game, and the puzzle is still to be found by stepping back."""
