"""Reads the arguments of UCI commands. A fault raises ValueError, with a message for the user."""

import math
from dataclasses import replace
from itertools import takewhile
from typing import NamedTuple

from matein.engine.mate.board.board import NULL_MOVE, Board
from matein.engine.mate.board.conversion import board_from
from matein.engine.mate.board.fen import STARTING_FEN
from matein.engine.mate.options import MAX_COUNT, MAX_MATE, Options
from matein.engine.mate.result import Notice
from matein.engine.mate.stipulations.stipulation import Stipulation

NUMBERS = ("mate", "depth", "nodes", "movetime", "wtime", "btime", "winc", "binc", "movestogo")
KEYWORDS = (*NUMBERS, "infinite", "ponder", "searchmoves")
MOVES_TO_GO = 30
"""The share of the clock that a move gets, if the GUI does not say."""


class Go(NamedTuple):
    options: Options
    stipulations: list[Stipulation]
    """The second is asked if the first has no mate."""
    first_moves: list[int] | None
    infinite: bool
    """The answer must wait for `stop`."""
    ponder: bool
    """The clock starts, and the answer is allowed, at `ponderhit`."""

    @property
    def is_limited(self) -> bool:
        return not self.infinite and bool(
            self.stipulations[0].length or self.options.nodes or self.options.seconds < math.inf
        )


def split_at(words: list[str], keyword: str) -> tuple[list[str], list[str]]:
    before = list(takewhile(lambda word: word != keyword, words))
    return before, words[len(before) + 1 :]


def read_setting(words: list[str]) -> tuple[str, str]:
    name, value = split_at([word.lower() for word in words], "value")
    return " ".join(split_at(name, "name")[1]), " ".join(value)


def read_position(words: list[str], chess960: bool, warnings: list[Notice]) -> Board:
    start, moves = split_at(words, "moves")
    if start != ["startpos"] and start[:1] != ["fen"]:
        raise ValueError("position takes startpos or fen")
    board = board_from(STARTING_FEN if start == ["startpos"] else " ".join(start[1:]), warnings, chess960)
    for text in moves:
        board.push(board.parse_uci(text))
    return board


def read_go(words: list[str], board: Board, options: Options) -> Go:
    limits = {name: read_number(words, name) for name in NUMBERS if name in words}
    mate = limits.get("mate", 0)  # some GUIs send 0 for no limit
    plies = min(max(limits.get("depth", 2 * MAX_MATE), 1), 2 * abs(mate or MAX_MATE), 2 * MAX_MATE)
    mating, mated = (plies + 1) // 2 * (mate >= 0), max(plies // 2, mate < 0)
    if not mate and "depth" not in limits:
        stipulations = [Stipulation()]
    elif mating == mated:
        stipulations = [Stipulation(mating, "either")]
    else:
        stipulations = [
            asked for asked in (Stipulation(mating, "mover"), Stipulation(mated, "opponent")) if asked.length
        ]
    nodes = min(limits.get("nodes", 0), MAX_COUNT) or None
    options = replace(
        options, goal="any" if mate else "shortest", nodes=nodes, time=seconds(limits, board.white_to_move)
    )
    names = takewhile(lambda word: word not in KEYWORDS, split_at(words, "searchmoves")[1])
    if NULL_MOVE in (moves := [board.parse_uci(name) for name in names]):
        raise ValueError("a null move cannot be searched")
    return Go(options, stipulations, moves or None, "infinite" in words, "ponder" in words)


def read_number(words: list[str], name: str) -> int:
    text = "".join(split_at(words, name)[1][:1])
    if not text.removeprefix("-").isdecimal() or len(text) > 18:
        raise ValueError(f"{name} takes a whole number")
    return int(text)


def seconds(limits: dict[str, int], white_to_move: bool) -> float:
    milliseconds = limits.get("movetime", math.inf)
    side = "w" if white_to_move else "b"
    if (clock := limits.get(f"{side}time")) is not None:
        share = clock / max(limits.get("movestogo", MOVES_TO_GO), 1) + limits.get(f"{side}inc", 0)
        milliseconds = min(milliseconds, share, clock / 2)
    return max(milliseconds, 1) / 1000
