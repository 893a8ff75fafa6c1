# cython: infer_types=True
"""What a book calls a record."""

from matein.puzzles.patterns import pattern

NAMING_TAGS = ("ChapterName", "Event", "White", "Black", "Site")
NUMBER = pattern(
    r"(?i)(?<!\w)(?:n[or]\.?|№|puzzle|problem|diagram|exercise|position|aufgabe)\s*+#?(\d{1,7})(?![\w.]\d)"
)
LEADING_NUMBER = pattern(r"#(\d{1,7})\b(.*)")


def book_name(tags: dict[str, str], stated: int | None) -> str | None:
    """Such as `No. 71`. A lone `#2` that fits the stated length is the stipulation."""
    for name in NAMING_TAGS:
        text: str = tags.get(name, "")
        if len(text) < 2 or text.isalpha():
            continue
        if match := NUMBER.search(text):
            return f"No. {match[1]}"
        match = LEADING_NUMBER.match(text) if text[0] == "#" else None
        if match and (int(match[1]) != stated or (match[2] and name == "Event")):
            return f"No. {match[1]}"
    return f"No. {tags['Round']}" if "FEN" in tags and tags.get("Round", "").isdecimal() else None
