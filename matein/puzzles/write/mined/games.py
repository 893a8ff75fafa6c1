"""The games as they were written, with each mate that was missed or slowed as a variation."""

from collections.abc import Iterator

from matein.puzzles.mine.report import MinedGame, MinedMate
from matein.puzzles.read.moves.tokens import tokenize
from matein.puzzles.write.formats import Writer
from matein.puzzles.write.mined.text import mate_text
from matein.puzzles.write.pgn import UNKNOWN_ROSTER, comment, game_text
from matein.puzzles.write.tags import pgn_tags
from matein.puzzles.write.wording import first_ply, move_number, numbered_line, plain

RESULTS = ("1-0", "0-1", "1/2-1/2")
GLYPHS = {"!": "$1", "?": "$2", "!!": "$3", "??": "$4", "!?": "$5", "?!": "$6"}


def writer() -> Writer:
    return Writer(render)


def render(game: MinedGame) -> bytes:
    tags = UNKNOWN_ROSTER | pgn_tags(game.tags)
    tags["Result"] = tags["Result"] if tags["Result"] in RESULTS else "*"
    if game.fen and ("FEN" in tags or not game.fen.startswith("rnbqkbnr/pppppppp/8/8/8/8/PPPPPPPP/RNBQKBNR w KQkq")):
        tags |= {"SetUp": "1", "FEN": game.fen} | ({"Variant": "Chess960"} if game.chess960 else {})
    return game_text(tags, " ".join([*words(game), tags["Result"]]))


def words(game: MinedGame) -> Iterator[str]:
    """The main line is spelt anew. Comments, marks and variations stay, and what cannot be played becomes a comment."""
    start = first_ply(game.fen) if game.fen else 0
    mates = {mate.ply: mate for mate in game.mates}
    tokens, played, depth = tokenize(game.movetext), 0, 0
    waiting: list[str] = []
    is_interrupted = True
    for at, token in enumerate(tokens):
        if depth == 0 and token.kind in ("move", "unreadable", "close"):
            yield from waiting
            if played == len(game.moves):
                waiting = [comment(" ".join(["Not read:", *(token.text for token in tokens[at:])]))]
                break
            ply, is_interrupted = start + played, is_interrupted or bool(waiting)
            yield f"{move_number(ply)} " * (is_interrupted or ply % 2 == 0) + game.moves[played]
            waiting, played, is_interrupted = variation(mates.get(ply)), played + 1, False
        elif token.kind == "comment":
            yield "{" + plain(token.text.removeprefix("{").removesuffix("}").lstrip(";")).replace("}", ")") + "}"
            is_interrupted = True
        elif token.kind == "mark":
            yield GLYPHS.get(token.text, token.text)
        elif token.kind in ("open", "close") or (depth and token.kind == "move"):
            depth += (token.kind == "open") - (token.kind == "close")
            is_interrupted = True
            yield token.text
        elif depth and token.kind == "number":
            yield token.text + (tokens[at + 1].text if at + 1 < len(tokens) and tokens[at + 1].kind == "dots" else ".")
        elif token.kind in ("unreadable", "remark") and token.text not in (*RESULTS, "*"):
            yield comment(token.text)
    yield from (*")" * depth, *waiting)
    if last := mates.get(start + len(game.moves)):
        yield comment(f"{last.side.title()} has {mate_text(last)}: {numbered_line(last.line, last.fen)}")


def variation(mate: MinedMate | None) -> list[str]:
    if mate is None or mate.outcome not in ("missed", "slowed"):
        return []
    return [f"( {numbered_line(mate.line, mate.fen)} {comment(f'{mate_text(mate)}, {mate.outcome}')} )"]
