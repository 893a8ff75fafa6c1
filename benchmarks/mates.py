"""Times `matein solve` beside other solvers on an EPD file whose `dm` opcodes give the known lengths.

    python -m benchmarks.mates games.epd --peer PATH
    python -m benchmarks.mates composed.epd --task keys --popeye PATH
    python -m benchmarks.mates deep.epd --task any --time 1 --peer "PATH,ProofNumberSearch=true" --plot deep.svg

matein runs as a whole process on one core, start-up included. A UCI peer is timed only from `go` until it
announces a mate within the known length. The exit status is 1 if matein contradicts the file.
"""

import argparse
import json
import logging
import os
import shlex
import subprocess
import sys
import time
from dataclasses import dataclass
from pathlib import Path

import chess
import chess.engine

from benchmarks.popeye import run_popeye

HARD_SECONDS = 0.15
TASKS = {"shortest": ("shortest", 1), "any": ("any", 0), "keys": ("keys", 0), "refute": ("shortest", -1)}
"""matein's goal, and how far its bound lies from the known length."""


@dataclass
class Puzzle:
    board: chess.Board
    length: int


@dataclass
class Run:
    name: str
    seconds: float
    solved: dict[int, float]
    """The seconds that each solved puzzle took, by its place."""
    wrong: int = 0
    longest: float = 0


def run_matein(puzzles: list[Puzzle], args: argparse.Namespace, options: str, stated: bool) -> Run:
    goal, slack = TASKS[args.task]
    text = "".join(f"{p.board.epd()} dm {p.length + slack};\n" if stated else f"{p.board.fen()}\n" for p in puzzles)
    command = [sys.executable, "-m", "matein", "solve", "-", "--jobs", "1", "--format", "jsonl", "--goal", goal]
    started = time.perf_counter()
    done = subprocess.run(
        [*command, "--time", str(args.time), *shlex.split(options)],
        input=text,
        capture_output=True,
        text=True,
        check=True,
    )
    run = Run(f"matein {options}".strip() + ("" if stated else ", no length"), time.perf_counter() - started, {})
    for puzzle, line in zip(puzzles, done.stdout.splitlines(), strict=True):
        result = json.loads(line)
        run.longest = max(run.longest, result["seconds"])
        run.wrong += result["no_mate_within"] >= puzzle.length or (result["mate_in"] or 0) < 0
        complete = {"any": result["mate_in"], "shortest": result["shortest"], "keys": result["all_keys"]}
        if complete.get(args.task, result["status"] != "unknown"):
            run.solved[result["index"]] = result["seconds"]
    return run


def run_peer(puzzles: list[Puzzle], limit: float, peer: str) -> Run:
    path, *settings = peer.split(",")
    run = Run(" ".join([Path(path).name, *settings[:1]]), 0, {})
    with chess.engine.SimpleEngine.popen_uci(path) as engine:
        engine.configure(dict(setting.split("=") for setting in settings))
        for index, puzzle in enumerate(puzzles, 1):
            started, seconds = time.perf_counter(), limit
            with engine.analysis(puzzle.board, chess.engine.Limit(time=limit, mate=puzzle.length)) as reports:
                for report in reports:
                    if (elapsed := time.perf_counter() - started) > limit:
                        break
                    if "score" in report and report["score"].relative >= chess.engine.Mate(puzzle.length):
                        run.solved[index] = seconds = elapsed
                        break
            run.seconds += seconds
            engine.ping()
    return run


def compare_on_hard(first: Run, second: Run) -> str:
    """Both runs have a say in what counts as hard, so that neither's luck picks the puzzles."""
    pairs = [(seconds, second.solved[index]) for index, seconds in first.solved.items() if index in second.solved]
    hard = [pair for pair in pairs if sum(pair) > 2 * HARD_SECONDS]
    before, after = sum(pair[0] for pair in hard), sum(pair[1] for pair in hard)
    return f"{second.name} on the {len(hard)} hard puzzles that both solved: {after:.2f} s against {before:.2f} s"


def plot(runs: list[Run], total: int, limit: float, path: Path) -> None:
    from matplotlib import pyplot

    pyplot.rcParams["svg.fonttype"] = "none"
    figure, axes = pyplot.subplots(figsize=(7, 4), layout="constrained")
    for run in runs:
        shares = [100 * count / total for count in range(len(run.solved) + 1)]
        axes.step([*sorted(run.solved.values()), limit], shares, label=run.name)
    axes.set(xscale="log", xlim=(limit / 1000, limit), ylim=(0, 100), xlabel="seconds", ylabel="% solved")
    axes.grid(alpha=0.3)
    axes.legend()
    figure.savefig(path, metadata={"Date": None})


def main() -> int:
    parser = argparse.ArgumentParser(description=__doc__, formatter_class=argparse.RawDescriptionHelpFormatter)
    parser.add_argument("puzzles", type=Path)
    parser.add_argument("--task", choices=TASKS, default="shortest")
    parser.add_argument("--count", type=int, help="take only the first so many")
    parser.add_argument("--longest", type=int, default=120, help="leave out longer mates")
    parser.add_argument("--time", type=float, default=10, help="seconds for each puzzle")
    parser.add_argument("--options", action="append", help='a run of matein with these, as in --options="--threads 2"')
    parser.add_argument("--no-length", action="store_true", help="add a run in which matein is told no length")
    parser.add_argument("--peer", action="append", default=[], help="a UCI engine: PATH[,Option=value...]")
    parser.add_argument("--popeye", metavar="PATH", help="the peer for --task keys")
    parser.add_argument("--plot", type=Path, help="draw solved against time into this file")
    args = parser.parse_args()
    logging.disable()  # some peers ponder on illegal moves
    if hasattr(os, "sched_setaffinity") and not any("--threads" in options for options in args.options or []):
        os.sched_setaffinity(0, [max(os.sched_getaffinity(0))])

    records = map(chess.Board.from_epd, args.puzzles.read_text().splitlines())
    least = 2 if args.task == "refute" else 1
    puzzles = [Puzzle(board, ops["dm"]) for board, ops in records if least <= ops["dm"] <= args.longest][: args.count]
    runs = [run_matein(puzzles, args, options, True) for options in args.options or [""]]
    runs += [run_matein(puzzles, args, "", False)] if args.no_length else []
    runs += [run_peer(puzzles, args.time, peer) for peer in args.peer]
    for run in runs:
        soon = sum(seconds <= args.time / 10 for seconds in run.solved.values())
        print(
            f"{run.name}: {len(run.solved)}/{len(puzzles)} solved ({soon} within {args.time / 10:g} s)",
            f"in {run.seconds:.2f} s, {run.seconds / runs[0].seconds:.1f}x",
            f"with {run.wrong} wrong, the longest search {run.longest:.3f} s" if run.longest else "",
        )
    for run in runs[1 : len(args.options or [])]:
        print(compare_on_hard(runs[0], run))
    if args.popeye:
        seconds = run_popeye(args.popeye, [(p.board, p.length) for p in puzzles])[1]
        print(f"Popeye: {seconds:.2f} s, {seconds / runs[0].seconds:.1f}x")
    if args.plot:
        plot(runs, len(puzzles), args.time, args.plot)
    return any(run.wrong for run in runs)


if __name__ == "__main__":
    sys.exit(main())
