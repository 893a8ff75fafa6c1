# cython: infer_types=True
"""PGN: the record's tags, the position that was solved, and the line or the whole solution."""

import cython

from matein.engine.mate.result import Result
from matein.puzzles.read.tags import ROSTER
from matein.puzzles.write.formats import Writer
from matein.puzzles.write.tags import carried_tags, claim_tags, comment, game_head
from matein.puzzles.write.tree_pgn import solutions_movetext, tree_movetext
from matein.puzzles.write.tree_text import tree_lines
from matein.puzzles.write.wording import numbered_line, verdict_text

WIDTH = cython.declare(cython.int, 79)
UNKNOWN_ROSTER = dict.fromkeys(ROSTER, "?") | {"Date": "????.??.??"}


def writer() -> Writer:
    return Writer(render)


def render(result: Result) -> bytes:
    if result.movetext is not None and not result.tree:
        from matein.puzzles.write import book

        return book.render(result)
    outcome = "*"
    if result.fen and result.line:
        white_ends = (" w " in result.fen) == (len(result.line) % 2 == 1)
        outcome = "1/2-1/2" if "=" in (result.stipulation or "") else "1-0" if white_ends else "0-1"
    tags: dict[str, str] = UNKNOWN_ROSTER | carried_tags(result)
    tags["Result"] = outcome
    if result.id is not None:
        tags["PuzzleId"] = result.id
    if result.fen and not result.error:
        tags["SetUp"], tags["FEN"] = "1", result.fen
        tags |= claim_tags(result, result.fen)
    elif rejected := result.tags.get("FEN", result.fen):
        tags["InvalidFEN"] = rejected
    moves = tree_movetext(result) if result.tree and result.line else numbered_line(result.line, result.fen)
    moves = solutions_movetext(result) if result.solutions else moves
    return game_text(tags, f"{moves} {comment(notes(result))} {outcome}".lstrip())


def notes(result: Result) -> str:
    lines = [verdict_text(result)]
    if len(result.keys) > 1:
        lines.append("keys: " + ", ".join(result.keys))
    lines += [notice.message for notice in [*result.warnings, *(result.findings or [])]]
    if result.tree and not result.line:
        lines += map(str.strip, tree_lines(result.tree))
    return "; ".join(lines)


def game_text(tags: dict[str, str], movetext: str) -> bytes:
    lines = []
    start: cython.Py_ssize_t = 0
    while len(movetext) - start > WIDTH:
        end = movetext.rfind(" ", start + 1, start + WIDTH + 1)
        if end < 0 and (end := movetext.find(" ", start + 1)) < 0:
            break
        lines.append(movetext[start:end])
        start = end + 1
    lines.append(f"{movetext[start:]}\n\n")
    return (game_head(tags) + "\n".join(lines)).encode()
