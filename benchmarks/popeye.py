"""Runs Popeye, the composers' solver, on many problems in one process."""

import subprocess
import time

import chess


def problem_text(board: chess.Board, length: int, options: str) -> str:
    board = board if board.turn else board.mirror()
    if lost := chess.SquareSet(chess.BB_CORNERS & ~board.clean_castling_rights()):
        options += " nocastling " + "".join(map(chess.square_name, lost))
    if board.has_legal_en_passant():
        options += " enpassant " + "".join(chess.square_name(board.ep_square + step) for step in (8, 0, -8))
    diagram = board.board_fen().replace("N", "S").replace("n", "s")
    return f"option noboard {options}\nforsyth {diagram}\nstip #{length}\n"


def run_popeye(path: str, problems: list[tuple[chess.Board, int]], options: str = "") -> tuple[list[str], float]:
    """The text of each solution, and the seconds that all took."""
    script = "begin\n" + "next\n".join(problem_text(*problem, options) for problem in problems) + "end\n"
    started = time.perf_counter()
    done = subprocess.run([path, "-maxmem", "32M"], input=script, capture_output=True, text=True, check=True)
    return done.stdout.split("solution finished")[:-1], time.perf_counter() - started
