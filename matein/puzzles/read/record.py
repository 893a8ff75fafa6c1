"""One puzzle as it stands in a file, before any chess is read from it."""

from dataclasses import dataclass, field
from typing import Literal

MAX_RECORD = 1_000_000
"""Characters in a record. A book chapter with all its notes has a tenth of this."""
TOO_LONG = ["too_long", f"the record has more than {MAX_RECORD:,} characters"]
UNREADABLE = ("no_records", "not_text", "damaged")
"""The faults that are about the whole input. In its first record, one means that nothing could be read."""


@dataclass
class Record:
    """Holds JSON types only: `Record(**orjson.loads(orjson.dumps(record)))` is the same record."""

    index: int = 1
    """Position in the input, from 1."""
    line: int = 1
    """The line on which it starts."""
    format: Literal["pgn", "epd", "csv", "diagram", "lichess"] = "epd"
    """A FEN counts as EPD, and an object of JSON as a row of CSV. A `diagram` is from a composers' file."""
    text: str = ""
    """PGN's movetext, or an EPD line and any lines of moves below it."""
    fields: dict[str, str] = field(default_factory=dict)
    """PGN's tags, or a CSV row by column name."""
    fault: list[str] | None = None
    """The code and message, if it could not even be read."""
    fen_offset: int = 0
    """Lines from the start of the record to its FEN."""
    text_offset: int = 0
    """Lines from the start of the record to `text`."""
    beside: str = ""
    """Lines of words that touch it, and so may be about it."""
