"""Puzzles a second: against the command, and from one worker to two."""

import statistics
import subprocess
import time

import chess

from tests.support.processes import MATEIN, Service, solve_locally

ROUNDS = 5
SCALING_PUZZLES = 80
SCALING_NODES = 300_000
SPLITS = (
    ("auto", "shortest", 30),
    ("auto", "keys", 10),
    ("auto", "any", 10),
    ("ids", "shortest", 10),
    ("dfpn", "shortest", 10),
    ("alphabeta", "shortest", 10),
    ("bfs", "shortest", 10),
)
"""The algorithm, the goal, and how many puzzles."""


def timed(action):
    started = time.perf_counter()
    outcome = action()
    return time.perf_counter() - started, outcome


def round_trip(service, content, **options):
    """Upload, and download each result as it is ready."""
    job = service.upload(content, **options)
    return service.client.get(f"/v1/jobs/{job}/results", params={"wait": True}, timeout=600).content.splitlines()


def as_pgn(line):
    board, operations = chess.Board.from_epd(line)
    return f'[Event "{operations.get("id", "?")}"]\n[FEN "{board.fen()}"]\n[Stipulation "#{operations["dm"]}"]\n\n*\n\n'


def upload_rate(folder, args):
    path = folder / "easy.pgn"
    command = [*MATEIN, "solve", path, "--format", "jsonl", "--jobs", "2"]
    with Service(folder, workers=2) as service:
        for copies, rounds in ((1, args.scaled(ROUNDS)), (args.scaled(5), 1)):
            path.write_text("".join(map(as_pgn, args.easy)) * copies)
            count, local, served = len(args.easy) * copies, [], []
            for _ in range(rounds):
                local.append(timed(lambda: subprocess.run(command, capture_output=True, check=True))[0])
                seconds, results = timed(lambda: round_trip(service, path.read_bytes()))
                assert len(results) == count
                served.append(seconds)
            local, served = count / statistics.median(local), count / statistics.median(served)
            yield f"{count:,} as PGN, two cores: command {local:,.0f}/s, service {served:,.0f}/s, {served / local:.0%}"


def download_rate(folder, args):
    with Service(folder, workers=2) as service:
        job = service.wait(service.upload("".join(map(as_pgn, args.easy)) * args.scaled(20)), 600)
        for name in ("jsonl", "pgn", "epd", "csv"):
            times = [timed(lambda: download(service, job["id"], name))[0] for _ in range(ROUNDS)]  # noqa: B023
            yield f"{job['total']:,} results as {name}: {job['total'] / statistics.median(times):,.0f} rows/s"


def download(service, job, format):
    with service.client.stream("GET", f"/v1/jobs/{job}/results", params={"format": format}) as reply:
        return sum(map(len, reply.iter_raw()))


def scaling(folder, args):
    """A budget of nodes makes the work the same each time."""
    count = args.scaled(SCALING_PUZZLES)
    content, seconds = "".join(args.hard[:count]), {}
    for workers in (1, 2):
        with Service(folder / str(workers), workers=workers) as service:
            options = {"nodes": SCALING_NODES, "time": 600, "stockfish": "off"}
            seconds[workers], _ = timed(lambda: round_trip(service, content, **options))  # noqa: B023
    yield f"{count} hard puzzles: {compared(seconds)}"


def compared(seconds):
    return f"one worker {seconds[1]:.2f} s, two {seconds[2]:.2f} s, {seconds[1] / seconds[2]:.2f}x"


def first_that_take_long(folder, lines, options, count, least, most):
    """The first puzzles of the file that the command solves in `least` to `most` seconds, without a split."""
    words = [word for name, value in options.items() for word in (f"--{name}", value)]
    found = []
    for start in range(0, len(lines), 4):
        (folder / "trial.epd").write_text("".join(lines[start : start + 4]))
        for result in solve_locally(folder / "trial.epd", "--time", str(most), *words):
            if result["mate_in" if options["goal"] == "any" else "shortest"] and least < result["seconds"] < most:
                found.append((lines[start + result["index"] - 1], result))
        if len(found) >= count:
            break
    return found[:count]


def split(folder, args):
    with Service(folder / "1", workers=1) as one, Service(folder / "2", workers=2) as two:
        for algorithm, goal, count in SPLITS:
            options = {"algorithm": algorithm, "goal": goal, "stockfish": "off"}
            lines = [line for line in args.hard if algorithm != "bfs" or " dm 5" in line]
            total = {1: 0.0, 2: 0.0}
            chosen = first_that_take_long(folder, lines, options, args.scaled(count), *args.split_seconds)
            for line, local in chosen:
                seconds = {}
                for workers, service in ((1, one), (2, two)):
                    job = service.upload(line, split=True, time=60, **options)
                    seconds[workers], (result,) = timed(lambda: service.results(job, wait=True))  # noqa: B023
                    verdict = ("status",) if goal == "any" else ("mate_in", "shortest", "all_keys")
                    assert all(result[name] == local[name] for name in verdict)
                    total[workers] += seconds[workers]
                yield f"{algorithm}, {goal}, mate in {local['mate_in']}: {compared(seconds)}"
            if chosen:
                yield f"{algorithm}, {goal}, in all: {compared(total)}"
