# cython: infer_types=True
"""EPD, one result a line. An invalid record keeps its place as an empty board."""

from matein.engine.mate.result import Result
from matein.puzzles.patterns import pattern
from matein.puzzles.write.formats import Writer
from matein.puzzles.write.tags import carried_tags, claim_tags, string
from matein.puzzles.write.wording import is_composers, verdict_text

OWN_OPCODES = {"bm", "dm", "pv", "id", "c9", "hmvc", "fmvn", "acn", "acs"}
UNQUOTED_OPCODES = {"am", "pm", "sm", "sv", "ce", "acd", "acm", "rc"}
"""The standard gives these moves or numbers, not strings."""
MOVES_OR_NUMBER = pattern(
    r"[-+]?\d++|(?:(?:[KQRBN]?[a-h]?[1-8]?x?[a-h][1-8](?:=?[QRBNqrbn])?|O-O(?:-O)?)[+#]?(?: |$))++"
)
EMPTY_BOARD = "8/8/8/8/8/8/8/8 w - -"


def writer() -> Writer:
    return Writer(render)


def render(result: Result) -> bytes:
    position, operations = EMPTY_BOARD, []
    tags = {name: value for name, value in carried_tags(result).items() if name.lower() not in OWN_OPCODES}
    if result.fen and not result.error:
        position, clock, number = result.fen.rsplit(" ", 2)
        tags |= claim_tags(result, result.fen)
        if (
            result.mate_in and result.mate_in > 0 and not is_composers(result)
        ):  # both opcodes are about the side to move
            operations += [f"bm {' '.join(result.keys)}", f"dm {result.mate_in}"]
            if tags["Stipulation"] == f"#{result.mate_in}" and "Stated" not in tags:
                del tags["Stipulation"]
        if result.line:
            operations.append(f"pv {' '.join(result.line)}")
        if clock != "0" or number != "1":
            operations += [f"hmvc {clock}", f"fmvn {number}"]
    if result.id is not None:
        operations.append(f"id {string(result.id)}")
    if is_composers(result) or not (result.shortest and (result.mate_in or 0) > 0):
        tags["c9"] = verdict_text(result)
    for name, value in tags.items():
        if name in UNQUOTED_OPCODES and MOVES_OR_NUMBER.fullmatch(value):
            operations.append(f"{name} {value}")
        elif value.strip("?."):
            operations.append(f"{name} {string(value)}")
    return f"{position} {'; '.join(operations)};\n".encode()
