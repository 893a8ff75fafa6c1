"""`matein verify`: checks proof certificates, alone or inside results."""

import argparse
import io
import json
import re
import sys
from collections import Counter
from collections.abc import Iterator
from typing import Any

import orjson

from matein.engine.mate.stipulations.stipulation import KINDS
from matein.engine.mate.verifier import InvalidCertificate, kind_of, verify, verify_result

VISIBLE = re.compile(r"\S")
NEXT_OBJECT = re.compile(r"\n(?=\{)|\Z")


def configure(parser: argparse.ArgumentParser) -> None:
    parser.add_argument(
        "file",
        metavar="FILE",
        type=argparse.FileType("rb"),
        help="a certificate, or results in JSON or JSONL that carry certificates; - for standard input",
    )


def run(args: argparse.Namespace) -> int:
    counts: Counter[str] = Counter()
    with args.file:
        for number, entry in enumerate(entries(args.file), 1):
            outcome, detail = outcome_of(entry)
            counts[outcome] += 1
            print(f"{number}: {outcome}: {detail}", flush=True)
    summary = ", ".join(f"{counts[outcome]} {outcome}" for outcome in ("verified", "rejected", "skipped"))
    print(summary if counts["verified"] or counts["rejected"] else "the file holds no certificate", file=sys.stderr)
    return int(counts["rejected"] > 0 or counts["verified"] == 0)


def entries(file: io.BufferedReader) -> Iterator[Any]:
    """Each certificate or result of a file, or the error in its place."""
    for document in documents(io.TextIOWrapper(file, encoding=json.detect_encoding(file.peek(4)), errors="replace")):
        if isinstance(document, dict):
            document = document.get("results", document)  # a page from the API
        yield from document if isinstance(document, list) else [document]


def documents(file: io.TextIOWrapper) -> Iterator[Any]:
    """A line at a time, for as long as each line is a document."""
    for line in filter(str.strip, file):
        try:
            yield orjson.loads(line)
        except orjson.JSONDecodeError:
            yield from spread_documents(line + file.read())


def spread_documents(text: str) -> Iterator[Any]:
    """Documents one after another, as `jq` prints them. A broken one reaches to the next line that opens an object."""
    decoder, end = json.JSONDecoder(), 0
    while visible := VISIBLE.search(text, end):
        try:
            document, end = decoder.raw_decode(text, visible.start())
        except (ValueError, RecursionError) as error:
            document, end = error, next(NEXT_OBJECT.finditer(text, visible.end())).end()
        yield document


def outcome_of(entry: Any) -> tuple[str, str]:
    """Whether an entry is verified, rejected or skipped, and why."""
    if isinstance(entry, Exception):
        return "rejected", f"malformed: not JSON: {entry}"
    if entry is None:
        return "skipped", "null stands in place of a certificate"
    try:
        if isinstance(entry, dict) and "status" in entry:
            if entry["status"] != "mate":
                return "skipped", "the result claims no mate"
            positions = verify_result(entry)
        else:
            positions = verify(entry)
    except InvalidCertificate as error:
        return "rejected", f"{error.code}: {error}"
    kind = KINDS[kind_of(entry["certificate"] if "status" in entry else entry)]
    claim = f"{kind if entry['mate_in'] > 0 else 'mated'} in at most {abs(entry['mate_in'])}"
    claim += f" by {entry['line'][0]}" if "status" in entry and entry["mate_in"] > 0 else ""
    unchecked = "; the other keys are not checked" if "status" in entry and len(entry["keys"]) > 1 else ""
    size = f"{positions} position{'s' * (positions != 1)}"
    return "verified", f"{claim} under {entry['rules']} rules, {size}, {' '.join(entry['fen'].split())}{unchecked}"
