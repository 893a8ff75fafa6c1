"""Times `matein solve` and `check` on Lichess puzzles in three formats, and the reading of whole games."""

import argparse
import csv
import shlex
import statistics
import subprocess
import tempfile
import time
from pathlib import Path

import chess

from tests.support.processes import MATEIN
from tests.support.programs import find_program
from tests.support.puzzles import EASY

ON_ONE_CORE = ("--jobs", "1", "--format", "jsonl")


def as_pgn_and_epd(row):
    board = chess.Board(row["FEN"])
    first, *line = map(chess.Move.from_uci, row["Moves"].split())
    board.push(first)
    length, name = (len(line) + 1) // 2, row["PuzzleId"]
    tags = f'[Event "Lichess"]\n[PuzzleId "{name}"]\n[SetUp "1"]\n[FEN "{board.fen()}"]\n[Stipulation "#{length}"]\n'
    epd = board.epd({"dm": length, "id": name, "pv": line, "hmvc": board.halfmove_clock})
    return f"{tags}\n{board.variation_san(line)} *\n\n", epd + "\n"


def seconds(*command):
    started = time.perf_counter()
    subprocess.run(command, capture_output=True)
    return time.perf_counter() - started


def compare(name, ours, theirs, rounds):
    """The two take turns, so that both meet the same load. Medians."""
    times = [(seconds(*ours), seconds(*theirs) if theirs else 0) for _ in range(rounds)]
    own, other = map(statistics.median, zip(*times, strict=True))
    print(f"{name}: {own:.3f} s" + (f", the other {other:.3f} s ({other / own:.2f}x)" if theirs else ""), flush=True)


def main():
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("puzzles", type=Path, help="a CSV of Lichess's mate puzzles")
    parser.add_argument("games", type=Path, help="a PGN of whole games")
    parser.add_argument("--copies", type=int, default=20, help="of the puzzles; the games get half as many")
    parser.add_argument("--rounds", type=int, default=1)
    parser.add_argument("--against", type=shlex.split, default=[], metavar="COMMAND", help="another build of matein")
    args = parser.parse_args()
    header, _, rows = args.puzzles.read_text().partition("\n")
    pgn, epd = map("".join, zip(*map(as_pgn_and_epd, csv.DictReader([header, *rows.splitlines()])), strict=True))
    compare("one FEN", (*MATEIN, "solve", EASY), args.against and (*args.against, "solve", EASY), 21)
    with tempfile.TemporaryDirectory() as folder:
        path = Path(folder, "input")
        for name, text in (
            ("CSV", f"{header}\n{rows * args.copies}"),
            ("PGN", pgn * args.copies),
            ("EPD", epd * args.copies),
        ):
            path.write_text(text)
            for command in ("solve", "check"):
                call = (command, path, *ON_ONE_CORE)
                compare(f"{command}, {name}", (*MATEIN, *call), args.against and (*args.against, *call), args.rounds)
        path.write_text(f"{args.games.read_text()}\n" * (args.copies // 2))
        ours = (*MATEIN, "solve", path, "--mate", "1", *ON_ONE_CORE)
        compare("games, against pgn-extract", ours, (find_program("pgn-extract"), "-s", "-r", path), 3)


if __name__ == "__main__":
    main()
