"""What a problem asks."""

from functools import cache
from typing import Literal, NamedTuple


class Stipulation(NamedTuple):
    length: int | None = None
    """The attacker's moves; None for no bound."""
    attacker: Literal["mover", "opponent", "either"] = "either"
    """Who is to mate: the side to move, the other side, or whichever can."""

    def signed_like(self, mate_in: int | None = None) -> int | None:
        """The length as results give it: negative if the side to move is mated, as a negative `mate_in` shows."""
        return self.length and (-self.length if self.attacker == "opponent" or (mate_in or 0) < 0 else self.length)


@cache
def direct_mate(length: int | None) -> Stipulation:
    """From a length as users give it: negative if the side to move is to be mated, None for any mate by either side."""
    return Stipulation(abs(length), "mover" if length > 0 else "opponent") if length else Stipulation()
