"""Times `matein mine` beside the service and a UCI engine that looks at every position, and `POST /v1/judge`."""

import argparse
import statistics
import subprocess
import tempfile
from collections import deque
from pathlib import Path

import chess.engine
import chess.pgn

from benchmarks.service.throughput import timed
from tests.support.processes import MATEIN, Service

PEER_GAMES, PEER_NODES = 60, 20_000
MOVE = {"fen": "8/6R1/7p/5K1k/8/6p1/5bPP/4N3 w - - 0 1", "mate": 3}


def by_command(games: Path, jobs: int) -> int:
    call = [*MATEIN, "mine", str(games), "--jobs", str(jobs), "--format", "jsonl"]
    return subprocess.run(call, capture_output=True, check=True).stdout.count(b"\n")


def by_service(service: Service, games: Path) -> None:
    job = service.upload(games.read_text(), task="mine")
    with service.client.stream("GET", f"/v1/jobs/{job}/results", params={"wait": True}) as reply:
        deque(reply.raise_for_status().iter_bytes(), 0)


def by_peer(path: str, games: Path) -> None:
    with chess.engine.SimpleEngine.popen_uci(path) as engine, games.open() as file:
        for _ in range(PEER_GAMES):
            for node in chess.pgn.read_game(file).mainline():
                if not (board := node.board()).is_game_over():
                    engine.analyse(board.copy(stack=False), chess.engine.Limit(nodes=PEER_NODES))


def judging_times(service: Service) -> list[float]:
    bodies = [MOVE | {"moves": [move.uci()]} for move in chess.Board(MOVE["fen"]).legal_moves]
    return [timed(lambda b=body: service.client.post("/v1/judge", json=b).raise_for_status())[0] for body in bodies * 5]


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("games", type=Path, help="a PGN of whole games")
    parser.add_argument("--peer", metavar="PATH", help="a UCI engine")
    args = parser.parse_args()
    seconds, count = timed(lambda: by_command(args.games, 1))
    print(f"one core: {count / seconds:.0f} games/s")
    if args.peer:
        rate = PEER_GAMES / timed(lambda: by_peer(args.peer, args.games))[0]
        print(f"peer: {rate:.1f} games/s ({count / seconds / rate:.0f}x)")
    with tempfile.TemporaryDirectory() as folder, Service(Path(folder), workers=2) as service:
        local, remote = timed(lambda: by_command(args.games, 2))[0], timed(lambda: by_service(service, args.games))[0]
        print(f"two cores: {count / local:.0f} games/s; the service {local / remote:.0%} of that")
        times = judging_times(service)
        print(f"judging a move of a #3: median {statistics.median(times) * 1000:.1f} ms, most {max(times) * 1000:.1f}")


if __name__ == "__main__":
    main()
