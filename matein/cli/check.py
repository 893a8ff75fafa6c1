"""`matein check`: audits a collection against its own claims."""

import argparse
import sys
from collections import Counter

from matein.cli.arguments import add_solving_arguments
from matein.cli.run import FileRun
from matein.puzzles.audit.findings import KINDS, verdict
from matein.puzzles.write.formats import Writer, open_writer
from matein.puzzles.write.text import render_findings


def configure(parser: argparse.ArgumentParser) -> None:
    add_solving_arguments(parser)
    parser.set_defaults(check=True, goal="keys")


def run(args: argparse.Namespace) -> int:
    verdicts: Counter[str] = Counter()
    codes: Counter[str] = Counter()
    with FileRun(args) as checking:
        for result in checking.written(Writer(render_findings) if args.format == "text" else open_writer(args.format)):
            verdicts[verdict(result.findings or [])] += 1
            for code in {finding.code for finding in result.findings or []}:
                codes[code] += 1
    print(*summary(verdicts, codes), sep="\n", file=sys.stdout if args.format == "text" else sys.stderr)
    return int(verdicts["faulty"] > 0)


def summary(verdicts: Counter[str], codes: Counter[str]) -> list[str]:
    """How many records have each finding, and each verdict."""
    row = f"{{:>9}}  {{:{max(map(len, KINDS))}}}  {{:9}}  {{}}".format
    table = [row(f"{codes[code]:,}", code, *kind) for code, kind in KINDS.items() if codes[code]]
    counts = ", ".join(f"{verdicts[name]:,} {name}" for name in ("sound", "faulty", "undecided"))
    counts += f", {verdicts['skipped']:,} skipped" if verdicts["skipped"] else ""
    total = f"{verdicts.total():,} record{'s' * (verdicts.total() != 1)}: {counts}"
    return [row("Records", "Finding", "Weight", "Meaning"), *table, "", total] if table else [total]
