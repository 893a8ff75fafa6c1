"""Finds where PGN records begin and end, however they are spaced."""

import re
from itertools import pairwise

from matein.puzzles.lines import Lines
from matein.puzzles.notation import MOVE, NUMBER, RESULT
from matein.puzzles.patterns import pattern
from matein.puzzles.record import MAX_RECORD, TOO_LONG, Record
from matein.puzzles.tags import OPEN_TAG, PLAIN_TAG, ROSTER, SPELLINGS, match_tag

COMMENT_LOOKAHEAD = 60
SINGLE_TAGS = {*ROSTER, "FEN", "Stipulation"}
STRUCTURE = pattern(rf"[{{;()\[]|(?=[01½*])(?<![\w/$=+-]){RESULT}")
ANY_MOVE = pattern(rf"(?<!\w){MOVE}")
NUMBERED_MOVE = pattern(rf"(?<!\w){NUMBER}[\s.…]*{MOVE}")
FIRST_MOVE = pattern(rf"1\s?\.\s*{MOVE}")
TWO_MOVES = pattern(rf"{MOVE}[\s!?,]+{MOVE}")
WORDS_OR_RULE = pattern(r"(?<!\w)[^\W\d]{3,}+(?!\w)|^[^\w()]{3,}$|^(?i:#|no|nr)\W*\d+\W*$")
RESULT_BEFORE_TAG = pattern(rf"{RESULT}\s*\[")
VISIBLE = pattern(r"\S")


