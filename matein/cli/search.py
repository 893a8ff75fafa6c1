"""`matein search`: runs one algorithm, or all that fit, on a classic problem."""

import argparse
import json
import os
import re
import sys
from pathlib import Path
from typing import Any

from matein.engine.classic import catalogue
from matein.engine.classic.catalogue import ProblemInfo, Report
from matein.engine.classic.requests import parse_request

COMPARE_SECONDS = 2
MAX_FILE_BYTES = 16 * 2**20
MAX_SHOWN = 200
JSON_OPTIONS = ("edges", "estimates")
FILE_OPTIONS = ("map", *JSON_OPTIONS)
CONTENT = re.compile(r"\s*[\[{].*|.*\n.*|[SGXTOW.#@/\s]*", re.DOTALL | re.IGNORECASE)  # JSON, or rows of a map
REASONS = {
    "time": "the time ran out",
    "nodes": "the nodes ran out",
    "memory": "the memory ran out",
    "stopped": "it was stopped",
    "depth": "the depth limit was reached",
    "stuck": "it found nothing better",
}


def configure(parser: argparse.ArgumentParser) -> None:
    problems = parser.add_subparsers(title="problems", metavar="PROBLEM", required=True)
    for info in catalogue.describe():
        add_problem(problems.add_parser(info.name, help=info.summary, description=info.summary), info)


def add_problem(parser: argparse.ArgumentParser, info: ProblemInfo) -> None:
    parser.set_defaults(info=info, problem_parser=parser)
    names = ", ".join(algorithm.name for algorithm in info.algorithms)
    choice = parser.add_mutually_exclusive_group()
    choice.add_argument("--algorithm", metavar="NAME", help=f"{names} (default: {info.default_algorithm})")
    choice.add_argument("--compare", action="store_true", help=f"run them all, by default for {COMPARE_SECONDS} s each")
    parser.add_argument("--format", choices=["text", "json"], default="text")
    settings = parser.add_argument_group("settings of algorithms")
    for name, schema in info.parameters["properties"].items():
        if name in ("problem", "algorithm"):
            continue
        takers = [algorithm for algorithm in info.algorithms if name in algorithm.settings]
        notes = [with_default(algorithm.name, algorithm.settings[name]) for algorithm in takers]
        if not takers and isinstance(schema["default"], int | float) and schema["type"] != "boolean":
            notes.append(f"default: {schema['default']}")
        if name in FILE_OPTIONS:
            notes.append("or a file of that; - for standard input")
        text = schema["description"].rstrip(".") + (f" ({', '.join(notes)})" if notes else "")
        group, option = settings if takers else parser, "--" + name.replace("_", "-")
        if schema.get("type") == "boolean":
            group.add_argument(option, action="store_const", const="true", help=text)
        else:
            group.add_argument(option, metavar="|".join(map(str, variant(schema).get("enum", []))) or None, help=text)


def with_default(algorithm: str, default: Any) -> str:
    if default is None:
        return algorithm
    return f"{algorithm}: {round(default, 4) if isinstance(default, float) else default}"


def variant(schema: dict[str, Any]) -> dict[str, Any]:
    """The schema of a parameter's value, without the null that it may also be."""
    return schema.get("anyOf", [schema])[0]


def run(args: argparse.Namespace) -> int:
    try:
        parameters = {
            name: read_value(name, text, variant(schema))
            for name, schema in args.info.parameters["properties"].items()
            if (text := getattr(args, name, None)) is not None
        }
        parameters["problem"] = args.info.name
        if args.compare:
            requests = catalogue.for_each_algorithm({"time": COMPARE_SECONDS, **parameters})
        else:
            requests = [parse_request(parameters)]
    except (ValueError, OSError) as error:
        args.problem_parser.exit(2, f"{args.problem_parser.prog}: error: {error}\n")
    reports = map(catalogue.run, requests)
    if args.format == "json":
        documents = [report.model_dump_json() for report in reports]
        print(f"[{','.join(documents)}]" if args.compare else documents[0])
    elif args.compare:
        print(
            table_row("algorithm", "result", "value" if args.info.kind == "game" else "cost", "nodes", "frontier", "ms")
        )
        for report in reports:
            print(compared(report, args.info), flush=True)
    else:
        print(described(next(reports), args.info))
    return 0


