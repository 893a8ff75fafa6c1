"""The lanes that a puzzle passes through until one has the patience for it.

Every worker runs one process for each lane, and those that have work share the pool's cores equally.
So a long search never stands between an easy puzzle and a core, and no core is held in reserve.
"""

import math
from dataclasses import dataclass


@dataclass(frozen=True, slots=True)
class Lane:
    name: str
    patience: float
    """Seconds after which a puzzle moves on."""
    next: str
    """The lane that it moves on to."""

    def patience_for(self, time_limit: float) -> float:
        """A search that is half way to its limit is cheaper to finish than to start again in the next lane."""
        return 2.5 * self.patience if time_limit <= 2 * self.patience else self.patience


QUICK = Lane("quick", 0.04, "medium")
MEDIUM = Lane("medium", 1.25, "deep")
DEEP = Lane("deep", math.inf, "deep")
LANES = {lane.name: lane for lane in (QUICK, MEDIUM, DEEP)}
