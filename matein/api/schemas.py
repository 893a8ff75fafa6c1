"""The bodies and parameters of the API."""

from dataclasses import fields
from typing import Any, Literal, Self

from pydantic import BaseModel, ConfigDict, Field, create_model, model_validator, with_config

from matein.engine.mate.options import Options
from matein.engine.mate.result import Notice, Result
from matein.workers.store.jobs import Job, Running

for described in (Result, Notice, Job, Running):
    with_config(use_attribute_docstrings=True, json_schema_serialization_defaults_required=True)(described)


class Strict(BaseModel):
    """A misspelt name is an error, not a silent default."""

    model_config = ConfigDict(extra="forbid", use_attribute_docstrings=True, allow_inf_nan=False)


def model_of(options: Any) -> Any:
    """A model with the fields, defaults, limits and help of a dataclass of options."""
    declared: dict[str, Any] = {
        option.name: (
            option.type,
            Field(option.default, **{k: v for k, v in option.metadata.items() if k != "metavar"}),
        )
        for option in fields(options)
    }
    return create_model(f"{options.__name__}Fields", __base__=Strict, **declared)


class JobOptions(model_of(Options)):  # type: ignore[misc]
    @model_validator(mode="after")
    def fits_together(self) -> Self:
        Options(**self.stored())
        return self

    def stored(self) -> dict[str, Any]:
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
