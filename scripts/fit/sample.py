"""Solves the puzzles of an EPD file and writes what the search met on the way, as examples for `train.py`.

Usage: python scripts/fit/sample.py PUZZLES.epd EXAMPLES.npy NODES

An example is a row: whether the move is an attack, whether the attacker wins after it, the logarithm of the
nodes that the proof took (or NaN), and the features.
"""

import math
import random
import sys
from collections.abc import Iterator
from pathlib import Path

import chess
import numpy as np

from matein.engine.mate.board.conversion import board_from
from matein.engine.mate.guidance.fitting import features_of
from matein.engine.mate.stipulations.direct import DirectMate
from matein.engine.search.budget import Budget
from matein.engine.search.forced.dfpn import ProofNumber
from matein.engine.search.forced.driver import Driver, Undecided
from matein.engine.search.forced.table import Table

WALKS = 30
SIBLINGS = 8
"""Of the attacks that did not win, so many stand for all."""

rng = random.Random(1)
table = Table(2**27)


def walk(driver: Driver, length: int) -> Iterator[tuple[int, bool, dict[int, tuple[int, int]]]]:
    """Go down the searched tree, mostly where the work went. Yields each position's children with their entries."""
    attacking, plies = True, 0
    while length > 1:
        children = {}
        for move in driver.moves():
            driver.play(move)
            children[move] = driver.recall(length - attacking, not attacking)
            driver.undo()
        if not any(work for _, work in children.values()):
            break
        yield length, attacking, children
        weights = [1.6**work * (4 if verdict >= 0 else 1) if work else 0 for verdict, work in children.values()]
        driver.play(rng.choices(list(children), weights)[0])
        length, attacking, plies = length - attacking, not attacking, plies + 1
    for _ in range(plies):
        driver.undo()


def example(driver: Driver, move: int, length: int, attack: bool, *labels: float) -> Iterator[list[float]]:
    driver.play(move)
    if features := features_of(driver.game, length, attack, False):
        yield [attack, *labels, *features]
    driver.undo()


def proofs(game: DirectMate, length: int, nodes: int) -> Iterator[list[float]]:
    driver = Driver(ProofNumber(game, Budget(nodes=nodes), table))
    try:
        driver.ask(length, True)
    except Undecided:
        return
    seen = set()
    for _ in range(WALKS):
        for left, attacking, children in walk(driver, length):
            if game.subject()[0] in seen:
                continue
            seen.add(game.subject()[0])
            won = [move for move, (verdict, _) in children.items() if verdict >= 0]
            rest = sorted(set(children) - set(won), key=lambda move: -children[move][1])
            if not attacking:  # only the defence that held out longest is known to be good
                rest = [move for move in rest[:1] if children[move][1] > 2]
            elif won or driver.recall(left, True)[1] > 3:
                rest = rng.sample(rest, min(len(rest), SIBLINGS))
            else:
                continue
            for move in rng.sample(won, min(len(won), SIBLINGS // 2)):
                yield from example(driver, move, left, attacking, 1, children[move][1] * math.log(2))
            for move in rest:
                yield from example(driver, move, left, attacking, 0, math.nan)


def main(puzzles: str, examples: str, nodes: str) -> None:
    rows = []
    for line in Path(puzzles).read_text().splitlines():
        board, opcodes = chess.Board.from_epd(line)
        table.reset()
        if found := list(proofs(DirectMate(board_from(board, [])), opcodes["dm"], int(nodes))):
            rows.append(np.array(found, np.float32))
    np.save(examples, np.concatenate(rows))
    print(f"{sum(map(len, rows))} examples from {len(rows)} puzzles")


if __name__ == "__main__":
    main(*sys.argv[1:])
