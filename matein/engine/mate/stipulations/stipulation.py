"""What a problem asks."""

import re
from functools import cache
from typing import Literal, NamedTuple

from matein.engine.search.game import MAX_LENGTH

KINDS = {
    "#": "mate",
    "=": "stalemate",
    "s#": "selfmate",
    "s=": "selfstalemate",
    "r#": "reflexmate",
    "h#": "helpmate",
    "h=": "helpstalemate",
}
WRITTEN = r"(?i)\s*([hsr]?[#=])\s?(-?[0-9]{1,3})([.,]5)?\s*"


class Stipulation(NamedTuple):
    """The attacker is the side that mates or stalemates, or in `s#`, `s=` and `r#` makes the other do so."""

    length: int | None = None
    """The attacker's moves; None for no bound."""
    attacker: Literal["mover", "opponent", "either"] = "either"
    """The side to move, the other side, or whichever can mate."""
    kind: str = "#"

    @property
    def is_help(self) -> bool:
        return self.kind[0] == "h"

    @property
    def is_self(self) -> bool:
        """Whether the defender makes the last move."""
        return self.kind[0] in "sr"

    def signed_like(self, mate_in: int | None = None) -> int | None:
        """The length as results give it: negative if the side to move is mated, as a negative `mate_in` shows."""
        is_negative = not self.is_help and (self.attacker == "opponent" or (mate_in or 0) < 0)
        return self.length and (-self.length if is_negative else self.length)

    @cache  # noqa: B019 (there are few)
    def written(self, mate_in: int | None = None) -> str | None:
        """As composers write it. In `h#2.5` the mating side starts, and has three moves."""
        if self.length and self.is_help and self.attacker == "mover":
            return f"{self.kind}{self.length - 1}.5"
        return f"{self.kind}{self.signed_like(mate_in)}" if self.length else None

    def with_length(self, length: int | None) -> "Stipulation":
        """The same kind, with a length as users give it. Only a direct mate minds its sign."""
        return direct_mate(length) if self.kind == "#" else self._replace(length=length and abs(length))


@cache
def direct_mate(length: int | None) -> Stipulation:
    """From a length as users give it: negative if the side to move is to be mated, None for any mate by either side."""
    return Stipulation(abs(length), "mover" if length > 0 else "opponent") if length else Stipulation()


def parse_stipulation(text: str) -> Stipulation:
    """The reverse of `written`. Raises ValueError."""
    if match := re.fullmatch(WRITTEN, text):
        kind, length, has_half = match[1].lower(), int(match[2]), bool(match[3])
        if kind[0] == "h" and length >= 0 and 1 <= length + has_half <= MAX_LENGTH:
            return Stipulation(length + has_half, "mover" if has_half else "opponent", kind)
        if kind in KINDS and not has_half and 1 <= (abs(length) if kind == "#" else length) <= MAX_LENGTH:
            return direct_mate(length)._replace(kind=kind)
    raise ValueError(
        f"stipulation must be like #3, #-3, =3, s#3, s=3, r#3, h#3, h#2.5 or h=3, up to {MAX_LENGTH} moves"
    )
