"""A problem as composers give it: men on squares, a stipulation, and twins that change them."""

import re
from collections import deque
from collections.abc import Iterable, Iterator
from dataclasses import dataclass, field, replace
from string import ascii_lowercase

from matein.engine.mate.result import InvalidInput, quoted
from matein.puzzles.read.compositions.vocabulary import Language, meaning
from matein.puzzles.read.record import Record

Square = tuple[int, int]
"""File and rank, from 0."""
SQUARE = "[a-h][1-8]"
CASTLINGS = {"K": ("e1", "h1"), "Q": ("e1", "a1"), "k": ("e8", "h8"), "q": ("e8", "a8")}
MIRRORS = {
    "h1": lambda file, rank: (7 - file, rank),
    "a8": lambda file, rank: (file, 7 - rank),
    "h8": lambda file, rank: (7 - rank, 7 - file),
}
MAX_TWINS = len(ascii_lowercase)


def unread(text: str) -> InvalidInput:
    return InvalidInput("unread_directive", f"{quoted(text)} is not read, and could change the question")


def fairy(text: str) -> InvalidInput:
    return InvalidInput("fairy", f"{quoted(text)} is not orthodox chess")


def square_of(name: str) -> Square:
    if not re.fullmatch(SQUARE, name.lower()):
        raise InvalidInput("bad_diagram", f"{quoted(name)} is no square")
    return "abcdefgh".index(name[0].lower()), int(name[1]) - 1


