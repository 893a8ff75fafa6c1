# cython: infer_types=True
"""PGN tags in any case and quoting."""

import cython

from matein.puzzles.patterns import pattern

ROSTER = ("Event", "Site", "Date", "Round", "White", "Black", "Result")
KNOWN = {*ROSTER, "FEN", "SetUp", "Variant", "Stipulation", "Rules", "PuzzleId", "Termination", "PlyCount", "Annotator"}
LICHESS_COLUMNS = "PuzzleId FEN Moves Rating RatingDeviation Popularity NbPlays Themes GameUrl OpeningTags".split()
SPELLINGS = {name.lower(): name for name in KNOWN}

PLAIN_TAG = pattern(r'\[(\w+) "([^"\\]*)"\]')
QUOTES = "\"'“”„‘’«»"
NAME = r"\[\s*+([^\W\d][\w+#=:-]{0,99}+)"
LOOSE_TAGS = (
    pattern(rf"{NAME}\s*+[{QUOTES}]((?:(?!\[\s*+\w++\s*+[{QUOTES}]).){{0,5000}}?)[{QUOTES}]\s*+\]"),
    pattern(rf"\[\s*+((?i:{'|'.join(KNOWN)}))\b[\s:={QUOTES}]*+([^\[\]]*+)(?:\]|$)"),
    pattern(rf'{NAME}\s*+"([^"]*+)"?\s*+$'),
)
ESCAPE = pattern(r'\\(["\\])')
OPEN_TAG = pattern(rf"{NAME}\s*+(?:[{QUOTES}][^\]]*)?$")


@cython.ccall
def unescaped(value: str) -> str:
    return ESCAPE.sub(r"\1", value) if "\\" in value else value


@cython.cfunc
def standard_tag(line: str, start: cython.Py_ssize_t) -> tuple[str, str, int] | None:
    """`[Name "value"]`, in which a backslash escapes the next letter."""
    at: cython.Py_ssize_t = start + 1
    while at < len(line) and (line[at].isalnum() or line[at] == "_"):
        at += 1
    if at == start + 1 or at + 1 >= len(line) or line[at] != " " or line[at + 1] != '"':
        return None
    end: cython.Py_ssize_t = at + 2
    while end < len(line) and line[end] != '"':
        end += 2 if line[end] == "\\" else 1
    if end + 1 >= len(line) or line[end + 1] != "]":
        return None
    return line[start + 1 : at], unescaped(line[at + 2 : end]), end + 2


def match_tag(line: str, start: int) -> tuple[str, str, int] | None:
    """The name, value and end of the tag at `start`, if there is one."""
    if tag := standard_tag(line, start):
        return tag
    for form in LOOSE_TAGS:
        if match := form.match(line, start):
            value = unescaped(match[2])
            if form is LOOSE_TAGS[1]:
                value = value.rstrip(QUOTES + " ")
            return match[1].rstrip(":="), value, match.end()
    return None
