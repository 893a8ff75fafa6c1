"""The games as they were written, with each mate that was missed or slowed as a variation."""

from matein.engine.mate.board.board import Board
from matein.engine.mate.board.fen import Diagram
from matein.engine.mate.board.validation import validate
from matein.puzzles.mine.report import MinedGame, MinedMate
from matein.puzzles.write.annotation import Annotator, annotated_game, playable_moves
from matein.puzzles.write.formats import Writer
from matein.puzzles.write.mined.text import mate_text
from matein.puzzles.write.pgn import UNKNOWN_ROSTER
from matein.puzzles.write.tags import comment, pgn_tags, start_tags
from matein.puzzles.write.wording import first_ply, numbered_line


def writer() -> Writer:
    return Writer(render)


def render(game: MinedGame) -> bytes:
    mates = {mate.ply: mate for mate in game.mates}
    moves = playable_moves(game.movetext, first_position(game))
    notes = {place: variation(mates.get(move.ply)) for place, move in moves.items() if move.is_main}
    words = Annotator(moves, notes).annotate(game.movetext)
    if game.fen and (last := mates.get(first_ply(game.fen) + len(game.moves))):
        words.append(comment(f"{last.side.title()} has {mate_text(last)}: {numbered_line(last.line, last.fen)}"))
    return annotated_game(start_tags(UNKNOWN_ROSTER | pgn_tags(game.tags), game.fen, game.chess960), words, moves)


def first_position(game: MinedGame) -> Board | None:
    if game.fen is None:
        return None
    diagram = Diagram(game.fen)
    diagram.chess960 = game.chess960
    return validate(diagram, [])


def variation(mate: MinedMate | None) -> list[str]:
    if mate is None or mate.outcome not in ("missed", "slowed"):
        return []
    return [f"( {numbered_line(mate.line, mate.fen)} {comment(f'{mate_text(mate)}, {mate.outcome}')} )"]
