"""CSV rows, as Lichess exports them or a spreadsheet saves them, with or without a header."""

import csv
import re

from matein.puzzles.diagram import find_fen
from matein.puzzles.lines import Lines
from matein.puzzles.notation import MOVE, NUMBER
from matein.puzzles.patterns import pattern
from matein.puzzles.record import Record

DELIMITERS = ",;\t|"
LICHESS = "PuzzleId FEN Moves Rating RatingDeviation Popularity NbPlays Themes GameUrl OpeningTags"
SYNONYMS = {
    "FEN": "fen epd position fenstring",
    "PuzzleId": "puzzleid id",
    "Moves": "moves solution",
    "Stipulation": "stipulation stated dm mate",
    "MateIn": "matein",
    "Rules": "rules",
    "Variant": "variant",
    "History": "history",
}
NAMES = {name.lower(): name for name in LICHESS.split()}
NAMES |= {synonym: name for name, synonyms in SYNONYMS.items() for synonym in synonyms.split()}
MAY_BE_HEADER = pattern(
    rf"(?i)(?:^|[{DELIMITERS}])[\s\"']*(?:fen|epd|position|fen.?string)[\s\"']*(?:$|[{DELIMITERS}])"
)
BEFORE_CELL = pattern(rf"([{DELIMITERS}])[ \"]*$")
# A semicolon or a tab also stands before EPD's operations, so there the next cell must be moves.
FIRST_MOVE = rf"(?:{NUMBER} *)?{MOVE}"
AFTER_CELL = pattern(rf'[-\w ]{{0,25}}(?:" *([{DELIMITERS}])|([,|])(?! *(?:#|\w+ in ))|([;\t])(?=[ "]*{FIRST_MOVE}))')
MOVES = pattern(FIRST_MOVE)
MAX_CELL_LINES = 50


class Table:
    """Makes records of rows. Until it has seen a header, it names the columns from each row."""

    def __init__(self, lines: Lines) -> None:
        self.lines = lines
        self.columns: list[str] = []
        self.delimiter = ","

    def read_header(self, line: str) -> bool:
        """Whether the line is a header, which then holds for the rows below."""
        if not MAY_BE_HEADER.search(line):
            return False
        delimiter = max(DELIMITERS, key=line.count)
        columns = [NAMES.get(re.sub(r"[\W_]", "", cell).lower(), cell) for cell in cells_of(line, delimiter)]
        if "FEN" not in columns or len(columns) < 2:
            return False
        self.columns, self.delimiter = columns, delimiter
        return True

    def is_row(self, line: str, board: re.Match[str] | None) -> bool:
        if board is None:
            return bool(self.columns) and sum(bool(cell.strip("-:")) for cell in cells_of(line, self.delimiter)) > 1
        if self.columns and self.delimiter in line:
            return True
        before = BEFORE_CELL.search(line, max(0, board.start() - 10), board.start()) if board.start() else None
        if match := before or AFTER_CELL.match(line, board.end()):
            self.columns, self.delimiter = [], match[match.lastindex or 0]
        return bool(match)

    def record(self, number: int, line: str) -> Record:
        if line.count('"') % 2:
            line = self.with_rest_of_cell(line)
        cells = cells_of(line, self.delimiter)
        fields: dict[str, str] = {}
        for name, cell in zip(self.columns or guess_columns(cells), cells, strict=False):
            if name and cell:
                fields.setdefault(name, cell)
        return Record(0, number, "csv", "", fields)

    def with_rest_of_cell(self, line: str) -> str:
        """A quoted cell may hold line breaks. A stray quote must not swallow the rows below."""
        rest = []
        for coming in self.lines.peek(MAX_CELL_LINES):
            if find_fen(coming) and find_fen(line):
                break
            rest.append(coming)
            if coming.count('"') % 2:
                self.lines.skip(len(rest))
                return " ".join([line, *rest])
        return line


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
        columns[at - 1 : at - 1 + len(LICHESS.split())] = LICHESS.split()
        return columns
    columns[at] = "FEN"
    if at:
        columns[at - 1] = "PuzzleId"
    if has_moves:
        columns[at + 1] = "Moves"
    return columns
