"""The puzzle in a record whose diagram is taken as it stands: one from a composers' file, or of another stipulation."""

import math
import re

from matein.engine.mate.board.board import Board
from matein.engine.mate.result import Notice
from matein.puzzles.puzzle import Puzzle
from matein.puzzles.read.entry import Entry
from matein.puzzles.read.moves.composers import play_solution
from matein.puzzles.read.moves.movetext import Movetext, Reading, play
from matein.puzzles.read.statements import Statement

FIRST_NUMBER = r"(?<![\w.])1\.(?:\.\.)?(?=\s*+[^\W\d]|\s*+0-0)"
NUMBER = r"(?<!\w)\d++\.[\s.]*+"
SOLUTION_COUNT = r"\d{1,4}|\d{1,2}(?:\.\d{1,2}){1,20}\.*"


def composed_puzzle(board: Board, entry: Entry, claims: Statement, line: int, warnings: list[Notice]) -> Puzzle:
    asked = claims.stipulation(board.white_to_move)
    readings = read_solutions(board, entry.moves, line, asked.is_help) if claims.topic != "study" else []
    faults = [fault for reading in readings for fault in reading.faults]
    if faults and entry.is_diagram:  # there the solution is free text
        readings, faults = [], []
        warnings.append(Notice("solution_unread", "the stored solution is not all moves, so it is not checked", line))
    warnings += faults
    solution = [move for reading in readings for move in reading.first_moves]
    intended = stated_solutions(entry.tags.get("Solutions", ""))
    stated, claims_mate = asked.signed_like(), claims.topic not in ("study", "no mate") or bool(claims.length)
    other = asked if asked.kind != "#" else None
    return Puzzle(board, stated, claims_mate, False, "auto", solution, (), faults, other, intended)


def stated_solutions(text: str) -> int | None:
    """A number, or the choices at each ply, as in `2.1.1.1`."""
    return math.prod(map(int, re.findall(r"\d+", text))) if re.fullmatch(SOLUTION_COUNT, text) else None


def read_solutions(board: Board, text: str, line: int, is_help: bool) -> list[Reading]:
    """In help play each solution begins at move 1, and Black's move is written first."""
    if not is_help:
        return [play_solution(Movetext(text, line), board)]
    parts = [text] if "(" in text else re.split(FIRST_NUMBER, text)
    return [play(Movetext(re.sub(NUMBER, " ", part), line), board, True) for part in parts]
