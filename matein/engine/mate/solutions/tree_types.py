"""The shape of the whole solution, `Result.tree`. Its parts are shared, so treat it as read-only."""

from typing import Literal, NotRequired, TypedDict

Cut = Literal["size", "budget"]


class NamedMove(TypedDict):
    san: str
    uci: str


class Attack(NamedMove):
    """A move of the attacker. One that mates at once has no optional field."""

    mate_in: int | None
    """Moves to mate, this one included; None for a try."""
    bound: NotRequired[bool]
    """Present if the budget ran out before a shorter mate by this move was ruled out."""
    threats: NotRequired[list["Attack"]]
    """The quickest mates if the defender could pass."""
    zugzwang: NotRequired[bool]
    variations: NotRequired[list["Variation"]]
    refutation: NotRequired[NamedMove]
    """The only defence against a try."""
    cut: NotRequired[bool]
    """Present in place of the threats and variations, if they were left out."""


class Variation(TypedDict):
    """The defences that share one answer."""

    defences: list[NamedMove]
    continuations: list[Attack]
    """Every quickest way to mate; none if the defence itself meets the stipulation, as in a selfmate."""
    dual: bool
    parries: bool
    """False if every threat still works, or the defence allows a quicker mate than was threatened."""


class Tree(TypedDict):
    mate_in: int
    """The length that the keys mate within; negative if the side to move is mated."""
    attacker: Literal["white", "black"]
    keys: list[Attack]
    tries: list[Attack]
    set_play: list[Variation]
    variations: list[Variation]
    """The play when the side to move is mated."""
    cut: Cut | None
    """Why something is left out."""
