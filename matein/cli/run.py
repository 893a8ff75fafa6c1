"""One run of `solve`, `check` or `mine`: results in input order, here or from a service, and the way to print them."""

import argparse
import gc
import sys
from collections.abc import Iterator
from contextlib import ExitStack
from dataclasses import replace
from itertools import islice
from typing import TYPE_CHECKING, Any, NoReturn, Self

from matein.cli.arguments import options_from
from matein.cli.inputs import inputs_from, records_of
from matein.cli.output import Output
from matein.engine.mate.result import Result
from matein.puzzles.audit.findings import ignored
from matein.puzzles.read.record import Record
from matein.puzzles.read.records import within
from matein.puzzles.tasks import TaskName, runner
from matein.puzzles.write.formats import Writer

if TYPE_CHECKING:
    from matein.cli.progress import ProgressLine
    from matein.puzzles.processes import ProcessPool

SMALL_INPUT = 2**14


class FileRun(ExitStack):
    """Use as `with FileRun(args) as run: for result in run.written(writer): ...`. Exits for a wrong call."""

    def __init__(self, args: argparse.Namespace, task: TaskName = "solve") -> None:
        super().__init__()
        self.args, self.task = args, task
        self.options = options_from(args)
        self.inputs = inputs_from(args)
        self.progress: ProgressLine | None = None
        if sys.stdout is None:
            self.give_up("standard output is closed")

    def __enter__(self) -> Self:
        gc.freeze()  # collecting what the imports made would take a tenth of a short run
        gc.set_threshold(50_000)  # and results that wait in their thousands hold no cycles
        results = self.remote() if self.args.server else self.local()
        self.output = self.enter_context(Output(self.give_up))  # after the pool, which forks
        if self.options.check and "duplicate" not in ignored(self.options.ignore):
            from matein.puzzles.audit.duplicates import with_duplicates

            results = with_duplicates(results)
        self.results = results
        if sys.stderr.isatty():
            from matein.cli.progress import ProgressLine

            self.progress = self.enter_context(ProgressLine([replace(source) for source in self.inputs]))
        return self

    def give_up(self, reason: str) -> NoReturn:
        print(f"{self.args.parser.prog}: {reason}", file=sys.stderr)
        sys.exit(2)

    def remote(self) -> Iterator[Any]:
        from matein.cli.remote import remote_results

        return self.enter_context(remote_results(self.args, self.inputs, self.task, self.options))

    def local(self) -> Iterator[Any]:
        if (processes := self.useful_processes()) == 1:
            return self.in_this_process()
        from matein.puzzles.processes import ProcessPool

        return self.in_pool(self.enter_context(ProcessPool(self.task, self.options, processes)))

    def in_pool(self, pool: "ProcessPool") -> Iterator[Any]:
        from concurrent.futures import BrokenExecutor

        try:
            yield from pool.results(self.records())
        except BrokenExecutor:
            self.give_up("a solving process was killed; if memory ran out, use fewer --jobs")

    def records(self) -> Iterator[Record]:
        return within(records_of(self.inputs), self.options.records)

    def useful_processes(self) -> int:
        """No more than there are records, where that is quick to tell."""
        sizes = [source.size() for source in self.inputs]
        if self.args.jobs == 1 or any(size is None or size > SMALL_INPUT for size in sizes):
            return self.args.jobs
        return sum(1 for _ in islice(records_of([replace(source) for source in self.inputs]), self.args.jobs))

    def in_this_process(self) -> Iterator[Any]:
        from matein.engine.mate.solver import MateSolver

        run, solver = runner(self.task), self.enter_context(MateSolver())
        report = self.progress.show_bounds if self.progress else None
        for record in self.records():
            yield run(record, self.options, solver, None, report)

    def written(self, writer: Writer) -> Iterator[Any]:
        """Each result, once it is on standard output."""
        for result in self.results:
            if result.error and len(self.inputs) > 1:
                self.name_input(result)
            if self.progress:
                self.progress.advance(self.output, writer.render(result))
            else:
                self.output.write(writer.render(result))
            yield result
        self.output.write(writer.end())

    def name_input(self, result: Result) -> None:
        """Among several inputs, a line number alone does not say where."""
        reached = [source for source in self.inputs if source.first_index and source.first_index <= result.index]
        if result.error and reached and not reached[-1].is_fen:
            result.error.message += f" (in {reached[-1].name!r})"
