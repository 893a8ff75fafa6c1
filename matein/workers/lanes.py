"""The lanes that a puzzle passes through until one has the patience for it.

Every worker runs one process for each lane, and the operating system shares the core among those that have work.
So a long search never stands between an easy puzzle and a core, and no core is held in reserve.
"""

import math
from dataclasses import dataclass


@dataclass(frozen=True, slots=True)
class Lane:
    name: str
    patience: float
    """Seconds of CPU time after which a puzzle moves on."""
    next: str
    """The lane that it moves on to."""


QUICK = Lane("quick", 0.04, "medium")
MEDIUM = Lane("medium", 1.0, "deep")
DEEP = Lane("deep", math.inf, "deep")
LANES = {lane.name: lane for lane in (QUICK, MEDIUM, DEEP)}
