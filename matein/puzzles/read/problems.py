# cython: infer_types=True
"""Reads the chess in a record, and chooses the position that is the puzzle."""

import re
from dataclasses import dataclass

import cython
from cython.cimports.matein.engine.mate.board.board import Board
from cython.cimports.matein.engine.mate.board.fen import Diagram
from cython.cimports.matein.engine.mate.board.validation import validate
from cython.cimports.matein.puzzles.read.moves.movetext import Movetext, Reading, play

from matein.engine.mate.board.board import NULL_MOVE
from matein.engine.mate.board.fen import STARTING_FEN
from matein.engine.mate.board.history import with_history
from matein.engine.mate.result import InvalidInput, Notice, quoted
from matein.puzzles.puzzle import Puzzle
from matein.puzzles.read.claims import themed_length, weigh
from matein.puzzles.read.entry import Entry
from matein.puzzles.read.moves.composers import is_wide, play_solution
from matein.puzzles.read.moves.movetext import play_keys
from matein.puzzles.read.record import Record
from matein.puzzles.read.statements import SILENT, Statement, read_stipulation

LONGEST_SOLUTION = 40
"""Plies after a FEN. More, without a stated length, make a game."""
STANDARD_VARIANTS = {"", "?", "standard", "normal", "chess", "classical", "orthodox", "fromposition", "setup"}
ABOUT_THE_STIPULATION = ("not_direct_mate", "conflict", "bad_length")
SIDES = ("Black", "White")


@cython.cclass
@dataclass
class Start:
    board: Board
    reading: Reading
    warnings: list[Notice]


def read_puzzle(
    record: Record, entry: Entry, position: str, warnings: list[Notice], asked: str | None = None
) -> Puzzle:
    """`asked` is a stipulation in place of the record's. Adds to `warnings`. Raises InvalidInput."""
    fen_line = record.line + record.fen_offset
    movetext = Movetext("" if entry.is_diagram else entry.moves, record.line + record.text_offset)
    diagram = read_diagram(entry, movetext, warnings, fen_line)
    from_the_start = diagram.has_full_array()
    try:
        claims = weigh(entry, movetext.opening + diagram.rest, record.beside, from_the_start)
    except InvalidInput as fault:
        if not asked or fault.code not in ABOUT_THE_STIPULATION:
            raise
    if asked:
        claims = read_stipulation(asked)
    if not diagram.has_turn:
        assume_side(diagram, movetext, claims, warnings, fen_line)
    if entry.is_diagram or (claims.kind != "#" and entry.fen and position != "end" and not entry.opponent_first):
        from matein.puzzles.read.composed import composed_puzzle

        return composed_puzzle(validate(diagram, warnings), entry, claims, movetext.line, warnings)
    is_long = len(movetext.moves) > LONGEST_SOLUTION and not entry.opponent_first and not is_wide(movetext)
    is_game = entry.fen is None or (bool(movetext.moves) and not claims.length and (from_the_start or is_long))
    if is_game and position == "start":
        movetext = Movetext("", record.line)
    is_played = position == "end" or (position == "auto" and is_game)
    start = choose_start(diagram, movetext, claims, is_played, entry.tags.get("History"), fen_line)
    warnings += start.warnings + start.reading.warnings
    rules = entry.tags["Rules"] if entry.tags.get("Rules") in ("game", "composition") else "auto"
    if is_played:
        return played_game(start, claims, rules)
    return solution_puzzle(start, claims, entry, position == "auto", rules, warnings, record.line)


def read_game(record: Record, entry: Entry, warnings: list[Notice]) -> tuple[Board, Reading]:
    """The first position, and the main line as far as it is legal, whatever the record claims. Raises InvalidInput."""
    line = record.line + record.fen_offset
    movetext = Movetext(entry.moves, record.line + record.text_offset)
    diagram = read_diagram(entry, movetext, warnings, line)
    if not diagram.has_turn:
        assume_side(diagram, movetext, SILENT, warnings, line)
    start = choose_start(diagram, movetext, SILENT, True, entry.tags.get("History"), line)
    warnings += start.warnings + start.reading.warnings
    return start.board, start.reading


