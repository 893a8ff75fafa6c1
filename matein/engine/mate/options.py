"""What to solve for: one type for the library, the command and the service."""

from dataclasses import dataclass
from typing import Literal, get_args

Goal = Literal["shortest", "any", "keys"]
Algorithm = Literal["auto", "ids", "bfs", "alphabeta", "dfpn"]
StockfishUse = Literal["auto", "always", "off"]
Rules = Literal["auto", "game", "composition"]
PositionChoice = Literal["auto", "start", "end"]

MAX_MATE = 120
MAX_THREADS = 64
CHOICES: dict[str, tuple[str, ...]] = {
    "goal": get_args(Goal),
    "algorithm": get_args(Algorithm),
    "stockfish": get_args(StockfishUse),
    "rules": get_args(Rules),
    "position": get_args(PositionChoice),
}


@dataclass(frozen=True, slots=True)
class Options:
    """Raises ValueError, naming what would do, for a value that is out of range."""

    mate: int | None = None
    """Search no further than this; negative if the side to move is to be mated. Default: the stated length."""
    goal: Goal = "shortest"
    """The shortest mate, any mate, or every first move that mates within the bound."""
    algorithm: Algorithm = "auto"
    stockfish: StockfishUse = "auto"
    """When Stockfish orders moves. It never changes a verdict."""
    time: float = 10.0
    """Seconds for each puzzle."""
    nodes: int | None = None
    """Nodes for each puzzle: a repeatable budget."""
    rules: Rules = "auto"
    """Under game rules the defender claims fifty-move and repetition draws."""
    position: PositionChoice = "auto"
    """Which position of a record with moves is the puzzle."""
    threads: int = 1
    """Threads for each puzzle."""
    certificate: bool = False
    """Attach the whole proof."""
    check: bool = False
    """Audit the record against its own claims."""
    tree: bool = False
    """Attach the whole solution: keys, threats, defences, tries and set play."""

    def __post_init__(self) -> None:
        for name, choices in CHOICES.items():
            if getattr(self, name) not in choices:
                raise ValueError(f"{name} must be one of {', '.join(choices)}")
        if self.mate is not None and not 1 <= abs(self.mate) <= MAX_MATE:
            raise ValueError(f"mate must be from 1 to {MAX_MATE}, or from -1 to -{MAX_MATE} for being mated")
        if not self.time > 0:
            raise ValueError("time must be more than 0 seconds")
        if self.nodes is not None and self.nodes < 1:
            raise ValueError("nodes must be 1 or more")
        if not 1 <= self.threads <= MAX_THREADS:
            raise ValueError(f"threads must be from 1 to {MAX_THREADS}")
