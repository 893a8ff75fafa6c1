"""Finds the records in a file. Each line shows its own format, so a file's name does not matter."""

import re
from collections.abc import Iterator
from typing import IO

from matein.puzzles.diagram import find_fen
from matein.puzzles.lines import Lines
from matein.puzzles.patterns import pattern
from matein.puzzles.pgn_splitter import PgnSplitter
from matein.puzzles.record import MAX_RECORD, Record
from matein.puzzles.table import Table

NO_RECORDS = ["no_records", "the input holds no PGN, EPD, FEN or CSV record"]
PGN_BEFORE_BOARD = pattern(r"^(?:[%#;]|//)|\{|\[\s*[^\W\d]+[\s\"'“:=]")


def read_records(stream: IO[bytes], first_index: int = 1) -> Iterator[Record]:
    """The records of PGN, EPD, FEN or CSV, plain or packed with gzip or Zstandard, in constant memory.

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


def split(lines: Lines) -> Iterator[Record]:
    found: list[Record] = []
    pgn = PgnSplitter(lines, found)
    table = Table(lines)
    for number, whole_line in lines:
        if not (line := whole_line.strip()):
            continue
        if len(whole_line) > MAX_RECORD:
            pgn.add_too_long(number)
        elif pgn.in_comment or line[0] == "[":
            table.columns = []
            pgn.feed(number, line)
        elif table.is_row(line, board := find_board(line, bool(table.columns))):
            pgn.finish()
            if board or not table.read_header(line):
                found.append(table.record(number, whole_line))
        elif board and ";" in line:
            pgn.finish()
            found.append(Record(0, number, "epd", line))
        elif board:
            pgn.add_position(number, line, board[0])
        elif not pgn.depth and table.read_header(whole_line):
            pgn.finish()
        else:
            pgn.feed(number, line)
        if found:
            yield from found
            found.clear()
    if lines.fault is None or pgn.position:  # a game that is cut short is not the game
        pgn.finish()
    yield from found


def find_board(line: str, in_table: bool) -> re.Match[str] | None:
    """The FEN in a line, unless it stands in a tag or a comment."""
    board = find_fen(line)
    if board and board.start() and not in_table and PGN_BEFORE_BOARD.search(line, 0, board.start()):
        return None
    return board
