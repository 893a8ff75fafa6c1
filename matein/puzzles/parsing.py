"""Reads the chess in a record, and chooses the position that is the puzzle."""

import re
from dataclasses import dataclass

import chess

from matein.engine.mate.options import PositionChoice
from matein.engine.mate.result import Notice
from matein.puzzles.diagram import count_boards, find_fen, read_diagram
from matein.puzzles.epd import read_operations
from matein.puzzles.history import with_history
from matein.puzzles.movetext import Movetext, play, read_movetext
from matein.puzzles.outline import move_numbers, play_solution_text
from matein.puzzles.patterns import pattern
from matein.puzzles.puzzle import Puzzle
from matein.puzzles.record import InvalidRecord, Record, quoted
from matein.puzzles.stipulation import Stated, read_stipulation, stated_length

LONGEST_SOLUTION = 40
"""Plies after a FEN. More, without a stated length, make a game."""
STANDARD_VARIANTS = {"", "?", "standard", "normal", "chess", "classical", "orthodox", "fromposition", "setup"}
CHESS960 = pattern(r"960|fischer|freestyle|frc")
UCI_LINE = pattern(r"[a-h][1-8][a-h][1-8][qrbn]?(?:\s+[a-h][1-8][a-h][1-8][qrbn]?)*")
FIRST_RANKS = chess.BB_RANK_1 | chess.BB_RANK_2 | chess.BB_RANK_7 | chess.BB_RANK_8
STRING = pattern(r'"[^"]*"')
RUN_TOGETHER = "the line holds several positions; give each a line of its own (curl -d drops line ends)"
NO_MOVES = Movetext()


@dataclass(slots=True)
class Contents:
    """What the three formats have in common, beside the starting position and the tags."""

    movetext: Movetext
    stated: Stated | None
    is_game: bool = False
    opponent_first: bool = False


def read_puzzle(record: Record, puzzle: Puzzle, position: PositionChoice = "auto") -> None:
    """Fill `puzzle` from the record. Raises InvalidRecord, and leaves in it the tags read until then."""
    if record.fault:
        raise InvalidRecord(record.fault[0], record.fault[1])
    contents = READERS[record.format](record, puzzle)
    if "History" in puzzle.tags:
        puzzle.board = with_history(puzzle.board, puzzle.tags["History"])
    if position == "end" or (position == "auto" and contents.is_game):
        play_game(contents.movetext, puzzle)
    elif contents.movetext.moves and not contents.is_game:
        play_solution(contents, puzzle, may_set_up=position == "auto")
    if contents.stated and not (contents.opponent_first and position != "auto"):
        turn = puzzle.board.turn
        puzzle.stated = contents.stated.for_side(not turn if puzzle.step_back else turn)


def read_pgn(record: Record, puzzle: Puzzle) -> Contents:
    tags = puzzle.tags = record.fields
    puzzle.id = tags.get("PuzzleId")
    chess960 = is_chess960(tags)
    movetext = read_movetext(record.text, record.line + record.text_offset)
    if fen := tags.get("FEN", "").strip(" ?"):
        set_board(puzzle, fen, chess960, record.line + record.fen_offset)
    elif not movetext.moves:
        raise InvalidRecord("no_position", "the record has neither a FEN nor moves")
    elif tags.get("SetUp") == "1":
        raise InvalidRecord("no_position", "the record has a SetUp tag, but no FEN that can be read")
    else:
        puzzle.board = chess.Board(chess960=chess960)
    stated = stated_length(tags, movetext.opening, record.line)
    return Contents(movetext, stated, is_game=not fen or is_game(puzzle.board, movetext, stated))


def read_epd(record: Record, puzzle: Puzzle) -> Contents:
    text, _, below = record.text.strip().partition("\n")
    if text.count("/") >= 14 and count_boards(STRING.sub("", text)) > 1:
        raise InvalidRecord("several_positions", RUN_TOGETHER)
    label = ""
    if not text.partition("/")[0].isalnum() and (board := find_fen(text)):
        label, text = text[: board.start()], text[board.start() :]
    puzzle.board, rest = read_diagram(text, False, puzzle.warnings, record.line)
    operations = read_operations(rest)
    tags = puzzle.tags = operations.tags
    puzzle.id = operations.id
    if tags:
        puzzle.board.chess960 |= is_chess960(tags)
        set_counters(puzzle.board, tags)
    if operations.keys:
        read_keys(operations.keys, puzzle, record.line)
    moves = f"{operations.moves}\n{below}" if below else operations.moves
    movetext = read_movetext(moves, record.line) if moves else NO_MOVES
    if operations.length and "Stipulation" not in tags:
        return Contents(movetext, read_stipulation(operations.length, record.line))
    stated = stated_length(tags, f"{operations.remarks}{movetext.opening}", record.line)
    if stated is None and (label or puzzle.id):
        stated = stated_length({"Label": label, "Id": puzzle.id or ""}, "", record.line)
    return Contents(movetext, stated, is_game(puzzle.board, movetext, stated))


