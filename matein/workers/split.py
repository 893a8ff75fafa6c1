"""One hard puzzle, shared among the workers by first move.

Each part is an ordinary search that may open only with its own moves. Once a part has a mate, the others stop
as soon as they have ruled out a shorter one. The merge claims no more than the parts have proved between them.
"""

import math
from dataclasses import dataclass, replace

import chess
import orjson

from matein.engine.mate.options import MAX_MATE, Options
from matein.engine.mate.result import Result
from matein.engine.mate.solver import Progress, Solver
from matein.engine.mate.validation import InvalidPosition, validate
from matein.puzzles.parsing import read_puzzle
from matein.puzzles.puzzle import Puzzle
from matein.puzzles.record import InvalidRecord, Record
from matein.puzzles.solving import solve_record
from matein.puzzles.writers import result_from_json
from matein.workers.leases import Lease
from matein.workers.store import Store, job_key
from matein.workers.tasks import Task
from matein.workers.watch import Watch


def divide(record: Record, options: Options, workers: int) -> list[Task]:
    """The parts, or none if the puzzle cannot be split: its position is still to be found, or it is a defence."""
    puzzle = Puzzle()
    try:
        read_puzzle(record, puzzle, options.position)
        board, _ = validate(puzzle.board)
    except (InvalidRecord, InvalidPosition):
        return []
    bound = options.mate or puzzle.stated
    moves = [move.uci() for move in sorted(board.legal_moves, key=board.gives_check)]  # checks are cheap: share them
    parts = min(workers, len(moves))
    if parts < 2 or (bound or 1) < 0:
        return []
    return [Task("part", [record], part, parts, moves[part::parts], bound) for part in range(parts)]


def part_ids(task: Task) -> list[str]:
    return [replace(task, kind="part", part=part).id for part in range(task.parts)]


def read_parts(store: Store, lease: Lease) -> list[Result]:
    return [result_from_json(part) for part in store.redis.hmget(job_key(lease.job, "parts"), part_ids(lease.task))]


@dataclass
class Part:
    store: Store
    lease: Lease
    watch: Watch
    solver: Solver
    options: Options
    best: int | None = None
    """The shortest mate that another part is known to have."""

    def solve(self) -> Result:
        task = self.lease.task
        moves = [chess.Move.from_uci(move) for move in task.first_moves]
        self.watch.begin(task.index, math.inf, self.ask_others)
        return solve_record(
            task.records[0],
            self.options,
            self.solver,
            self.watch.stop,
            self.note,
            first_moves=moves,
            rival=lambda: self.best,
        )

    def note(self, progress: Progress) -> None:
        self.watch.note(progress)
        if self.is_outdone(progress.mate_in, progress.no_mate_within):
            self.watch.stop.set()

    def ask_others(self) -> bool:
        """Called by the watch. Returns whether this part is outdone."""
        task = self.lease.task
        others = [part for part in part_ids(task) if part != task.id]
        pipeline = self.store.redis.pipeline(transaction=False)
        for stage in ("progress", "parts"):
            pipeline.hmget(job_key(self.lease.job, stage), others)
        lengths = [orjson.loads(entry)["mate_in"] for entries in pipeline.execute() for entry in entries if entry]
        self.best = min((length for length in lengths if length and length > 0), default=None)
        own = self.watch.progress
        return self.is_outdone(own.mate_in, own.no_mate_within) if own else self.is_outdone(None, 0)

    def is_outdone(self, mate_in: int | None, no_mate_within: int) -> bool:
        """Whether nothing that this part may still prove can change the verdict."""
        best = self.best
        if best is None or (mate_in and mate_in <= best):
            return False
        return (
            no_mate_within >= {"any": 0, "shortest": best - 1, "keys": self.lease.task.bound or best}[self.options.goal]
        )


def rank(result: Result) -> tuple[bool, int, bool, bool, bool]:
    """The shortest mate first, and last a part that was given up."""
    return not result.mate_in, abs(result.mate_in or 0), not result.shortest, not result.certificate, not result.fen


def merge(parts: list[Result], options: Options, bound: int | None) -> Result:
    best = min(parts, key=rank)
    refuted = min(part.no_mate_within for part in parts)
    warnings = {(notice.code, notice.message): notice for part in (best, *parts) for notice in part.warnings}
    result = replace(
        best,
        no_mate_within=refuted,
        warnings=list(warnings.values()),
        nodes=sum(part.nodes for part in parts),
        seconds=max(part.seconds for part in parts),
    )
    if not best.mate_in:
        complete = refuted >= min(bound or MAX_MATE, MAX_MATE)
        result.status = "no_mate" if complete else "unknown"
        result.all_keys = complete and options.goal == "keys"
    elif best.mate_in > 0:  # being mated is proved against every move, whatever the part's share
        result.shortest = refuted == best.mate_in - 1
        if options.goal == "keys":
            length = min(bound or best.mate_in, MAX_MATE)
            mating = [part for part in (best, *parts) if 0 < (part.mate_in or 0) <= length]
            result.keys = list(dict.fromkeys(key for part in mating for key in part.keys))
            settled = all(part.all_keys if part in mating else part.no_mate_within >= length for part in parts)
            result.all_keys = settled and bool(bound or result.shortest)
    return result
