# cython: infer_types=True, wraparound=True
"""PGN: where its records begin and end, however they are spaced. A bare FEN opens one too."""

import re
from collections import deque
from itertools import pairwise

import cython

from matein.puzzles.patterns import pattern
from matein.puzzles.read.entry import Entry
from matein.puzzles.read.lines import Lines
from matein.puzzles.read.moves.notation import MOVE, NUMBER, RESULT
from matein.puzzles.read.record import MAX_RECORD, TOO_LONG, Record
from matein.puzzles.read.statements import DIRECTIVE
from matein.puzzles.read.tags import KNOWN, OPEN_TAG, PLAIN_TAG, ROSTER, SPELLINGS, match_tag

LOOKAHEAD = 60
"""Lines that are looked at, or held, to decide where one belongs."""
SINGLE_TAGS = {*ROSTER, "FEN", "Stipulation"}
GAME_RESULT = pattern(rf"(?<![\w/$=+-]){RESULT}")
ANY_MOVE = pattern(rf"(?<!\w){MOVE}")
NUMBERED_MOVE = pattern(rf"(?<!\w){NUMBER}[\s.…]*+{MOVE}")
FIRST_MOVE = pattern(rf"1\s?\.\s*+{MOVE}")
TWO_MOVES = pattern(rf"{MOVE}[\s!?,]++{MOVE}")
WORDS_OR_RULE = pattern(r"(?<!\w)[^\W\d]{3,}+(?!\w)|^[^\w()]{3,}+$|^(?i:#|no|nr)\W*+\d++\W*+$")
RESULT_BEFORE_TAG = pattern(rf"{RESULT}\s*+\[")
BRACE = pattern(r"\{")
BETWEEN_PROBLEMS = pattern(r"(?i)(?:begin|next|end|anfang|weiteres|ende|debut|asuivre|fin)(?:p\w*+)?")


def read_entry(record: Record) -> Entry:
    tags = record.fields
    return Entry(tags.get("PuzzleId"), tags, tags.get("FEN", "").strip(" ?") or None, record.text)


