"""`POST /v1/jobs`: a file becomes a job."""

import contextlib
import hashlib
import itertools
from collections.abc import AsyncIterator, Iterator
from tempfile import SpooledTemporaryFile
from typing import Annotated, Any, BinaryIO, cast

import anyio
import orjson
from fastapi import APIRouter, Header, Query, Request, Response
from starlette.datastructures import UploadFile

from matein.api.errors import ApiError
from matein.api.guard import too_large
from matein.api.schemas import UploadParameters
from matein.api.service import SUBMIT_ERRORS, Service, TheService
from matein.api.settings import Limits
from matein.engine.mate.options import Options
from matein.engine.mate.result import InvalidInput
from matein.puzzles.mine.choice import choose_task
from matein.puzzles.read.lines import unpacked
from matein.puzzles.read.record import UNREADABLE, Record
from matein.puzzles.read.record_count import count_records
from matein.puzzles.read.records import read_records, within
from matein.workers.store.jobs import Job
from matein.workers.store.uploads import Refused, Submission, chunks

router = APIRouter(tags=["jobs"])

IN_MEMORY = 2**20
READERS = anyio.CapacityLimiter(32)  # threads of their own, so that long uploads leave the other requests theirs
EXAMPLE = '[White "Paul Morphy"]\n[Black "#2"]\n[FEN "kbK5/pp6/1P6/8/8/8/8/R7 w - - 0 1"]\n\n1. Ra6 bxa6 2. b7# *\n'
FILE = {"type": "string", "format": "binary"}
# With multipart among the types, Swagger UI would send its empty form as the text.
BODY = {
    "description": "PGN, EPD, FENs or a Lichess CSV, plain or compressed with gzip or Zstandard. "
    "It may also come as the part `file` of multipart/form-data.",
    "required": True,
    "content": {
        "text/plain": {"schema": {"type": "string"}, "example": EXAMPLE},
        "application/octet-stream": {"schema": FILE},
    },
}


@router.post("/v1/jobs", status_code=202, responses=SUBMIT_ERRORS, openapi_extra={"requestBody": BODY})
async def upload_file(
    request: Request,
    response: Response,
    service: TheService,
    parameters: Annotated[UploadParameters, Query()],
    idempotency_key: Annotated[
        str | None, Header(max_length=255, description="A repeat with the same key gets the same job.")
    ] = None,
) -> Job:
    """Queue every record of a file. Once this has answered 202, each of them gets exactly one result."""
    async with received_file(request) as (file, filename):
        name = parameters.name or (filename and filename[:200])
        job = await anyio.to_thread.run_sync(
            submit_file, service, file, parameters, name, idempotency_key, limiter=READERS
        )
    response.headers["Location"] = f"/v1/jobs/{job}"
    return await service.job(job)


@contextlib.asynccontextmanager
async def received_file(request: Request) -> AsyncIterator[tuple[BinaryIO, str | None]]:
    """The upload, on disk unless it is small, and its name."""
    if request.headers.get("content-type", "").lower().startswith("multipart/form-data"):
        async with request.form(max_files=1, max_fields=20) as form:
            file = form.get("file")
            if not isinstance(file, UploadFile) or len(form) > 1:
                detail = "Send one part, a file named `file` (curl -F file=@puzzles.pgn), and options in the query."
                raise ApiError(422, "invalid_request", detail)
            yield file.file, file.filename
    else:
        with SpooledTemporaryFile(IN_MEMORY) as spool:
            async for block in request.stream():
                spool.write(block)
            yield cast(BinaryIO, spool), None


def submit_file(
    service: Service, file: BinaryIO, parameters: UploadParameters, name: str | None, idempotency: str | None
) -> str:
    limits, options = service.settings.limits, parameters.stored()
    require_acceptable(file, limits)
    digest = None
    if idempotency:
        file.seek(0)
        digest = hashlib.file_digest(
            cast(Any, file), lambda: hashlib.blake2b(orjson.dumps([parameters.task, options]))
        ).hexdigest()
    task = choose_task(records_of(file, options), Options(**options)) if parameters.task == "auto" else parameters.task
    submission = Submission("games" if task == "mine" else "puzzles", options, name, idempotency or None, digest)
    return service.submit(submission, chunks(task, records_of(file, options), limits.records))


def records_of(file: BinaryIO, options: dict[str, Any]) -> Iterator[Record]:
    file.seek(0)
    return within(read_records(file), options["records"])


def require_acceptable(file: BinaryIO, limits: Limits) -> None:
    """Counting is far quicker than reading, and stores nothing."""
    with contextlib.suppress(InvalidInput):  # the reader reports any damage in its place
        file.seek(0)
        if any(size > limits.upload_bytes for size in itertools.accumulate(map(len, unpacked(file)))):
            raise too_large(limits.upload_bytes)
    file.seek(0)
    if (fault := next(read_records(file)).fault) and fault[0] in UNREADABLE:
        raise ApiError(422, fault[0], fault[1])
    with contextlib.suppress(InvalidInput):
        file.seek(0)
        if any(records > limits.records for records in count_records(file)):
            raise Refused("too_many_records")
