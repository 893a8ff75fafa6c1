"""Reads a solution as composers write it, where the move numbers show the branches: `1.Ra5? a6! 1.Ra6! bxa6`."""

from dataclasses import dataclass, field, replace

import chess

from matein.puzzles.movetext import DOUBTS, MAX_NESTING, TOKEN, Movetext, Reading, Written, play
from matein.puzzles.notation import NUMBER, PIECE, move_parts
from matein.puzzles.patterns import pattern
from matein.puzzles.puzzle import ClaimedMove

MAX_MOVES = 50_000
"""Counted with a copy of what follows for every move in a list such as `Bc7/Bd6`."""
ANY_NUMBER = pattern(r"(?<![\w$])(\d{1,5})\s?[.…]")
WHITE_NUMBER = pattern(r"(?<![\w$])(\d{1,5})\s?\.(?!\s?\.)")
LEADING_NUMBER = pattern(rf"\s*(?={NUMBER})(\d+)")
ELLIPSIS = pattern(r"[\s\d]*(?:\.\s?\.|\.?\s?…)")
WORD = pattern(r"(?i)(?:but|try|tries|key|set|play|solution|waiting|dual|etc|zugzwang)?[.,;:]*")
THREAT = pattern(r"(?i);?threat(?:s|ens|ening)?:?")
ANY_MOVE = pattern(rf"(?:{PIECE}?~|any)[!?]*")
COMMENT = pattern(r"\{[^}]*+\}?|;.*")
BRACKETS = str.maketrans("[]", "()")
SEPARATORS = ("/", "/ ", ",", ", ")
PASS = "--"


class NoOutline(Exception):
    """The move numbers do not add up to a solution."""


@dataclass(slots=True)
class Branch:
    written: Written
    replies: list["Branch"] = field(default_factory=list)
    copies: int = 1


class Outline:
    """Raises NoOutline. `path` holds the start and then, for each ply, the moves that the next ply answers."""

    def __init__(self, text: str, line: int, board: chess.Board) -> None:
        self.line = line
        self.start = Branch(Written("", line, None))
        self.path = [[self.start]]
        self.outer: list[list[list[Branch]]] = []
        self.ply = self.ply_in_pgn = self.size = 0
        self.is_threat = False
        self.is_pgn = True
        """Whether PGN reads the text in the same way."""
        self.first_ply = 2 * min(move_numbers(text), default=1) + (board.turn == chess.BLACK)
        self.read(text.translate(BRACKETS))

    def read(self, text: str) -> None:
        number = None
        for match in TOKEN.finditer(text):
            if numbered := LEADING_NUMBER.match(match[0]):
                number = int(numbered[1])
                self.ply = 2 * number - self.first_ply
            if number is not None and ELLIPSIS.match(match[0]):
                self.ply = 2 * number + 1 - self.first_ply
            if kind := match.lastgroup:
                number = number if kind == "newline" else None
                self.take(kind, match[kind], is_beside=text.endswith(SEPARATORS, 0, match.start(kind)))
        if self.outer:
            raise NoOutline

    def take(self, kind: str, token: str, is_beside: bool) -> None:
        if kind == "move":
            self.add(Written(token, self.line, move_parts(token)), is_beside)
        elif THREAT.fullmatch(token):
            self.is_threat, self.is_pgn = True, False
        elif kind in ("newline", "comment"):
            self.line += token.count("\n")
        elif kind == "mark":
            self.path[-1][-1].written.doubted |= token in DOUBTS
        elif kind == "open":
            self.outer.append(self.path)
            self.ply = self.ply_in_pgn = len(self.path) - 2
        elif kind == "close" and self.outer:
            self.path = self.outer.pop()
            self.ply = self.ply_in_pgn = len(self.path) - 1
        elif ANY_MOVE.fullmatch(token):  # it does not say which moves, so what follows cannot be checked
            self.add(Written(token, self.line, None), is_beside, is_shown=False)
            self.is_pgn = False
        elif WORD.fullmatch(token):
            self.is_pgn = False
        else:
            self.add(Written(token, self.line, None), is_beside)

    def add(self, written: Written, is_beside: bool, is_shown: bool = True) -> None:
        ply = len(self.path) - 2 if is_beside else self.ply
        if not 0 <= ply <= min(len(self.path), MAX_NESTING):
            raise NoOutline
        if ply == len(self.path) or (self.is_threat and ply > 1):  # set play, or a threat
            passing = self.attach(Written(PASS, self.line, move_parts(PASS)), self.path[ply - 1])
            self.path, self.is_threat = [*self.path[:ply], [passing]], False
        branch = self.attach(written, self.path[ply] if is_shown else [])
        self.path = [*self.path[: ply + 1], [*self.path[-1], branch] if is_beside else [branch]]
        self.is_pgn &= ply == self.ply_in_pgn
        self.ply = self.ply_in_pgn = ply + 1

    def attach(self, written: Written, parents: list[Branch]) -> Branch:
        branch = Branch(written, copies=sum(parent.copies for parent in parents))
        for parent in parents:
            parent.replies.append(branch)
        self.size += branch.copies + len(self.path[-1])
        if self.size > MAX_MOVES:
            raise NoOutline
        return branch


def move_numbers(text: str) -> list[int]:
    return [int(number) for number in ANY_NUMBER.findall(COMMENT.sub("", text))]


def as_line(branches: list[Branch]) -> list[Written]:
    """The main line with its variations. It passes over tries, threats and set play."""
    if not branches:
        return []
    main, *others = sorted(branches, key=lambda branch: (branch.written.token == PASS, branch.written.doubted))
    alternatives = tuple(as_line([other]) for other in others)
    return [replace(main.written, alternatives=alternatives), *as_line(main.replies)]


def count(claims: list[ClaimedMove]) -> int:
    return sum(1 + count(claim.replies) for claim in claims)


def goes_straight_on(text: str) -> bool:
    """Whether White's move numbers go up one by one."""
    numbers = [int(number) for number in WHITE_NUMBER.findall(text)]
    return not numbers or numbers == list(range(numbers[0], numbers[0] + len(numbers)))


def play_solution_text(movetext: Movetext, board: chess.Board) -> Reading:
    """As PGN, unless the move numbers give another reading that is no less legal."""
    as_pgn = play(movetext, board, variations=True)
    if not as_pgn.faults and "(" not in movetext.text and goes_straight_on(movetext.text):
        return as_pgn
    try:
        outline = Outline(movetext.text, movetext.line, board)
    except NoOutline:
        return as_pgn
    if outline.is_pgn:
        return as_pgn
    as_outline = play(replace(movetext, moves=as_line(outline.start.replies)), board, variations=True)
    return max(as_outline, as_pgn, key=lambda reading: (not reading.faults, count(reading.first_moves)))
