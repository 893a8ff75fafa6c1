"""The lanes that a puzzle passes through until one has the patience for it. Each is a queue of RQ."""

from typing import Literal

Lane = Literal["quick", "medium", "deep"]
QUICK: Lane = "quick"
"""Every puzzle gets a short try here."""
MEDIUM: Lane = "medium"
"""Long searches, which take turns."""
DEEP: Lane = "deep"
"""Long searches that had to give up their place in a worker, and start again."""
LANES = (QUICK, MEDIUM, DEEP)
NEW = "new"
"""The queue for the first task of a job, which is all that most jobs have."""
