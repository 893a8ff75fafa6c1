"""A job's results: pages and streamed downloads."""

import itertools
import re
from collections.abc import AsyncIterator, Iterable, Iterator
from dataclasses import fields
from typing import Annotated, Literal, Self
from urllib.parse import quote

from fastapi import APIRouter, Path, Query, Response
from fastapi.responses import StreamingResponse
from pydantic import Field, field_validator, model_validator
from starlette.concurrency import run_in_threadpool

from matein.api.changes import next_change
from matein.api.errors import ApiError
from matein.api.schemas import ResultPage, model_of
from matein.api.service import JOB_ERRORS, Service, TheJob, TheService
from matein.engine.classic.catalogue import Report
from matein.engine.mate.judge import Judgement
from matein.engine.mate.options import MAX_COUNT, parse_range
from matein.engine.mate.result import Result, Status
from matein.puzzles.audit.findings import KINDS, Gravity, Verdict
from matein.puzzles.mine.filters import Filters
from matein.puzzles.mine.report import MinedGame, game_from_json
from matein.puzzles.write.formats import MEDIA_TYPES, MINED_MEDIA_TYPES, open_writer
from matein.puzzles.write.jsonl import result_from_json, result_to_json
from matein.workers.store.jobs import Job, NoSuchJob
from matein.workers.store.results import Selection, batches, read_results

router = APIRouter(prefix="/v1/jobs/{id}/results", tags=["results"], responses=JOB_ERRORS)

PAGE_SIZE = 100
EXTENSIONS = {"text": "txt", "games": "pgn"}
DOWNLOADS = {media_type.split(";")[0]: {"schema": {"type": "string"}} for media_type in MEDIA_TYPES.values()}


class ResultParameters(model_of(Filters)):  # type: ignore[misc]
    """`player`, `outcome`, `length`, `theme` and `unique` choose among the mates of mined games."""

    format: Literal[("json", *MEDIA_TYPES | MINED_MEDIA_TYPES)] = "jsonl"  # type: ignore[valid-type]
    status: list[Status] = Field([], max_length=100)
    """Only results with one of these statuses."""
    audit: list[Verdict] = Field([], max_length=100)
    """Only audited records with one of these verdicts."""
    gravity: list[Gravity] = Field([], max_length=100)
    """Only audited records whose gravest finding has one of these gravities."""
    records: str | None = Field(None, max_length=40)
    """Only these records, by index: such as 17, 100-200 or 100-."""
    finding: list[str] = Field([], max_length=100, json_schema_extra={"items": {"enum": [*KINDS]}})
    """Only audited records with one of these findings."""
    offset: int = Field(0, ge=0, le=MAX_COUNT)
    """How many results to skip."""
    limit: int | None = Field(None, ge=1, le=MAX_COUNT)
    """Default: all, or 100 for `json`."""
    wait: bool = False
    """Send each result as it becomes ready, until the job ends. `offset` then counts records."""

    @field_validator("finding")
    @classmethod
    def are_findings(cls, codes: list[str]) -> list[str]:
        if not KINDS.keys() >= set(codes):
            raise ValueError(f"must be one of {', '.join(KINDS)}")
        return codes

    @model_validator(mode="after")
    def fits_together(self) -> Self:
        self.filters()
        parse_range(self.records)
        if self.wait and (self.format == "json" or self.labels() or self.records):
            raise ValueError("wait does not go with filters or format=json")
        return self

    def filters(self) -> Filters:
        return Filters(**self.model_dump(include={field.name for field in fields(Filters)}))

    def labels(self) -> list[list[str]]:
        filters = self.model_dump(include={"status", "audit", "gravity", "finding"})
        return [[f"{name}:{value}" for value in set(values)] for name, values in filters.items() if values]