class PgnSplitter:
    """Is fed lines, and appends each record to `found` as soon as it is known to be complete."""

    def __init__(self, lines: Lines, found: list[Record]) -> None:
        self.lines = lines
        self.found = found
        self.reset()

    def reset(self) -> None:
        self.tags: dict[str, str] = {}
        self.tag_lines: dict[str, int] = {}
        self.text: list[tuple[int, str]] = []
        self.prose: list[tuple[int, str]] = []
        """Lines of words: a remark if more movetext follows, else the title of the next record."""
        self.position: tuple[int, str] | None = None
        self.has_moves = self.in_comment = False
        self.depth = self.size = 0

    def add_position(self, number: int, line: str, placement: str) -> None:
        """Take a line with a bare FEN. It opens a record, since its solution may stand below it."""
        if self.tags and not self.has_moves and "FEN" not in self.tags and line.startswith(placement):
            self.add_tag("FEN", line, number)
        elif self.tags and "k" not in placement.lower():  # no puzzle, but debris in this one
            self.add_movetext(number, line, 0)
        else:
            self.finish()
            self.position = (number, line)

    def add_too_long(self, number: int) -> None:
        """A line past the limit spoils the record that it stands in, or else is one."""
        if self.position or not self.tags:
            self.finish()
        self.add_text(number, "")
        self.size, self.has_moves, self.in_comment = MAX_RECORD + 1, True, False

    def feed(self, number: int, line: str) -> None:
        """Take a stripped line that is not empty."""
        if self.in_comment and line[0] == "[" and self.comment_is_left_open(line):
            self.finish()
        if not self.in_comment and line[0] == "[":
            if match := PLAIN_TAG.fullmatch(line):
                self.add_tag(match[1], match[2], number)
                return
            if OPEN_TAG.match(line):
                line = self.with_rest_of_tag(line)
        end = 0
        while visible := VISIBLE.search(line, end):
            start = visible.start()
            if not self.in_comment and line[start] == "[" and (tag := match_tag(line, start)):
                name, value, end = tag
                self.add_tag(name, value, number)
            elif self.in_comment or self.is_movetext(number, line, start):
                end = self.add_movetext(number, line, start)
            else:
                end = self.add_prose(number, line, start)

    def comment_is_left_open(self, line: str) -> bool:
        """A comment may quote tags. If its } does not follow soon, they belong to the next record."""
        if not match_tag(line, 0) or "}" in line.partition("{")[0]:
            return False
        braces = (re.search("[{}]", coming) for coming in self.lines.peek(COMMENT_LOOKAHEAD))
        return "{" in line or next((brace[0] for brace in braces if brace), "{") == "{"

    def with_rest_of_tag(self, line: str) -> str:
        """Mail programs and editors wrap long tags."""
        for rest in map(str.strip, self.lines.peek(1)):
            if rest.endswith("]") and not rest.startswith("["):
                self.lines.skip(1)
                return f"{line} {rest}"
        return line

    def add_tag(self, name: str, value: str, number: int) -> None:
        name = SPELLINGS.get(name.lower(), name)
        if self.has_moves or not self.tags:
            self.finish()
        elif name in self.tags:
            if name not in SINGLE_TAGS:
                value = value if value == self.tags[name] else f"{self.tags[name]}; {value}"
            elif value != self.tags[name] or "FEN" in self.tags or len(self.tags) >= len(ROSTER):
                self.split_tags(name, number)
        self.size += len(name) + len(value)
        if self.size <= MAX_RECORD or not self.tags:
            self.tags[name] = value
            self.tag_lines.setdefault(name, number)
        if self.prose:
            self.prose.clear()

    def split_tags(self, repeated: str, number: int) -> None:
        """A repeated tag shows that a record had no moves. The next began at the widest gap after its FEN."""
        names = list(self.tags)
        if repeated == names[0] != "FEN":
            self.finish()
            return
        names = names[max(names.index(name) for name in (repeated, "FEN") if name in names) :]
        gaps = [below - above for above, below in pairwise([*(self.tag_lines[name] for name in names), number])]
        last = max(range(len(gaps)), key=lambda index: (gaps[index], index))
        later = [(name, self.tags.pop(name), self.tag_lines.pop(name)) for name in names[last + 1 :]]
        self.finish()
        for tag in later:
            self.add_tag(*tag)

    def is_movetext(self, number: int, line: str, start: int) -> bool:
        if line[start] in "{;" or RESULT_BEFORE_TAG.match(line, start):
            return True
        if NUMBERED_MOVE.match(line, start):
            from_the_start = self.has_moves and not (self.depth or self.position or "FEN" in self.tags)
            if from_the_start and FIRST_MOVE.match(line, start):
                self.finish()  # a game without tags, after one without a result
            return True
        if not (self.tags or self.has_moves):
            if line == "1.":  # a move number that was wrapped onto a line of its own
                return bool(ANY_MOVE.match("".join(self.lines.peek(2)).lstrip()))
            return bool(TWO_MOVES.match(line, start) or (self.position and ANY_MOVE.fullmatch(line.rstrip("!?"))))
        if self.depth or "{" in line or not WORDS_OR_RULE.search(line, start):
            return line[start] != "%"
        goes_on = line[start].isdigit() or (self.text and self.text[-1][0] == number - 1)
        has_move = ANY_MOVE.match(line, start) or (ANY_MOVE if goes_on else NUMBERED_MOVE).search(line, start)
        return bool(has_move) and line[start] != "%"

    def add_prose(self, number: int, line: str, start: int) -> int:
        tag = PLAIN_TAG.search(line, start + 1)
        end = tag.start() if tag else len(line)
        if not self.tags and not self.has_moves:
            self.finish()
        elif line[start] != "%" and len(self.prose) < COMMENT_LOOKAHEAD:
            self.prose.append((number, line[start:end]))
        return end

    def add_movetext(self, number: int, line: str, start: int) -> int:
        """Add the line up to its end, a result or a tag, and return where that is."""
        for above, words in self.prose:
            self.add_text(above, words if self.has_moves and ANY_MOVE.search(words) else f";{words}")
        self.prose.clear()
        at = start
        while True:
            if self.in_comment:
                if not (at := line.find("}", at) + 1):
                    break
                self.in_comment = False
            mark = STRUCTURE.search(line, at)
            self.has_moves = self.has_moves or bool(line[at : mark.start() if mark else None].strip())
            if mark is None or mark[0] == ";":
                break
            at = mark.end()
            if mark[0] == "{":
                self.in_comment = True
            elif mark[0] in "()":
                self.depth = max(0, self.depth + (1 if mark[0] == "(" else -1))
            elif mark[0] == "[":
                if mark.start() > start and match_tag(line, mark.start()):
                    self.add_text(number, line[start : mark.start()])
                    return mark.start()
            elif not self.depth:
                self.add_text(number, line[start : mark.start()])
                self.finish()
                return at
        self.add_text(number, line[start:])
        return len(line)

    def add_text(self, number: int, text: str) -> None:
        self.size += len(text) + (number - self.text[-1][0] if self.text else 0)
        if self.size <= MAX_RECORD or not self.text:
            self.text.append((number, text))

    def finish(self) -> None:
        if self.position:
            first, text = self.position[0], joined([self.position, *self.text])
            self.add(Record(0, first, "epd", text))
        elif self.tags or self.has_moves:
            first = next(iter(self.tag_lines.values())) if self.tags else self.text[0][0]
            fen_offset = self.tag_lines.get("FEN", first) - first
            text_offset = self.text[0][0] - first if self.text else 0
            self.add(Record(0, first, "pgn", joined(self.text), self.tags, None, fen_offset, text_offset))
        elif not self.text:
            return
        self.reset()

    def add(self, record: Record) -> None:
        self.found.append(record if self.size <= MAX_RECORD else Record(0, record.line, fault=TOO_LONG))


def joined(text: list[tuple[int, str]]) -> str:
    """Numbered lines as one text in which each keeps its distance from the first."""
    if len(text) < 2:
        return text[0][1] if text else ""
    return text[0][1] + "".join(
        ("\n" * min(below - above, MAX_RECORD) or " ") + line for (above, _), (below, line) in pairwise(text)
    )
