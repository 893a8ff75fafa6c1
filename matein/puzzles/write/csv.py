# cython: infer_types=True
"""CSV: the fields that fit in a cell, then a column for each tag of the first record, then all other tags."""

import re
from collections.abc import Sequence

import orjson

from matein.engine.mate.result import Notice, Result
from matein.puzzles.read.csv import column_name
from matein.puzzles.write.formats import Writer
from matein.puzzles.write.tags import theme_tags
from matein.puzzles.write.wording import is_composers, plain, verdict_text

FIELDS = "index id fen rules stated status mate_in shortest no_mate_within keys all_keys line warnings error findings"
COLUMNS = [*FIELDS.split(), "algorithm", "nodes", "seconds", "variant"]
BYTE_ORDER_MARK = "\ufeff"  # without it, spreadsheets do not take the file for UTF-8
USUAL_TAGS = ["Event", "Site", "Date", "White", "Black", "History"]
SAID_ELSEWHERE = {"FEN", "SetUp", "Variant", "Rules", "PuzzleId", "Stipulation"}
TAKEN = {column_name(name) for name in [*COLUMNS, *USUAL_TAGS, "moves", "other_tags"]}


def writer() -> Writer:
    table = CsvWriter()
    return Writer(table.render, table.end)


class CsvWriter:
    def __init__(self) -> None:
        self.tags: list[str] = []
        self.placed: set[str] = set()

    def header(self, tags: dict[str, str]) -> str:
        own = [name for name in tags if name not in SAID_ELSEWHERE and column_name(name) == name and name not in TAKEN]
        self.tags = USUAL_TAGS + own
        self.placed = {*self.tags, *SAID_ELSEWHERE}
        return (
            BYTE_ORDER_MARK + ",".join([*COLUMNS, *map(str.lower, USUAL_TAGS), *map(cell, own), "other_tags"]) + "\r\n"
        )

    def render(self, result: Result) -> bytes:
        tags: dict[str, str] = result.tags | theme_tags(result) if result.difficulty else result.tags
        header = "" if self.tags else self.header(tags)
        stated = cell(result.stipulation or "") if is_composers(result) else result.stated or ""
        line = " | ".join(map(" ".join, result.solutions)) if result.solutions else " ".join(result.line)
        cells = [
            f"{header}{result.index},{cell(result.id or '')},{'' if result.error else result.fen or ''}",
            f"{result.rules or ''},{stated},{result.status},{result.mate_in or ''}",
            f"{'true' if result.shortest else 'false'},{result.no_mate_within},{' '.join(result.keys)}",
            f"{'true' if result.all_keys else 'false'},{line},{notices(result.warnings)}",
            f"{cell(verdict_text(result)) if result.error else ''},{notices(result.findings)},{result.algorithm or ''}",
            f"{result.nodes},{result.seconds:.6f},{'Chess960' if result.chess960 else ''}",
        ]
        cells += [cell(tags.get(name, "")) for name in self.tags]
        others = {name: value for name, value in tags.items() if value and name not in self.placed}
        cells.append(f"{cell(orjson.dumps(others).decode()) if others else ''}\r\n")
        return ",".join(cells).encode()

    def end(self) -> bytes:
        return b"" if self.tags else self.header({}).encode()


def notices(found: Sequence[Notice] | None) -> str:
    return cell(" | ".join([f"{notice.code}: {notice.message}" for notice in found])) if found else ""


def cell(text: str) -> str:
    """Users' text, so that no spreadsheet takes it for a formula."""
    if not text:
        return text
    text = plain(text).strip()
    if ";" in text:  # where the list separator is a semicolon, a spreadsheet starts a cell after each one
        text = re.sub(r';(?=[\s"]*+[-=+@])', ";'", text)
    if text and text[0] in "=+-@":
        text = "'" + text
    return '"' + text.replace('"', '""') + '"' if "," in text or ";" in text or '"' in text else text
