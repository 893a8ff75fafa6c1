"""`POST /v1/solve`, `POST /v1/judge` and `POST /v1/search`: a job of one task, answered at once if that is quick."""

import contextlib
import io
import itertools
import time
from dataclasses import asdict, replace
from typing import Annotated

import redis
from fastapi import APIRouter, Body, Query, Response
from pydantic import Field
from starlette.background import BackgroundTask
from starlette.concurrency import run_in_threadpool

from matein.api.changes import next_change
from matein.api.errors import ApiError, documented
from matein.api.routes.jobs import JOB_JSON
from matein.api.schemas import JudgeRequest, SolveRequest, Strict
from matein.api.service import SUBMIT_ERRORS, Service, TheService
from matein.engine.classic.catalogue import Report
from matein.engine.classic.requests import SearchRequest
from matein.engine.mate.judge import Judgement, judge_move
from matein.engine.mate.result import Result
from matein.engine.mate.solver import MateSolver
from matein.engine.search.budget import StopFlag
from matein.puzzles.judging import read_play
from matein.puzzles.read.records import read_records
from matein.puzzles.write.jsonl import result_to_json
from matein.workers.store.jobs import Job, delete_job, get_job
from matein.workers.store.results import read_results
from matein.workers.store.tasks import Task
from matein.workers.store.uploads import Submission

AT_ONCE_SECONDS = 0.02
AT_ONCE_BYTES = 2**20

router = APIRouter(
    prefix="/v1",
    responses=SUBMIT_ERRORS
    | documented({404: "The job was deleted while this request waited for it."})
    | {202: {"model": Job, "description": "It takes long: follow the job at `Location`."}},
)


class Patience(Strict):
    wait: float = Field(5.0, ge=0, le=60)
    """Seconds to wait for the result before answering 202. All other options go in the body."""


InQuery = Annotated[Patience, Query()]


@router.post("/solve", tags=["solve"], response_model=Result)
async def solve(service: TheService, request: SolveRequest, query: InQuery) -> Response:
    """Solve one puzzle. A position that cannot be solved is a result too, with the status `invalid`."""
    return await answer(service, await run_in_threadpool(submit_puzzle, service, request), query.wait)


@router.post("/judge", tags=["solve"], response_model=Judgement)
async def judge(service: TheService, request: JudgeRequest, query: InQuery) -> Response:
    """Whether the last move keeps the mate, in how many, and the best answer to it."""
    if query.wait and (judged := await run_in_threadpool(judge_at_once, request)):
        return Response(result_to_json(judged), media_type="application/json")
    await run_in_threadpool(read_play, **request.play())  # a fault is the request's, and no job
    submission, task = Submission("judge", asdict(request.options())), Task("judge", search=request.play())
    return await answer(service, await run_in_threadpool(service.submit, submission, [task]), query.wait)


def judge_at_once(request: JudgeRequest) -> Judgement | None:
    """Most moves take less to judge than to queue. None if this one does not."""
    stop = StopFlag()
    stop.set_after(AT_ONCE_SECONDS)
    options = replace(request.options(), threads=1, stockfish="off")
    judged = judge_move(*read_play(**request.play()), options, MateSolver(AT_ONCE_BYTES), stop)
    return None if stop.is_set else judged


@router.post("/search", tags=["search"], response_model=Report)
async def search(
    service: TheService,
    request: Annotated[SearchRequest, Body(examples=[{"problem": "queens", "algorithm": "hill-climbing"}])],
    query: InQuery,
) -> Response:
    """Run a search algorithm on one of the problems that `GET /v1/problems` lists."""
    if "time" not in request.model_fields_set and request.time > service.settings.limits.seconds:
        request = request.model_copy(update={"time": service.settings.limits.seconds})
    submission = Submission("search", {"time": request.time}, name=request.problem)
    task = Task("search", search=request.model_dump(mode="json", exclude_unset=True))
    return await answer(service, await run_in_threadpool(service.submit, submission, [task]), query.wait)


def submit_puzzle(service: Service, request: SolveRequest) -> str:
    text = request.fen or request.pgn or ""
    records = list(itertools.islice(read_records(io.BytesIO(text.encode(errors="replace"))), 2))
    if len(records) > 1:
        raise ApiError(422, "several_records", "This input holds several records. Upload it to /v1/jobs.")
    return service.submit(
        Submission("puzzles", request.stored() | {"records": None}, is_question=True), [Task(records=records)]
    )


async def answer(service: Service, job_id: str, seconds: float) -> Response:
    """A job whose result is the reply is forgotten, since nobody was told its id."""
    deadline = time.monotonic() + seconds
    with service.changes.of(job_id) as change:
        while True:
            job, results = await run_in_threadpool(look, service, job_id)
            if results and seconds:
                return Response(
                    results[0], media_type="application/json", background=BackgroundTask(forget, service, job)
                )
            if job.ended or time.monotonic() >= deadline:
                return Response(JOB_JSON.dump_json(job), 202, {"Location": f"/v1/jobs/{job.id}"}, "application/json")
            await next_change(change, deadline - time.monotonic())


def look(service: Service, job_id: str) -> tuple[Job, list[bytes]]:
    job = get_job(service.store, job_id)
    return job, read_results(service.store, job, [1]) if job.done else []


def forget(service: Service, job: Job) -> None:
    with contextlib.suppress(redis.RedisError):
        delete_job(service.store, job.id, purge=False)
