"""What mining gives for one game."""

from dataclasses import dataclass, field
from typing import Literal

import orjson

from matein.engine.mate.result import Notice

Outcome = Literal["kept", "slowed", "missed", "unknown"]


@dataclass
class MinedMate:
    """A position in which the side to move has a forced mate, under game rules."""

    ply: int
    """Plies played before it, counted from White's first move."""
    fen: str
    side: Literal["white", "black"]
    mate_in: int
    shortest: bool
    keys: list[str]
    line: list[str]
    line_uci: list[str]
    played: str | None = None
    """The move that was made, in SAN; null after the last."""
    outcome: Outcome | None = None
    """`missed`: it is proved that the move does not keep the length, and no later mate was found."""
    after: int | None = None
    """If the move slowed the mate, a length that it mates within; if it missed it, a length that it does not."""
    unique: bool = False
    """Whether it is proved that only one move is best at each turn before the last."""
    themes: list[str] = field(default_factory=list)
    difficulty: int = 0
    """A guess at its rating as a Lichess puzzle."""
    run: int = 0
    """The ply at which this side got the mate that it has held since."""
    previous_fen: str | None = None
    previous_uci: str | None = None
    """The move that led here."""
    history: str | None = None
    """The `History` tag, where a draw by repetition may matter."""


@dataclass
class MinedGame:
    index: int = 1
    id: str | None = None
    tags: dict[str, str] = field(default_factory=dict)
    status: Literal["mate", "no_mate", "invalid"] = "invalid"
    """Whether a mate was found; `invalid` if not even the first position could be read."""
    error: Notice | None = None
    """Why the record was not read to its end."""
    warnings: list[Notice] = field(default_factory=list)
    complete_within: int = 0
    """No mate of this length or less is missing from `mates`."""
    mates: list[MinedMate] = field(default_factory=list)
    fen: str | None = None
    """The first position."""
    chess960: bool = False
    moves: list[str] = field(default_factory=list)
    """The legal moves of the main line, in SAN."""
    movetext: str = ""
    """As the record has it."""
    nodes: int = 0
    seconds: float = 0.0

    def player(self, side: str) -> str:
        """The name in the tags, or else the colour."""
        name = self.tags.get(side.title(), "").strip()
        return name if name.strip("?-") else side.title()


def game_from_json(data: bytes) -> MinedGame:
    fields = orjson.loads(data)
    game = MinedGame(**fields)
    game.error = fields["error"] and Notice(**fields["error"])
    game.warnings = [Notice(**notice) for notice in fields["warnings"]]
    game.mates = [MinedMate(**mate) for mate in fields["mates"]]
    return game
