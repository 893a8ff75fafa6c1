"""The fault run: while processes are killed at random, every puzzle must get the result that `matein solve` gives."""

import contextlib
import os
import random
import signal
import subprocess
import time
from collections import Counter
from dataclasses import dataclass

import httpx

from matein.workers.store.leases import LEASE_SECONDS
from tests.support.processes import (
    RedisServer,
    Service,
    Workers,
    signal_all,
    solve_locally,
    wait_for,
    without_costs,
)
from tests.support.puzzles import repeated

VICTIMS = ("worker", "api", "redis", "pool", "worker", "worker")
NEAR, FAR = "198.18.77.1", "198.18.77.2"  # from the range that is set aside for benchmarks


@dataclass
class Outcome:
    kills: Counter
    takeovers: int
    lost: int
    doubled: int
    different: int


class Island:
    """A network namespace, joined to this one by a link that can be cut. Needs Linux and root."""

    def __enter__(self):
        self.name = f"matein{os.getpid()}"
        self.prefix = ("ip", "netns", "exec", self.name)
        self.ip(f"netns add {self.name}")
        self.ip(f"link add {self.name} type veth peer name far netns {self.name}")
        self.ip(f"address add {NEAR}/30 dev {self.name}")
        self.ip(f"link set {self.name} up")
        self.ip(f"-n {self.name} address add {FAR}/30 dev far")
        self.link("up")
        return self

    def __exit__(self, *_):
        self.ip(f"link delete {self.name}")
        self.ip(f"netns delete {self.name}")

    def link(self, state):
        self.ip(f"-n {self.name} link set far {state}")

    def ip(self, words):
        subprocess.run(["ip", *words.split()], check=True)


def progress(service, job):
    """The job's results so far, or 0 while the service is down."""
    with contextlib.suppress(httpx.HTTPError):
        return service.job(job)["done"]
    return 0


def cut_off_and_reconnect(folder, server, service, job, island):
    """The only worker loses the network in the middle of a task, for longer than its lease, and must then go on."""
    with Workers(folder, server.url, prefix=island.prefix) as castaway:
        wait_for(lambda: progress(service, job))
        while True:
            island.link("down")
            if server.client.zcard("matein:leases"):
                break
            island.link("up")
            time.sleep(0.05)
        time.sleep(LEASE_SECONDS + 2)
        before = progress(service, job)
        with Workers(folder / "relief", server.url):
            wait_for(lambda: service.metrics()["matein_takeovers_total"] and progress(service, job) > before)
            island.link("up")
        before = progress(service, job)
        wait_for(lambda: progress(service, job) > before + 500)
        assert not castaway.events("worker process died")


def fault_run(folder, lines, puzzles, kills, cut_off, seed=0):
    generator = random.Random(seed)
    content = repeated(lines, puzzles)
    (folder / "puzzles.epd").write_text(content)
    expected = list(map(without_costs, solve_locally(folder / "puzzles.epd")))
    killed = Counter()
    with contextlib.ExitStack() as stack:
        island = stack.enter_context(Island()) if cut_off else None
        server = stack.enter_context(RedisServer(folder / "redis", host=NEAR if cut_off else "127.0.0.1"))
        service = stack.enter_context(Service(folder / "api", "--redis-url", server.url, workers=0))
        job = service.upload(content)
        if island:
            cut_off_and_reconnect(folder / "island", server, service, job, island)
        pool = stack.enter_context(Workers(folder / "pool", server.url, 2))
        programs = {"api": service, "redis": server, "pool": pool}
        first = progress(service, job)
        for number in range(kills):
            due = first + (puzzles - first) * 0.8 * number / kills
            done = wait_for(lambda due=due: (done := progress(service, job)) > due and done)
            if done == puzzles:
                break
            time.sleep(generator.uniform(0, 0.05))
            victim = VICTIMS[number % len(VICTIMS)]
            killed[victim] += 1
            if victim == "worker":
                signal_all([generator.choice(wait_for(lambda: pool.lane_processes("quick")))], signal.SIGKILL)
            elif victim == "api":  # the work must not run out while it starts again
                service.kill_all()
                signal_all(pool.family(), signal.SIGSTOP)
                service.start()
                signal_all(pool.family(), signal.SIGCONT)
            else:
                programs[victim].kill_all()
                programs[victim].start()
        wait_for(lambda: progress(service, job) >= puzzles, seconds=600, pause=0.2)
        state, results, metrics = service.job(job), service.results(job), service.metrics()
    stored = metrics["matein_solve_seconds_count"]  # counts every result ever written, so a second write would show
    return Outcome(
        kills=killed,
        takeovers=int(metrics["matein_takeovers_total"]),
        lost=puzzles - len({result["index"] for result in results}),
        doubled=int(max(stored, state["done"], sum(state["counts"].values()))) - len(results),
        different=sum(without_costs(result) != expected[result["index"] - 1] for result in results),
    )
