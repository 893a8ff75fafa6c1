"""Reads the arguments of UCI commands. A fault raises ValueError, with a message for the user."""

import math
from dataclasses import replace
from itertools import takewhile
from typing import NamedTuple

import chess

from matein.engine.mate.options import MAX_MATE, Options

NUMBERS = ("mate", "depth", "nodes", "movetime", "wtime", "btime", "winc", "binc", "movestogo")
KEYWORDS = (*NUMBERS, "infinite", "ponder", "searchmoves")
MOVES_TO_GO = 30
"""The share of the clock that a move gets, if the GUI does not say."""


class Go(NamedTuple):
    options: Options
    first_moves: list[chess.Move] | None
    infinite: bool
    """The answer must wait for `stop`."""
    limited: bool
    """The search has a limit of its own."""
    mated_within: int
    """If there is no mate within `depth`, the moves in which to look for the opponent's."""


def split_at(words: list[str], keyword: str) -> tuple[list[str], list[str]]:
    before = list(takewhile(lambda word: word != keyword, words))
    return before, words[len(before) + 1 :]


def read_setting(words: list[str]) -> tuple[str, str]:
    name, value = split_at([word.lower() for word in words], "value")
    return " ".join(split_at(name, "name")[1]), " ".join(value)


def read_move(board: chess.Board, text: str) -> chess.Move:
    if move := board.parse_uci(text):
        return move
    raise ValueError("a null move cannot be searched")


def read_position(words: list[str], chess960: bool) -> chess.Board:
    start, moves = split_at(words, "moves")
    if start == ["startpos"]:
        board = chess.Board(chess960=chess960)
    elif start[:1] == ["fen"]:
        board = chess.Board(" ".join(start[1:]), chess960=chess960)
    else:
        raise ValueError("position takes startpos or fen")
    for text in moves:
        if not board.parse_uci(text) and board.is_check():
            raise ValueError("a side that is in check cannot pass")
        board.push_uci(text)
    return board


def read_go(words: list[str], board: chess.Board, options: Options) -> Go:
    limits = {name: read_number(words, name) for name in NUMBERS if name in words}
    lengths = [limits["mate"]] if limits.get("mate") else []  # some GUIs send 0 for no limit
    if "depth" in limits:
        lengths.append((max(limits["depth"], 1) + 1) // 2)
    options = replace(
        options,
        goal="any" if limits.get("mate") else "shortest",
        mate=min(*lengths, MAX_MATE) if lengths else None,
        nodes=limits.get("nodes") or None,
        time=seconds(limits, board.turn),
    )
    names = takewhile(lambda word: word not in KEYWORDS, split_at(words, "searchmoves")[1])
    infinite = "infinite" in words or "ponder" in words
    limited = not infinite and bool(options.mate or options.nodes or options.time < math.inf)
    mated_within = 0 if limits.get("mate") else min(max(limits.get("depth", 0), 0) // 2, MAX_MATE)
    return Go(options, [read_move(board, name) for name in names] or None, infinite, limited, mated_within)


def read_number(words: list[str], name: str) -> int:
    text = "".join(split_at(words, name)[1][:1])
    if not text.removeprefix("-").isdecimal() or len(text) > 18:
        raise ValueError(f"{name} takes a whole number")
    return int(text)


def seconds(limits: dict[str, int], turn: chess.Color) -> float:
    milliseconds = limits.get("movetime", math.inf)
    side = "w" if turn == chess.WHITE else "b"
    if (clock := limits.get(f"{side}time")) is not None:
        share = clock / max(limits.get("movestogo", MOVES_TO_GO), 1) + limits.get(f"{side}inc", 0)
        milliseconds = min(milliseconds, share, clock / 2)
    return max(milliseconds, 1) / 1000
