"""A result in words, for the terminal and for comments in files."""

import re

from matein.engine.mate.result import Result

CONTROLS = re.compile(r"[\x00-\x1f\x7f-\x9f\u2028-\u202e\u2066-\u2069]")


def plain(text: str) -> str:
    """Users' text on one line, without the characters that steer a terminal."""
    return CONTROLS.sub(" ", text)


def verdict_text(result: Result) -> str:
    """Only a proved mate is worded so that a reader takes it for a stated length."""
    if result.error:
        place = f"line {result.error.line}: " if result.error.line else ""
        return f"invalid: {place}{result.error.message}"
    within = f"no mate within {result.no_mate_within}"
    if result.status == "no_mate":
        return within if result.no_mate_within else "not mated within the bound"
    if result.mate_in is None:
        return f"undecided: {within}" if result.no_mate_within else "undecided"
    mate = f"mate in {result.mate_in}" if result.mate_in > 0 else f"mated in {-result.mate_in}"
    if result.shortest:
        return mate
    return f"{mate} or less" + (f", {within}" if result.no_mate_within and result.mate_in > 0 else "")


def numbered_line(result: Result) -> str:
    """The line with the move numbers of its position, as in `9... Bxd1 10. Nf6+`."""
    if not result.line or result.fen is None:
        return ""
    fields = result.fen.split()
    first = 2 * int(fields[5]) + (fields[1] == "b")
    words = [f"{first // 2}..."] if first % 2 else []
    words += [san if ply % 2 else f"{ply // 2}. {san}" for ply, san in enumerate(result.line, first)]
    return " ".join(words)
