"""`matein check`: audits a collection against its own claims."""

import argparse
import sys
from collections import Counter
from contextlib import ExitStack
from tempfile import SpooledTemporaryFile

from matein.cli.arguments import add_solving_arguments
from matein.cli.run import FileRun
from matein.engine.mate.result import Result
from matein.puzzles.audit.findings import GRAVITIES, KINDS, codes_in, gravity, verdict
from matein.puzzles.write.formats import Writer, open_writer
from matein.puzzles.write.text import render_findings

FAULTS = {code for code, kind in KINDS.items() if kind.severity == "fault"}
IN_MEMORY = 2**20


def configure(parser: argparse.ArgumentParser) -> None:
    add_solving_arguments(parser)
    parser.add_argument("--fail-on", metavar="CODES", help="Exit with 1 only for these findings. Default: every fault.")
    parser.set_defaults(check=True, goal="keys")


def run(args: argparse.Namespace) -> int:
    try:
        failing = codes_in(args.fail_on, "--fail-on") or FAULTS
    except ValueError as error:
        args.parser.error(str(error))
    verdicts, gravities, codes = Counter[str](), Counter[str | None](), Counter[str]()
    with FileRun(args) as checking, Report(checking) as report:
        for result in checking.written(Writer(report.render) if args.format == "text" else open_writer(args.format)):
            findings = result.findings or []
            verdicts[verdict(findings)] += 1
            if findings:
                gravities[gravity(findings)] += 1
                codes.update({finding.code for finding in findings})
    print(*summary(verdicts, gravities, codes), sep="\n", file=sys.stdout if args.format == "text" else sys.stderr)
    return int(not failing.isdisjoint(codes))


class Report(ExitStack):
    """Broken diagrams are shown at once. The rest follows by gravity when the run ends, also at Ctrl-C."""

    def __init__(self, run: FileRun) -> None:
        super().__init__()
        self.held = {name: self.enter_context(SpooledTemporaryFile(IN_MEMORY)) for name in list(GRAVITIES)[1:]}  # noqa: SIM115
        self.callback(self.write_held, run)

    def render(self, result: Result) -> bytes:
        if not (text := render_findings(result)) or (name := gravity(result.findings or []) or "remark") == "diagram":
            return text
        self.held[name].write(text)
        return b""

    def write_held(self, run: FileRun) -> None:
        if run.progress:
            run.progress.__exit__()
        for file in self.held.values():
            file.seek(0)
            for line in file:
                run.output.write(line)


def summary(verdicts: Counter[str], gravities: Counter[str | None], codes: Counter[str]) -> list[str]:
    """How many records have each finding, each gravity at worst, and each verdict."""
    row = f"{{:>9}}  {{:{max(map(len, KINDS))}}}  {{:8}}  {{:9}}  {{}}".format
    table = [row(f"{codes[code]:,}", code, *kind) for code, kind in KINDS.items() if codes[code]]
    gravest = ", ".join(f"{gravities[name]:,} with {words}" for name, words in GRAVITIES.items() if gravities[name])
    counts = ", ".join(f"{verdicts[name]:,} {name}" for name in ("sound", "faulty", "undecided"))
    counts += f", {verdicts['skipped']:,} skipped" if verdicts["skipped"] else ""
    total = f"{verdicts.total():,} record{'s' * (verdicts.total() != 1)}: {counts}"
    heading = row("Records", "Finding", "Gravity", "Weight", "Meaning")
    return [heading, *table, "", *([f"At worst: {gravest}"] if gravest else []), total] if table else [total]
