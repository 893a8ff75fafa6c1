"""The bodies and parameters of the API."""

from collections.abc import Container
from dataclasses import fields
from typing import Annotated, Any, Literal, Self

from pydantic import BaseModel, ConfigDict, Field, create_model, model_validator, with_config

from matein.engine.mate.judge import Judgement
from matein.engine.mate.options import JUDGING_OPTIONS, Options
from matein.engine.mate.result import Finding, Notice, Result
from matein.puzzles.audit.findings import ignored
from matein.puzzles.mine.games import check_mining
from matein.puzzles.mine.report import MinedGame, MinedMate
from matein.workers.store.jobs import Job, Running

EXAMPLE_FEN = "kbK5/pp6/1P6/8/8/8/8/R7 w - - 0 1"
MAX_PLIES = 1000

for described in (Result, Notice, Finding, Judgement, MinedGame, MinedMate, Job, Running):
    with_config(use_attribute_docstrings=True, json_schema_serialization_defaults_required=True)(described)


class Strict(BaseModel):
    """A misspelt name is an error, not a silent default."""

    model_config = ConfigDict(extra="forbid", use_attribute_docstrings=True, allow_inf_nan=False)


def model_of(options: Any, only: Container[str] | None = None) -> Any:
    """A model with the fields, defaults, limits and help of a dataclass of options."""
    declared: dict[str, Any] = {}
    for option in fields(options):
        details = {name: detail for name, detail in option.metadata.items() if name != "metavar"}
        if only is None or option.name in only:
            declared[option.name] = (option.type, Field(option.default, **details))
    return create_model(f"{options.__name__}Fields", __base__=Strict, **declared)


class JobOptions(model_of(Options)):  # type: ignore[misc]
    @model_validator(mode="after")
    def fits_together(self) -> Self:
        ignored(Options(**self.stored()).ignore)
        return self

    def stored(self) -> dict[str, Any]:
        return self.model_dump(include=set(JobOptions.model_fields))


class UploadParameters(JobOptions):
    name: str | None = Field(None, max_length=200)
    """A label for the job list. Default: the name of the multipart file."""
    task: Literal["solve", "mine", "auto"] = "solve"
    """`mine` finds every mate in whole games, and takes only the options `mate`, `nodes`, `time` and `records`.
    `auto` mines a file that begins with whole games, if the options allow it."""

    @model_validator(mode="after")
    def fits_the_task(self) -> Self:
        if self.task == "mine":
            check_mining(Options(**self.stored()))
        return self


class JudgeRequest(model_of(Options, JUDGING_OPTIONS)):  # type: ignore[misc]
    model_config = ConfigDict(json_schema_extra={"examples": [{"fen": EXAMPLE_FEN, "moves": ["Ra6"]}]})

    fen: str = Field(max_length=200)
    moves: list[Annotated[str, Field(max_length=20)]] = Field(min_length=1, max_length=MAX_PLIES)
    """In SAN or UCI. The last is judged, and those before it are the play so far."""
    chess960: bool = False
    history: str = Field("", max_length=1000)
    """A result's `History` tag: the moves before `fen`, where a draw by repetition may hang on them."""

    @model_validator(mode="after")
    def fits_together(self) -> Self:
        self.options()
        return self

    def options(self) -> Options:
        return Options(**self.model_dump(include=set(JUDGING_OPTIONS)))

    def play(self) -> dict[str, Any]:
        return {"position": self.fen, "moves": self.moves, "chess960": self.chess960, "history": self.history}


class SolveRequest(JobOptions):
    """One puzzle, as either `fen` or `pgn`."""

    model_config = ConfigDict(json_schema_extra={"examples": [{"fen": EXAMPLE_FEN, "mate": 2}]})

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
    results: list[Result] | list[MinedGame]


class Alive(BaseModel):
    status: Literal["ok"] = "ok"


class Ready(Alive):
    workers: int
