"""PGN tags in any case and quoting."""

from matein.puzzles.patterns import pattern

ROSTER = ("Event", "Site", "Date", "Round", "White", "Black", "Result")
KNOWN = (*ROSTER, "FEN", "SetUp", "Variant", "Stipulation", "Rules", "PuzzleId", "Termination", "PlyCount", "Annotator")
LICHESS_COLUMNS = "PuzzleId FEN Moves Rating RatingDeviation Popularity NbPlays Themes GameUrl OpeningTags".split()
SPELLINGS = {name.lower(): name for name in KNOWN}

PLAIN_TAG = pattern(r'\[(\w+) "([^"\\]*)"\]')
QUOTES = "\"'“”„‘’«»"
NAME = r"\[\s*+([^\W\d][\w+#=:-]{0,99}+)"
LOOSE_TAGS = (
    pattern(rf'{NAME}\s*+"((?:[^"\\]|\\.)*+)"\s*\]'),
    pattern(rf"{NAME}\s*+[{QUOTES}]((?:(?!\[\s*+\w++\s*+[{QUOTES}]).){{0,5000}}?)[{QUOTES}]\s*+\]"),
    pattern(rf"\[\s*+((?i:{'|'.join(KNOWN)}))\b[\s:={QUOTES}]*+([^\[\]]*+)(?:\]|$)"),
    pattern(rf'{NAME}\s*+"([^"]*+)"?\s*+$'),
)
ESCAPE = pattern(r'\\(["\\])')
OPEN_TAG = pattern(rf"{NAME}\s*+(?:[{QUOTES}][^\]]*)?$")


def unescaped(value: str) -> str:
    return ESCAPE.sub(r"\1", value) if "\\" in value else value


def match_tag(line: str, start: int) -> tuple[str, str, int] | None:
    """The name, value and end of the tag at `start`, if there is one."""
    for form in LOOSE_TAGS:
        if match := form.match(line, start):
            value = unescaped(match[2])
            if form is LOOSE_TAGS[2]:
                value = value.rstrip(QUOTES + " ")
            return match[1].rstrip(":="), value, match.end()
    return None
