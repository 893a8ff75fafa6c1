"""Reads a job's results, as the JSON that was stored. A bitmap for each label makes a filtered page quick."""

import functools
import itertools
import operator
from collections.abc import Iterable, Iterator, Sequence

from matein.engine.mate.options import parse_range
from matein.puzzles.audit.duplicates import duplicate_of, position_key
from matein.puzzles.write.jsonl import result_from_json, result_to_json
from matein.workers.store.connection import Store, job_key
from matein.workers.store.jobs import Job

BATCH = 400
BATCH_BYTES = 2**18
BLOCK_BYTES = 512


class Selection:
    """The indexes of the results that have, from each group of labels, at least one. By default, of all results."""

    def __init__(
        self, store: Store, job: Job, groups: Sequence[Sequence[str]] = (), records: str | None = None
    ) -> None:
        self.length = job.indexes[-1] // 8 + 1
        groups = groups or [[f"status:{status}" for status in job.counts]]
        unions = [functools.reduce(operator.or_, self.bitmaps(store, job, labels)) for labels in groups]
        self.bits: int = functools.reduce(operator.and_, unions)
        wanted = parse_range(records)
        after_start, after_end = (max(0, 8 * self.length - index) for index in (wanted.start, wanted.stop))
        self.bits &= (1 << after_start) - (1 << after_end)

    def bitmaps(self, store: Store, job: Job, labels: Sequence[str]) -> Iterator[int]:
        """As numbers of `length` bytes, whose first bit stands for index 0."""
        for bitmap in store.redis.mget([job_key(job.id, "label", label) for label in labels]):
            yield int.from_bytes((bitmap or b"")[: self.length].ljust(self.length, b"\0"))

    def __len__(self) -> int:
        return self.bits.bit_count()

    def indexes(self, skip: int = 0) -> Iterator[int]:
        bitmap = self.bits.to_bytes(self.length)
        for start in range(0, self.length, BLOCK_BYTES):
            block = int.from_bytes(bitmap[start : start + BLOCK_BYTES].ljust(BLOCK_BYTES, b"\0"))
            if skip < block.bit_count():
                digits = format(block, f"0{8 * BLOCK_BYTES}b")
                yield from [index for index, digit in enumerate(digits, 8 * start) if digit == "1"][skip:]
            skip = max(0, skip - block.bit_count())


def batches(store: Store, job: Job, indexes: Iterable[int]) -> Iterator[list[int]]:
    """A result can take megabytes, so they are measured before they are read unless all are known to be small."""
    bulky = store.redis.hget(job_key(job.id), "results") != b"small"
    remaining = iter(indexes)
    while batch := list(itertools.islice(remaining, BATCH)):
        yield from within_bytes(store, job, batch) if bulky else [batch]


def within_bytes(store: Store, job: Job, indexes: list[int]) -> Iterator[list[int]]:
    pipeline = store.redis.pipeline(transaction=False)
    for index in indexes:
        pipeline.hstrlen(job_key(job.id, "results"), str(index))
    start = held = 0
    for end, size in enumerate(pipeline.execute(), 1):
        held += size or BATCH_BYTES  # one that is not there yet may be of any size when it is read
        if held >= BATCH_BYTES or end == len(indexes):
            yield indexes[start:end]
            start, held = end, 0


def read_results(store: Store, job: Job, indexes: Sequence[int]) -> list[bytes]:
    """The results at these indexes, up to the first that is not there."""
    results = list(itertools.takewhile(bool, store.redis.hmget(job_key(job.id, "results"), indexes)))
    if job.options.get("check") and results:
        mark_duplicates(store, job, indexes, results)
    return results


def mark_duplicates(store: Store, job: Job, indexes: Sequence[int], results: list[bytes]) -> None:
    """Which record is the first with its position is known only now, so this finding is not stored."""
    reads = [("u1", index) for index in indexes[: len(results)]]
    flags = store.redis.bitfield_ro(job_key(job.id, "label", "finding:duplicate"), *reads[0], items=reads[1:])
    duplicates = {place: result_from_json(results[place]) for place, flag in enumerate(flags) if flag}
    if duplicates:
        positions = [position_key(result.fen or "") for result in duplicates.values()]
        firsts = store.redis.hmget(job_key(job.id, "positions"), positions)
        for (place, result), first in zip(duplicates.items(), firsts, strict=True):
            if first:  # unless the job has just been deleted
                result.findings = [*(result.findings or []), duplicate_of(int(first))]
                results[place] = result_to_json(result)
