# cython: infer_types=True, wraparound=True
"""CSV rows, as Lichess exports them, a spreadsheet saves them or matein writes them, with or without a header."""

import csv
import json
import re
from contextlib import suppress

from matein.engine.mate.result import InvalidInput
from matein.puzzles.patterns import pattern
from matein.puzzles.read.entry import Entry
from matein.puzzles.read.fen import RUN_TOGETHER, find_fen, has_several_boards
from matein.puzzles.read.lines import Lines
from matein.puzzles.read.moves.notation import MOVE, NUMBER
from matein.puzzles.read.record import MAX_RECORD, Record
from matein.puzzles.read.tags import LICHESS_COLUMNS, ROSTER

DELIMITERS = ",;\t|"
SYNONYMS = {
    "FEN": "fen epd position fenstring",
    "PuzzleId": "puzzleid id",
    "Moves": "moves solution",
    "Stipulation": "stipulation stated dm mate",
}
NAMES = {name.lower(): name for name in (*LICHESS_COLUMNS, *ROSTER, "MateIn", "Rules", "Variant", "History")}
NAMES |= {synonym: name for name, synonyms in SYNONYMS.items() for synonym in synonyms.split()}
FINDINGS_COLUMNS = (
    "index status shortest no_mate_within keys all_keys line warnings error findings algorithm nodes seconds"
)
"""In a file that matein wrote, these say what it found and nothing about the record."""
MAY_BE_HEADER = pattern(
    rf"(?i)(?:^|[{DELIMITERS}])[\s\"']{{0,40}}+(?:fen|epd|position|fen.?string)[\s\"']{{0,40}}(?:$|[{DELIMITERS}])"
)
BEFORE_CELL = pattern(rf"([{DELIMITERS}])[ \"]*$")
# A semicolon or a tab also stands before EPD's operations, so there the next cell must be moves.
FIRST_MOVE = rf"(?:{NUMBER} *+)?{MOVE}"
AFTER_CELL = pattern(
    rf'[-\w ]{{0,25}}(?:" *+([{DELIMITERS}])|([,|])(?! *+(?:[hsrHSR]?#|\w++ in ))|([;\t])(?=[ "]*+{FIRST_MOVE}))'
)
MOVES = pattern(FIRST_MOVE)
UCI_LINE = pattern(r"(?:[a-h][1-8][a-h][1-8][qrbn]?(?:\s++|$))++")
FORMULA_GUARD = pattern(r"""(?:^|(?<=;))'(?=[\s"]*+[-=+@])""")
MAX_NAME = 100
MAX_CELL_LINES = 1000


class CsvRows:
    """Makes records of rows. Until it has seen a header, it names the columns from each row."""

    def __init__(self, lines: Lines) -> None:
        self.lines = lines
        self.columns: list[str] = []
        self.delimiter = ","

    def read_header(self, line: str) -> bool:
        """Whether the line is a header, which then holds for the rows below."""
        if not has_delimiter(line) or not MAY_BE_HEADER.search(line):
            return False
        delimiter = max(DELIMITERS, key=line.count)
        cells = cells_of(line, delimiter)
        columns = list(map(column_name, cells))
        if "FEN" not in columns or len(columns) < 2:
            return False
        self.columns, self.delimiter = columns, delimiter
        return True

    def is_row(self, line: str, board: re.Match[str] | None) -> bool:
        if board is None:
            return bool(self.columns) and sum(bool(cell.strip("-:")) for cell in cells_of(line, self.delimiter)) > 1
        if self.columns and self.delimiter in line:
            return True
        if not has_delimiter(line):
            return False
        before = BEFORE_CELL.search(line, max(0, board.start() - 10), board.start()) if board.start() else None
        if match := before or AFTER_CELL.match(line, board.end()):
            self.columns, self.delimiter = [], match[match.lastindex or 0]
        return bool(match)

    def record(self, number: int, line: str) -> Record:
        cells = cells_of(line if self.columns else self.whole_row(line), self.delimiter)
        fields: dict[str, str] = {}
        for name, cell in zip(self.columns or guess_columns(cells), cells, strict=False):
            if name and (cell or self.columns) and not fields.get(name):
                fields[name] = cell
        return Record(0, number, "csv", "", fields)

    def whole_row(self, line: str) -> str:
        """A quoted cell may hold line ends. A stray quote must not swallow the rows below."""
        if line.count('"') % 2 == 0 or line.replace('""', "").rpartition('"')[0].rstrip(" ")[-1:] not in self.delimiter:
            return line
        rest, size = [], len(line)
        for coming in self.lines.peek(MAX_CELL_LINES):
            rest.append(coming)
            size += len(coming)
            if size > MAX_RECORD or ('"' not in coming and self.delimiter in coming and find_fen(coming)):
                break
            _, quote, after = coming.replace('""', "").partition('"')
            if quote and after.lstrip(" ")[:1] not in self.delimiter:
                break
            if quote and coming.count('"') % 2:
                self.lines.skip(len(rest))
                return "\n".join([line, *rest])
        return line


