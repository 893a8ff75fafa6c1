"""Results as JSONL, PGN, EPD and CSV. Each format is a header, then one piece for each result."""

import csv
import io
import re
import textwrap
from collections.abc import Callable
from typing import NamedTuple

import orjson

from matein.engine.mate.options import MAX_MATE
from matein.engine.mate.result import Notice, Result
from matein.puzzles.tags import ROSTER
from matein.puzzles.wording import numbered_line, plain, verdict_text

WIDE_CONTROLS = re.compile(rb"\x7f|\xc2[\x80-\x9f]")  # JSON need not escape them, but terminals obey them
FORMULA_STARTS = ("=", "+", "-", "@")
PGN_WIDTH = 79
NOT_IN_NAME = re.compile(r"[^A-Za-z0-9_]")
OWN_TAGS = {"FEN", "SetUp", "Variant", "Rules", "PlyCount", "Result", "PuzzleId", "Stipulation"}
OWN_OPCODES = {"bm", "dm", "pv", "id", "c9", "hmvc", "fmvn", "acn", "acs"}
EMPTY_EPD = "8/8/8/8/8/8/8/8 w - -"
CSV_FIELDS = "index id fen rules stated status mate_in shortest no_mate_within keys all_keys line warnings error "
CSV_COLUMNS = (CSV_FIELDS + "findings algorithm nodes seconds variant event site date white black history").split()


class Format(NamedTuple):
    render: Callable[[Result], bytes]
    media_type: str
    header: bytes = b""


def result_to_json(result: Result) -> bytes:
    data = orjson.dumps(result)
    if data.isascii() and b"\x7f" not in data:
        return data
    return WIDE_CONTROLS.sub(lambda match: b"\\u%04x" % match[0][-1], data)


def result_from_json(data: bytes | str) -> Result:
    fields = orjson.loads(data)
    result = Result(**fields)
    result.warnings = [Notice(**notice) for notice in fields["warnings"]]
    result.error = fields["error"] and Notice(**fields["error"])
    result.findings = fields["findings"] and [Notice(**notice) for notice in fields["findings"]]
    return result


def jsonl(result: Result) -> bytes:
    return result_to_json(result) + b"\n"


def pgn(result: Result) -> bytes:
    """The record's tags, the position that was solved, and the line or the whole solution."""
    outcome = "*"
    if result.fen and result.mate_in and result.line:
        outcome = "1-0" if (" w " in result.fen) == (result.mate_in > 0) else "0-1"
    tags = dict.fromkeys(ROSTER, "?") | {"Date": "????.??.??", "Result": outcome} | carried_tags(result)
    if result.id is not None:
        tags["PuzzleId"] = result.id
    if result.fen and not result.error:
        tags |= {"SetUp": "1", "FEN": result.fen} | claim_tags(result)
    elif rejected := result.tags.get("FEN", result.fen):
        tags["InvalidFEN"] = rejected
    header = "".join(f"[{name} {string(value)}]\n" for name, value in tags.items())
    movetext = textwrap.fill(
        f"{pgn_moves(result)} {outcome}", PGN_WIDTH, break_long_words=False, break_on_hyphens=False
    )
    return f"{header}\n{movetext}\n\n".encode()


def pgn_moves(result: Result) -> str:
    if result.tree and result.line:
        from matein.puzzles.tree_pgn import tree_movetext

        moves = tree_movetext(result)
    else:
        moves = numbered_line(result)
    notes = [verdict_text(result), *(notice.message for notice in result.warnings + (result.findings or []))]
    if len(result.keys) > 1:
        notes.insert(1, "keys: " + ", ".join(result.keys))
    if result.tree and not result.line:
        from matein.puzzles.tree_text import tree_lines

        notes += map(str.strip, tree_lines(result.tree))
    remark = plain("; ".join(notes)).translate(str.maketrans("{}[]%", "()()_"))
    return f"{moves} {{ {remark} }}".lstrip()


