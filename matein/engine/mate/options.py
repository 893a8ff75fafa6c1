"""Every option, with its default, its range and its help. The command, the API and the page derive theirs."""

from dataclasses import dataclass, field, fields
from typing import Any, Literal, get_args, get_origin

from matein.engine.mate.stipulations.stipulation import Stipulation, parse_stipulation
from matein.engine.search.game import MAX_LENGTH

MAX_MATE: int = MAX_LENGTH
MAX_THREADS = 64
MAX_COUNT = 2**53  # what JSON holds exactly
DEFAULT_SECONDS = 10.0
TABLE_BYTES = 128 * 2**20


def option(default: Any, summary: str, **details: Any) -> Any:
    """Details are `title` for a form, `metavar` for the command, and the limits `gt`, `ge` and `le`."""
    return field(default=default, metadata={"description": summary, **details})


def parse_range(text: str | None) -> range:
    """The indexes that `records` names. Raises ValueError."""
    first, dash, last = str(text or "1-").strip().partition("-")
    ends = (first or "1", last or str(MAX_COUNT) if dash else first)
    if not all(end.isdecimal() and len(end) <= 16 for end in ends) or not 0 < int(ends[0]) <= int(ends[1]):
        raise ValueError("records must be a number or a range from 1 upwards, such as 17, 100-200 or 100-")
    return range(int(ends[0]), int(ends[1]) + 1)


@dataclass(frozen=True, slots=True)
class Options:
    """Raises ValueError, naming what would do, for a value that is out of range."""

    mate: int | None = option(
        None,
        "Search no further than this; negative if the side to move is to be mated. Default: the stated length.",
        title="Mate in",
        ge=-MAX_MATE,
        le=MAX_MATE,
    )
    goal: Literal["shortest", "any", "keys"] = option(
        "shortest", "The shortest mate, any mate, or every first move that mates within the bound."
    )
    algorithm: Literal["auto", "ids", "bfs", "alphabeta", "dfpn"] = option(
        "auto", "How to search. All give the same verdicts."
    )
    stockfish: Literal["auto", "always", "off"] = option(
        "auto", "When Stockfish orders moves. It never changes a verdict."
    )
    time: float | None = option(
        None,
        f"Seconds for each puzzle. Default: {DEFAULT_SECONDS:g}, or a short look at a record that claims no mate.",
        title="Seconds each",
        metavar="SECONDS",
        gt=0,
    )
    nodes: int | None = option(None, "Nodes for each puzzle: a repeatable budget.", ge=1, le=MAX_COUNT)
    rules: Literal["auto", "game", "composition"] = option(
        "auto", "Under game rules the defender claims fifty-move and repetition draws."
    )
    position: Literal["auto", "start", "end"] = option("auto", "Which position of a record with moves is the puzzle.")
    threads: int = option(1, "Threads for each puzzle.", ge=1, le=MAX_THREADS)
    certificate: bool = option(False, "Attach each mate's proof, for `matein verify`.")
    check: bool = option(False, "Audit each record against its own claims.")
    tree: bool = option(False, "Attach the whole solution: keys, threats, defences, tries and set play.")
    themes: bool = option(False, "Attach each mate's themes and difficulty.")
    split: bool = option(False, "On a service, share the first moves of each hard puzzle among its workers.")
    stipulation: str | None = option(
        None, "What to solve, in place of what the record asks: such as #3, =3, s#3, r#3, h#3 or h#2.5.", metavar="TEXT"
    )
    records: str | None = option(None, "Only these records, by index: such as 17, 100-200 or 100-.", metavar="RANGE")
    ignore: str | None = option(
        None, "In an audit, leave out these findings, with commas: such as multiple_keys,dual.", metavar="CODES"
    )

    def __post_init__(self) -> None:
        for declared in fields(self):
            name, value, limits = declared.name, getattr(self, declared.name), declared.metadata
            if name in CHOICES and value not in CHOICES[name]:
                raise ValueError(f"{name} must be one of {', '.join(CHOICES[name])}")
            if name == "mate" and value is not None and not 1 <= abs(value) <= MAX_MATE:
                raise ValueError(f"mate must be from 1 to {MAX_MATE}, or from -1 to -{MAX_MATE} for being mated")
            if value is not None and "gt" in limits and not value > limits["gt"]:
                raise ValueError(f"{name} must be more than {limits['gt']}")
            if value is not None and "ge" in limits and not limits["ge"] <= value <= limits["le"]:
                raise ValueError(f"{name} must be from {limits['ge']} to {limits['le']:,}")
        if self.stipulation is not None:
            parse_stipulation(self.stipulation)
        parse_range(self.records)
        if self.split and (self.check or self.tree):
            raise ValueError("split does not go with check or tree, whose work is not shared")

    @property
    def seconds(self) -> float:
        return self.time or DEFAULT_SECONDS

    def applied_to(self, own: Stipulation) -> Stipulation:
        """`stipulation` takes its place, and `mate` that of its length."""
        asked = parse_stipulation(self.stipulation) if self.stipulation else own
        return asked.with_length(self.mate) if self.mate else asked


JUDGING_OPTIONS = ("mate", "stipulation", "algorithm", "stockfish", "time", "nodes", "rules", "threads")
"""Those that judging a move takes."""
CHOICES: dict[str, tuple[str, ...]] = {
    declared.name: get_args(declared.type) for declared in fields(Options) if get_origin(declared.type) is Literal
}
