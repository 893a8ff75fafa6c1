"""PGN tags in any case and quoting."""

import re

ROSTER = ("Event", "Site", "Date", "Round", "White", "Black", "Result")
KNOWN = (*ROSTER, "FEN", "SetUp", "Variant", "Stipulation", "Rules", "PuzzleId", "Termination", "PlyCount", "Annotator")
SPELLINGS = {name.lower(): name for name in KNOWN}

PLAIN_TAG = re.compile(r'\[(\w+) "([^"\\]*)"\]')
QUOTES = "\"'“”„‘’«»"
NAME = r"\[\s*([^\W\d][\w+#=:-]{0,99})"
LOOSE_TAGS = (
    re.compile(rf'{NAME}\s*"((?:[^"\\]|\\.)*+)"\s*\]'),
    re.compile(rf"{NAME}\s*[{QUOTES}](.{{0,5000}}?)[{QUOTES}]\s*\]"),
    re.compile(rf"\[\s*((?i:{'|'.join(KNOWN)}))\b[\s:={QUOTES}]*+([^\[\]]*+)(?:\]|$)"),
    re.compile(rf'{NAME}\s*"([^"]*+)"?\s*$'),
)
ESCAPE = re.compile(r'\\(["\\])')
OPEN_TAG = re.compile(rf"{NAME}\s*(?:[{QUOTES}][^\]]*)?$")


def match_tag(line: str, start: int) -> tuple[str, str, int] | None:
    """The name, value and end of the tag at `start`, if there is one."""
    for pattern in LOOSE_TAGS:
        if match := pattern.match(line, start):
            value = ESCAPE.sub(r"\1", match[2])
            if pattern is LOOSE_TAGS[2]:
                value = value.rstrip(QUOTES + " ")
            return match[1].rstrip(":="), value, match.end()
    return None
