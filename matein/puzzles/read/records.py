# cython: infer_types=True
"""Finds the records in a file. Each line shows its own format, so a file's name does not matter."""

import re
from collections.abc import Callable, Iterator
from importlib import import_module
from typing import IO, Any

import cython
from cython.cimports.matein.puzzles.read.pgn import PgnSplitter

from matein.engine.mate.options import parse_range
from matein.engine.mate.result import InvalidInput
from matein.puzzles.patterns import pattern
from matein.puzzles.read import csv, epd, pgn
from matein.puzzles.read.entry import Entry
from matein.puzzles.read.fen import find_fen
from matein.puzzles.read.lines import Lines
from matein.puzzles.read.record import MAX_RECORD, UNREADABLE, Record

BLOCK_OPENINGS = {
    "json": r"[{\[](?:\s*+[{\"]|$)",
    "compositions.olive": r"---$|authors:$|algebraic:$",
    "compositions.popeye": r"(?i:beg|anf|deb)",
    "compositions.piece_list": r"(?i:white|black)\b",
}
"""The formats that take their own lines, by module. Its `begins` looks closer, and its `read_records` reads."""
BLOCK_INITIALS = cython.declare(str, "{[-aAbBdDwW")
BLOCK_OPENING = pattern("|".join(f"({opening})" for opening in BLOCK_OPENINGS.values()))
NO_RECORDS = ["no_records", "the input holds no PGN, EPD, FEN, CSV, JSON or problem file's record"]
MAX_GAP = 2_000_000
"""Lines in which no record ends, after which the rest is not read."""
PGN_BEFORE_BOARD = pattern(r"^(?:[%#;]|//)|\{|\[\s*+[^\W\d]++[\s\"'“:=]")


def read_records(stream: IO[bytes], first_index: int = 1) -> Iterator[Record]:
    """The records of any format, plain or packed with gzip or Zstandard, in constant memory.

    Bad input never raises: it becomes a record with a `fault`, so there is always at least one record.
    The faults `not_text`, `damaged` and `no_records` are about the whole input, and come last.
    """
    lines = Lines(stream)
    index = first_index
    for record in split(lines):
        record.index = index
        index += 1
        yield record
    if fault := lines.fault:
        yield Record(index, fault.line or 1, fault=[fault.code, str(fault)])
    elif index == first_index:
        yield Record(index, fault=NO_RECORDS)


def within(records: Iterator[Record], wanted: str | None) -> Iterator[Record]:
    """The records of a range such as `100-200`, with their own indexes. If there is none, a fault says so."""
    indexes, last = parse_range(wanted), 0
    for record in records:
        last = record.index
        if last >= indexes.start or (last == 1 and record.fault and record.fault[0] in UNREADABLE):
            record.index = max(last, indexes.start)
            yield record
        if record.index >= indexes.stop - 1:
            return
    if last and record.index < indexes.start:
        yield Record(indexes.start, fault=["no_records", f"the input ends with record {last:,}, before the range"])


def read_entry(record: Record) -> Entry:
    """Raises InvalidInput."""
    if record.fault:
        raise InvalidInput(record.fault[0], record.fault[1])
    return ENTRY_READERS[record.format](record)


def read_diagram_entry(record: Record) -> Entry:
    tags = {name: value for name, value in record.fields.items() if value}
    return Entry(tags.pop("PuzzleId", None), tags, tags.pop("FEN", ""), record.text, is_diagram=True)


ENTRY_READERS: dict[str, Callable[[Record], Entry]] = {
    "pgn": pgn.read_entry,
    "epd": epd.read_entry,
    "csv": csv.read_entry,
    "diagram": read_diagram_entry,
    "lichess": lambda record: import_module("matein.puzzles.read.json").read_lichess_entry(record),
}


def split(lines: Lines) -> Iterator[Record]:
    found: list[Record] = []
    splitter: PgnSplitter = PgnSplitter(lines, found)
    rows = csv.CsvRows(lines)
    give_up_at = MAX_GAP
    whole_line: str
    for number, whole_line in lines:
        if number > give_up_at:
            splitter.finish()
            lines.fault = InvalidInput("no_records", f"no record ends in the {MAX_GAP:,} lines before this", number)
            break
        if not (line := whole_line.strip()):
            continue
        if len(whole_line) > MAX_RECORD:
            splitter.add_too_long(number)
        elif not (splitter.tags or splitter.has_moves or splitter.in_comment) and (reader := block_reader(line, lines)):
            title = splitter.take_title(number)
            yield from found
            found.clear()
            for record in reader.read_records(number, line, lines, title):
                yield record
                give_up_at = record.line + MAX_GAP
        elif line[0] == "[" or splitter.in_comment:
            rows.columns.clear()
            splitter.feed(number, line)
        elif line[0] != "%" or rows.columns:  # PGN's escape hides the whole line
            sort_line(number, rows.whole_row(whole_line) if rows.columns else whole_line, splitter, rows)
        if found:
            yield from found
            found.clear()
            give_up_at = number + MAX_GAP
    if lines.fault is None or splitter.position:  # a game that is cut short is not the game
        splitter.finish()
    yield from found


@cython.cfunc
def block_reader(line: str, lines: Lines) -> Any:
    """The module for the format that this line opens, if it is one of BLOCK_OPENINGS."""
    if line[0] not in BLOCK_INITIALS or (line[0] == "[" and len(line) > 1 and line[1].isalpha()):
        return None
    if not (opening := BLOCK_OPENING.match(line)):
        return None
    reader = import_module(f"matein.puzzles.read.{list(BLOCK_OPENINGS)[(opening.lastindex or 1) - 1]}")
    return reader if reader.begins(line, lines) else None


def sort_line(number: int, whole_line: str, splitter: PgnSplitter, rows: csv.CsvRows) -> None:
    """Hand a line that is no tag to the format that it belongs to."""
    line = whole_line.strip()
    board = find_board(line, bool(rows.columns))
    if rows.is_row(line, board):
        splitter.finish()
        if board or not rows.read_header(line):
            splitter.found.append(rows.record(number, whole_line))
    elif board:
        splitter.add_position(number, line, board[0])
    elif not splitter.depth and rows.read_header(whole_line):
        splitter.finish()
    else:
        splitter.feed(number, line)


def find_board(line: str, in_table: bool) -> re.Match[str] | None:
    """The FEN in a line, unless it stands in a tag or a comment."""
    board = find_fen(line)
    if board and not in_table and board.start() and PGN_BEFORE_BOARD.search(line, 0, board.start()):
        return None
    return board
