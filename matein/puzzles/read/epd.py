# cython: infer_types=True
"""EPD: a FEN with its operations, and whatever else people write beside one."""

import re

import cython

from matein.engine.mate.board.fen import Diagram
from matein.engine.mate.result import InvalidInput
from matein.puzzles.patterns import pattern
from matein.puzzles.read.entry import Entry
from matein.puzzles.read.fen import RUN_TOGETHER, find_fen, has_several_boards
from matein.puzzles.read.moves.notation import MOVE, NUMBER
from matein.puzzles.read.record import Record
from matein.puzzles.read.tags import SPELLINGS, unescaped

NAMED = "am bm sm pm dm id pv sv cc ce acd acm acn acs eco nic rc hmvc fmvn noop"
STANDARD = {*NAMED.split(), *(f"{letter}{digit}" for letter in "cv" for digit in range(10))}
QUOTES = cython.declare(str, "\"“”'")
MATE_SCORE = pattern(r"[#M][-+]?\d+")
SOLUTION = pattern(rf"(?<!\w)(?:{NUMBER}\s*+){MOVE}|^{MOVE}")
UNSEPARATED = pattern(r"\s(?=(?:bm|dm|id|pv|c\d)\s)")


def read_entry(record: Record) -> Entry:
    text, _, below = record.text.strip().partition("\n")
    if has_several_boards(text) and has_several_boards(re.sub(r'"[^"]*+"', "", text)):
        raise InvalidInput(*RUN_TOGETHER)
    remarks: list[str] = []
    if not text.partition("/")[0].isalnum() and (board := find_fen(text)):
        remarks, text = [text[: board.start()]], text[board.start() :]
    rest = Diagram(text).rest
    tags: dict[str, str] = {}
    for operation in split_operations(rest):
        add_operation(operation.strip(), tags, remarks)
    keys, proved, moves = tags.pop("bm", ""), tags.pop("dm", ""), tags.pop("pv", "")
    counters = tags.pop("hmvc", None), tags.pop("fmvn", None)
    fen, moves = text[: len(text) - len(rest)], f"{moves}\n{below}" if below else moves
    return Entry(tags.pop("id", None), tags, fen, moves, keys, proved, "\n".join(remarks), counters)


@cython.cfunc
def split_operations(text: str) -> list[str]:
    """At the semicolons outside strings. From a quote that is never closed on, quotes are ordinary letters."""
    operations = []
    start: cython.Py_ssize_t = 0
    opened: cython.Py_ssize_t = -1
    at: cython.Py_ssize_t = 0
    while at < len(text):
        if text[at] == '"':
            opened = at if opened < 0 else -1
        elif opened >= 0 and text[at] == "\\":
            at += 1
        elif opened < 0 and text[at] == ";":
            operations.append(text[start:at])
            start = at + 1
        at += 1
    if opened < 0:
        return [*operations, text[start:]]
    last, *others = text[opened:].split(";")
    return [*operations, text[start:opened] + last, *others]


@cython.cfunc
def add_operation(operation: str, tags: dict[str, str], remarks: list[str]) -> cython.void:
    if not operation:
        return
    end: cython.Py_ssize_t = 0
    while end < len(operation) and operation[end] not in " \t":
        end += 1
    opcode: str = operation[:end].rstrip(":")
    operand: str = operation[end:].strip()
    name = opcode.lower()
    unseparated: list[str] = []
    if len(operand) > 1 and operand[0] in QUOTES and operand[len(operand) - 1] in QUOTES:
        operand = unescaped(operand[1 : len(operand) - 1])
    elif name not in STANDARD:
        start = solution.start() if (solution := SOLUTION.search(operation)) else len(operation)
        remarks.append(operation[:start].strip(' ,"'))
        tags["pv"] = tags.get("pv") or operation[start:]
        return
    elif " " in operand and UNSEPARATED.search(operand):  # a semicolon is forgotten
        operand, *unseparated = map(str.strip, UNSEPARATED.split(operand))
    if name == "bm" and operand[:1] in "#M" and MATE_SCORE.fullmatch(operand):
        tags.setdefault("dm", operand[1:])
    else:
        tags[name if name in STANDARD else SPELLINGS.get(name, opcode)] = operand
    for other in unseparated:
        add_operation(other, tags, remarks)
