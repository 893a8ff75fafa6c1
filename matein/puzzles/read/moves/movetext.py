# cython: infer_types=True
"""Reads movetext and plays its moves. Every token is either understood or reported."""

import cython
from cython.cimports.matein.engine.mate.board.board import Board
from cython.cimports.matein.engine.mate.board.notation import AMBIGUOUS, find_move
from cython.cimports.matein.engine.search.game import NO_MOVE
from cython.cimports.matein.puzzles.read.moves.tokens import Token, tokenize

from matein.engine.mate.result import InvalidInput, Notice, quoted
from matein.puzzles.puzzle import ClaimedMove
from matein.puzzles.read.moves.notation import ALPHABETS, languages_with

MAX_NESTING = 100
MAX_FAULTS = 10
DOUBTS = {"?", "??", "?!", "⁇", "⁈", "$2", "$4", "$6"}
OWN_COMMENT = "matein:"
"""Opens a finding in an annotated book, which is no claim of the record."""
BRACKET = Token("unreadable", "(")


class Written:
    """A move where it stands, or a token that is not understood."""

    def __init__(self, token: Token, line: cython.int, place: cython.int = 0) -> None:
        self.token, self.line, self.place, self.doubted = token, line, place, False
        self.alternatives: list[list[Written]] | None = None


class Movetext:
    """`moves` is the main line as PGN has it, and `opening` the comments before it. Raises InvalidInput."""

    def __init__(self, text: str, line: cython.int) -> None:
        self.tokens, self.line = tokenize(text), line
        self.moves: list[Written] = []
        self.letters: set[str] = set()
        self.opens_with_black = self.has_variations = False
        self.arrange()

    def arrange(self) -> cython.void:
        moves, line = self.moves, self.line
        outer: list[list[Written]] = []
        comments: list[str] = []
        place: cython.int = 0
        token: Token
        for token in self.tokens:
            kind = token.kind
            if kind == "move":
                place += 1
                moves.append(Written(token, line, place))
                if token.piece:
                    self.letters.add(token.piece)
                if token.promotion:
                    self.letters.add(token.promotion)
            elif kind == "dots":
                self.opens_with_black |= not self.moves and token.text != "."
            elif kind == "number":
                continue
            elif kind == "newline" or kind == "comment":
                line += token.text.count("\n")
                if kind == "comment" and not self.moves and not token.text.startswith("{ " + OWN_COMMENT):
                    comments.append(token.text.strip("{};") + "\n")
            elif kind == "mark":
                if moves and token.text in DOUBTS:
                    moves[len(moves) - 1].doubted = True
            elif kind == "open":
                if len(outer) == MAX_NESTING:
                    raise InvalidInput("too_deep", f"variations are nested more than {MAX_NESTING} deep", line)
                outer.append(moves)
                moves, self.has_variations = [], True
            elif kind == "close" and outer:
                variation, moves = moves, outer.pop()
                if moves:
                    last = moves[len(moves) - 1]
                    last.alternatives = last.alternatives or []
                    last.alternatives.append(variation)
                elif variation:
                    moves.append(Written(BRACKET, variation[0].line))
            elif kind == "unreadable" or kind == "close":
                moves.append(Written(token, line))
        if outer:
            self.moves.append(Written(BRACKET, line))
        self.opening = "".join(comments)


