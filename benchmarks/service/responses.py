"""How soon the service answers, reacts to a fault, and refuses what is past a limit."""

import gzip
import random
import statistics
import time

import zstandard

from benchmarks.service.throughput import round_trip, timed
from matein.api.settings import Limits
from matein.workers.store.connection import Store
from tests.support.processes import CAPPED, RedisServer, Service, Workers, holders, wait_for
from tests.support.puzzles import EASY, ENDLESS, repeated

LOAD = 50_000
DEEP = 40


def solve_seconds(service):
    seconds, reply = timed(lambda: service.client.post("/v1/solve", json={"fen": EASY}))
    assert reply.json()["mate_in"] == 2
    return seconds


def spread(samples):
    median, high = statistics.median(samples), statistics.quantiles(samples, n=20)[-1]
    return f"median {median * 1000:.1f} ms, 95th percentile {high * 1000:.1f} ms, of {len(samples)}"


def latency(folder, args):
    pauses, load = random.Random(0), args.scaled(LOAD)
    for workers in (2, 1):
        with Service(folder / str(workers), workers=workers) as service:
            yield f"{workers} workers, idle: {spread([solve_seconds(service) for _ in range(200)])}"
            service.upload(f"{ENDLESS}\n" * DEEP, time=60)
            job, samples = service.upload(repeated(args.easy, load)), []
            small, _ = timed(lambda: round_trip(service, "".join(args.easy[:20])))
            while len(samples) < 100 and service.job(job)["done"] < load:
                samples.append(solve_seconds(service))
                time.sleep(pauses.uniform(0, 0.05))
            yield f"{workers} workers, {load:,} and {DEEP} deep queued: {spread(samples)}; 20 uploaded: {small:.2f} s"


def fairness(folder, args):
    """A budget of nodes makes a puzzle that takes a known time."""
    pauses, options = random.Random(0), {"stockfish": "off", "algorithm": "ids", "time": 600}
    with Service(folder, workers=1) as service:
        options["nodes"] = service.solve_all(ENDLESS, **options | {"time": 4})[0]["nodes"]
        job = service.upload(f"{ENDLESS}\n" * 3, time=600)
        wait_for(lambda: len(service.job(job)["running"]) == 3)
        samples = [(time.sleep(pauses.uniform(0, 0.1)), solve_seconds(service))[1] for _ in range(100)]
        yield f"one worker, three puzzles of 600 s: an easy one {spread(samples)}"
        seconds, (result,) = timed(lambda: service.solve_all(ENDLESS, **options))
        yield f"one of 4 s alone: {seconds:.1f} s, of which it searched {result['seconds']:.1f} s"


def reactions(folder, args):
    with (
        RedisServer(folder / "redis") as server,
        Service(folder / "api", "--redis-url", server.url, workers=0) as service,
        Workers(folder / "first", server.url) as first,
    ):
        store = Store(server.url)

        def until_taken_over(fault):
            before = wait_for(lambda: holders(store))
            time.sleep(0.3)
            return timed(lambda: (fault(), wait_for(lambda: holders(store) - before)))[0]

        job = service.upload(ENDLESS, time=600)
        yield f"a killed process is replaced: {until_taken_over(lambda: first.worker_processes()[0].kill()):.2f} s"
        with Workers(folder / "second", server.url) as second:
            yield f"a killed pool's puzzle is taken over: {until_taken_over(first.kill_all):.2f} s"
            first.start()
            yield f"SIGTERM hands it on: {until_taken_over(second.process.terminate):.2f} s"
        time.sleep(0.3)
        seconds, _ = timed(
            lambda: (service.client.post(f"/v1/jobs/{job}/cancel"), wait_for(lambda: not holders(store)))
        )
        yield f"cancelling stops the search: {seconds:.2f} s"


def refusals(folder, args):
    limits, blank = Limits(), b"\n" * 2**24
    copies = limits.upload_bytes // len(blank) + 1
    requests = {
        "upload size": ("/v1/jobs", {"content": (blank for _ in range(copies))}),
        "upload size once unpacked, gzip": ("/v1/jobs", {"content": gzip.compress(blank) * copies}),
        "upload size once unpacked, Zstandard": ("/v1/jobs", {"content": zstandard.compress(blank) * copies * 100}),
        "records": ("/v1/jobs", {"content": zstandard.compress(f"{EASY}\n".encode() * (limits.records + 1))}),
        "request size": ("/v1/solve", {"json": {"pgn": " " * limits.request_bytes}}),
        "nesting": ("/v1/solve", {"content": "[" * 10**6, "headers": {"Content-Type": "application/json"}}),
        "time": ("/v1/solve", {"json": {"fen": EASY, "time": limits.seconds + 1}}),
    }
    with Service(folder, "--max-queued", limits.records + 1, workers=0, prefix=CAPPED) as service:
        for name, (route, request) in requests.items():
            seconds, reply = timed(lambda: service.client.post(route, **request))  # noqa: B023
            yield f"{name}: {reply.status_code} {reply.json()['code']} in {seconds:.2f} s"
        service.redis().hset("matein:totals", "open", limits.records + 1)
        seconds, reply = timed(lambda: service.client.post("/v1/jobs", content=repeated(args.easy, LOAD)))
        yield f"queued work: {reply.status_code} {reply.json()['code']} in {seconds:.2f} s"
