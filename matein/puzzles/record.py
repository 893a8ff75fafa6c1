"""One puzzle as it stands in a file, before any chess is read from it."""

from dataclasses import dataclass, field
from typing import Literal

MAX_RECORD = 1_000_000
"""Characters in a record. A book chapter with all its notes has a tenth of this."""


@dataclass(slots=True)
class Record:
    """Holds JSON types only: `Record(**orjson.loads(orjson.dumps(record)))` is the same record."""

    index: int = 1
    """Position in the input, from 1."""
    line: int = 1
    """The line on which it starts."""
    format: Literal["pgn", "epd", "csv"] = "epd"
    """A FEN counts as EPD."""
    text: str = ""
    fields: dict[str, str] = field(default_factory=dict)
    """A CSV row, by column name."""
    fault: list[str] | None = None
    """The code and message, if it could not even be read."""


class InvalidRecord(ValueError):
    def __init__(self, code: str, message: str, line: int | None = None) -> None:
        super().__init__(message)
        self.code = code
        self.line = line
