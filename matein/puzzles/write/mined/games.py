"""The games as they were written, with each mate that was missed or slowed as a variation."""

from matein.engine.mate.board.conversion import board_from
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
    moves = playable_moves(game.movetext, board_from(game.fen, [], game.chess960) if game.fen else None)
    notes = {place: variation(mates.get(move.ply)) for place, move in moves.items() if move.is_main}
    words = Annotator(moves, notes).annotate(game.movetext)
    if game.fen and (last := mates.get(first_ply(game.fen) + len(game.moves))):
        words.append(comment(f"{last.side.title()} has {mate_text(last)}: {numbered_line(last.line, last.fen)}"))
    return annotated_game(start_tags(UNKNOWN_ROSTER | pgn_tags(game.tags), game.fen, game.chess960), words, moves)


def variation(mate: MinedMate | None) -> list[str]:
    if mate is None or mate.outcome not in ("missed", "slowed"):
        return []
    return [f"( {numbered_line(mate.line, mate.fen)} {comment(f'{mate_text(mate)}, {mate.outcome}')} )"]