@router.get("", responses={200: {"model": ResultPage, "description": "The results.", "content": DOWNLOADS}})
def get_results(service: TheService, job: TheJob, query: Annotated[ResultParameters, Query()]) -> Response:
    """The results so far, in input order. Filters of different names must all hold."""
    formats = {"puzzles": MEDIA_TYPES, "games": MINED_MEDIA_TYPES}.get(job.kind, {"jsonl": MEDIA_TYPES["jsonl"]})
    if query.format not in ("json", *formats):
        raise ApiError(422, "invalid_request", f"format: this job's results come as json, {', '.join(formats)}")
    if job.kind != "games" and query.filters() != Filters():
        raise ApiError(422, "invalid_request", "player, outcome, length, theme, unique: this job was not mined")
    if (query.audit or query.gravity or query.finding) and not job.options.get(
        "check"
    ):  # or no match would pass for no fault
        raise ApiError(
            422, "invalid_request", "audit, gravity, finding: this job was not audited; upload it with check=true"
        )
    headers = {"Content-Disposition": attachment(job, query.format)}
    if query.wait:
        return StreamingResponse(follow(service, job, query), 200, headers, formats[query.format])
    selection = Selection(service.store, job, query.labels(), query.records)
    limit = query.limit or (PAGE_SIZE if query.format == "json" else None)
    results = read_all(service, job, itertools.islice(selection.indexes(query.offset), limit))
    if query.format == "json":
        opening = f'{{"total":{len(selection)},"offset":{query.offset},"limit":{limit},"results":['
        return StreamingResponse(
            json_page(opening, map(Download(job, query).filtered, results)), media_type="application/json"
        )
    body = map(Download(job, query).render, itertools.chain(results, [[]]))
    return StreamingResponse(body, 200, headers, formats[query.format])


@router.get("/{index}", response_model=Result | MinedGame | Judgement | Report)
def get_result(service: TheService, job: TheJob, index: Annotated[int, Path(ge=1)]) -> Response:
    """The result of one record, counted from 1. A search has just the one."""
    if results := read_results(service.store, job, [index]):
        return Response(results[0], media_type="application/json")
    raise ApiError(404, "no_such_result", f"Record {index} has no result. The job has {job.done} of {job.total}.")


def attachment(job: Job, format: str) -> str:
    """The file is named after the upload, if that had a file's name, but so that it does not take its place."""
    book = re.fullmatch(r"([^/\\]+?)(?:\.(?:\w{2,5}))+", job.name or "")
    stem = re.sub(r"[^\w.,()' -]", "_", book[1]) + "-matein" if book else f"matein-{job.id}"
    name = f"{stem}{'-games' * (format == 'games')}.{EXTENSIONS.get(format, format)}"
    ascii_name = re.sub(r"[^ -~]", "_", name)
    return f'attachment; filename="{ascii_name}"' + (f"; filename*=UTF-8''{quote(name)}" if name != ascii_name else "")


def read_all(service: Service, job: Job, indexes: Iterable[int]) -> Iterator[list[bytes]]:
    for batch in batches(service.store, job, indexes):
        results = read_results(service.store, job, batch)
        if len(results) < len(batch):
            raise NoSuchJob(job.id)  # breaks the connection, so that what was sent does not pass for the whole
        yield results


class Download:
    def __init__(self, job: Job, query: ResultParameters) -> None:
        is_mined = job.kind == "games"
        self.filters = query.filters()
        self.load = game_from_json if is_mined else result_from_json
        self.writer = None if query.format in ("json", "jsonl") else open_writer(query.format, is_mined)

    def filtered(self, stored: list[bytes]) -> list[bytes]:
        if self.filters == Filters():
            return stored
        return [result_to_json(self.filters.apply(game_from_json(game))) for game in stored]

    def render(self, stored: list[bytes]) -> bytes:
        """The next piece of the file or, for no results, its end."""
        if self.writer is None:
            return b"\n".join([*self.filtered(stored), b""])
        return b"".join(map(self.writer.render, map(self.load, self.filtered(stored)))) if stored else self.writer.end()


def json_page(opening: str, results: Iterator[list[bytes]]) -> Iterator[bytes]:
    yield opening.encode()
    for number, batch in enumerate(results):
        yield b"," * bool(number) + b",".join(batch)
    yield b"]}"


async def follow(service: Service, job: Job, query: ResultParameters) -> AsyncIterator[bytes]:
    wanted = job.indexes[query.offset :][: query.limit]
    render = Download(job, query).render
    with service.changes.of(job.id) as change:
        while wanted and job.status != "cancelled":
            batch: list[int] = await run_in_threadpool(next, batches(service.store, job, wanted), [])
            if results := await run_in_threadpool(read_results, service.store, job, batch):
                yield await run_in_threadpool(render, results)
                wanted = wanted[len(results) :]
            else:
                await next_change(change)
                job = await service.job(job.id)
    if wanted:  # cancelled: there are gaps, and nothing more to wait for
        selection = await run_in_threadpool(Selection, service.store, job)
        rest = read_all(service, job, (index for index in selection.indexes() if index in wanted))
        while results := await run_in_threadpool(next, rest, []):
            yield await run_in_threadpool(render, results)
    yield render([])
