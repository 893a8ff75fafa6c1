# cython: infer_types=True
"""A result in words, for the terminal and for comments in files."""

import cython

from matein.engine.mate.result import Result
from matein.engine.mate.stipulations.stipulation import KINDS, parse_stipulation


@cython.cfunc
def is_control(letter: cython.Py_UCS4) -> cython.bint:
    return (
        letter < " " or "\x7f" <= letter <= "\x9f" or "\u2028" <= letter <= "\u202e" or "\u2066" <= letter <= "\u2069"
    )


def plain(text: str) -> str:
    """Users' text on one line, without the characters that steer a terminal."""
    for letter in text:
        if is_control(letter):
            return "".join([" " if is_control(letter) else letter for letter in text])
    return text


def description(name: str | None, tags: dict[str, str]) -> str:
    """What tells a record from the others, as far as it is known."""
    values = (name or "", *(tags.get(tag, "") for tag in ("White", "Black", "Event", "Date")))
    return ", ".join([value.replace(".??", "") for value in values if value.strip("?.- ")])


def verdict_text(result: Result) -> str:
    """Only a proved mate is worded so that a reader takes it for a stated length."""
    if result.error:
        place = f"line {result.error.line}: " if result.error.line else ""
        return f"invalid: {place}{result.error.message}"
    if is_composers(result):
        return composers_verdict(result)
    within = f"no mate within {result.no_mate_within}"
    if result.status == "no_mate":
        return within if result.no_mate_within else "not mated within the bound"
    if result.mate_in is None:
        return f"undecided: {within}" if result.no_mate_within else "undecided"
    mate = f"mate in {result.mate_in}" if result.mate_in > 0 else f"mated in {-result.mate_in}"
    if result.shortest:
        return mate
    return f"{mate} or less" + (f", {within}" if result.no_mate_within and result.mate_in > 0 else "")


def is_composers(result: Result) -> bool:
    """Whether it is about another stipulation than a direct mate."""
    return result.stipulation is not None and result.stipulation[0] != "#"


def composers_verdict(result: Result) -> str:
    asked = parse_stipulation(result.stipulation or "")
    name = f"{KINDS[asked.kind]} {result.stipulation}"
    if result.mate_in is None:
        return f"{name} has no solution" if result.status == "no_mate" else f"{name} is undecided"
    sooner = f" already as {asked._replace(length=result.mate_in).written()}" * (result.mate_in != asked.length)
    return f"{name} is solved{sooner}{'' if result.shortest else ', and perhaps sooner'}"


def first_ply(fen: str) -> int:
    """Ply 0 is White's first move."""
    return 2 * int(fen[fen.rfind(" ") :]) - 2 + (" b " in fen)


def move_number(ply: cython.int) -> str:
    return f"{ply // 2 + 1}{'...' if ply % 2 else '.'}"


def numbered_line(line: list[str], fen: str | None) -> str:
    """With the move numbers of its position, as in `9... Bxd1 10. Nf6+`."""
    ply: cython.int = first_ply(fen) if line and fen else 0
    words: list[str] = []
    for san in line:
        words.append(san if ply % 2 and words else f"{move_number(ply)} {san}")
        ply += 1
    return " ".join(words)
