"""Which of the mined mates are wanted."""

import re
from dataclasses import dataclass, replace
from typing import get_args

from matein.engine.mate.options import option
from matein.puzzles.mine.report import MinedGame, MinedMate, Outcome
from matein.puzzles.mine.themes import THEMES


def listed(text: str | None) -> set[str]:
    return set((text or "").lower().replace(",", " ").split())


@dataclass(frozen=True, slots=True)
class Filters:
    """All that are set must hold. Raises ValueError, naming what would do."""

    player: str | None = option(None, "Only this player's mates: part of a name, or white or black.", metavar="NAME")
    outcome: str | None = option(None, "Only these, with commas: kept, slowed, missed, unknown.", metavar="LIST")
    length: str | None = option(None, "Only mates of this length, such as 2 or 2-4.", metavar="RANGE")
    theme: str | None = option(None, "Only mates with one of these themes, with commas.", metavar="LIST")
    unique: bool = option(False, "Only fair puzzles: one best move at each turn before the last.")

    def __post_init__(self) -> None:
        for name, known in (("outcome", get_args(Outcome)), ("theme", THEMES)):
            if not listed(getattr(self, name)) <= set(map(str.lower, known)):
                raise ValueError(f"{name} must be among {', '.join(known)}")
        if self.length is not None and not re.fullmatch(r"[0-9]{1,3}(-[0-9]{1,3})?", str(self.length)):
            raise ValueError("length must be a number or a range, such as 2 or 2-4")

    def apply(self, game: MinedGame) -> MinedGame:
        return replace(game, mates=[mate for mate in game.mates if self.admit(game, mate)]) if game.mates else game

    def admit(self, game: MinedGame, mate: MinedMate) -> bool:
        player, lengths = (self.player or "").casefold(), str(self.length).split("-")
        is_player = player == mate.side if player in ("white", "black") else player in game.player(mate.side).casefold()
        return (
            is_player
            and (not self.outcome or mate.outcome in listed(self.outcome))
            and (not self.length or int(lengths[0]) <= mate.mate_in <= int(lengths[-1]))
            and (not self.theme or not listed(self.theme).isdisjoint(map(str.lower, mate.themes)))
            and (mate.unique or not self.unique)
        )
