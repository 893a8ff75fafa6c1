"""Fits the weights of matein/puzzles/mine/difficulty.py, and tests them and the themes on rows that it did not see.

Usage: python scripts/fit/difficulty.py LICHESS_PUZZLES.csv

The odd rows are fitted to, and the even rows tested.
"""

import csv
import sys
from pathlib import Path

import numpy as np
from scipy.stats import spearmanr

from matein.puzzles.judging import read_play
from matein.puzzles.mine.difficulty import difficulty, traits
from matein.puzzles.mine.themes import THEMES, themes

RIDGE = 1.0


def puzzle(row: dict[str, str]) -> tuple:
    board, (first, *line) = read_play(row["FEN"], row["Moves"])
    board.push(first)
    return board, line


def main(path: str) -> None:
    with Path(path).open() as file:
        rows = [row for row in csv.DictReader(file) if "mate" in row["Themes"].split()]
    fitted, tested = rows[::2], rows[1::2]
    seen = [traits(*puzzle(row)) for row in fitted]
    inputs, ratings = np.array([list(found.values()) for found in seen]), [float(row["Rating"]) for row in fitted]
    weights = np.linalg.solve(inputs.T @ inputs + RIDGE * np.eye(inputs.shape[1]), inputs.T @ ratings)
    print("WEIGHTS =", dict(zip(seen[0], map(round, weights), strict=True)))
    truth = [float(row["Rating"]) for row in tested]
    for name, guess in (("the length", lambda _, line: len(line)), ("the difficulty as it is built", difficulty)):
        print(f"rank correlation of {name}: {spearmanr([guess(*puzzle(row)) for row in tested], truth)[0]:.3f}")
    pairs = [(themes(*puzzle(row)), row["Themes"].split()) for row in tested]
    for theme in THEMES:
        tagged = [(theme in ours) + (theme in theirs) for ours, theirs in pairs]
        print(f"{theme}: both tag {tagged.count(2)} of the {len(tagged) - tagged.count(0)} rows that either does")


if __name__ == "__main__":
    main(*sys.argv[1:])