def epd(result: Result) -> bytes:
    """An invalid record keeps its place as an empty board."""
    operations = []
    position = EMPTY_EPD
    tags = {name: value for name, value in carried_tags(result).items() if name.lower() not in OWN_OPCODES}
    if result.fen and not result.error:
        position, clock, number = result.fen.rsplit(" ", 2)
        tags |= claim_tags(result)
        if result.keys and (result.mate_in or 0) > 0:
            operations.append(f"bm {' '.join(result.keys)}")
        if result.mate_in:
            operations.append(f"dm {result.mate_in}")
            if tags["Stipulation"] == f"#{result.mate_in}":
                del tags["Stipulation"]
        if result.line:
            operations.append(f"pv {' '.join(result.line)}")
        if (clock, number) != ("0", "1"):
            operations += [f"hmvc {clock}", f"fmvn {number}"]
    if result.id is not None:
        operations.append(f"id {string(result.id)}")
    if not (result.mate_in and result.shortest):
        tags["c9"] = verdict_text(result)
    operations += [f"{name} {string(value)}" for name, value in tags.items() if value.strip("?.")]
    return f"{position} {'; '.join(operations)};\n".encode()


def carried_tags(result: Result) -> dict[str, str]:
    """The record's tags, under names that PGN allows, but for those that describe its own moves and position."""
    named = {NOT_IN_NAME.sub("_", name): value for name, value in result.tags.items()}
    return {name if name[:1].isalpha() else "X" + name: value for name, value in named.items() if name not in OWN_TAGS}


def claim_tags(result: Result) -> dict[str, str]:
    """What a reader needs, beside the FEN, to come to the same result."""
    assert result.fen is not None
    tags = {}
    stated, found = result.stated, result.mate_in
    if found and (stated is None or not 0 < found / stated <= 1):
        stated = found
    if stated is None and result.status == "no_mate" and result.no_mate_within < MAX_MATE:
        stated = result.no_mate_within
    if stated:
        tags["Stipulation"] = f"#{stated}"
    if result.chess960:
        tags["Variant"] = "Chess960"
    if result.rules and (result.rules == "game") != (result.fen.split()[4] != "0"):
        tags["Rules"] = result.rules
    return tags


def string(value: str) -> str:
    return '"' + plain(value).replace("\\", "\\\\").replace('"', '\\"') + '"'


def csv_row(result: Result) -> bytes:
    text = io.StringIO()
    csv.writer(text).writerow(csv_cell(result, column) for column in CSV_COLUMNS)
    return text.getvalue().encode()


def csv_cell(result: Result, column: str) -> str | float | None:
    match column:
        case "keys" | "line":
            value = " ".join(getattr(result, column))
        case "warnings" | "findings":
            value = " | ".join(f"{notice.code}: {notice.message}" for notice in getattr(result, column) or [])
        case "error":
            value = verdict_text(result) if result.error else ""
        case "fen" if result.error:
            value = ""
        case "variant":
            value = "Chess960" if result.chess960 else ""
        case "event" | "site" | "date" | "white" | "black" | "history":
            value = result.tags.get(column.title(), "")
        case "shortest" | "all_keys":
            value = str(getattr(result, column)).lower()
        case _:
            if not isinstance(value := getattr(result, column), str):
                return value
    # Where the list separator is a semicolon, a spreadsheet starts a cell after each one.
    value = re.sub(r';(?=[\s"]*[-=+@])', ";'", plain(value).strip())
    return "'" + value if value.startswith(FORMULA_STARTS) else value


FORMATS = {
    "jsonl": Format(jsonl, "application/x-ndjson"),
    "pgn": Format(pgn, "application/x-chess-pgn; charset=utf-8"),
    "epd": Format(epd, "text/plain; charset=utf-8"),
    "csv": Format(csv_row, "text/csv; charset=utf-8", ",".join(CSV_COLUMNS).encode() + b"\r\n"),
}
