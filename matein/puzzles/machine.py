"""How much of this machine the process may use: all of it, or what its container allows."""

import math
import os
from collections.abc import Iterator
from contextlib import suppress

from matein.engine.mate.options import Options

GROUPS, OWN_GROUPS = "/sys/fs/cgroup", "/proc/self/cgroup"


def words_in(path: str) -> list[str]:
    with suppress(OSError), open(path, encoding="utf-8", errors="surrogateescape") as file:
        return file.read().split()
    return []


def limits(controller: str, *files: str) -> Iterator[list[int]]:
    """The numbers in these files of the process's control group, and of each above it. `max` and -1 set no limit."""
    for line in words_in(OWN_GROUPS):
        _, controllers, group = [*line.split(":", 2), "", ""][:3]
        if controller in controllers.split(","):
            names = group.split("/")
            for depth in range(len(names)):
                folder = "/".join([GROUPS, controller, *names[: depth + 1]])
                words = [word for name in files for word in words_in(f"{folder}/{name}")]
                if words and all(map(str.isdecimal, words)):
                    yield list(map(int, words))


def usable_cores() -> int:
    cores = len(os.sched_getaffinity(0)) if hasattr(os, "sched_getaffinity") else os.cpu_count() or 1
    quotas = [*limits("", "cpu.max"), *limits("cpu", "cpu.cfs_quota_us", "cpu.cfs_period_us")]
    return min([cores, *(math.ceil(quota / period) for quota, period in quotas)])


def usable_memory() -> int:
    allowed = [*limits("", "memory.max"), *limits("memory", "memory.limit_in_bytes")]
    return min([os.sysconf("SC_PAGE_SIZE") * os.sysconf("SC_PHYS_PAGES"), *(size for (size,) in allowed)])


def default_jobs(options: Options) -> int:
    return max(1, usable_cores() // options.threads)
