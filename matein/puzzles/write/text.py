# cython: infer_types=True, wraparound=True
"""A result for people: the board, the verdict and the line."""

import sys

from matein.engine.mate.result import Notice, Result
from matein.puzzles.audit.findings import severity
from matein.puzzles.write.wording import description, is_composers, numbered_line, plain, verdict_text

RESET = "\x1b[0m"
STYLES = {"mate": "\x1b[1;32m", "no_mate": "\x1b[1m", "unknown": "\x1b[1;33m", "invalid": "\x1b[1;31m"}
SQUARES = ("\x1b[48;5;180m", "\x1b[48;5;137m")
INKS = {True: "\x1b[38;5;231m", False: "\x1b[38;5;16m"}
FIGURINES = dict(zip("kqrbnp.", [*"♚♛♜♝♞", "♟\ufe0e", " "], strict=True))
EMPTY_SQUARES = str.maketrans({str(count): "." * count for count in range(1, 9)})


def render(result: Result, *, colour: bool, with_board: bool) -> bytes:
    verdict = plain(verdict_text(result))
    verdict = verdict[0].upper() + verdict[1:]
    verdict = f"{STYLES[result.status]}{verdict}{RESET}" if colour else verdict
    moves = numbered_line(result.line, result.fen)
    lines = [title(result)]
    if with_board and result.fen and not result.error:
        side = "White" if " w " in result.fen else "Black"
        lines += ["", *diagram(result.fen, colour), "", result.fen, f"{side} to move, {result.rules} rules"]
    lines.append(f"{verdict}: {moves}" if moves else verdict)
    lines += details(result)
    return ("\n".join(lines) + "\n\n").encode(sys.stdout.encoding, "replace")


def render_findings(result: Result) -> bytes:
    """Nothing for a record without findings, or one that is only skipped."""
    findings = [finding for finding in result.findings or [] if finding.code != "skipped"]
    if not findings:
        return b""
    lines = [title(result), *([result.fen] if result.fen else [])]
    lines += [remark(severity(finding.code), finding) for finding in findings]
    return ("\n  ".join(lines + solution_lines(result)) + "\n\n").encode(sys.stdout.encoding, "replace")


def solution_lines(result: Result) -> list[str]:
    if not result.tree:
        return []
    from matein.puzzles.write.tree_text import tree_lines

    return tree_lines(result.tree)


def title(result: Result) -> str:
    described = description(result.id, result.tags)
    number = f"Puzzle {result.index} ({result.name})" if result.name else f"Puzzle {result.index}"
    return plain(f"{number}: {described}" if described else number)


def diagram(fen: str, colour: bool) -> list[str]:
    """Turned to the side that is to move."""
    placement, turn = fen.split()[:2]
    step = 1 if turn == "w" else -1
    lines = []
    for row, rank in enumerate(placement.translate(EMPTY_SQUARES).split("/")[::step]):
        squares = [square(piece, row + column, colour) for column, piece in enumerate(rank[::step])]
        lines.append(f" {'87654321'[::step][row]} {''.join(squares)}{RESET if colour else ''}".rstrip())
    return [*lines, "    " + "  ".join("abcdefgh"[::step])]


def square(piece: str, diagonal: int, colour: bool) -> str:
    return f"{SQUARES[diagonal % 2]}{INKS[piece.isupper()]} {FIGURINES[piece.lower()]} " if colour else f" {piece} "


def details(result: Result) -> list[str]:
    lines = []
    if result.stated and result.stated != result.mate_in and not is_composers(result):
        lines.append(f"Stated: #{result.stated}")
    if result.solutions:
        lines.append(f"{'All solutions' if result.all_keys else 'Solutions so far'}: {len(result.solutions)}")
        lines += [f"  {numbered_line(line, result.fen)}" for line in result.solutions if len(result.solutions) > 1]
    elif result.keys and (result.all_keys or len(result.keys) > 1):
        lines.append(f"{'All keys' if result.all_keys else 'Keys so far'}: {', '.join(result.keys)}")
    if result.difficulty:
        lines.append(f"Difficulty: about {result.difficulty}" + "".join(f", {theme}" for theme in result.themes or []))
    if result.tree:
        lines += ["", *solution_lines(result)]
    findings = result.findings or []
    reported = {finding.message for finding in findings}
    lines += [remark("warning", warning) for warning in result.warnings if warning.message not in reported]
    return lines + [remark(severity(finding.code), finding) for finding in findings if finding.code != "invalid"]


def remark(kind: str, notice: Notice) -> str:
    place = f"line {notice.line}: " if notice.line else ""
    return plain(f"{kind.title()}: {place}{notice.message} [{notice.code}]")
