"""The Redis that `matein serve` starts for itself, and the lock on its data folder."""

import contextlib
import fcntl
import os
import shutil
import subprocess
import sys
import tempfile
import time
from pathlib import Path
from typing import Any, BinaryIO
from urllib.parse import quote

import redis
import structlog

from matein.puzzles.machine import usable_memory
from matein.workers.disk import DiskReserve
from matein.workers.store.connection import connect
from matein.workers.store.health import CannotStart

log = structlog.get_logger()

MAX_SOCKET_PATH = 100
LOCK_PATIENCE = 3.0  # seconds for the Redis of a service that was just killed to finish writing
# Redis takes over the shell's process. What is left of the shell ends it when our end of the pipe closes,
# which happens however this process dies.
TETHER = 'exec 3<&0; (read -r _ <&3; kill 0) & exec "$@"'
FIRST_FREE_DESCRIPTOR = 10  # those below are the shell's


def find_server() -> str:
    if server := shutil.which("redis-server") or shutil.which("valkey-server"):
        return server
    command = "brew install redis" if sys.platform == "darwin" else "sudo apt-get install redis-server"
    raise CannotStart(f"neither redis-server nor valkey-server is on PATH: run `{command}`, or give --redis-url")


def lock_folder(folder: Path) -> BinaryIO:
    with (folder / "lock").open("ab") as file:
        lock = os.fdopen(fcntl.fcntl(file, fcntl.F_DUPFD_CLOEXEC, FIRST_FREE_DESCRIPTOR), "ab")
    deadline = time.monotonic() + LOCK_PATIENCE
    while True:
        try:
            fcntl.flock(lock, fcntl.LOCK_EX | fcntl.LOCK_NB)
            return lock
        except BlockingIOError:
            if time.monotonic() > deadline:
                lock.close()
                raise CannotStart(f"{folder} is in use by another `matein serve`: stop it, or give --data") from None
            time.sleep(0.1)


class PrivateRedis:
    """A context manager. The server listens on a Unix socket only, and syncs every write to disk."""

    def __init__(self, folder: Path, memory: int | None = None) -> None:
        self.server = find_server()
        self.folder = folder.resolve()
        self.memory = memory or usable_memory() // 2
        self.socket = self.folder / "redis.sock"
        if len(bytes(self.socket)) > MAX_SOCKET_PATH:
            self.socket = Path(tempfile.mkdtemp(prefix="matein-")) / "redis.sock"
        self.url = f"unix://{quote(str(self.socket))}"
        self.connection: Any = connect(self.url)
        self.reserve = DiskReserve(self.folder)
        self.used_memory = 0

    def __enter__(self) -> "PrivateRedis":
        self.lock = lock_folder(self.folder)
        self.start()
        try:
            self.wait_until_loaded()
        except BaseException:
            self.__exit__()
            raise
        return self

    def __exit__(self, *_: object) -> None:
        self.connection.close()
        self.process.communicate()
        self.reserve.release()
        self.lock.close()
        if self.socket.parent != self.folder:
            shutil.rmtree(self.socket.parent, ignore_errors=True)

    def limits(self) -> dict[str, Any]:
        """A full disk is made to look like a full memory, in which jobs can still be read and deleted.

        Redis would exit at a write that fails if it had to sync each, and it is then given nothing that must last.
        """
        room = self.reserve.room_for_growth(self.used_memory)
        if not room:
            return {"maxmemory": 1, "appendfsync": "everysec"}
        return {"appendfsync": "always", "maxmemory": min(self.memory, self.used_memory + room)}

    def start(self) -> None:
        settings = {
            "port": 0,
            "unixsocket": self.socket,
            "unixsocketperm": 600,
            "dir": self.folder,
            "logfile": "redis.log",
            "appendonly": "yes",
            "save": "",
            "maxmemory-policy": "noeviction",
            **self.limits(),
        }
        arguments = [word for name, value in settings.items() for word in (f"--{name}", str(value))]
        self.process = subprocess.Popen(
            ["sh", "-c", TETHER, "sh", self.server, *arguments],
            stdin=subprocess.PIPE,
            env=os.environ | {"LC_ALL": "C"},  # Redis will not start in a locale that is not installed
            pass_fds=[self.lock.fileno()],  # the folder is in use for as long as Redis writes to it
            start_new_session=True,  # Ctrl-C must not reach it before the workers have handed their work back
        )

    def wait_until_loaded(self) -> None:
        while self.process.poll() is None:
            with contextlib.suppress(redis.ConnectionError, redis.TimeoutError):
                self.connection.exists("matein:jobs")
                return self.tend()
            time.sleep(0.02)
        raise CannotStart(f"{self.server} did not start: see {self.folder / 'redis.log'}")

    def tend(self) -> None:
        if self.process.poll() is not None:
            free = shutil.disk_usage(self.folder).free
            log.error("Redis died; starting it again", exit_status=self.process.returncode, free_disk_bytes=free)
            self.process.communicate()
            self.start()
        with contextlib.suppress(redis.RedisError):
            self.used_memory = self.connection.info("memory")["used_memory"]
            for name, value in self.limits().items():
                self.connection.config_set(name, value)
