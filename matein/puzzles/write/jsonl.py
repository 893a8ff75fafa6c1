# cython: infer_types=True
"""JSON, one result a line: the one format that loses nothing, and so the one that is stored."""

import re

import orjson

from matein.engine.mate.result import Finding, Notice, Result
from matein.puzzles.write.formats import Writer

DELETE = 0x7F
WIDE_CONTROLS = rb"\x7f|\xc2[\x80-\x9f]"  # JSON need not escape them, but terminals obey them


def writer() -> Writer:
    return Writer(lambda result: result_to_json(result) + b"\n")


def result_to_json(result: object) -> bytes:
    data: bytes = orjson.dumps(result)
    if data.isascii() and DELETE not in data:
        return data
    return re.sub(WIDE_CONTROLS, lambda match: b"\\u%04x" % match[0][len(match[0]) - 1], data)


def result_from_json(data: bytes | str) -> Result:
    result = Result.__new__(Result)
    result.__dict__ = orjson.loads(data)
    result.warnings = result.warnings and [Notice(**notice) for notice in vars(result)["warnings"]]
    result.error = result.error and Notice(**vars(result)["error"])
    result.findings = result.findings and [Finding(**finding) for finding in vars(result)["findings"]]
    return result
