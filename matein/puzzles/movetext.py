"""Reads movetext and plays its moves. Every token is either understood or reported."""

import re
from dataclasses import dataclass, field

import chess

from matein.engine.mate.result import Notice
from matein.puzzles.notation import ALPHABETS, DASH, MOVE, NULL_MOVE, NUMBER, RESULT, languages_with, move_parts
from matein.puzzles.patterns import pattern
from matein.puzzles.plain_moves import plain_move
from matein.puzzles.puzzle import ClaimedMove
from matein.puzzles.record import InvalidRecord, quoted

MAX_NESTING = 100
MAX_FAULTS = 10
DOUBTS = {"?", "??", "?!", "⁇", "⁈", "$2", "$4", "$6"}
REMARK = r"(?:[-+=/±∓⩱⩲∞□⨀→↑⇆∆#†‡≠.…,–—−]+|(?i:e\.?\s?p\.?|N|TN|ch|(?:check)?mate|matt?|resigns|zugzwang|zz)(?![\w-]))"
TOKEN = pattern(
    rf"""[^\S\n]*(?:{NUMBER}(?!\s?{DASH}\s?[01])[^\S\n]*)?(?:
        (?P<move>{MOVE}|(?:{NULL_MOVE})(?![-\w]))
      | (?P<newline>\n(?:%.*)?)
      | (?P<comment>\{{[^}}]*\}}|;.*)
      | (?P<open>\() | (?P<close>\))
      | (?P<mark>[!?‼⁇⁈⁉]+|\$\d+)
      | {RESULT} | {REMARK} | \Z | (?={NUMBER})(?<=\s)
      | (?P<unreadable>\{{[^}}]*|[^\s(){{]+)
    )""",
    re.VERBOSE,
)


@dataclass(slots=True)
class Written:
    """A move as it is written, or a token that is not understood."""

    token: str
    line: int
    parts: tuple[str, str, str] | None
    doubted: bool = False
    alternatives: tuple[list["Written"], ...] = ()


@dataclass(slots=True)
class Movetext:
    text: str = ""
    line: int = 0
    moves: list[Written] = field(default_factory=list)
    opening: str = ""
    """The comments before the first move."""
    letters: set[str] = field(default_factory=set)
    """The piece letters that it uses."""


@dataclass(slots=True)
class Reading:
    """What movetext means in one language."""

    language: str
    end: chess.Board
    """The position after the main line, as far as that is legal."""
    first_moves: list[ClaimedMove] = field(default_factory=list)
    faults: list[Notice] = field(default_factory=list)
    plies: int = 0
    """The legal moves of the main line."""
    warnings: list[Notice] = field(default_factory=list)


def read_movetext(text: str, line: int) -> Movetext:
    movetext = Movetext(text, line)
    moves = movetext.moves
    outer: list[list[Written]] = []
    for match in TOKEN.finditer(text):
        if (kind := match.lastgroup) is None:
            continue
        token = match[kind]
        if kind == "move":
            parts = move_parts(token)
            movetext.letters.add(parts[0])
            movetext.letters.add(parts[2])
            moves.append(Written(token, line, parts))
        elif kind == "newline":
            line += 1
        elif kind == "comment":
            line += token.count("\n")
            if not movetext.moves:
                movetext.opening += token.strip("{};") + "\n"
        elif kind == "mark":
            if moves and token in DOUBTS:
                moves[-1].doubted = True
        elif kind == "open":
            if len(outer) == MAX_NESTING:
                raise InvalidRecord("too_deep", f"variations are nested more than {MAX_NESTING} deep", line)
            outer.append(moves)
            moves = []
        elif kind == "close" and outer:
            variation, moves = moves, outer.pop()
            if moves:
                moves[-1].alternatives += (variation,)
            elif variation:
                moves.append(Written("(", variation[0].line, None))
        else:
            moves.append(Written(token, line, None))
    if outer:
        movetext.moves.append(Written("(", line, None))
    return movetext


def play(movetext: Movetext, board: chess.Board, *, variations: bool) -> Reading:
    """The reading of the moves in the language in which most of them are legal. `board` is left as it is."""
    readings = []
    for language in languages_with(frozenset(movetext.letters)):
        reading = Reading(language, board.copy())
        reading.plies = follow(movetext.moves, reading.end, reading.first_moves, reading, variations)
        if language == "English" and not reading.faults:
            return reading
        readings.append(reading)
    best = max(readings, key=lambda reading: (not reading.faults, reading.plies))
    if readings[0].language == "English" and best.faults:
        return readings[0]
    if readings[0].language == "English":
        fault = readings[0].faults[0]
        message = f"{fault.message} in English, so the piece letters were read as {best.language}"
        best.warnings.append(Notice("piece_letters", message, fault.line))
    elif rival := next((other for other in readings if not other.faults and other.end != best.end), None):
        message = f"the piece letters can be {best.language} or {rival.language}; write them in English"
        best.faults.append(Notice("ambiguous_move", message, movetext.moves[0].line))
    return best


def follow(
    moves: list[Written], board: chess.Board, siblings: list[ClaimedMove], reading: Reading, variations: bool
) -> int:
    """Play a line on `board` up to its first fault, add it to `siblings`, and count its moves."""
    alphabet = ALPHABETS[reading.language]
    for count, written in enumerate(moves):
        claimed = None
        try:
            move = legal_move(written, board, alphabet, variations)
            claimed = ClaimedMove(move, written.line, written.doubted, "#" in written.token)
            siblings.append(claimed)
        except InvalidRecord as fault:
            if len(reading.faults) < MAX_FAULTS:
                reading.faults.append(Notice(fault.code, str(fault), written.line))
        if variations:
            for alternative in written.alternatives:
                follow(alternative, board.copy(stack=False), siblings, reading, variations)
        if claimed is None:
            return count
        board.push(claimed.move)
        siblings = claimed.replies
    return len(moves)


def legal_move(written: Written, board: chess.Board, alphabet: dict[str, str], may_pass: bool) -> chess.Move:
    if written.parts is None:
        raise InvalidRecord("unreadable_move", describe_unreadable(written.token))
    piece, squares, promotion = written.parts
    try:
        if not promotion and (move := plain_move(board, alphabet[piece], squares)):
            return move
        move = board.parse_san(alphabet[piece] + squares + alphabet[promotion])
        if move or (may_pass and not board.is_check()):
            return move
    except KeyError:
        raise InvalidRecord("unreadable_move", f"{numbered(written, board)} has an unknown piece letter") from None
    except chess.AmbiguousMoveError:
        raise InvalidRecord("ambiguous_move", f"{numbered(written, board)} fits more than one piece") from None
    except ValueError:
        pass
    raise InvalidRecord("illegal_move", f"{numbered(written, board)} is illegal")


def describe_unreadable(token: str) -> str:
    if token.startswith("{"):
        return "a comment is never closed with }"
    if token in ("(", ")"):
        return "the brackets of a variation are unmatched, or stand before any move"
    return f"{quoted(token)} is not a move"


def numbered(written: Written, board: chess.Board) -> str:
    return f"{board.fullmove_number}{'.' if board.turn else '...'} {written.token}"
