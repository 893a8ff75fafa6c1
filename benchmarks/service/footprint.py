"""What a puzzle costs Redis, and the memory of the API and the workers."""

import re
import statistics
import time

import psutil

from benchmarks.service.throughput import download, timed
from tests.support.processes import RedisServer, Service, Workers, sampled
from tests.support.puzzles import ENDLESS, repeated

MEGABYTE = 2**20
SIZES = (20_000, 500_000)
HUNGRY = (
    {"problem": "tiles", "size": 4, "shuffle": 500, "algorithm": "bfs"},
    {"problem": "connect4", "moves": "", "algorithm": "bfs"},
    {"problem": "chess", "algorithm": "mcts", "playouts": 10**9},
)
BYTES = ("total_net_input_bytes", "total_net_output_bytes")


def until_ended(service, job):
    """Without asking often, as each question costs Redis something too."""
    while not service.job(job)["ended"]:
        time.sleep(0.2)


def redis_cost(folder, args):
    """Redis does one thing at a time, so it is full when it is busy all the time.

    Writes that arrive together share a sync to disk. So the number of workers lies between two figures:
    one for a sync after every write, and one for the CPU alone.
    """
    with (
        RedisServer(folder / "redis", "--auto-aof-rewrite-percentage", 0) as server,
        Service(folder / "api", "--redis-url", server.url, workers=0) as service,
        Workers(folder / "pool", server.url),
    ):
        write = statistics.median(timed(lambda: server.client.incr("probe"))[0] for _ in range(200))
        sync = write - statistics.median(timed(lambda: server.client.get("probe"))[0] for _ in range(200))
        for name, lines, options in (
            ("easy", args.easy * args.scaled(4), {}),
            ("hard", args.hard[: args.scaled(20)], {"time": 0.5, "stockfish": "off"}),
        ):
            before = server.client.info("all")
            seconds, _ = timed(lambda: until_ended(service, service.upload("".join(lines), **options)))  # noqa: B023
            after = server.client.info("all")

            def spent(*names, before=before, after=after):
                return sum(after[name] - before[name] for name in names)

            calls = {
                key: after[key]["calls"] - before.get(key, {"calls": 0})["calls"] for key in after if "cmdstat" in key
            }
            syncs = sum(calls.get(f"cmdstat_{command}", 0) for command in ("evalsha", "exec", "blpop", "unlink"))
            cpu = spent("used_cpu_user", "used_cpu_sys")
            yield (
                f"{name}, each of {len(lines):,}: {spent('total_commands_processed') / len(lines):.2f} commands, "
                f"{spent(*BYTES) / len(lines):,.0f} bytes sent, {spent('used_memory') / len(lines):,.0f} bytes kept, "
                f"{syncs / len(lines):.2f} syncs, Redis's CPU {cpu / len(lines) * 1e6:,.0f} µs, "
                f"a worker {seconds / len(lines) * 1e6:,.0f} µs: "
                f"one Redis feeds {seconds / (cpu + syncs * sync):.0f} to {seconds / cpu:.0f} workers"
            )
        yield f"a sync to disk takes {sync * 1000:.2f} ms"


def memory(folder, args):
    short = [line for line in args.easy if re.search(r" dm [123];", line)]
    with Service(folder / "many", workers=2) as service:
        api, workers = [psutil.Process(service.process.pid)], service.worker_processes()
        for count in map(args.scaled, SIZES):
            content = repeated(short, count)
            uploading, (seconds, job) = sampled(api, lambda: timed(lambda: service.upload(content)))  # noqa: B023
            size = len(content) / MEGABYTE
            yield f"API, upload of {count:,} ({size:.0f} MB, {seconds:.1f} s): {max(uploading):.0f} MB"
            solving, _ = sampled(workers, lambda: until_ended(service, job))  # noqa: B023
            for format in ("jsonl", "csv"):
                peaks, (seconds, size) = sampled(api, lambda: timed(lambda: download(service, job, format)))  # noqa: B023
                yield f"API, {format} download ({size / MEGABYTE:.0f} MB, {seconds:.1f} s): {max(peaks):.0f} MB"
        fifths = [solving[(len(solving) - 1) * fifth // 5] / 2 for fifth in range(1, 6)]
        yield f"a worker after each fifth of {count:,}: " + ", ".join(f"{size:.0f}" for size in fifths) + " MB"
        query = {"format": "json", "status": "mate", "offset": count - 100}
        page = statistics.median(
            timed(lambda: service.client.get(f"/v1/jobs/{job}/results", params=query))[0] for _ in range(20)
        )
        yield f"the last page of {count:,} results, filtered: {page * 1000:.1f} ms"
    with Service(folder / "deep", workers=1) as service:
        job = service.upload(f"{ENDLESS}\n" * 6, time=600, stockfish="off")
        service.upload(repeated(args.easy, 10_000))
        peaks, _ = sampled(service.worker_processes(), lambda: time.sleep(args.scaled(120)))
        yield f"a worker that holds five long searches: at most {max(peaks):.0f} MB"
        service.client.delete(f"/v1/jobs/{job}")
        for request in HUNGRY * 3:
            service.client.post("/v1/search?wait=0", json=request).raise_for_status()
        service.upload(f"{ENDLESS}\n" * 2, time=10, stockfish="off")
        peaks, _ = sampled(service.worker_processes(), lambda: time.sleep(args.scaled(30)))
        yield f"the same, with classic searches that run out of memory: at most {max(peaks):.0f} MB"
