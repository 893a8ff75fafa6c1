"""`--server URL`: each input becomes a job on a service, and its results come back as a local run would give them."""

import argparse
import contextlib
import dataclasses
import secrets
import shutil
import tempfile
import time
from collections.abc import Iterator
from pathlib import Path
from typing import Any

import httpx
import orjson

from matein.cli.inputs import Input
from matein.engine.mate.options import Options, parse_range
from matein.puzzles.read.record import UNREADABLE, Record
from matein.puzzles.tasks import TaskName, loader, runner

OUTAGE_SECONDS = 120.0
RETRY_SECONDS = 0.5
TIMEOUT = httpx.Timeout(10.0, read=300.0, write=300.0)
PASSING = (502, 503, 504)


class ServiceError(Exception):
    def __init__(self, message: str, code: str | None = None) -> None:
        super().__init__(message)
        self.code = code


@contextlib.contextmanager
def remote_results(
    args: argparse.Namespace, inputs: list[Input], task: TaskName, options: Options
) -> Iterator[Iterator[Any]]:
    """Leaving early, as by Ctrl-C, cancels the jobs. Exits with status 2 if the service cannot do the work."""
    url = args.server if "://" in args.server else f"http://{args.server}"
    headers = {b"Authorization": f"Bearer {args.api_key}".encode()} if args.api_key else {}
    try:
        with httpx.Client(base_url=url, headers=headers, timeout=TIMEOUT) as client:
            checked(client.get("/v1/limits"))  # a wrong address or key fails now, not after a long upload
            remote = Remote(client, task, options)
            try:
                yield remote.results(inputs)
            finally:
                remote.cancel_open_jobs()
    except (ServiceError, httpx.HTTPError, httpx.InvalidURL) as error:
        args.parser.exit(2, f"{args.parser.prog}: {args.server}: {error}\n")


def checked(response: httpx.Response) -> httpx.Response:
    if response.is_success:
        return response
    if response.status_code in PASSING:
        raise httpx.TransportError(f"the service is unavailable (HTTP {response.status_code})")
    if response.headers.get("content-type") != "application/problem+json":
        raise ServiceError(f"this is no matein service (HTTP {response.status_code})")
    problem = orjson.loads(response.read())
    raise ServiceError(problem["detail"], problem["code"])


class Remote:
    def __init__(self, client: httpx.Client, task: TaskName, options: Options) -> None:
        self.client = client
        self.task, self.options, self.load = task, options, loader(task)
        self.query = {name: value for name, value in dataclasses.asdict(options).items() if value is not None}
        self.query["task"] = task
        self.first = parse_range(options.records).start
        self.open_jobs: list[str] = []
        self.failing_since: float | None = None

    def results(self, inputs: list[Input]) -> Iterator[Any]:
        index = self.first
        for source, job in [(source, self.upload(source)) for source in inputs]:
            source.first_index = index
            for result in self.download(job) if isinstance(job, dict) else [job]:
                result.index = index
                index += 1
                if self.options.check:  # the caller finds them, over all inputs
                    result.findings = [finding for finding in result.findings if finding.code != "duplicate"]
                yield result

    def upload(self, source: Input) -> Any:
        """The job, or the one result of an input that holds no record."""
        query = self.query | (
            {} if source.is_fen else {"name": Path(source.name).name.encode(errors="replace").decode()[:200]}
        )
        headers = {"Idempotency-Key": secrets.token_hex(16)}
        with source.open() as stream, tempfile.TemporaryFile() as copy:
            shutil.copyfileobj(stream, copy)  # a pipe cannot be sent twice
            while True:
                with self.riding_out():
                    copy.seek(0)
                    try:
                        job = checked(self.client.post("/v1/jobs", params=query, headers=headers, content=copy)).json()
                    except ServiceError as error:
                        return self.unreadable(error)
                    self.failing_since = None
                    self.open_jobs.append(job["id"])
                    return job

    def unreadable(self, error: ServiceError) -> Any:
        if error.code is None or error.code not in UNREADABLE:
            raise error
        return runner(self.task)(Record(fault=[error.code, str(error)]), self.options, None)

    def download(self, job: dict[str, Any]) -> Iterator[Any]:
        received = 0
        while received < job["total"]:
            query = {"wait": True, "offset": received}
            with self.riding_out(), self.client.stream("GET", f"/v1/jobs/{job['id']}/results", params=query) as reply:
                checked(reply)
                self.failing_since = None
                for line in lines(reply):
                    result = self.load(line)
                    if result.index != self.first + received:
                        break
                    received += 1
                    yield result
                if received < job["total"]:
                    raise ServiceError(f"job {job['id']} was cancelled")
        self.open_jobs.remove(job["id"])

    @contextlib.contextmanager
    def riding_out(self) -> Iterator[None]:
        """Swallow the errors of a service that is restarting, for the caller to try again."""
        try:
            yield
        except httpx.TransportError:
            self.failing_since = self.failing_since or time.monotonic()
            if time.monotonic() - self.failing_since > OUTAGE_SECONDS:
                raise
            time.sleep(RETRY_SECONDS)

    def cancel_open_jobs(self) -> None:
        with contextlib.suppress(httpx.TransportError):
            for job in self.open_jobs:
                self.client.post(f"/v1/jobs/{job}/cancel", timeout=2)


def lines(response: httpx.Response) -> Iterator[bytes]:
    """httpx's own `iter_lines` also breaks at Unicode separators, which a tag may hold."""
    rest = bytearray()
    for block in response.iter_bytes():
        rest += block
        if b"\n" in block:
            *complete, rest = rest.split(b"\n")
            yield from map(bytes, complete)