class PgnSplitter:
    """Is fed lines, and appends each record to `found` as soon as it is known to be complete."""

    def __init__(self, lines: Lines, found: list[Record]) -> None:
        self.lines = lines
        self.found = found
        self.above: deque[tuple[int, str]] = deque(maxlen=LOOKAHEAD)
        """The latest lines of words, which may be the title of the next record."""
        self.matches: dict[object, re.Match[str] | None] = {}
        self.comment_closes = self.last_line = 0
        self.reset()

    def reset(self) -> cython.void:
        self.tags: dict[str, str] = {}
        self.tag_lines: dict[str, int] = {}
        self.text: list[tuple[int, str]] = []
        self.prose: list[tuple[int, str]] = []
        """Lines of words: a remark if more movetext follows."""
        self.beside: list[str] = []
        self.position: tuple[int, str] | None = None
        self.has_moves = self.in_comment = False
        self.depth = self.size = 0

    def begin(self, number: cython.Py_ssize_t) -> cython.void:
        """Start a record on this line, with the lines of words that touch it, and any directive."""
        self.finish()
        self.last_line = number
        while self.above:
            above, words = self.above.pop()
            if above >= number - 1 or DIRECTIVE.match(words):
                number = above if above >= number - 1 else number
                self.beside.append(words)

    def take_title(self, number: cython.Py_ssize_t) -> str:
        """End the record, as another format begins on this line, and give that one the words that touch it."""
        self.begin(number)
        title = "\n".join(reversed(self.beside))
        self.reset()
        return title

    def add_position(self, number: cython.Py_ssize_t, line: str, placement: str) -> None:
        """Take a line with a bare FEN. Unless it has operations, its solution may stand below it."""
        if ";" in line or not self.tags:
            self.begin(number)
            self.position = (number, line)
            if ";" in line:
                self.finish()
        elif not self.has_moves and "FEN" not in self.tags and line.startswith(placement):
            self.add_tag("FEN", line, number)
        elif "k" not in placement.lower():  # no puzzle, but debris in this one
            self.add_movetext(number, line, 0)
        else:
            self.begin(number)
            self.position = (number, line)

    def add_too_long(self, number: int) -> None:
        """A line past the limit spoils the record that it stands in, or else is one."""
        if self.position or not self.tags:
            self.finish()
        self.add_text(number, "")
        self.size, self.has_moves, self.in_comment = MAX_RECORD + 1, True, False

    def feed(self, number: cython.Py_ssize_t, line: str) -> cython.void:
        """Take a stripped line that is not empty."""
        if self.in_comment and line[0] == "[" and self.comment_is_left_open(number, line):
            self.finish()
        if not self.in_comment and line[0] == "[" and line[-1] != "]" and OPEN_TAG.match(line):
            line = self.with_rest_of_tag(line)
        self.matches.clear()
        start: cython.Py_ssize_t = 0
        while start < len(line):
            if line[start].isspace():
                start += 1
            elif not self.in_comment and line[start] == "[" and (tag := match_tag(line, start)):
                name, value, start = tag
                self.add_tag(name, value, number)
            elif self.in_comment or self.is_movetext(number, line, start):
                start = self.add_movetext(number, line, start)
            else:
                start = self.add_prose(number, line, start)

    def next_match(self, wanted: re.Pattern[str], line: str, start: cython.Py_ssize_t) -> re.Match[str] | None:
        """Like `search`, but a line of many records is gone through once, and not once for each."""
        match = self.matches.get(wanted)
        if wanted not in self.matches or (match and match.start() < start):
            match = self.matches[wanted] = wanted.search(line, start)
        return match

    def comment_is_left_open(self, number: cython.Py_ssize_t, line: str) -> bool:
        """A comment may quote tags. If its } does not follow soon, they belong to the next record."""
        if number < self.comment_closes or not match_tag(line, 0) or "}" in line.partition("{")[0]:
            return False
        for below, coming in enumerate(self.lines.peek(0 if "{" in line else LOOKAHEAD), number + 1):
            if "}" in coming.partition("{")[0]:
                self.comment_closes = below
            if "{" in coming or "}" in coming:
                break
        return number >= self.comment_closes

    def with_rest_of_tag(self, line: str) -> str:
        """Mail programs and editors wrap long tags."""
        for rest in map(str.strip, self.lines.peek(1)):
            if rest.endswith("]") and not rest.startswith("["):
                self.lines.skip(1)
                return f"{line} {rest}"
        return line

    def add_tag(self, name: str, value: str, number: cython.Py_ssize_t) -> cython.void:
        name = name if name in KNOWN else SPELLINGS.get(name.lower(), name)
        if self.has_moves or not self.tags:
            self.begin(number)
        elif name in self.tags:
            if name not in SINGLE_TAGS:
                value = value if self.size > MAX_RECORD or value == self.tags[name] else f"{self.tags[name]}; {value}"
            elif value != self.tags[name] or "FEN" in self.tags or len(self.tags) >= len(ROSTER):
                self.split_tags(name, number)
        self.last_line, self.size = number, self.size + len(name) + len(value)
        if self.size <= MAX_RECORD or not self.tags:
            self.tags[name] = value
            self.tag_lines.setdefault(name, number)
        if self.prose:
            self.prose.clear()

    def split_tags(self, repeated: str, number: int) -> None:
        """A repeated tag shows that a record had no moves. The next began at the widest gap after its FEN."""
        names = list(self.tags)
        if repeated == names[0] != "FEN":
            self.begin(number)
            return
        names = names[max(names.index(name) for name in (repeated, "FEN") if name in names) :]
        gaps = [below - above for above, below in pairwise([*(self.tag_lines[name] for name in names), number])]
        last = max(range(len(gaps)), key=lambda index: (gaps[index], index))
        later = [(name, self.tags.pop(name), self.tag_lines.pop(name)) for name in names[last + 1 :]]
        self.finish()
        for tag in later:
            self.add_tag(tag[0], tag[1], tag[2])

    def is_movetext(self, number: cython.Py_ssize_t, line: str, start: cython.Py_ssize_t) -> bool:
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
            return bool(
                TWO_MOVES.match(line, start) or (self.position and not start and ANY_MOVE.fullmatch(line.rstrip("!?")))
            )
        if self.depth or self.next_match(BRACE, line, start) or not self.next_match(WORDS_OR_RULE, line, start):
            return True
        goes_on = line[start].isdigit() or (self.text and self.text[-1][0] == number - 1)
        return bool(ANY_MOVE.match(line, start) or self.next_match(ANY_MOVE if goes_on else NUMBERED_MOVE, line, start))

    def add_prose(self, number: cython.Py_ssize_t, line: str, start: cython.Py_ssize_t) -> cython.Py_ssize_t:
        tag = self.next_match(PLAIN_TAG, line, start + 1)
        end = tag.start() if tag else len(line)
        words = line[start:end].strip()
        if BETWEEN_PROBLEMS.fullmatch(words) and not self.tags:
            self.finish()
            self.above.clear()
            return end
        self.above.append((number, words))
        is_popeyes = self.position and (self.position[1][:4].lower() == "fors" or DIRECTIVE.match(words))
        if (self.position or self.tags) and (is_popeyes or number <= self.last_line + 1):
            self.last_line, self.size = number, self.size + len(words)
            self.beside += [words] if self.size <= MAX_RECORD else []
        elif not self.tags and not self.has_moves:
            self.finish()
        if (self.tags or self.has_moves) and len(self.prose) < LOOKAHEAD:
            self.prose.append((number, words))
        return end

    def add_movetext(self, number: cython.Py_ssize_t, line: str, start: cython.Py_ssize_t) -> cython.Py_ssize_t:
        """Add the line up to its end, a result or a tag, and return where that is."""
        for above, words in self.prose:
            self.add_text(above, words if self.has_moves and ANY_MOVE.search(words) else f";{words}")
        self.prose.clear()
        self.above.clear()
        at: cython.Py_ssize_t = start
        while True:
            if self.in_comment:
                if not (at := line.find("}", at) + 1):
                    break
                self.in_comment = False
            mark, after = next_structure(line, at)
            self.has_moves = self.has_moves or bool(line[at:mark].strip())
            if mark == len(line) or line[mark] == ";":
                break
            at = after
            if line[mark] == "{":
                self.in_comment = True
            elif line[mark] in "()":
                self.depth = max(0, self.depth + (1 if line[mark] == "(" else -1))
            elif line[mark] == "[":
                if mark > start and match_tag(line, mark):
                    self.add_text(number, line[start:mark])
                    return mark
            elif not self.depth:
                self.add_text(number, line[start:mark])
                self.finish()
                return at
        self.add_text(number, line[start:])
        return len(line)

    def add_text(self, number: cython.Py_ssize_t, text: str) -> cython.void:
        self.last_line, self.size = number, self.size + len(text) + (number - self.text[-1][0] if self.text else 0)
        if self.size <= MAX_RECORD or not self.text:
            self.text.append((number, text))

    def finish(self) -> cython.void:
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
        record.beside = "\n".join(self.beside)
        self.found.append(record if self.size <= MAX_RECORD else Record(0, record.line, fault=TOO_LONG))


@cython.cfunc
def next_structure(line: str, at: cython.Py_ssize_t) -> tuple[cython.Py_ssize_t, cython.Py_ssize_t]:
    """Where the next bracket, semicolon or result begins and ends: at the end of the line if there is none."""
    for index in range(at, len(line)):
        if line[index] in "{;()[":
            return index, index + 1
        may_be_result: cython.bint = line[index] in "01½*" and not (index and line[index - 1].isalnum())
        if may_be_result and index + 1 < len(line) and (line[index + 1].isdigit() or line[index + 1] == "."):
            continue  # a move number
        if may_be_result and (result := GAME_RESULT.match(line, index)):
            return index, result.end()
    return len(line), len(line)


def joined(text: list[tuple[int, str]]) -> str:
    """Numbered lines as one text in which each keeps its distance from the first."""
    if len(text) < 2:
        return text[0][1] if text else ""
    return text[0][1] + "".join(
        ("\n" * min(below - above, MAX_RECORD) or " ") + line for (above, _), (below, line) in pairwise(text)
    )