class Reading:
    """What moves mean in one language: `end` is the position after the `plies` legal moves of the main line.

    With `variations`, all `size` legal moves hang from `first_moves`.
    """

    def __init__(self, moves: list[Written], board: Board, language: str, variations: cython.bint) -> None:
        self.language, self.alphabet, self.end = language, ALPHABETS[language], board.copy()
        self.first_moves: list[ClaimedMove] = []
        self.faults: list[Notice] = []
        self.warnings: list[Notice] = []
        self.size, self.calls_mate = 0, False
        self.plies = self.follow(moves, self.first_moves if variations else None)

    def follow(self, moves: list[Written], siblings: list[ClaimedMove] | None) -> cython.int:
        """Play a line up to its first fault, add it to `siblings`, and count its moves."""
        count: cython.int = 0
        written: Written
        for written in moves:
            move = self.find(written)
            if siblings is not None:
                replies: list[ClaimedMove] = []
                if move != NO_MOVE:
                    called_mate: cython.bint = "#" in written.token.text
                    siblings.append(
                        ClaimedMove(move, written.line, written.doubted, called_mate, replies, written.place)
                    )
                    self.size, self.calls_mate = self.size + 1, self.calls_mate or called_mate
                for alternative in written.alternatives or ():
                    for _ in range(self.follow(alternative, siblings) if len(self.faults) < MAX_FAULTS else 0):
                        self.end.pop()
                siblings = replies
            if move == NO_MOVE:
                break
            self.end.push(move)
            count += 1
        return count

    def find(self, written: Written) -> cython.int:
        """The legal move, or else NO_MOVE with a fault."""
        token, board = written.token, self.end
        piece, promotion = self.alphabet.get(token.piece), self.alphabet.get(token.promotion)
        code = "unreadable_move"
        if token.kind != "move":
            message = describe_unreadable(token.text)
        else:
            cause = "has an unknown piece letter"
            if piece is not None and promotion is not None:
                move = find_move(
                    board.position, piece or token.mover, token.origins, token.target, promotion, board.chess960
                )
                if move > NO_MOVE:
                    return move
                code = "ambiguous_move" if move == AMBIGUOUS else "illegal_move"
                cause = "fits more than one piece" if move == AMBIGUOUS else "is illegal"
            message = f"{board.ply // 2 + 1}{'.' if board.white_to_move else '...'} {token.text} {cause}"
        if len(self.faults) < MAX_FAULTS:
            self.faults.append(Notice(code, message, written.line))
        return NO_MOVE


def describe_unreadable(token: str) -> str:
    if token.startswith("{"):
        return "a comment is never closed with }"
    if token in ("(", ")"):
        return "the brackets of a variation are unmatched, or stand before any move"
    return f"{quoted(token)} is not a move"


def play(movetext: Movetext, board: Board, variations: cython.bint) -> Reading:
    """The reading of the moves in the language in which most of them are legal. `board` is left as it is."""
    readings: list[Reading] = []
    for language in languages_with(frozenset(movetext.letters)):
        reading = Reading(movetext.moves, board, language, variations)
        if language == "English" and not reading.faults:
            return reading
        readings.append(reading)
    best = max(readings, key=merit)
    if readings[0].language == "English" and best.faults:
        return readings[0]
    rivals = [other for other in readings if not other.faults and other.end.fen() != best.end.fen()]
    if readings[0].language == "English":
        fault = readings[0].faults[0]
        message = f"{fault.message} in English, so the piece letters were read as {best.language}"
        best.warnings.append(Notice("piece_letters", message, fault.line))
    elif rivals:
        message = f"the piece letters can be {best.language} or {rivals[0].language}; write them in English"
        best.faults.append(Notice("ambiguous_move", message, movetext.moves[0].line))
    return best


def merit(reading: Reading) -> tuple[bool, int]:
    return not reading.faults, reading.plies


def play_keys(text: str, board: Board, line: int) -> Reading:
    """Moves that are each a first move."""
    movetext = Movetext(text, line)
    if len(movetext.moves) > 1:
        movetext.moves[0].alternatives = [[other] for other in movetext.moves[1:]]
        del movetext.moves[1:]
    return play(movetext, board, True)


def read_move(text: str, board: Board) -> int:
    """One move in any notation, perhaps with its number and marks. Raises InvalidInput."""
    reading = play_keys(text, board, 0)
    if reading.warnings:  # one move cannot show that an English letter is of another language
        reading = Reading(Movetext(text, 0).moves, board, "English", True)
    if reading.faults:
        raise InvalidInput(reading.faults[0].code, reading.faults[0].message)
    if len(reading.first_moves) != 1:
        raise InvalidInput("unreadable_move", f"{quoted(text)} is not one move")
    return reading.first_moves[0].move
