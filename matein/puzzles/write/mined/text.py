"""A report for people: each game that holds a mate, then a summary for each player."""

import sqlite3
from typing import get_args

from matein.puzzles.mine.report import MinedGame, MinedMate, Outcome
from matein.puzzles.write.formats import Writer
from matein.puzzles.write.wording import description, move_number, numbered_line, plain

OUTCOMES = get_args(Outcome)


def writer() -> Writer:
    report = MiningReport()
    return Writer(report.render, report.end)


def mate_text(mate: MinedMate) -> str:
    return f"mate in {mate.mate_in}{'' if mate.shortest else ' or less'}"


def outcome_text(mate: MinedMate) -> str:
    played = f"{move_number(mate.ply)} {mate.played}"
    return {
        None: "The game ends here",
        "kept": f"{played} keeps it" if mate.mate_in > 1 else f"{played} was played",
        "slowed": f"{played} slows it, and mates within {mate.after}",
        "missed": f"{played} misses it: no mate within {mate.after}",
        "unknown": f"Whether {played} keeps it is not known",
    }[mate.outcome]


class MiningReport:
    def __init__(self) -> None:
        self.players = sqlite3.connect("", check_same_thread=False)  # it spills to a file, however many they are
        self.players.execute("CREATE TABLE mates (player TEXT, outcome TEXT)")

    def render(self, game: MinedGame) -> bytes:
        """A mate that only carries on a kept one is counted, and not listed."""
        kept = {mate.ply + 2 for mate in game.mates if mate.outcome == "kept"}
        lines = []
        for mate in game.mates:
            self.players.execute("INSERT INTO mates VALUES (?, ?)", (plain(game.player(mate.side)), mate.outcome))
            if mate.ply not in kept or mate.outcome not in ("kept", None):
                themes = f" ({', '.join(mate.themes)})" if mate.themes else ""
                lines.append(f"{mate.side.title()} has {mate_text(mate)}: {numbered_line(mate.line, mate.fen)}{themes}")
                lines.append(f"  {outcome_text(mate)}.")
        if game.error:
            lines.append(f"{'Read up to' if game.fen else 'Invalid:'} line {game.error.line}: {game.error.message}")
        if not lines:
            return b""
        title = ": ".join(filter(None, [f"Game {game.index}", description(game.id, game.tags)]))
        return ("\n  ".join(map(plain, [title, *lines])) + "\n\n").encode()

    def end(self) -> bytes:
        counts = ", ".join(f"count(*) FILTER (WHERE outcome = '{outcome}')" for outcome in OUTCOMES)
        query = f"SELECT count(*), {counts}, player FROM mates GROUP BY player ORDER BY 1 DESC, player"
        rows = self.players.execute(query).fetchall()
        self.players.close()
        lines = [("Mates", *map(str.title, OUTCOMES), "Player"), *rows] if rows else []
        return "".join("".join(f"{cell:>8}" for cell in line[:-1]) + f"  {line[-1]}\n" for line in lines).encode()
