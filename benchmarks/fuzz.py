"""Looks for records that are slow to read: each repeats a few random pieces of syntax up to the size limit."""

import argparse
import io
import random
import time

from matein import Options, Solver
from matein.puzzles.read.records import read_records
from matein.puzzles.solving import solve_record
from tests.support.awkward import FEN, MORPHY, SHAPES, awkward_record

PIECES = [*"{}()[]\"';,|/\\%*.!?#$:=-_@~ \t\n", " ", "\n", "\n\n", "1", "0", "1.", "1...", "1-0", "x", "a", "w", "8/"]
PIECES += ["Ra6", "Sb1", "e4", "O-O", "--", "[a ", '[a "b"]', "[Event ", "[FEN ", "fen", "dm ", "id ", "bm ", "c0 "]
PIECES += ["white ", "mate in ", "no ", "stip ", "option ", "word ", "threat", "é", "…", "http://", "help"]
OPENINGS = ["", FEN, f"{FEN}1. Ra6 ", f"{FEN}{{", f"{MORPHY} ", f"{MORPHY}\n", f'{MORPHY} id "', f"{MORPHY},", "1. e4 "]
OPENINGS += [
    "FEN,Moves,x\n",
    f'FEN,x\n{MORPHY},"',
    f'{FEN}[White "',
    f'{FEN}[Stipulation "',
    '[FEN "',
    f"forsyth {MORPHY}\n",
]
ENDINGS = ["", "", "x", "}", '"]', '"', " *", f"\n{MORPHY}"]
SOLVER = Solver()


def seconds(shape, size):
    """To split the input, and to read and audit its first record."""
    started = time.process_time()
    for record in read_records(io.BytesIO(awkward_record(shape, size).encode())):
        if record.index == 1:
            solve_record(record, Options(nodes=1000, check=True), SOLVER)
    return time.process_time() - started


def main():
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--shapes", type=int, default=3000)
    parser.add_argument("--seed", type=int, default=0)
    args = parser.parse_args()
    rng = random.Random(args.seed)
    shapes = [
        (rng.choice(OPENINGS), "".join(rng.choices(PIECES, k=rng.randint(1, 4))), rng.choice(ENDINGS))
        for _ in range(args.shapes)
    ]
    suspects = sorted(shapes, key=lambda shape: seconds(shape, 8000), reverse=True)[:15]
    for shape in [*suspects, *SHAPES]:
        size = 990_000 if seconds(shape, 50_000) < 0.5 else 50_000
        print(f"{seconds(shape, size):6.2f} s for {size:,} characters of {shape}", flush=True)


if __name__ == "__main__":
    main()