def assume_side(diagram: Diagram, movetext: Movetext, claims: Statement, warnings: list[Notice], line: int) -> None:
    helper = claims.has_half if claims.kind[0] == "h" else None
    sides = (claims.mover, helper, False if movetext.opens_with_black else None, claims.winner, True)
    diagram.white_to_move = next(side for side in sides if side is not None)
    message = f"the FEN does not say whose move it is, so {SIDES[diagram.white_to_move]} moves"
    warnings.append(Notice("side_assumed", message, line))


@cython.cfunc
def read_diagram(entry: Entry, movetext: Movetext, warnings: list[Notice], line: int) -> Diagram:
    if entry.fen is None and not movetext.moves:
        raise InvalidInput("no_position", "the record has neither a FEN nor moves")
    if entry.fen is None and entry.tags.get("SetUp") == "1":
        raise InvalidInput("no_position", "the record has a SetUp tag, but no FEN that can be read")
    is_960 = "Variant" in entry.tags and is_chess960(entry.tags["Variant"])
    diagram = Diagram(STARTING_FEN if entry.fen is None else entry.fen)
    diagram.chess960 = is_960
    if rest := diagram.rest.strip(" ;"):
        warnings.append(Notice("text_ignored", f"{quoted(rest)} after the FEN was ignored", line))
    clock, number = entry.counters
    if clock is not None or number is not None:
        for name, counter in (("hmvc", clock), ("fmvn", number)):
            if counter is not None and not re.fullmatch(r"[0-9]{1,6}", counter):
                raise InvalidInput("bad_fen", f"{name} must be a whole number, not {quoted(counter)}")
        diagram.clock, diagram.number = int(clock or diagram.clock), max(1, int(number or diagram.number))
    return diagram


def is_chess960(variant: str) -> bool:
    """Raises InvalidInput for a variant with other rules."""
    if (name := re.sub(r"[\s_-]", "", variant.lower())) in STANDARD_VARIANTS:
        return False
    if re.search("960|fischer|freestyle|frc", name):
        return True
    raise InvalidInput("variant", f"the variant {quoted(variant)} is neither chess nor Chess960")


@cython.cfunc
def choose_start(
    diagram: Diagram, movetext: Movetext, claims: Statement, is_played: bool, history: str | None, line: int
) -> Start:
    """The FEN as it is written, unless the moves are legal only as Chess960, or only for the other side."""
    try:
        written = play_from(diagram, movetext, is_played, history)
        if fits(written):
            return written
    except InvalidInput as fault:
        if fault.code != "wrong_side_in_check" or not movetext.moves:
            raise
        written = None
    if written is not None and not diagram.chess960 and diagram.castling:
        diagram.chess960 = True
        if fits(other := play_from(diagram, movetext, is_played, history)):
            other.warnings.append(Notice("chess960_assumed", "the castling is legal only in Chess960", line))
            return other
        diagram.chess960 = False
    if (other := with_other_side(diagram, movetext, claims, is_played)) is not None:
        sides = SIDES[diagram.white_to_move], SIDES[not diagram.white_to_move]
        message = f"the FEN has {sides[0]} to move, but the record shows that {sides[1]} moves"
        other.warnings.append(Notice("side_corrected", message, line))
        return other
    return written or play_from(diagram, movetext, is_played, history)


@cython.cfunc
def play_from(diagram: Diagram, movetext: Movetext, is_played: bool, history: str | None) -> Start:
    warnings: list[Notice] = []
    board = validate(diagram, warnings)
    board = with_history(board, history) if history else board
    return Start(board, play(movetext, board, False) if is_played else play_solution(movetext, board), warnings)


@cython.cfunc
def fits(start: Start) -> bool:
    """Whether all moves are legal, and begin with the side to move."""
    return not start.reading.faults and not (
        start.reading.first_moves and start.reading.first_moves[0].move == NULL_MOVE
    )


