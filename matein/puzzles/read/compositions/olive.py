"""The YAML of Olive and YACPDB: a document for each problem."""

import re
from collections.abc import Iterator
from typing import Any

from matein.engine.mate.result import InvalidInput
from matein.puzzles.read.compositions.setup import SQUARE, Setup, fairy, twin_records
from matein.puzzles.read.compositions.vocabulary import ENGLISH
from matein.puzzles.read.lines import Lines
from matein.puzzles.read.record import MAX_RECORD, TOO_LONG, Record
from matein.puzzles.read.statements import FAIRY

KEY = r"(?:authors|algebraic|stipulation|source|id|ash|date|options|keywords|comments|solution|twins):(?:\s|$)"
TAGS = {"id": "PuzzleId", "authors": "Author", "source": "Source", "source-id": "SourceId", "date": "SourceDate"}
TAGS |= {"distinction": "Award", "intended-solutions": "Solutions"}
SOURCE_TAGS = {"name": "Source", "problemid": "SourceId"}
MAX_DEPTH = 20


def begins(line: str, lines: Lines) -> bool:
    if line == "---":
        return bool(re.match(KEY, lines.upcoming()))
    return line in ("authors:", "algebraic:")


def read_records(number: int, line: str, lines: Lines, title: str) -> Iterator[Record]:
    kept, size = [], 0
    for _, text in lines.with_those_while(number, line, lambda coming: not coming.startswith(("---", "[Event "))):
        size += len(text) + 1
        kept += [text] * (size <= MAX_RECORD)
    try:
        if size > MAX_RECORD:
            raise InvalidInput(TOO_LONG[0], TOO_LONG[1])
        yield from records_of(load("\n".join(kept), number), number)
    except InvalidInput as fault:
        yield Record(line=fault.line or number, fault=[fault.code, str(fault)])


def load(text: str, line: int) -> Any:
    """Every scalar stays a string."""
    import yaml  # type: ignore[import-untyped]

    try:
        depth = 0
        for event in yaml.parse(text, yaml.CBaseLoader):  # the loader itself would overflow the stack
            depth += isinstance(event, yaml.CollectionStartEvent) - isinstance(event, yaml.CollectionEndEvent)
            if depth > MAX_DEPTH:
                raise InvalidInput("too_deep", f"the YAML is nested more than {MAX_DEPTH} deep")
        return yaml.load(text, yaml.CBaseLoader)
    except yaml.YAMLError as error:
        line += mark.line if (mark := getattr(error, "problem_mark", None)) else 0
        raise InvalidInput("bad_syntax", f"the YAML cannot be read: {getattr(error, 'problem', error)}", line) from None


def texts(value: Any) -> list[str]:
    """Those of a scalar or a list. An alias may stand many times for a long text, so each counts once."""
    values = value if isinstance(value, list) else [value]
    return [str(text) for text in dict.fromkeys(each for each in values if isinstance(each, str | int) and each)]


def mapping(value: Any) -> dict[str, Any]:
    return value if isinstance(value, dict) else {}


def records_of(problem: Any, line: int) -> Iterator[Record]:
    problem = mapping(problem)
    named = [(tag, problem.get(key)) for key, tag in TAGS.items()]
    named += [(tag, mapping(problem.get("source")).get(key)) for key, tag in SOURCE_TAGS.items()]
    tags = {tag: "; ".join(texts(value)) for tag, value in named if texts(value)}
    record = Record(
        line=line, format="diagram", fields=tags, text="".join(texts(problem.get("solution"))).strip('"\n ')
    )
    try:
        setup = setup_of(problem)
    except InvalidInput as fault:
        record.fault = [fault.code, str(fault)]
        yield record
        return
    twins = {letter: "".join(texts(text)[:1])[:200] for letter, text in sorted(mapping(problem.get("twins")).items())}
    is_zero = twins.get("a", "diagram").lower() != "diagram"
    changes = [as_popeye(text) for letter, text in twins.items() if letter != "a" or is_zero]
    yield from twin_records(record, setup, changes, is_zero)


def setup_of(problem: dict[str, Any]) -> Setup:
    setup = Setup(ENGLISH, stipulation="".join(texts(problem.get("stipulation"))))
    if not mapping(problem.get("algebraic")):
        raise InvalidInput("no_position", "the problem has no men under `algebraic`")
    for option in texts(problem.get("options")):
        if FAIRY.search(option.lower()):
            raise fairy(option)
        setup.set_options(option.split())
    for colour, men in problem["algebraic"].items():
        setup.add([colour, *texts(men)])
    return setup


def as_popeye(twin: str) -> list[str]:
    """Collections also write `Kh4-e4` for a move."""
    return re.sub(rf"(?i)\b[wb]?[KQRBSP]({SQUARE})-+>?({SQUARE})\b", r"move \1 \2", twin).replace(",", " ").split()
