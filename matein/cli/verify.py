"""`matein verify`: checks proof certificates, alone or inside results."""

import argparse
import io
import json
import sys
from collections import Counter
from collections.abc import Iterator
from typing import Any

import orjson

from matein.engine.mate.verifier import InvalidCertificate, verify

CLAIMS = ("fen", "chess960", "rules", "mate_in")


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
            outcome, detail = judge(entry)
            counts[outcome] += 1
            print(f"{number}: {outcome}: {detail}", flush=True)
    summary = ", ".join(f"{counts[outcome]} {outcome}" for outcome in ("verified", "rejected", "skipped"))
    print(summary if counts["verified"] or counts["rejected"] else "the file holds no certificate", file=sys.stderr)
    return int(counts["rejected"] > 0 or counts["verified"] == 0)


def entries(file: io.BufferedReader) -> Iterator[Any]:
    """Each certificate or result of a file, or the error in its place. JSONL is read a line at a time."""
    text = io.TextIOWrapper(file, encoding=json.detect_encoding(file.peek(4)), errors="replace")
    first = True
    for line in filter(str.strip, text):
        document = parse(line)
        if first and isinstance(document, ValueError):
            document = parse(line + text.read())  # one document on many lines
        first = False
        if isinstance(document, dict):
            document = document.get("results", document)  # a page from the API
        yield from document if isinstance(document, list) else [document]


def parse(text: str) -> Any:
    try:
        return orjson.loads(text)
    except orjson.JSONDecodeError as error:
        return error


def judge(entry: Any) -> tuple[str, str]:
    """Whether an entry is verified, rejected or skipped, and why."""
    if isinstance(entry, ValueError):
        return "rejected", f"malformed: not JSON: {entry}"
    try:
        if isinstance(entry, dict) and "status" in entry:
            if entry["status"] != "mate":
                return "skipped", "the result claims no mate"
            positions = verify_result(entry)
        else:
            positions = verify(entry)
    except InvalidCertificate as error:
        return "rejected", f"{error.code}: {error}"
    claim = f"mate in {entry['mate_in']}" if entry["mate_in"] > 0 else f"mated in {-entry['mate_in']}"
    return "verified", f"{claim} under {entry['rules']} rules, {positions} positions, {' '.join(entry['fen'].split())}"


def verify_result(result: dict[str, Any]) -> int:
    certificate = result.get("certificate")
    if not isinstance(certificate, dict):
        raise InvalidCertificate("no_certificate", "the result claims a mate without a proof; solve with --certificate")
    for name in CLAIMS:
        if name not in result or result[name] != certificate.get(name):
            raise InvalidCertificate("mismatch", f"the result and its certificate differ in {name}")
    return verify(certificate)
