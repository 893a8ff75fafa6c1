"""The bodies and parameters of the API."""

from typing import Literal, Self

from pydantic import BaseModel, ConfigDict, Field, model_validator, with_config

from matein.engine.mate.options import (
    MAX_MATE,
    MAX_THREADS,
    Algorithm,
    Goal,
    Options,
    PositionChoice,
    Rules,
    StockfishUse,
)
from matein.engine.mate.result import Notice, Result
from matein.workers.jobs import Job, Running

DEFAULTS = Options()
MAX_COUNT = 2**53  # what JSON holds exactly

for described in (Result, Notice, Job, Running):
    with_config(use_attribute_docstrings=True, json_schema_serialization_defaults_required=True)(described)


class Strict(BaseModel):
    """A misspelt name is an error, not a silent default."""

    model_config = ConfigDict(extra="forbid", use_attribute_docstrings=True, allow_inf_nan=False)


class JobOptions(Strict):
    mate: int | None = Field(DEFAULTS.mate, ge=-MAX_MATE, le=MAX_MATE)
    """Search no further than this; negative if the side to move is to be mated. Default: the stated length."""
    goal: Goal = DEFAULTS.goal
    """The shortest mate, any mate, or every first move that mates within the bound."""
    algorithm: Algorithm = DEFAULTS.algorithm
    stockfish: StockfishUse = DEFAULTS.stockfish
    """When Stockfish orders moves. It never changes a verdict."""
    time: float = Field(DEFAULTS.time, gt=0)
    """Seconds for each puzzle."""
    nodes: int | None = Field(DEFAULTS.nodes, ge=1, le=MAX_COUNT)
    """Nodes for each puzzle."""
    rules: Rules = DEFAULTS.rules
    """Under game rules the defender claims fifty-move and repetition draws."""
    position: PositionChoice = DEFAULTS.position
    """Which position of a record with moves is the puzzle."""
    threads: int = Field(DEFAULTS.threads, ge=1, le=MAX_THREADS)
    """Threads for each puzzle, up to the number of workers in the pool that takes it."""
    certificate: bool = DEFAULTS.certificate
    """Attach the whole proof."""
    check: bool = DEFAULTS.check
    """Audit each record against its own claims."""
    tree: bool = DEFAULTS.tree
    """Attach the whole solution: keys, threats, defences, tries and set play."""
    split: bool = False
    """Share the first moves of each hard puzzle among all workers."""

    @model_validator(mode="after")
    def fits_together(self) -> Self:
        Options(**self.model_dump(include=set(JobOptions.model_fields) - {"split"}))
        if self.split and (self.check or self.tree):
            raise ValueError("split does not go with check or tree, whose work is not shared")
        return self

    def stored(self) -> dict[str, object]:
        return self.model_dump(include=set(JobOptions.model_fields))


class UploadParameters(JobOptions):
    name: str | None = Field(None, max_length=200)
    """A label for the job list. Default: the name of the multipart file."""


class SolveRequest(JobOptions):
    """One puzzle, as either `fen` or `pgn`."""

    model_config = ConfigDict(json_schema_extra={"examples": [{"fen": "kbK5/pp6/1P6/8/8/8/8/R7 w - - 0 1", "mate": 2}]})

    fen: str | None = None
    """A FEN, or a line of EPD."""
    pgn: str | None = None
    """One PGN record."""

    @model_validator(mode="after")
    def has_one_input(self) -> Self:
        if (self.fen is None) == (self.pgn is None):
            raise ValueError("give either fen or pgn")
        return self


class JobPage(BaseModel):
    total: int
    offset: int
    limit: int
    jobs: list[Job]


class ResultPage(BaseModel):
    total: int = Field(description="How many results there are so far that pass the filters.")
    offset: int
    limit: int
    results: list[Result]


class Alive(BaseModel):
    status: Literal["ok"] = "ok"


class Ready(Alive):
    workers: int
