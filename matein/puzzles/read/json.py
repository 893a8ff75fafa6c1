"""JSON and JSONL: objects with a `fen`, as matein's own results are, YACPDB's problems, and Lichess's puzzles."""

from collections.abc import Iterator
from typing import Any

import orjson

from matein.engine.mate.board.conversion import board_from
from matein.engine.mate.board.fen import STARTING_FEN
from matein.engine.mate.board.history import history_tag
from matein.puzzles.patterns import pattern
from matein.puzzles.read.claims import themed_length
from matein.puzzles.read.compositions import olive
from matein.puzzles.read.csv import column_name
from matein.puzzles.read.entry import Entry
from matein.puzzles.read.lines import Lines
from matein.puzzles.read.moves.movetext import Movetext, read_move
from matein.puzzles.read.record import MAX_RECORD, TOO_LONG, Record

OPENING = pattern(r'(?:\[\s*+)?\{\s*+"(?:[^"\\]|\\.)*+"\s*+:')
BRACES = pattern(r'"(?:[^"\\]|\\.)*+"?|[{}]')
BETWEEN_OBJECTS = pattern(r"[\s\[\],]*+")
OWN_FIELDS = ("id", "fen", "stated", "stipulation", "mate_in", "rules", "tags")
"""Of a result: those that say what was asked."""


def begins(line: str, lines: Lines) -> bool:
    """A comment of PGN opens with a brace too."""
    return bool(OPENING.match(line if len(line) > 2 else line + "".join(lines.peek(3))))


def read_records(number: int, line: str, lines: Lines, title: str) -> Iterator[Record]:
    """Each outermost object is read by itself, so an array may be of any size."""
    parts: list[str] = []
    depth = size = 0

    def goes_on(coming: str) -> bool:  # at the margin, an object begins even if the last was cut short
        return not OPENING.match(coming) if depth else bool(BETWEEN_OBJECTS.fullmatch(coming)) or coming.strip() == "{"

    for below, text in lines.with_those_while(number, line, goes_on):
        start = 0
        for brace in BRACES.finditer(text):
            if brace[0] == "{" and (depth := depth + 1) == 1:
                number, start, parts, size = below, brace.start(), [], 0
            elif brace[0] == "}" and depth and (depth := depth - 1) == 0:
                yield from records_of(
                    "\n".join([*parts, text[start : brace.end()]]), size + brace.end() - start, number
                )
        size += len(text) - start
        parts += [text[start:]] * (depth > 0 and size <= MAX_RECORD)
    if depth:
        yield from records_of("\n".join(parts), size, number)


def records_of(text: str, size: int, line: int) -> Iterator[Record]:
    try:
        found = [Record(line=line, fault=TOO_LONG)] if size > MAX_RECORD else list(records_in(orjson.loads(text), line))
    except orjson.JSONDecodeError as error:
        found = [Record(line=line + error.lineno - 1, fault=["bad_syntax", f"the JSON cannot be read: {error.msg}"])]
    yield from found or [Record(line=line, fault=["no_position", "the object has no field fen"])]


def records_in(fields: dict[str, Any], line: int, may_hold_list: bool = True) -> Iterator[Record]:
    puzzle, game = olive.mapping(fields.get("puzzle")), olive.mapping(fields.get("game"))
    if "algebraic" in fields:
        yield from olive.records_of(fields, line)
    elif puzzle and isinstance(game.get("pgn"), str):
        yield Record(line=line, format="lichess", text=game["pgn"], fields=cells_of(puzzle))
    elif "no_mate_within" in fields:
        own = {name: fields.get(name) for name in OWN_FIELDS} | {"Variant": "Chess960" * bool(fields.get("chess960"))}
        yield Record(line=line, format="csv", fields={"FEN": ""} | cells_of(olive.mapping(own.pop("tags")) | own))
    elif "FEN" in (cells := cells_of(fields)):
        yield Record(line=line, format="csv", fields=cells)
    elif may_hold_list:  # as in a page of results
        for items in filter(lambda value: isinstance(value, list), fields.values()):
            for item in items:
                yield from records_in(olive.mapping(item), line, False)


def cells_of(fields: dict[str, Any]) -> dict[str, str]:
    """As a row of CSV would have them."""
    cells = {}
    for name, value in fields.items():
        values = value if isinstance(value, list) else [value]
        if text := " ".join([str(each) for each in values if isinstance(each, str | int | float)]):
            cells[column_name(name)] = text
    return cells


def read_lichess_entry(record: Record) -> Entry:
    """The puzzle is the end of the game's moves."""
    tags, board = dict(record.fields), board_from(STARTING_FEN, [])
    for written in Movetext(record.text, record.line).moves:
        board.push(read_move(written.token.text, board))
    moves = tags.pop("Moves", "")
    if length := themed_length(tags.get("Themes", ""), (len(moves.split()) + 1) // 2):
        tags["Stipulation"] = f"#{length}"
    tags |= {"Rules": "game"} | ({"History": history_tag(board)} if board.repeated() else {})
    return Entry(tags.pop("PuzzleId", None), tags, board.fen(), moves)
