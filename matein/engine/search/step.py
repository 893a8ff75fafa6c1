"""What a trace hook hears."""

from typing import Any, NamedTuple


class Step(NamedTuple):
    state: Any
    """The state expanded or moved to; in a game, the moves that lead to it."""
    cost: float | None
    """Of the path to it, or of the state itself; None in a game."""
    frontier: int
    """How many states the search holds to go on from."""