def has_delimiter(line: str) -> bool:
    for letter in line:
        if letter in ",;\t|":
            return True
    return False


def column_name(cell: str) -> str:
    return NAMES.get(re.sub(r"[\W_]", "", cell).lower(), cell[:MAX_NAME])


def cells_of(line: str, delimiter: str) -> list[str]:
    if '"' not in line:
        return [cell.strip() for cell in line.split(delimiter)]
    try:
        cells = [cell.strip() for cell in next(csv.reader([line], delimiter=delimiter, skipinitialspace=True))]
    except csv.Error:
        return [cell.strip('" ') for cell in line.split(delimiter)]
    if cells[0].count(delimiter) > 1 and not any(cells[1:]):  # the spreadsheet took the whole row for one cell
        return cells_of(cells[0], delimiter)
    return cells


def guess_columns(cells: list[str]) -> list[str]:
    columns = [f"Column{number}" for number in range(1, len(cells) + 1)]
    at = next((index for index, cell in enumerate(cells) if find_fen(cell)), 0)
    has_moves = at + 1 < len(cells) and MOVES.match(cells[at + 1])
    if at and has_moves and at + 2 < len(cells) and cells[at + 2].isdigit():
        columns[at - 1 : at - 1 + len(LICHESS_COLUMNS)] = LICHESS_COLUMNS
        return columns
    columns[at] = "FEN"
    if at:
        columns[at - 1] = "PuzzleId"
    if has_moves:
        columns[at + 1] = "Moves"
    return columns


def read_entry(record: Record) -> Entry:
    tags = own_tags(record.fields) if "no_mate_within" in record.fields else dict(record.fields)
    if len(tags) > 2 and has_several_boards(
        " ".join([cell for name, cell in tags.items() if name.startswith("Column")])
    ):
        raise InvalidInput(*RUN_TOGETHER)  # one board among them may be the position after the solution
    name, fen, moves = tags.pop("PuzzleId", None) or None, tags.pop("FEN", ""), tags.pop("Moves", "")
    is_lichess = ("RatingDeviation" in tags or "NbPlays" in tags) and "no_mate_within" not in record.fields
    if is_lichess and not moves:
        raise InvalidInput("no_position", "a Lichess row needs its first move, but the Moves are empty")
    sets_up = is_lichess or (not tags.get("Stipulation") and len(moves.split()) % 2 == 0 and UCI_LINE.fullmatch(moves))
    return Entry(name, tags, fen, moves, "", tags.pop("MateIn", ""), "", (None, None), bool(sets_up))


def own_tags(row: dict[str, str]) -> dict[str, str]:
    """What a row of matein's own output says about its record."""
    tags = {name: FORMULA_GUARD.sub("", cell) for name, cell in row.items() if cell}
    for name in FINDINGS_COLUMNS.split():
        tags.pop(name, None)
    if tags.get("Stipulation"):
        tags.pop("MateIn", None)
    with suppress(ValueError, AttributeError, RecursionError):
        tags |= {name: str(value) for name, value in json.loads(tags.pop("other_tags", "{}")).items()}
    return tags
