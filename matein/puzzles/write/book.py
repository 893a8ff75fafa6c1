"""An audited record of PGN as it was written, with each finding as a comment and each correction as a variation."""

from collections import defaultdict

from matein.engine.mate.board.board import Board
from matein.engine.mate.board.conversion import board_from
from matein.engine.mate.result import Finding, InvalidInput, Result
from matein.puzzles.read.moves.movetext import OWN_COMMENT
from matein.puzzles.read.pgn import read_entry
from matein.puzzles.read.problems import read_game
from matein.puzzles.read.record import Record
from matein.puzzles.write.annotation import Annotator, annotated_game, playable_moves
from matein.puzzles.write.tags import comment, pgn_tags, record_tag, start_tags
from matein.puzzles.write.wording import is_composers


def render(result: Result) -> bytes:
    text, start = result.movetext or "", first_position(result)
    moves = playable_moves(text, start)
    findings: dict[int, list[Finding]] = defaultdict(list)
    for finding in result.findings or []:
        if finding.code != "skipped":
            findings[finding.move if finding.move in moves else 0].append(finding)
    last = [remark(finding, *finding.corrections) for finding in findings.pop(0, [])]  # they have no move to replace
    words = Annotator(moves, {place: notes(found) for place, found in findings.items()}).annotate(text)
    tags = start_tags(pgn_tags(result.tags), start.fen() if start else None, bool(start and start.chess960))
    return annotated_game(tags | record_tag(result), words + last, moves)


def first_position(result: Result) -> Board | None:
    record = Record(format="pgn", text=result.movetext or "", fields=result.tags)
    try:
        if is_composers(result) and result.fen and "FEN" in result.tags:  # whose side to move goes by the stipulation
            return board_from(result.fen, [])
        return read_game(record, read_entry(record), [])[0]
    except InvalidInput:
        return None


def notes(findings: list[Finding]) -> list[str]:
    corrections = dict.fromkeys(line for finding in findings for line in finding.corrections)
    return [*map(remark, findings), *(f"( {line} )" for line in corrections)]


def remark(finding: Finding, *lines: str) -> str:
    return comment(f"{OWN_COMMENT} {'; '.join([finding.message, *lines])} ({finding.code})")
