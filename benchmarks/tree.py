"""Compares `matein solve --tree` with Popeye on the two- and three-movers of an EPD file: contents and time.

    python -m benchmarks.tree composed.epd --popeye PATH --count 300

Both run as whole processes on one core. The exit status is 1 if they disagree.
"""

import argparse
import json
import re
import subprocess
import sys
import time
from dataclasses import dataclass, field, fields
from pathlib import Path
from typing import Any

import chess

from benchmarks.popeye import run_popeye

POPEYE_MOVE = re.compile(
    r" *(?P<number>1\.\.\.|1\.|2\.)(?:(?P<castling>0-0(?:-0)?)|[KQRBS]?(?P<origin>\w\d)[-*](?P<target>\w\d))"
    r"(?:=(?P<promotion>\w))?(?P<rest>.*)"
)
CASTLING = {"0-0": "e{0}g{0}", "0-0-0": "e{0}c{0}"}
SET_PLAY = "set"


@dataclass
class Solution:
    """Moves are in UCI notation."""

    keys: set[str] = field(default_factory=set)
    tries: set[tuple[str, str]] = field(default_factory=set)
    """The try and its refutation."""
    threats: set[tuple[str, str]] = field(default_factory=set)
    """The key or try, and what it threatens."""
    zugzwangs: set[str] = field(default_factory=set)
    set_play: set[tuple[str, str]] = field(default_factory=set)
    """The defence and a continuation."""
    variations: set[tuple[str, str, str]] = field(default_factory=set)
    """The key or try, a defence that parries a threat, and a continuation."""


def load(path: Path) -> list[tuple[chess.Board, int]]:
    problems = [chess.Board.from_epd(line) for line in path.read_text().splitlines() if line.strip()]
    return [(board if board.turn else board.mirror(), ops["dm"]) for board, ops in problems if ops["dm"] in (2, 3)]


def popeye_move(match: re.Match[str]) -> str:
    if match["castling"]:
        return CASTLING[match["castling"]].format(8 if match["number"] == "1..." else 1)
    return match["origin"] + match["target"] + (match["promotion"] or "").replace("S", "N").lower()


def read_popeye(text: str) -> Solution:
    solution, first, defence = Solution(), SET_PLAY, None
    for match in filter(None, map(POPEYE_MOVE.match, text.splitlines())):
        move = popeye_move(match)
        if match["number"] == "1.":
            first, defence = move, None
            if "!" in match["rest"]:
                solution.keys.add(move)
            if "zugzwang" in match["rest"]:
                solution.zugzwangs.add(move)
        elif match["number"] == "1...":
            defence = move
            if "!" in match["rest"]:
                solution.tries.add((first, move))
        elif defence is None:
            solution.threats.add((first, move))
        elif first == SET_PLAY:
            solution.set_play.add((defence, move))
        else:
            solution.variations.add((first, defence, move))
    return solution


def pairs(variations: list[dict[str, Any]]) -> set[tuple[str, str]]:
    return {
        (defence["uci"], attack["uci"])
        for variation in variations
        if variation["parries"]
        for defence in variation["defences"]
        for attack in variation["continuations"]
    }


def read_tree(tree: dict[str, Any]) -> Solution:
    solution = Solution(
        keys={key["uci"] for key in tree["keys"]},
        tries={(attack["uci"], attack["refutation"]["uci"]) for attack in tree["tries"]},
        set_play=pairs(tree["set_play"]),
    )
    for attack in tree["keys"] + tree["tries"]:
        solution.threats |= {(attack["uci"], threat["uci"]) for threat in attack.get("threats", [])}
        solution.variations |= {(attack["uci"], *pair) for pair in pairs(attack.get("variations", []))}
        if attack.get("zugzwang"):
            solution.zugzwangs.add(attack["uci"])
    return solution


def main() -> int:
    parser = argparse.ArgumentParser(description=__doc__, formatter_class=argparse.RawTextHelpFormatter)
    parser.add_argument("epd", type=Path)
    parser.add_argument("--popeye", required=True, help="the path of Popeye")
    parser.add_argument("--count", type=int, default=300)
    parser.add_argument("--skip", type=int, default=0)
    args = parser.parse_args()
    problems = load(args.epd)[args.skip :][: args.count]

    command = [sys.executable, "-m", "matein", "solve", "-", "--tree", "--jobs", "1", "--format", "jsonl"]
    records = "".join(f"{board.epd()} dm {length};\n" for board, length in problems)
    started = time.perf_counter()
    ours = subprocess.run(command, input=records.encode(), stdout=subprocess.PIPE, check=True).stdout
    our_time = time.perf_counter() - started
    texts, their_time = run_popeye(args.popeye, problems, "try variation setplay")

    differing = dict.fromkeys((part.name for part in fields(Solution)), 0)
    for (board, length), line, text in zip(problems, ours.splitlines(), texts, strict=True):
        our, their = vars(read_tree(json.loads(line)["tree"])), vars(read_popeye(text))
        for part in differing:
            if our[part] != their[part]:
                differing[part] += 1
                print(f"{board.epd()} #{length} {part}: matein alone {sorted(our[part] - their[part])[:4]}", end="")
                print(f", Popeye alone {sorted(their[part] - our[part])[:4]}")
    print(", ".join(f"{part} {len(problems) - count}" for part, count in differing.items()), "agree of", len(problems))
    print(f"matein {our_time:.2f} s, Popeye {their_time:.2f} s: {their_time / our_time:.1f}x as fast")
    return int(any(differing.values()))


if __name__ == "__main__":
    sys.exit(main())
