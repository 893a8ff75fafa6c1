"""The operations of an EPD line, and whatever else people write beside a FEN."""

from dataclasses import dataclass, field

from matein.puzzles.notation import MOVE, NUMBER
from matein.puzzles.patterns import pattern
from matein.puzzles.tags import ESCAPE, SPELLINGS

OPERATION = pattern(r"""[\s;]*((?:[^;"]++|"(?:[^"\\]|\\.)*+"|")++)""")
STANDARD = pattern(r"(?i:[abs]m|dm|id|pv|pm|sv|c[0-9ce]|v\d|ac[dmns]|eco|nic|rc|hmvc|fmvn|noop)")
QUOTED = pattern(r"""["“”'](.*)["“”']""")
MATE_SCORE = pattern(r"[#M][-+]?\d+")
SOLUTION = pattern(rf"(?<!\w)(?:{NUMBER}\s*){MOVE}|^{MOVE}")
UNSEPARATED = pattern(r"\s+(?=(?:bm|dm|id|pv|c\d)\s)")


@dataclass(slots=True)
class Operations:
    tags: dict[str, str] = field(default_factory=dict)
    id: str | None = None
    length: str = ""
    """The operand of `dm`, or of `bm` if that is a length."""
    keys: str = ""
    moves: str = ""
    remarks: str = ""
    """Text that is no operation."""


def read_operations(text: str) -> Operations:
    operations = Operations()
    for operation in OPERATION.findall(text) if '"' in text else text.split(";"):
        if operation := operation.strip():
            add_operation(operations, operation)
    return operations


def add_operation(operations: Operations, operation: str) -> None:
    opcode, _, operand = operation.replace("\t", " ").partition(" ")
    opcode, operand = opcode.rstrip(":"), operand.strip()
    if opcode == "dm" and operand.isdigit():
        operations.length = operand
        return
    if string := QUOTED.fullmatch(operand):
        operand = ESCAPE.sub(r"\1", string[1])
    elif not STANDARD.fullmatch(opcode):
        start = solution.start() if (solution := SOLUTION.search(operation)) else len(operation)
        operations.remarks += operation[:start].strip(' ,"') + "\n"
        operations.moves = operations.moves or operation[start:]
        return
    elif len(parts := UNSEPARATED.split(operand, maxsplit=1)) > 1:  # a forgotten semicolon
        operand = parts[0]
        for part in UNSEPARATED.split(parts[1]):
            add_operation(operations, part)
    match opcode.lower():
        case "id":
            operations.id = operand
        case "dm":
            operations.length = operand
        case "bm" if MATE_SCORE.fullmatch(operand):
            operations.length = operations.length or operand[1:]
        case "bm":
            operations.keys = operand
        case "pv":
            operations.moves = operand
        case name:
            operations.tags[name if STANDARD.fullmatch(name) else SPELLINGS.get(name, opcode)] = operand
