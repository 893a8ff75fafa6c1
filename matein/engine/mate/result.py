"""What comes back for a record: one type for the library, the command and the service."""

from dataclasses import dataclass, field
from typing import TYPE_CHECKING, Any, Literal, NamedTuple

if TYPE_CHECKING:
    import chess

Status = Literal["mate", "no_mate", "unknown", "invalid"]
QUOTED_LENGTH = 80


@dataclass(slots=True)
class Notice:
    code: str
    """Stable, for programs."""
    message: str
    line: int | None = None
    """The line of the input that it is about."""


@dataclass(slots=True)
class Finding(Notice):
    move: int | None = None
    """The move that it is about, by its place among all that the record writes, from 1."""
    corrections: list[str] = field(default_factory=list)
    """Numbered lines that could stand in that move's place."""
    diagrams: list[str] = field(default_factory=list)
    """For a misprint: the FENs with which the solution is sound, the likeliest first."""


class Progress(NamedTuple):
    """The bounds of a running search as they stand."""

    mate_in: int | None
    no_mate_within: int
    line_uci: list[str]
    nodes: int
    seconds: float

    @property
    def line(self) -> list["chess.Move"]:
        import chess

        return [chess.Move.from_uci(move) for move in self.line_uci]


class InvalidInput(ValueError):
    """Makes a record `invalid`. `fen` is its position, if that could be read."""

    def __init__(self, code: str, message: str, line: int | None = None, fen: str | None = None) -> None:
        super().__init__(message)
        self.code, self.line, self.fen = code, line, fen


def quoted(text: str) -> str:
    """A piece of the input, made short and printable for a message."""
    return repr(text if len(text) <= QUOTED_LENGTH else text[:QUOTED_LENGTH] + "...")


@dataclass
class Result:
    index: int = 1
    """Position in the input, from 1."""
    id: str | None = None
    """The record's own id."""
    tags: dict[str, str] = field(default_factory=dict)
    fen: str | None = None
    """The position that was solved."""
    chess960: bool = False
    rules: Literal["game", "composition"] | None = None
    stated: int | None = None
    """The length that the record states."""
    status: Status = "unknown"
    """`mate` and `no_mate` are proved; `unknown` means that the budget ran out."""
    mate_in: int | None = None
    """The length proved; negative if the side to move is mated."""
    shortest: bool = False
    """Whether it is also proved that no shorter mate exists."""
    no_mate_within: int = 0
    """The greatest length at which the side to move is proved to have no mate."""
    keys: list[str] = field(default_factory=list)
    """First moves that mate, in SAN."""
    all_keys: bool = False
    """Whether `keys` is proved complete."""
    line: list[str] = field(default_factory=list)
    """Moves to checkmate in SAN; when `shortest`, best play by both sides."""
    line_uci: list[str] = field(default_factory=list)
    warnings: list[Notice] = field(default_factory=list)
    error: Notice | None = None
    """Why the record is invalid."""
    algorithm: str | None = None
    nodes: int = 0
    seconds: float = 0.0
    certificate: dict[str, Any] | None = None
    """The whole proof, on request."""
    findings: list[Finding] | None = None
    """What the audit found, on request, the gravest first."""
    tree: dict[str, Any] | None = None
    """The whole solution, on request."""
    themes: list[str] | None = None
    """Of the mate, by Lichess's names, on request."""
    difficulty: int | None = None
    """A guess at its rating as a Lichess puzzle, on request."""
    stipulation: str | None = None
    """What was asked, such as `#3` or `h#2`; null if no length was. The status `mate` means that it is met."""
    solutions: list[list[str]] | None = None
    """In help play, lines in SAN: all of that length or less, if `all_keys`."""
    name: str | None = None
    """In an audit, what the book calls the record, such as `No. 71`."""
    movetext: str | None = None
    """In an audit of PGN, the record's moves and comments as they were written."""
