# cython: infer_types=True
"""What a format's reader makes of a record."""

from dataclasses import dataclass

import cython


@cython.cclass
@dataclass(frozen=True, eq=False)
class Entry:
    """The parts of a record, in the same shape for every format."""

    id: str | None
    tags: dict[str, str]
    fen: str | None
    """None for a game from the usual start."""
    moves: str = ""
    keys: str = ""
    """The moves of EPD's `bm`."""
    proved: str = ""
    """The length of a mate that is said to be found, as by EPD's `dm`. A stipulation may allow more."""
    remarks: str = ""
    counters: tuple[str | None, str | None] = (None, None)
    """The move counters, where they do not stand in the FEN."""
    opponent_first: bool = False
    """The first move only sets the puzzle up."""
    is_diagram: bool = False
    """The position is exact, and the moves are free text."""
