"""Fits the technique networks by letting them play won positions out, and writes them where the engine reads them.

Usage: python scripts/fit/self_play.py GAMES.pgn PROBLEMS.epd ROUNDS

They learn the logarithm of the size of a proof: the least among the attacks, and that of the sum over the defences.
A game follows the best attack, and each defence as often as its share of that sum. The targets are TD(λ)'s.
"""

import math
import random
import sys
from collections.abc import Iterator
from pathlib import Path

import chess
import chess.pgn
import numpy as np
import torch
from networks import ALL_VALUES, FOLDER, Network, packed

from matein import make_endings
from matein.engine.mate.board.conversion import board_from
from matein.engine.mate.endings.probe import OPEN_TABLES, Probe
from matein.engine.mate.guidance import fitting, network
from matein.engine.mate.stipulations.direct import DirectMate
from matein.engine.search.budget import Budget
from matein.engine.search.forced.driver import Driver
from matein.engine.search.forced.prover import Prover
from matein.engine.search.forced.table import Table

MOVE_COST, NEVER, LAMBDA, EXPLORING, MOST_PLIES = 0.4, 45.0, 0.5, 0.12, 60
FRESH, KEPT, BATCHES, BATCH, RATE = 6000, 120_000, 10, 1024, 0.003  # for each round
LENGTHS = (6, 10, 16, 24, 40, 40, 60)  # at random, so that the length means nothing to the networks
PAWNS = {chess.PAWN: 1, chess.KNIGHT: 3, chess.BISHOP: 3, chess.ROOK: 5, chess.QUEEN: 9, chess.KING: 0}

rng = random.Random(1)
table = Table(2**16)


def won_positions(path: str) -> Iterator[chess.Board]:
    """Those of the games in which the side to move is a piece ahead, or not behind in a late ending."""
    with Path(path).open() as file:
        while game := chess.pgn.read_game(file):
            board = game.board()
            for move in game.mainline_moves():
                board.push(move)
                men = board.piece_map().values()
                lead = sum(PAWNS[man.piece_type] * (1 if man.color == board.turn else -1) for man in men)
                if board.ply() >= 24 and lead >= (0 if board.ply() > 70 else 3) and not board.is_game_over():
                    yield board.copy(stack=False)


def random_ending() -> chess.Board:
    while True:
        board, men = chess.Board(None), rng.choice([2, 3, 3, 3, 3, 4, 4])
        defenders = rng.randint(0, men // 2)
        for symbol in ["K", "k", *rng.choices("PPNBRRQ", k=men - defenders), *rng.choices("ppnbrq", k=defenders)]:
            board.set_piece_at(rng.randrange(64), chess.Piece.from_symbol(symbol))
        if board.is_valid() and not board.is_game_over():
            return board


def choose(sizes: dict[int, float], attack: bool) -> tuple[float, int, bool]:
    """The position's size, the move to play, and whether that is what the side would do."""
    moves = sorted(sizes, key=sizes.__getitem__)
    if attack:
        size, move = sizes[moves[0]] + MOVE_COST, moves[0]
    else:
        shares = [math.exp(sizes[each]) for each in moves]
        size, (move,) = math.log(sum(shares)), rng.choices(moves, shares)
    if rng.random() > EXPLORING:
        return min(size, NEVER), move, True
    return min(size, NEVER), rng.choice(moves[:4] if attack and rng.random() < 0.6 else moves), False


def play_out(board: object, men: int) -> Iterator[tuple[bool, np.ndarray, float]]:
    """For each move: whether it is an attack, its features, and the size that it should have been given."""
    game, steps = DirectMate(board), []
    game.endings = Probe(OPEN_TABLES) if men > 4 else None  # a search without the tables must play those out too
    driver = Driver(Prover(game, Budget(), table))
    for ply in range(MOST_PLIES):
        length, attack = rng.choice(LENGTHS), ply % 2 == 0
        found = fitting.distances(game, length, attack)
        sizes = {move: min(size or 0, NEVER) for move, size in found.items()}
        size, move, is_own = choose(sizes, attack)
        driver.play(move)
        is_over = found[move] in (None, math.inf) or (ply > 8 and sizes[move] > 0.9 * NEVER and rng.random() < 0.15)
        steps.append((attack, fitting.features_of(game, length, attack, True), size, sizes[move], is_own))
        if is_over:
            break
    target = steps.pop()[2]
    for attack, features, size, guess, is_own in reversed(steps):
        yield attack, np.array(features, np.int16), target
        target = min(max(size + LAMBDA * is_own * (target - guess), 0), NEVER)


def main(games: str, problems: str, rounds: str) -> None:
    make_endings()
    torch.manual_seed(1)
    torch.set_num_threads(1)
    composed = [chess.Board.from_epd(line)[0] for line in Path(problems).read_text().splitlines()]
    sources = (won_positions(games), composed, (random_ending() for _ in range(30_000)))
    starts = [[(board_from(board, []), len(board.piece_map())) for board in source] for source in sources]
    pair = [Network(ALL_VALUES), Network(ALL_VALUES)]
    optimizers = [torch.optim.AdamW(each.parameters(), weight_decay=0.02, fused=True) for each in pair]
    examples: list[list[tuple[np.ndarray, float]]] = [[], []]
    for done in range(int(rounds)):
        network.load("technique", packed(pair))
        examples = [kept[-KEPT:] for kept in examples]
        enough = len(examples[0]) + FRESH
        while len(examples[0]) < enough:
            for attack, *example in play_out(*rng.choice(*rng.choices(starts, (60, 15, 25)))):
                examples[attack].append(example)
        for each, optimizer, kept in zip(pair, optimizers, examples, strict=True):
            optimizer.param_groups[0]["lr"] = RATE * min(1, 1.5 * (1 - done / int(rounds)))
            for _ in range(BATCHES):
                features, targets = zip(*rng.choices(kept, k=BATCH), strict=True)
                optimizer.zero_grad()
                torch.nn.functional.huber_loss(each(features)[:, 0], torch.tensor(targets).float(), delta=2).backward()
                optimizer.step()
    (FOLDER / "technique.bin").write_bytes(packed(pair))


if __name__ == "__main__":
    main(*sys.argv[1:])
