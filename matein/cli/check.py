"""`matein check`: audits a collection against its own claims."""

import argparse
import sys
from collections import Counter

from matein.cli.arguments import add_solving_arguments
from matein.cli.run import Run
from matein.cli.text import remark, title
from matein.engine.mate.result import Result
from matein.puzzles.findings import KINDS, severity, verdict
from matein.puzzles.tree_text import tree_lines
from matein.puzzles.writers import FORMATS, Format


def configure(parser: argparse.ArgumentParser) -> None:
    add_solving_arguments(parser)
    parser.set_defaults(check=True, goal="keys")


def run(args: argparse.Namespace) -> int:
    verdicts: Counter[str] = Counter()
    codes: Counter[str] = Counter()
    with Run(args) as checking:
        output = FORMATS.get(args.format) or Format(render, "text/plain")
        checking.write(output.header)
        for result in checking.results:
            assert result.findings is not None
            checking.write(output.render(result))
            verdicts[verdict(result.findings)] += 1
            codes.update({finding.code for finding in result.findings})
    print(*summary(verdicts, codes), sep="\n", file=sys.stdout if args.format == "text" else sys.stderr)
    return int(verdicts["faulty"] > 0)


def render(result: Result) -> bytes:
    """Nothing for a record without findings."""
    if not result.findings:
        return b""
    lines = [result.fen] if result.fen else []
    lines += [remark(severity(finding.code), finding) for finding in result.findings]
    lines += tree_lines(result.tree) if result.tree else []
    return ("\n  ".join([title(result), *lines]) + "\n\n").encode(sys.stdout.encoding, "replace")


def summary(verdicts: Counter[str], codes: Counter[str]) -> list[str]:
    """How many records have each finding, and each verdict."""
    row = f"{{:>9}}  {{:{max(map(len, KINDS))}}}  {{:9}}  {{}}".format
    table = [row(f"{codes[code]:,}", code, *kind) for code, kind in KINDS.items() if codes[code]]
    counts = ", ".join(f"{verdicts[name]:,} {name}" for name in ("sound", "faulty", "undecided"))
    total = f"{verdicts.total():,} record{'s' * (verdicts.total() != 1)}: {counts}"
    return [row("Records", "Finding", "Weight", "Meaning"), *table, "", total] if table else [total]