def read_value(name: str, text: str, schema: dict[str, Any]) -> Any:
    """An option as the request wants it. Numbers are left to the request, which says what range would do."""
    if name in FILE_OPTIONS:
        text = read_file(text)
    if name in JSON_OPTIONS:
        try:
            return json.loads(text)
        except (ValueError, RecursionError) as error:
            raise ValueError(f"--{name} is not valid JSON: {error}") from None
    return {str(choice): choice for choice in schema.get("enum", [])}.get(text, text)


def read_file(text: str) -> str:
    """The file of that name, or the text itself if it is the content."""
    if CONTENT.fullmatch(text) and not os.path.isfile(text):
        return text
    with sys.stdin.buffer if text == "-" else Path(text).open("rb") as file:
        data = file.read(MAX_FILE_BYTES + 1)
    if len(data) > MAX_FILE_BYTES:
        raise ValueError(f"{text} is larger than {MAX_FILE_BYTES // 2**20} MB")
    try:
        return data.decode(json.detect_encoding(data))
    except UnicodeDecodeError:
        raise ValueError(f"{text} is not text in UTF-8 or UTF-16") from None


def verdict(report: Report, info: ProblemInfo) -> str:
    if report.status == "unsolvable":
        no_win = f"no win within {report.within}" if report.within else "no forced win"
        return no_win if info.kind == "game" else "unsolvable"
    if report.status == "unknown":
        return f"unknown ({report.reason})"
    if info.kind != "game":
        return "optimal" if report.optimal else "solved"
    if not report.optimal:
        return "not proved"
    return "draw" if not report.value else f"{'win' if report.value > 0 else 'loss'} in {report.cost or 0}"


def described(report: Report, info: ProblemInfo) -> str:
    result = f"unknown: {REASONS[report.reason]}" if report.status == "unknown" else verdict(report, info)
    shown = [*map(str, report.solution[:MAX_SHOWN]), *(["..."] if len(report.solution) > MAX_SHOWN else [])]
    facts = {
        "result": "solved, not proved optimal" if result == "solved" else result,
        "to move": report.to_move and report.to_move + (f"; {report.winner} wins" if report.winner else ""),
        "solution": ", ".join(shown),
        "value" if info.kind == "game" else "cost": score(report, info),
        "search": f"{report.algorithm}, {report.nodes:,} {'node' if report.nodes == 1 else 'nodes'}, "
        f"peak frontier {report.peak_frontier:,}, {report.seconds * 1000:,.2f} ms",
    }
    steps = [f"{step.state}{'' if step.cost is None else f'  cost {step.cost:g}'}" for step in report.trace]
    parts = ["\n".join(steps), report.drawing, "\n".join(f"{name:<9}{fact}" for name, fact in facts.items() if fact)]
    return "\n\n".join(filter(None, parts))


def score(report: Report, info: ProblemInfo) -> str:
    if info.kind == "game":
        return "" if report.value is None else f"{report.value:.3g}"
    return "" if report.cost is None else f"{report.cost:.10g}"


def compared(report: Report, info: ProblemInfo) -> str:
    counts = f"{report.nodes:,}", f"{report.peak_frontier:,}", f"{report.seconds * 1000:,.2f}"
    return table_row(report.algorithm, verdict(report, info), score(report, info) or "-", *counts)


def table_row(algorithm: str, result: str, *numbers: str) -> str:
    return f"{algorithm:<15}{result:<17}" + "".join(f"{number:>12}" for number in numbers)
