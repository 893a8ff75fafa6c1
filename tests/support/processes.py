"""Starts, watches and kills the real processes of a service, for the benchmarks and the tests."""

import contextlib
import json
import os
import re
import signal
import socket
import subprocess
import sys
import threading
import time
from pathlib import Path

import httpx
import psutil
import redis

from matein.workers.private_redis import find_server
from matein.workers.store.connection import Store
from matein.workers.store.health import present_workers

MATEIN = (sys.executable, "-m", "matein")
ROOT = Path(__file__).parents[2]
CAPPED = ("sh", "-c", 'ulimit -d 1000000; exec "$@"', "sh") if sys.platform == "linux" else ()
"""Before a command, gives each of its processes 1 GB."""
ENVIRONMENT = {name: value for name, value in os.environ.items() if name == "MATEIN_REPLAY" or "MATEIN_" not in name}


def wait_for(condition, seconds=60.0, pause=0.02):
    """The first true value of `condition()`."""
    deadline = time.monotonic() + seconds
    while not (value := condition()):
        if time.monotonic() > deadline:
            raise TimeoutError(f"{condition} did not hold within {seconds} s")
        time.sleep(pause)
    return value


def free_port():
    with socket.create_server(("127.0.0.1", 0)) as listener:
        return listener.getsockname()[1]


def is_running(process):
    with contextlib.suppress(psutil.NoSuchProcess):
        return process.is_running() and process.status() != psutil.STATUS_ZOMBIE
    return False


def signal_all(processes, number):
    for process in processes:
        with contextlib.suppress(psutil.NoSuchProcess):
            process.send_signal(number)


def solve_locally(path, *options):
    output = subprocess.run([*MATEIN, "solve", path, "--format", "jsonl", *options], capture_output=True).stdout
    return [json.loads(line) for line in output.splitlines()]


def without_costs(result):
    return {name: value for name, value in result.items() if name not in ("nodes", "seconds")}


def holders(store):
    """The workers that are running a long search."""
    return {
        worker.name
        for worker in present_workers(store)
        if any("-quick-" not in execution.job_id for execution in worker.get_current_executions())
    }


def sampled(processes, action):
    """The resident megabytes of the processes, added up, ten times a second while the action runs."""
    samples, over = [], threading.Event()

    def sample():
        while not samples or not over.wait(0.1):
            samples.append(sum(process.memory_info().rss for process in processes) / 2**20)

    thread = threading.Thread(target=sample)
    thread.start()
    try:
        outcome = action()
    finally:
        over.set()
        thread.join()
    return samples, outcome


class Program:
    """A command that can be killed and started again. As a context manager, it leaves no process behind."""

    def __init__(self, folder, command, environment=None):
        self.folder = Path(folder)
        self.folder.mkdir(parents=True, exist_ok=True)
        self.command = [str(word) for word in command]
        self.environment = ENVIRONMENT | (environment or {})
        self.log_path = self.folder / "output.log"

    def __enter__(self):
        try:
            self.start()
        except BaseException:
            self.kill_all()
            raise
        return self

    def __exit__(self, *_):
        self.kill_all()

    def start(self):
        with self.log_path.open("wb") as log:
            self.process = subprocess.Popen(
                self.command, stdin=subprocess.DEVNULL, stdout=log, stderr=log, env=self.environment, process_group=0
            )
        wait_for(lambda: self.process.poll() is not None or self.is_ready())
        if self.process.poll() is not None:
            raise RuntimeError(self.log())

    def is_ready(self):
        return True

    def log(self):
        return self.log_path.read_text()

    def events(self, name):
        lines = re.findall(r"^\{.*\}$", self.log(), re.MULTILINE)
        return [entry for entry in map(json.loads, lines) if entry["event"] == name]

    def family(self):
        """The process and all its descendants."""
        if self.process.poll() is not None:
            return []
        main = psutil.Process(self.process.pid)
        return [main, *main.children(recursive=True)]

    def worker_processes(self):
        pids = {entry["pid"] for entry in self.events("worker process started")}
        return [process for process in self.family() if process.pid in pids and is_running(process)]

    def kill_all(self):
        """`kill -9` of everything at once: none of them gets to see another die."""
        family = self.family()
        signal_all(family, signal.SIGSTOP)
        signal_all(family, signal.SIGKILL)
        self.process.wait()
        wait_for(lambda: not any(map(is_running, family)))


class RedisServer(Program):
    """Durable, as in the Compose file, on a free port."""

    def __init__(self, folder, *settings, host="127.0.0.1", password="s3cret"):
        self.port = free_port()
        self.url = f"redis://:{password}@{host}:{self.port}/0"
        durable = ("--dir", folder, "--appendonly", "yes", "--appendfsync", "always", "--save", "")
        network = ("--bind", host, "--port", self.port, "--requirepass", password)
        super().__init__(folder, [find_server(), *durable, *network, *settings])
        self.client = redis.Redis.from_url(self.url)

    def is_ready(self):
        with contextlib.suppress(redis.ConnectionError):
            return self.client.ping()


class Workers(Program):
    def __init__(self, folder, url, count=1, prefix=(), environment=None):
        self.store = Store(url)
        super().__init__(folder, [*prefix, *MATEIN, "worker", "--processes", count, "--redis-url", url], environment)

    def is_ready(self):
        pids = {process.pid for process in self.worker_processes()}
        with contextlib.suppress(redis.RedisError):
            return pids & {worker.pid for worker in present_workers(self.store)}


class Service(Program):
    """`matein serve`, with `client` for its API. It keeps its port when it is started again."""

    def __init__(self, folder, *options, workers=1, prefix=(), environment=None):
        self.data = Path(folder) / "data"
        self.workers = workers
        port = free_port()
        self.url = f"http://127.0.0.1:{port}"
        self.client = httpx.Client(base_url=self.url, timeout=60, trust_env=False)
        command = [*prefix, *MATEIN, "serve", "--port", port, "--workers", workers, "--data", self.data, *options]
        super().__init__(folder, command, environment)

    def __exit__(self, *_):
        self.client.close()
        self.kill_all()

    def is_ready(self):
        with contextlib.suppress(httpx.TransportError):
            return self.client.get("/readyz" if self.workers else "/healthz").is_success

    def redis(self):
        """A client of the private Redis."""
        (server,) = [process for process in self.family() if process.name().endswith("-server")]
        return redis.Redis(unix_socket_path=re.search(r"/[^\s]*redis\.sock", " ".join(server.cmdline()))[0])

    def store(self):
        return Store(f"unix://{self.redis().get_connection_kwargs()['path']}")

    def upload(self, content, **options):
        """Returns the job's id."""
        return self.client.post("/v1/jobs", content=content, params=options).raise_for_status().json()["id"]

    def job(self, job):
        return self.client.get(f"/v1/jobs/{job}").raise_for_status().json()

    def wait(self, job, seconds=60.0):
        """The job, once it has ended."""
        return wait_for(lambda: (state := self.job(job))["ended"] and state, seconds)

    def results(self, job, **query):
        reply = self.client.get(f"/v1/jobs/{job}/results", params=query).raise_for_status()
        return [json.loads(line) for line in reply.content.splitlines()]

    def solve_all(self, content, **options):
        return self.results(self.wait(self.upload(content, **options))["id"])

    def metrics(self):
        lines = self.client.get("/metrics").raise_for_status().text.splitlines()
        return {line.split()[0]: float(line.split()[1]) for line in lines if not line.startswith("#")}
