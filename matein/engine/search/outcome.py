"""What every search returns."""

from dataclasses import dataclass, field
from typing import Any, Literal

from matein.engine.search.budget import Reason

Status = Literal["solved", "unsolvable", "unknown"]


@dataclass(slots=True)
class Outcome:
    status: Status
    """`unsolvable` is proved; `unknown` claims nothing."""
    solution: list[Any] = field(default_factory=list)
    """The actions of a path, the moves of a game's main line, or the best state of a local search."""
    cost: float | None = None
    """The cost of a path or state; for a forced win, the winner's moves."""
    value: float | None = None
    """What a game is worth to the side to move."""
    optimal: bool = False
    """Whether it is proved that nothing better exists."""
    reason: Reason = "finished"
    """Why the search stopped."""
    nodes: int = 0
    peak_frontier: int = 0
    seconds: float = 0.0
    within: int | None = None
    """Where a win is ruled out only up to a length: that length, in the winner's moves."""
