# cython: infer_types=True
"""Weighs all that a record says about its question: in tags, in comments, and in the lines beside it."""

import re
from typing import Literal

import cython

from matein.engine.mate.result import InvalidInput, quoted
from matein.puzzles.patterns import pattern
from matein.puzzles.read.entry import Entry
from matein.puzzles.read.statements import SILENT, Statement, read_stipulation, statement_in
from matein.puzzles.read.tags import LICHESS_COLUMNS

UNSTATED = {"", "?", "-"}
NAMES = "Site Date Round SetUp Annotator Author Composer Opening Variation ECO Variant Rules History Stipulation Stated"
NAMES += " Solutions Award Dedication SourceId SourceDate"
NOT_STATEMENTS = {*LICHESS_COLUMNS, *NAMES.split(), "WhiteTeam", "BlackTeam", "Result", "InvalidFEN", "Played"}
CONDITIONS = {"condition", "conditions", "fairy", "fairypieces", "bedingung"}
DIRECTIVES = {"twin", "twins", "zwilling", "zeroposition", "option", "options"}
COMMENTS = {"comment", "remark", *(f"c{digit}" for digit in range(10))}
ACCOUNT = r"(?<!\S)(?=\S*?[\d_])[^\W\d][\w-]*+(?!\S)"
"""A word such as MateIn1, which in a game is somebody's name."""
NUMBERED_THEME = pattern(r"matein(\d++)")
LONGEST_THEME = 5
"""Lichess's `mateIn5` stands for that length or more."""


def weigh(entry: Entry, opening: str, beside: str, from_the_start: bool) -> Statement:
    """What the record asks. Raises InvalidInput for a conflict, or for anything but an orthodox stipulation."""
    tags: dict[str, str] = entry.tags
    heard: list[Statement] = []
    if (stipulation := tags.get("Stipulation", "").strip()) not in UNSTATED:
        heard.append(read_stipulation(stipulation))
    if entry.proved:
        proved = read_stipulation(entry.proved)
        if not heard or not heard[0].length or not 0 < proved.length / heard[0].length <= 1:
            heard.append(proved)
    for name, text in tags.items():
        if name not in NOT_STATEMENTS and text not in UNSTATED and (name == "Remark" or not entry.is_diagram):
            heard.append(statement_of_tag(name, text, from_the_start, "WhiteElo" in tags))
    for text in (opening, entry.remarks):
        if text:
            heard.append(statement_in(text, "comment"))
    if entry.id and not entry.id.isalnum() and not entry.is_diagram:
        heard.append(statement_in(entry.id, "title"))
    if beside and (near := statement_in(beside, "comment")) is not SILENT:  # it may be about the neighbour
        heard.append(near if near.form == "stipulation" else about_neighbour(near))
    heard = [statement for statement in heard if statement is not SILENT]
    kinds = [statement.kind[0] for statement in heard if statement.length and statement.kind != "#"]
    for statement in heard:
        if statement.refusal and not (from_the_start and statement.refusal[2]) and statement.kind[:1] not in kinds:
            raise InvalidInput(statement.refusal[0], statement.refusal[1])
    heard = [statement for statement in heard if not statement.refusal]
    if "Stated" in tags and stipulation:  # the stipulation corrects the record's own words
        heard[1:] = [other for other in heard[1:] if f"#{other.length}" != tags["Stated"].replace("-", "")]
    return agreed(heard) if len(heard) > 1 else heard[0] if heard else SILENT


def about_neighbour(near: Statement) -> Statement:
    """Words that touch a record may be about the next. So they state nothing, but another kind leaves it in doubt."""
    if near.length and near.kind != "#":
        return Statement(
            refusal=("conflict", f"{quoted(near.text)} stands beside the record, not in it", False), kind=near.kind
        )
    return Statement(refusal=near.refusal, kind=near.kind)


@cython.cfunc
def statement_of_tag(name: str, text: str, from_the_start: bool, is_rated: bool) -> Statement:
    if name in ("White", "Black"):  # collections put the stipulation there, and games people's names
        if from_the_start or (re.fullmatch(r"[\w-]+", text) and (is_rated or re.fullmatch(ACCOUNT, text))):
            return SILENT
        return statement_in(text, "label")
    if (kind := name.lower()) in CONDITIONS and text.lower() not in ("none", "orthodox"):
        raise InvalidInput("fairy", f"the condition {quoted(text)} is not orthodox chess")
    if kind in DIRECTIVES:
        return statement_in(f"{name}: {text}", "comment")
    place: Literal["comment", "title"] = "comment" if kind in COMMENTS else "title"
    statement = statement_in(text, place)
    return statement_in(re.sub(ACCOUNT, "", text), place) if from_the_start and statement is not SILENT else statement


def agreed(heard: list[Statement]) -> Statement:
    """A bare `#17` may be the problem's number, so it yields to a stipulation. A mention yields to all else."""
    lengths = [statement for statement in heard if statement.length]
    has_stipulation = any(statement.form == "stipulation" for statement in lengths)
    yielding = ("mention", "bare") if has_stipulation else ("mention",)
    firm = [statement for statement in lengths if statement.form not in yielding] or lengths[:1]
    winners = [statement for statement in firm if statement.winner is not None]
    for first, other in [*((firm[0], other) for other in firm), *((winners[0], other) for other in winners)]:
        is_same = (abs(first.length), first.kind, first.has_half) == (abs(other.length), other.kind, other.has_half)
        if not is_same or {first.winner, other.winner} == {True, False}:
            raise InvalidInput("conflict", f"the record says both {quoted(first.text)} and {quoted(other.text)}")
    movers = {statement.mover for statement in heard} - {None}
    topics = {statement.topic for statement in heard}
    topic = next((topic for topic in ("no mate", "mate", "study") if topic in topics), "")
    chosen = firm[0] if has_stipulation or (not winners and firm) else winners[0] if winners else SILENT
    return chosen._replace(mover=movers.pop() if len(movers) == 1 else None, topic=topic, refusal=None)


def themed_length(themes: str, line: int) -> int:
    """The length that a Lichess row with a line of so many moves states: 0 unless a theme is about mate."""
    themes = themes.lower()
    if numbered := NUMBERED_THEME.search(themes):
        length = read_stipulation(numbered[1]).length
        return max(length, line) if length == LONGEST_THEME else length
    return line if re.search(r"(?<!stale)mate\b", themes) else 0
