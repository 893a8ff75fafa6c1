# cython: infer_types=True
"""The tags that PGN and EPD write: the record's own, and those that make it read back to the same result."""

import re
from collections.abc import Container

from matein.engine.mate.board.fen import STARTING_FEN
from matein.engine.mate.options import MAX_MATE
from matein.engine.mate.result import Result
from matein.puzzles.write.wording import is_composers, plain

OWN_TAGS = {"FEN", "SetUp", "Variant", "Rules", "PlyCount", "Result", "PuzzleId", "Stipulation"}
RESULTS = ("1-0", "0-1", "1/2-1/2")
NOT_IN_COMMENTS = str.maketrans("{}[]%", "()()_")


def pgn_tags(own: dict[str, str], left_out: Container[str] = ()) -> dict[str, str]:
    """Under names that PGN allows."""
    tags = {}
    name: str
    for name, value in own.items():
        if not (name.isascii() and name.isalpha()):
            name = re.sub(r"^(?![A-Za-z])", "X", re.sub(r"[^A-Za-z0-9_]", "_", name))
        if value and name not in left_out:
            tags[name] = value
    return tags


def carried_tags(result: Result) -> dict[str, str]:
    """The record's tags, but for those that describe its own moves and position."""
    tags = pgn_tags(result.tags, OWN_TAGS) | record_tag(result)
    if result.difficulty:
        tags |= pgn_tags(theme_tags(result))
    return tags


def start_tags(own: dict[str, str], fen: str | None, chess960: bool) -> dict[str, str]:
    """A record's tags, with its first position as other programs need it. One that is no position is set aside."""
    if fen is None:
        return {f"Invalid{name}" if name in ("FEN", "SetUp", "Variant") else name: value for name, value in own.items()}
    if fen == STARTING_FEN and "FEN" not in own and not chess960:
        return own
    return own | {"SetUp": "1", "FEN": fen} | ({"Variant": "Chess960"} if chess960 else {})


def record_tag(result: Result) -> dict[str, str]:
    """An audit is often passed on in part, so each record says where it stands in the book."""
    return {} if result.findings is None or "Record" in result.tags else {"Record": str(result.index)}


def theme_tags(result: Result) -> dict[str, str]:
    """Beside a Lichess row's own `Themes`, not in its place."""
    return {"MateThemes": " ".join(result.themes or []), "Difficulty": str(result.difficulty or "")}


def claim_tags(result: Result, fen: str) -> dict[str, str]:
    """What a reader needs beside the FEN."""
    if is_composers(result):
        return {"Stipulation": result.stipulation or ""} | ({"Variant": "Chess960"} if result.chess960 else {})
    tags = {}
    stated, found = result.stated, result.mate_in
    if found and (stated is None or not 0 < found / stated <= 1):
        stated = found
    if stated is None and result.status == "no_mate" and result.no_mate_within < MAX_MATE:
        stated = result.no_mate_within
    if stated:
        tags["Stipulation"] = f"#{stated}"
    if result.stated and stated != result.stated:  # the record's words would conflict with the stipulation
        tags["Stated"] = f"#{result.stated}"
    if result.chess960:
        tags["Variant"] = "Chess960"
    if result.rules and (result.rules == "game") == (" 0 " in fen):
        tags["Rules"] = result.rules
    return tags


def comment(text: str) -> str:
    for letter in text:
        if letter in "{}[]%":
            return comment(text.translate(NOT_IN_COMMENTS))
    return f"{{ {plain(text)} }}"


def game_head(tags: dict[str, str]) -> str:
    return "".join([f"[{name} {string(value)}]\n" for name, value in tags.items()]) + "\n"


def string(value: str) -> str:
    value = plain(value)
    if '"' in value or "\\" in value:
        value = value.replace("\\", "\\\\").replace('"', '\\"')
    return f'"{value}"'
