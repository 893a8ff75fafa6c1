"""A position as two lists, such as `White: Kc8 Ra1 b6` and `Black: Ka8 Bb8 a7 b7`, with words above or below."""

import re
from collections.abc import Iterator
from itertools import islice

from matein.engine.mate.result import InvalidInput
from matein.puzzles.patterns import pattern
from matein.puzzles.read.compositions.setup import SQUARE, Setup
from matein.puzzles.read.compositions.vocabulary import ENGLISH
from matein.puzzles.read.lines import Lines
from matein.puzzles.read.record import MAX_RECORD, Record

MEN = pattern(
    rf"(?i)(white|black)\b(?:\s*+\(\d++\))?[\s:]*+(K{SQUARE}(?:[\s,;]*+(?:pawns?:?|[a-z]{{0,2}}{SQUARE}))*+)[\s.;]*+"
)
SOLUTION = pattern(r"(?im)^(?:solution\W*+)?(?=1\s?\.)")
MAX_LINES = 200


def begins(line: str, lines: Lines) -> bool:
    own = MEN.match(line)
    other = own and MEN.match(line[own.end() :] or lines.upcoming())
    return bool(own and other and own[1].lower() != other[1].lower())


def read_records(number: int, line: str, lines: Lines, title: str) -> Iterator[Record]:
    """If it has a title, a line that touches the next list is that one's."""
    if len(MEN.findall(line)) < 2:
        while not (other := lines.take()):
            pass
        line += f" {other}"
    below: list[str] = []
    while (
        len(below) < MAX_LINES
        and sum(map(len, below)) < MAX_RECORD
        and (coming := [*map(str.strip, islice(lines.peek(2), 2)), ""])[0]
    ):
        if MEN.match(coming[0]) or coming[0].startswith("[") or (title and MEN.match(coming[1])):
            break
        below.append(lines.take())
    words, *solution = SOLUTION.split("\n".join([title, MEN.sub("", line), *below]), 1)
    record, setup = Record(line=number, format="diagram", text="".join(solution)), Setup(ENGLISH)
    try:
        for colour, men in MEN.findall(line):
            setup.add([colour, *re.sub(r"(?i)pawns?:?|[,;]", " ", re.sub(r"\b[Nn](?=[a-h])", "S", men)).split()])
        record.fields = {"FEN": setup.placement(), "Remark": " ".join(words.split())}
    except InvalidInput as fault:
        record.fault = [fault.code, str(fault)]
    yield record