@dataclass
class Setup:
    """Its methods raise InvalidInput."""

    language: Language
    men: dict[Square, str] = field(default_factory=dict)
    stipulation: str = ""
    no_castling: list[str] = field(default_factory=list)
    en_passant: str = "-"

    def symbol(self, letter: str, is_white: bool) -> str:
        if len(letter) != 1 or letter.lower() not in self.language.letters:
            hint = " (N is a nightrider here, and S a knight)" if letter.lower() == "n" else ""
            raise InvalidInput("fairy", f"the piece {quoted(letter)} is not orthodox chess{hint}")
        symbol = "kqrbnp"[self.language.letters.index(letter.lower())]
        return symbol.upper() if is_white else symbol

    def add(self, words: Iterable[str], may_replace: bool = False) -> None:
        """Words such as `white Kc8 Pa7b7 black Ka8`."""
        colour = None
        for word in words:
            if named := meaning(word, self.language.colours):
                colour = named
            elif colour == "neutral" or not (match := re.fullmatch(rf"(\D*?)((?:{SQUARE})++)", word, re.IGNORECASE)):
                raise fairy(f"neutral {word}" if colour == "neutral" else word)
            elif not colour:
                raise InvalidInput("bad_diagram", f"{quoted(word)} has no colour")
            else:
                for name in re.findall("..", match[2]):
                    if square_of(name) in self.men and not may_replace:
                        raise InvalidInput("bad_diagram", f"two men stand on {name}")
                    self.men[square_of(name)] = self.symbol(match[1] or self.language.letters[-1], colour == "white")

    def take(self, name: str) -> str:
        if square_of(name) not in self.men:
            raise InvalidInput("bad_diagram", f"the twin changes {name}, where no man stands")
        return self.men.pop(square_of(name))

    def set_options(self, words: Iterable[str]) -> None:
        """Most only shape Popeye's output."""
        option = None
        for word in words:
            if option in ("nocastling", "enpassant") and re.fullmatch(f"(?:{SQUARE})++", word.lower()):
                squares = re.findall("..", word.lower())
                self.no_castling = self.no_castling + squares * (option == "nocastling")
                self.en_passant = squares[len(squares) // 2] if option == "enpassant" else self.en_passant
            elif not word.isdecimal() and not (option := meaning(word, self.language.options)):
                raise unread(word)

    def twin(self, words: list[str], previous: "Setup | None") -> "Setup":
        """With the changes made to this one or, if they are continued, to the previous twin, unless that failed."""
        commands: list[tuple[str, deque[str]]] = []
        for word in words:
            if command := meaning(word, self.language.changes):
                commands.append((command, deque()))
            elif commands:
                commands[-1][1].append(word)
            else:
                raise unread(" ".join(words))
        base = previous if commands and commands[0][0] == "continued" else self
        if base is None:
            raise InvalidInput("bad_diagram", "the twin continues one that cannot be read")
        twin = replace(base, men=dict(base.men))
        for command, operands in commands:
            twin.change(command, list(operands))
        return twin

    def change(self, command: str, operands: list[str]) -> None:
        squares = re.findall(SQUARE, " ".join(operands).lower())
        match command, operands:
            case "continued", []:
                pass
            case "stipulation", [_, *_]:
                self.stipulation = " ".join(operands)
            case "add", [_, _, *_]:
                self.add(operands, may_replace=True)
            case "remove", [_, *_] if "".join(squares) == "".join(operands).lower():
                for name in squares:
                    self.take(name)
            case "move", [origin, target]:
                self.men[square_of(target)] = self.take(origin)
            case "exchange", [one, other]:
                self.men[square_of(other)], self.men[square_of(one)] = self.take(one), self.take(other)
            case "rotate", ["90" | "180" | "270" as angle]:
                for _ in range(int(angle) // 90):
                    self.men = {(7 - rank, file): man for (file, rank), man in self.men.items()}
            case "mirror", _ if len(squares) == 2:
                self.mirror(*sorted(squares))
            case "shift", _ if len(squares) == 2:
                self.shift(*map(square_of, squares))
            case _:
                raise (fairy if command == "condition" else unread)(" ".join([command, *operands]))

    def mirror(self, one: str, other: str) -> None:
        if (one, other) == ("a8", "h1"):
            self.men = {(rank, file): man for (file, rank), man in self.men.items()}
        elif one == "a1" and other in MIRRORS:
            self.men = {MIRRORS[other](*square): man for square, man in self.men.items()}
        else:
            raise unread(f"mirror {one}<-->{other}")

    def shift(self, origin: Square, target: Square) -> None:
        files, ranks = target[0] - origin[0], target[1] - origin[1]
        self.men = {(file + files, rank + ranks): man for (file, rank), man in self.men.items()}
        if not all(0 <= coordinate < 8 for square in self.men for coordinate in square):
            raise InvalidInput("bad_diagram", "the twin shifts a man off the board")

    def placement(self) -> str:
        ranks = ["".join(self.men.get((file, rank), "1") for file in range(8)) for rank in range(7, -1, -1)]
        return re.sub("1+", lambda empty: str(len(empty[0])), "/".join(ranks))

    def fen(self) -> str:
        """Black starts in help play of whole moves, and where it is to be mated. Unmoved men may castle."""
        black_starts = re.match(r"(?i)\s*(?:h[#=]\s?\d++(?![.,]5)|#-)", self.stipulation)
        rights = [
            right
            for right, squares in CASTLINGS.items()
            if [self.men.get(square_of(name)) for name in squares] == list("KR" if right.isupper() else "kr")
            and not set(squares) & set(self.no_castling)
        ]
        return f"{self.placement()} {'b' if black_starts else 'w'} {''.join(rights) or '-'} {self.en_passant} 0 1"


def twin_records(first: Record, setup: Setup, twins: list[list[str]], is_zero: bool = False) -> Iterator[Record]:
    """A record for the diagram, unless it is a zero position, and one for each twin. `first` holds what they share."""
    changes = twins if is_zero else [[], *twins]
    if len(changes) > MAX_TWINS:
        yield replace(first, fault=["too_long", f"the problem has more than {MAX_TWINS} twins"])
        return
    twin: Setup | None = setup
    for letter, words in zip(ascii_lowercase, changes, strict=False):
        record = replace(first, fields=dict(first.fields), text="" if twins else first.text)
        if twins:
            record.fields["PuzzleId"] = f"{first.fields.get('PuzzleId') or f'line {first.line}'} {letter})"
        try:
            previous, twin = twin, None
            twin = setup.twin(words, previous)
            record.fields |= {"FEN": twin.fen(), "Stipulation": twin.stipulation}
        except InvalidInput as fault:
            record.fault = [fault.code, str(fault)]
        yield record
