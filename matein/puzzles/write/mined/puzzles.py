"""The puzzles in a mined game: one for each run of a mate, as results that the other writers take."""

from collections.abc import Callable, Iterator

from matein.engine.mate.result import Result
from matein.puzzles.mine.report import MinedGame, MinedMate
from matein.puzzles.write.formats import Writer
from matein.puzzles.write.wording import move_number

KEPT_TAGS = ("Site", "Date", "White", "Black", "WhiteElo", "BlackElo")


def first_of_runs(mates: list[MinedMate]) -> Iterator[MinedMate]:
    runs = set()
    for mate in mates:
        if mate.run not in runs:
            runs.add(mate.run)
            yield mate


def puzzle_id(game: MinedGame, mate: MinedMate) -> str:
    return f"{game.id or game.index}-{mate.ply}"


def as_result(game: MinedGame, mate: MinedMate) -> Result:
    """The tags that Lichess's studies read name the chapter and turn the board."""
    name = f"Game {game.index}, move {move_number(mate.ply).rstrip('.')}"
    tags = {"Event": name} | {tag: game.tags[tag] for tag in KEPT_TAGS if tag in game.tags}
    tags |= {"ChapterName": name, "Orientation": mate.side, "Themes": " ".join(mate.themes)}
    tags |= {"Difficulty": str(mate.difficulty), "Played": mate.played or "", "History": mate.history or ""}
    result = Result(game.index, None, tags, mate.fen, game.chess960, "game", None, "mate", mate.mate_in, mate.shortest)
    result.keys, result.line, result.line_uci = mate.keys, mate.line, mate.line_uci
    return result


def for_puzzles(writer: Writer) -> Writer:
    render: Callable[[Result], bytes] = writer.render
    return Writer(
        lambda game: b"".join(render(as_result(game, mate)) for mate in first_of_runs(game.mates)), writer.end
    )