def read_csv(record: Record, puzzle: Puzzle) -> Contents:
    unnamed = " ".join(cell for name, cell in record.fields.items() if name.startswith("Column"))
    if unnamed and count_boards(unnamed) > 1:  # one may be the position after the solution
        raise InvalidRecord("several_positions", RUN_TOGETHER)
    tags = puzzle.tags = dict(record.fields)
    puzzle.id = tags.pop("PuzzleId", None)
    moves = tags.pop("Moves", "")
    set_board(puzzle, tags.pop("FEN", ""), is_chess960(tags), record.line)
    movetext = read_movetext(moves, record.line)
    plies = len(movetext.moves)
    is_lichess = "RatingDeviation" in tags or "NbPlays" in tags
    if is_lichess and not plies:
        raise InvalidRecord("no_position", "a Lichess row needs its first move, but the Moves are empty")
    if is_lichess or (plies % 2 == 0 and "Stipulation" not in tags and UCI_LINE.fullmatch(moves)):
        stated = None if plies % 2 else read_stipulation(str(plies // 2), record.line)
        return Contents(movetext, stated, opponent_first=True)
    if "MateIn" in tags:
        tags.setdefault("Stipulation", tags["MateIn"])
    stated = stated_length(tags, movetext.opening, record.line)
    return Contents(movetext, stated, is_game(puzzle.board, movetext, stated))


READERS = {"pgn": read_pgn, "epd": read_epd, "csv": read_csv}


def set_board(puzzle: Puzzle, fen: str, chess960: bool, line: int) -> None:
    puzzle.board, rest = read_diagram(fen, chess960, puzzle.warnings, line)
    if rest := rest.strip(" ;"):
        puzzle.warnings.append(Notice("text_ignored", f"{quoted(rest)} after the FEN was ignored", line))


def set_counters(board: chess.Board, tags: dict[str, str]) -> None:
    for name in ("hmvc", "fmvn"):
        if name in tags and not re.fullmatch(r"[0-9]{1,6}", tags[name]):
            raise InvalidRecord("bad_fen", f"{name} must be a whole number, not {quoted(tags[name])}")
    board.halfmove_clock = int(tags.pop("hmvc", board.halfmove_clock))
    board.fullmove_number = max(1, int(tags.pop("fmvn", board.fullmove_number)))


def is_chess960(tags: dict[str, str]) -> bool:
    """Raises InvalidRecord for a variant with other rules."""
    if "Variant" not in tags or (variant := re.sub(r"[\s_-]", "", tags["Variant"].lower())) in STANDARD_VARIANTS:
        return False
    if CHESS960.search(variant):
        return True
    raise InvalidRecord("variant", f"the variant {quoted(tags['Variant'])} is neither chess nor Chess960")


def is_game(board: chess.Board, movetext: Movetext, stated: Stated | None) -> bool:
    if stated or not movetext.moves:
        return False
    return board.occupied == FIRST_RANKS or (len(movetext.moves) > LONGEST_SOLUTION and not is_wide(movetext))


def is_wide(movetext: Movetext) -> bool:
    """Whether its many moves are those of short variations that stand without parentheses."""
    numbers = move_numbers(movetext.text)
    return len(numbers) > 2 * len(set(numbers)) and max(numbers) - min(numbers) < LONGEST_SOLUTION // 2 - 1


def read_keys(text: str, puzzle: Puzzle, line: int) -> None:
    movetext = read_movetext(text, line)
    if movetext.moves:
        first, *others = movetext.moves
        first.alternatives = tuple([other] for other in others)
        movetext.moves = [first]
    reading = play(movetext, puzzle.board, variations=True)
    puzzle.claimed_keys = [claimed.move for claimed in reading.first_moves if claimed.move]
    puzzle.solution_faults += reading.faults
    puzzle.warnings += reading.faults + reading.warnings


def play_game(movetext: Movetext, puzzle: Puzzle) -> None:
    reading = play(movetext, puzzle.board, variations=False)
    if reading.faults:
        fault = reading.faults[0]
        raise InvalidRecord(fault.code, fault.message, fault.line)
    puzzle.board = reading.end
    puzzle.warnings += reading.warnings
    puzzle.step_back = reading.plies > 0 and reading.end.is_checkmate()


def play_solution(contents: Contents, puzzle: Puzzle, may_set_up: bool) -> None:
    reading = play_solution_text(contents.movetext, puzzle.board)
    puzzle.solution = reading.first_moves
    if may_set_up and contents.opponent_first and not reading.plies:
        fault = reading.faults[0]
        raise InvalidRecord(fault.code, fault.message, fault.line)
    is_mated = contents.stated is not None and contents.stated.length < 0
    other_side_is_last = reading.plies and reading.plies % 2 == 0 and not is_mated
    if may_set_up and (contents.opponent_first or (other_side_is_last and reading.end.is_checkmate())):
        set_up = reading.first_moves[0]
        if set_up.move:  # set play, after a pass, is no line of the solution
            puzzle.board.push(set_up.move)
            puzzle.solution, puzzle.claimed_keys = set_up.replies, []
    puzzle.solution_faults += reading.faults
    puzzle.warnings += reading.faults + reading.warnings
