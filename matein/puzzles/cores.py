"""How much this machine can do at once."""

import os

from matein.engine.mate.options import Options


def usable_cores() -> int:
    return len(os.sched_getaffinity(0)) if hasattr(os, "sched_getaffinity") else os.cpu_count() or 1


def default_jobs(options: Options) -> int:
    return max(1, usable_cores() // options.threads)
