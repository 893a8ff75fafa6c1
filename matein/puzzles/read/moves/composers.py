# cython: infer_types=True, wraparound=True
"""Reads a solution as composers write it, where the move numbers show the branches: `1.Ra5? a6! 1.Ra6! bxa6`."""

import cython
from cython.cimports.matein.engine.mate.board.board import Board
from cython.cimports.matein.puzzles.read.moves.movetext import Movetext, Reading, Written, play
from cython.cimports.matein.puzzles.read.moves.tokens import Token

from matein.puzzles.patterns import pattern
from matein.puzzles.read.moves.movetext import DOUBTS, MAX_NESTING
from matein.puzzles.read.moves.notation import PIECE

MAX_MOVES = 50_000
"""Counted with a copy of what follows for every move in a list such as `Bc7/Bd6`."""
LONGEST_WIDE = 19
"""Moves of a solution that is told from a game by its variations."""
WORD = pattern(r"(?i)(?:but|try|tries|key|set|play|solution|waiting|dual|etc|zugzwang)?[.,;:]*+")
THREAT = pattern(r"(?i);?threat(?:s|ens|ening)?:?")
ANY_MOVE = pattern(rf"(?:{PIECE}?~|any)[!?]*+")
PASS = "--"


class NotNumbered(Exception):
    """The move numbers do not add up to a solution."""


class Fork:
    """A move with all that answers it. It stands `copies` times in the solution."""

    def __init__(self, written: Written, copies: int) -> None:
        self.written, self.copies = written, copies
        self.replies: list[Fork] = []


class NumberedSolution:
    """Raises NotNumbered. `path` holds the start and then, for each ply, the moves that the next ply answers."""

    def __init__(self, movetext: Movetext, board: Board) -> None:
        self.line = movetext.line
        self.start = Fork(Written(Token("remark", ""), self.line), 1)
        self.path = [[self.start]]
        self.outer: list[list[list[Fork]]] = []
        self.ply = self.ply_in_pgn = self.size = self.place = 0
        self.is_threat = False
        self.is_pgn = True
        """Whether PGN reads the text in the same way."""
        first_ply = 2 * min(move_numbers(movetext, False), default=1) + (not board.white_to_move)
        number, previous = None, ""
        for token in movetext.tokens:
            if token.kind == "number":
                number = int(token.text)
                self.ply = 2 * number - first_ply
            elif token.kind == "dots":
                if number is not None and (token.text != "." or previous == "dots"):
                    self.ply = 2 * number + 1 - first_ply
            elif token.kind not in ("remark", "separator"):
                number = number if token.kind == "newline" else None
                self.take(token, previous == "separator")
            previous = token.kind
        if self.outer:
            raise NotNumbered

    def take(self, token: Token, is_beside: bool) -> None:
        if token.kind == "move":
            self.place += 1
            self.add(token, is_beside)
        elif THREAT.fullmatch(token.text):
            self.is_threat, self.is_pgn = True, False
        elif token.kind in ("newline", "comment"):
            self.line += token.text.count("\n")
        elif token.kind == "mark":
            self.path[-1][-1].written.doubted |= token.text in DOUBTS
        elif token.text in ("(", "["):
            self.outer.append(self.path)
            self.ply = self.ply_in_pgn = len(self.path) - 2
        elif token.text in (")", "]") and self.outer:
            self.path = self.outer.pop()
            self.ply = self.ply_in_pgn = len(self.path) - 1
        elif ANY_MOVE.fullmatch(token.text):  # it does not say which moves, so what follows cannot be checked
            self.add(token, is_beside, is_shown=False)
            self.is_pgn = False
        elif WORD.fullmatch(token.text):
            self.is_pgn = False
        else:
            self.add(token, is_beside)

    def add(self, token: Token, is_beside: bool, is_shown: bool = True) -> None:
        ply = len(self.path) - 2 if is_beside else self.ply
        if not 0 <= ply <= min(len(self.path), MAX_NESTING):
            raise NotNumbered
        if ply == len(self.path) or (self.is_threat and ply > 1):  # set play, or a threat
            passing = self.attach(Token("move", PASS), self.path[ply - 1])
            self.path, self.is_threat = [*self.path[:ply], [passing]], False
        fork = self.attach(token, self.path[ply] if is_shown else [])
        self.path = [*self.path[: ply + 1], [*self.path[-1], fork] if is_beside else [fork]]
        self.is_pgn &= ply == self.ply_in_pgn
        self.ply = self.ply_in_pgn = ply + 1

    def attach(self, token: Token, parents: list[Fork]) -> Fork:
        fork = Fork(
            Written(token, self.line, 0 if token.text == PASS else self.place), sum(parent.copies for parent in parents)
        )
        for parent in parents:
            parent.replies.append(fork)
        self.size += fork.copies + len(self.path[-1])
        if self.size > MAX_MOVES:
            raise NotNumbered
        return fork


def move_numbers(movetext: Movetext, only_whites: cython.bint) -> list[int]:
    """Those that a dot follows."""
    tokens: list[Token] = movetext.tokens
    numbers = []
    for at in range(len(tokens) - 1):
        number: Token = tokens[at]
        dots: Token = tokens[at + 1]
        if number.kind == "number" and dots.kind == "dots":
            is_blacks = dots.text != "." or (at + 2 < len(tokens) and tokens[at + 2].kind == "dots")
            if not (only_whites and is_blacks):
                numbers.append(int(number.text))
    return numbers


def as_line(forks: list[Fork]) -> list[Written]:
    """The main line with its variations. It passes over tries, threats and set play."""
    if not forks:
        return []
    main, *others = sorted(forks, key=lambda fork: (fork.written.token.text == PASS, fork.written.doubted))
    written = Written(main.written.token, main.written.line, main.written.place)
    written.doubted, written.alternatives = main.written.doubted, [as_line([other]) for other in others]
    return [written, *as_line(main.replies)]


def is_wide(movetext: Movetext) -> bool:
    """Whether its many moves are those of short variations that stand without parentheses."""
    numbers = move_numbers(movetext, False)
    return len(numbers) > 2 * len(set(numbers)) and max(numbers) - min(numbers) < LONGEST_WIDE


def play_solution(movetext: Movetext, board: Board) -> Reading:
    """As PGN, unless the move numbers give another reading that is no less legal."""
    as_pgn = play(movetext, board, True)
    numbers = move_numbers(movetext, True)
    goes_straight_on = len(numbers) < 2 or numbers == list(range(numbers[0], numbers[0] + len(numbers)))
    if not as_pgn.faults and not movetext.has_variations and goes_straight_on:
        return as_pgn
    try:
        solution = NumberedSolution(movetext, board)
    except NotNumbered:
        return as_pgn
    if solution.is_pgn:
        return as_pgn
    moves, movetext.moves = movetext.moves, as_line(solution.start.replies)
    as_numbered, movetext.moves = play(movetext, board, True), moves
    return as_numbered if (not as_numbered.faults, as_numbered.size) >= (not as_pgn.faults, as_pgn.size) else as_pgn
