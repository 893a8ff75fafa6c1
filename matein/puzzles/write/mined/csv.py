"""The puzzles in the columns of Lichess's puzzle database."""

from matein.puzzles.mine.report import MinedGame, MinedMate
from matein.puzzles.read.claims import LONGEST_THEME
from matein.puzzles.read.tags import LICHESS_COLUMNS
from matein.puzzles.write.csv import cell
from matein.puzzles.write.formats import Writer
from matein.puzzles.write.mined.puzzles import first_of_runs, puzzle_id


def writer() -> Writer:
    header = [",".join(LICHESS_COLUMNS) + "\r\n"]

    def render(game: MinedGame | None = None) -> bytes:
        mates = [mate for mate in game.mates if fits(game, mate)] if game else []
        rows, header[:] = header + [row(game, mate) for mate in first_of_runs(mates) if game], []
        return "".join(rows).encode()

    return Writer(render, render)


def fits(game: MinedGame, mate: MinedMate) -> bool:
    """A row states an exact length, begins with the opponent's move, and holds neither a variant nor earlier moves."""
    return mate.shortest and mate.previous_uci not in (None, "0000") and not game.chess960 and not mate.history


def row(game: MinedGame, mate: MinedMate) -> str:
    themes = " ".join(sorted([*mate.themes, "mate", f"mateIn{min(mate.mate_in, LONGEST_THEME)}"]))
    site = game.tags.get("Site", "")
    url = cell(f"{site}#{mate.ply}") if site.startswith("https://") else ""
    moves = " ".join([mate.previous_uci or "", *mate.line_uci])
    return f"{cell(puzzle_id(game, mate))},{mate.previous_fen},{moves},{mate.difficulty},500,0,0,{themes},{url},\r\n"