def with_other_side(diagram: Diagram, movetext: Movetext, claims: Statement, is_played: bool) -> Start | None:
    """Legal moves are not enough, as `1...` also opens set play: words, or a mate by that side, must agree."""
    side = diagram.white_to_move = not diagram.white_to_move
    try:
        other = play_from(diagram, movetext, is_played, None)
    except InvalidInput:
        return None
    finally:
        diagram.white_to_move = not side
    mates = other.reading.plies % 2 == 1 and other.reading.end.is_checkmate()
    is_numbered = movetext.opens_with_black and not side
    is_said = claims.mover == side or (claims.winner == side and (is_numbered or mates))
    return other if fits(other) and (is_said or (is_numbered and (mates or is_played))) else None


def played_game(start: Start, claims: Statement, rules: str) -> Puzzle:
    reading = start.reading
    if reading.faults:
        raise InvalidInput(reading.faults[0].code, reading.faults[0].message, reading.faults[0].line)
    is_mate = reading.end.is_checkmate()
    stated = claims.stated(reading.end.white_to_move != is_mate)
    if claims.kind != "#":
        return Puzzle(reading.end, stated, asked=claims.stipulation(reading.end.white_to_move))
    return Puzzle(reading.end, stated, bool(stated) or is_mate or not reading.plies, reading.plies > 0, rules)


@cython.cfunc
def solution_puzzle(
    start: Start, claims: Statement, entry: Entry, may_set_up: bool, rules: str, warnings: list[Notice], line: int
) -> Puzzle:
    board, reading = start.board, start.reading
    first_to_move = board.white_to_move
    solution, keys, faults = reading.first_moves, [], reading.faults
    ends_in_mate = reading.plies > 0 and reading.end.is_checkmate()
    if entry.keys:
        listed = play_keys(entry.keys, board, line)
        keys, faults = [claim.move for claim in listed.first_moves if claim.move != NULL_MOVE], listed.faults + faults
        warnings += listed.warnings
    if may_set_up and entry.opponent_first and not reading.plies:
        fault = faults[0] if faults else Notice("no_position", "the row lacks the move that sets its puzzle up")
        raise InvalidInput(fault.code, fault.message, fault.line)
    is_answered = ends_in_mate and reading.plies % 2 == 0 and claims.length >= 0
    if may_set_up and (entry.opponent_first or is_answered) and solution[0].move != NULL_MOVE:
        board.push(solution[0].move)
        solution, keys = solution[0].replies, []
    warnings += faults
    stated = claims.stated(board.white_to_move)
    if may_set_up and claims.mover not in (None, first_to_move, board.white_to_move):
        stated = despite_words(claims, board, ends_in_mate, warnings, line)
    claims_mate = bool(stated or ends_in_mate or reading.calls_mate)
    if entry.opponent_first and not stated:
        themes, length = entry.tags.get("Themes"), len(entry.moves.split()) // 2
        stated = themed_length(themes, length) if themes else length * (claims_mate or bool(faults))
        stated, claims_mate = stated if may_set_up and stated else None, bool(stated)
    elif not claims_mate:  # a bare position, or a key, asks for a mate, and a longer line that gives none does not
        claims_mate = claims.topic == "mate" if claims.topic else bool(faults) or reading.plies <= 1
    asked = claims.stipulation(board.white_to_move) if claims.kind != "#" else None
    return Puzzle(board, stated, claims_mate, False, rules, solution, keys, faults, asked)


def despite_words(claims: Statement, board: Board, ends_in_mate: bool, warnings: list[Notice], line: int) -> int | None:
    """The stated length where the words name the wrong side to move. Only a solution can outvote them."""
    message = f"the words have {SIDES[bool(claims.mover)]} to move, but the FEN has {SIDES[board.white_to_move]}"
    if claims.length and not ends_in_mate:
        raise InvalidInput("conflict", message, line, board.fen())
    warnings.append(Notice("side_differs", message, line))
    return claims.length or None
