"""Finds the FENs in a text."""

import re

from matein.puzzles.patterns import pattern

RANK = "[pnbrqksPNBRQKS1-8]{1,8}+"
BOARD = pattern(
    rf"(?:(?<![^\W_])(?<!/)|(?<=analysis/)|(?<=standard/)|(?<=editor/))(?:{RANK} ?/ ?){{7}}{RANK}(?![^\W_]|/\w)"
)
# Loose enough that a mistyped FEN is reported, but a title, a date or a path is not taken for one.
MISTYPED = pattern(
    r"""(?<![^\s,;"|])(?:(?:[pnbrqksPNBRQKS0-9]{1,12}+/){4}[^\s,;"]*|(?:\w{1,10}+/){6,8}\w{1,10}(?![\w/.])"""
    r"""|[^\s,;"|]++(?=\s++[wb]\s++(?:-|[KQkq]++)\s++(?:-|[a-h][36])))"""
)
INNER_RANKS = pattern(rf"/(?:{RANK}/){{6}}(?=[pnbrqksPNBRQKS1-8]++(?!/))")
RUN_TOGETHER = (
    "several_positions",
    "the line holds several positions; give each a line of its own (curl -d drops line ends)",
)


def find_fen(text: str) -> re.Match[str] | None:
    """The first field of a FEN, sound or not."""
    if text.count("/") < 4 and " w " not in text and " b " not in text:
        return None
    return BOARD.search(text) or MISTYPED.search(text)


def has_several_boards(text: str) -> bool:
    """Whether different boards stand in a text, even with nothing between them."""
    return text.count("/") >= 14 and len(set(INNER_RANKS.findall(text))) > 1
