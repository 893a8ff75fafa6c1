"""Popeye's input, from BeginProblem to EndProblem."""

import re
from collections.abc import Iterator

from matein.engine.mate.result import InvalidInput, quoted
from matein.puzzles.read.compositions.setup import Setup, fairy, twin_records, unread
from matein.puzzles.read.compositions.vocabulary import LANGUAGES, Language, meaning
from matein.puzzles.read.lines import Lines
from matein.puzzles.read.record import MAX_RECORD, TOO_LONG, Record

TAGS = {"author": "Author", "origin": "Source", "title": "PuzzleId", "award": "Award", "dedication": "Dedication"}
WHOLE_LINE = (*TAGS, "remark", "protocol")
Command = tuple[str, list[str]]


def language_of(line: str) -> Language | None:
    return next((known for known in LANGUAGES if meaning(line.split()[0], known.commands) == "beginproblem"), None)


def begins(line: str, lines: Lines) -> bool:
    """A command must follow, as a title may be "Begin" too."""
    language, words = language_of(line), f"{line} {lines.upcoming()}".split()
    return bool(language and len(words) > 1 and meaning(words[1], language.commands))


def read_records(number: int, line: str, lines: Lines, title: str) -> Iterator[Record]:
    language = language_of(line)
    assert language is not None
    commands: list[Command] = []
    start, size = number, 0
    for below, text in lines.with_those_while(number, line, lambda coming: not coming.startswith("[Event ")):
        size += len(text)
        for word in re.finditer(r"\S+", text):
            is_change = commands and commands[-1][0] in ("twin", "zeroposition") and meaning(word[0], language.changes)
            command = None if is_change else meaning(word[0], language.commands)
            if command in ("beginproblem", "nextproblem", "endproblem"):
                yield from records_of(commands, language, start, size)
                commands, start, size = [], below, 0
                if command == "endproblem":
                    return
            elif size > MAX_RECORD:
                break
            elif command in WHOLE_LINE:
                commands += [(command, [text[word.end() :].strip()]), ("", [])]
                break
            elif command or not commands:
                commands.append((command or "", [] if command else [word[0]]))
            else:
                commands[-1][1].append(word[0])
    yield from records_of(commands, language, start, size)


def records_of(commands: list[Command], language: Language, line: int, size: int) -> Iterator[Record]:
    if size > MAX_RECORD:
        yield Record(line=line, fault=TOO_LONG)
    elif commands:
        setup, record = Setup(language), Record(line=line, format="diagram")
        for command, tag in TAGS.items():
            if texts := [words[0] for name, words in commands if name == command]:
                record.fields[tag] = "; ".join(texts)
        try:
            for command, words in commands:
                obey(setup, command, words)
        except InvalidInput as fault:
            record.fault = [fault.code, str(fault)]
            yield record
            return
        twins = [words for command, words in commands if command in ("twin", "zeroposition")]
        yield from twin_records(record, setup, twins, any(command == "zeroposition" for command, _ in commands))


def obey(setup: Setup, command: str, words: list[str]) -> None:
    if command == "pieces":
        setup.add(words)
    elif command == "forsyth" and len(words) == 1:
        read_forsyth(setup, words[0])
    elif command == "stipulation":
        setup.stipulation = " ".join(words)
    elif command == "option":
        setup.set_options(words)
    elif command == "condition":
        raise fairy(" ".join(words))
    elif words and command not in (*WHOLE_LINE, "twin", "zeroposition"):
        raise unread(" ".join([command, *words]).strip())


def read_forsyth(setup: Setup, text: str) -> None:
    if fairy_piece := re.search(r"[.=+-]\w{1,2}", text):
        raise fairy(fairy_piece[0])
    ranks = re.sub(r"[1-8]", lambda empty: " " * int(empty[0]), text).split("/")
    if [len(rank) for rank in ranks] != [8] * 8:
        raise InvalidInput("bad_diagram", f"the diagram does not have eight ranks of eight squares: {quoted(text)}")
    for row, rank in enumerate(ranks):
        setup.men |= {(file, 7 - row): setup.symbol(man, man.isupper()) for file, man in enumerate(rank) if man != " "}
