"""The fault run: while processes are killed at random, every puzzle must get the result that the command gives."""

import contextlib
import json
import os
import random
import signal
import subprocess
import time
from collections import Counter
from dataclasses import dataclass

import httpx

from matein.workers.store.connection import Store
from matein.workers.store.health import SILENCE_SECONDS
from tests.support.disks import fill, small_disk
from tests.support.processes import (
    MATEIN,
    RedisServer,
    Service,
    Workers,
    signal_all,
    wait_for,
    without_costs,
)
from tests.support.puzzles import random_game, repeated

VICTIMS = ("worker", "api", "redis", "pool", "worker", "worker")
NEAR, FAR = "198.18.77.1", "198.18.77.2"  # from the range that is set aside for benchmarks


@dataclass
class Outcome:
    kills: Counter
    games: int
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
    """The only worker loses the network in a task, for so long that it counts as dead, and must then go on."""
    with Workers(folder, server.url, prefix=island.prefix) as castaway:
        wait_for(lambda: progress(service, job))
        while True:
            island.link("down")
            if Store(server.url).queues["quick"].started_job_registry.get_job_count(cleanup=False):
                break
            island.link("up")
            time.sleep(0.05)
        time.sleep(SILENCE_SECONDS + 2)
        before = progress(service, job)
        with Workers(folder / "relief", server.url):
            wait_for(lambda: service.metrics()["matein_takeovers_total"] and progress(service, job) > before)
            island.link("up")
        before = progress(service, job)
        wait_for(lambda: progress(service, job) > before + 500)
        assert not castaway.events("worker process died")


def fill_the_disk(server, disk):
    """Redis ends at the first write that fails, and is started again when there is room."""
    filler = fill(disk)
    wait_for(lambda: server.process.poll() is not None)
    filler.unlink()
    server.start()


def kill(victim, service, pool, server, disk, generator):
    if victim == "worker":
        signal_all([generator.choice(wait_for(pool.worker_processes))], signal.SIGKILL)
    elif victim == "api":  # the work must not run out while it starts again
        service.kill_all()
        signal_all(pool.family(), signal.SIGSTOP)
        service.start()
        signal_all(pool.family(), signal.SIGCONT)
    elif victim == "disk":
        fill_the_disk(server, disk)
    else:
        program = pool if victim == "pool" else server
        program.kill_all()
        program.start()


def expected_of(command, path, *options):
    output = subprocess.run([*MATEIN, command, path, "--format", "jsonl", *options], capture_output=True).stdout
    return [fingerprint(json.loads(line)) for line in output.splitlines()]


def fingerprint(result):
    return hash(json.dumps(without_costs(result) | {"index": None}))


def fault_run(folder, lines, puzzles, kills, as_root, seed=0):
    """There is a game to mine for each hundred puzzles. As root, a worker is cut off and the disk fills up too."""
    generator, games = random.Random(seed), [random_game(number) for number in range(min(100, puzzles // 100))]
    (folder / "puzzles.epd").write_text("".join(lines))
    (folder / "games.pgn").write_text("".join(games))
    expected = [expected_of("solve", folder / "puzzles.epd"), expected_of("mine", folder / "games.pgn", "--mate", "2")]
    killed, outcome = Counter(), Counter()
    with contextlib.ExitStack() as stack:
        island = stack.enter_context(Island()) if as_root else None
        disk = stack.enter_context(small_disk(folder / "disk", 200 + puzzles // 300)) if as_root else folder
        server = stack.enter_context(RedisServer(disk / "redis", host=NEAR if as_root else "127.0.0.1"))
        service = stack.enter_context(Service(folder / "api", "--redis-url", server.url, workers=0))
        job = service.upload(repeated(lines, puzzles))
        if island:
            cut_off_and_reconnect(folder / "island", server, service, job, island)
        mined = service.upload(repeated(games, puzzles // 100), task="mine", mate=2)
        pool = stack.enter_context(Workers(folder / "pool", server.url, 2))
        first = progress(service, job)
        for number in range(kills):
            due = first + (puzzles - first) * 0.8 * number / kills
            done = wait_for(lambda due=due: (done := progress(service, job)) > due and done)
            if done == puzzles:
                break
            time.sleep(generator.uniform(0, 0.05))
            victim = "disk" if as_root and number % 50 == 10 else VICTIMS[number % len(VICTIMS)]
            killed[victim] += 1
            kill(victim, service, pool, server, disk, generator)
        for each, wanted in zip((job, mined), expected, strict=True):
            wait_for(lambda each=each: progress(service, each), pause=0.2)
            state = service.wait(each, seconds=600)
            with service.client.stream("GET", f"/v1/jobs/{each}/results") as reply:
                found = [(result["index"], fingerprint(result)) for result in map(json.loads, reply.iter_lines())]
            outcome["lost"] += state["total"] - len(dict(found))
            outcome["doubled"] += max(state["done"], sum(state["counts"].values())) - len(found)
            outcome["different"] += sum(mark != wanted[(index - 1) % len(wanted)] for index, mark in found)
        metrics = service.metrics()
    outcome["doubled"] += int(metrics["matein_solve_seconds_count"]) - puzzles - puzzles // 100  # of all ever written
    return Outcome(killed, puzzles // 100, int(metrics["matein_takeovers_total"]), **outcome)
