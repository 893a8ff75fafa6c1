"""Every error leaves the API as RFC 9457 problem details."""

import errno
import json
from collections.abc import Mapping
from http import HTTPStatus
from typing import Any

import redis
import structlog
from fastapi import FastAPI, Request, Response
from fastapi.exceptions import RequestValidationError
from pydantic import BaseModel, Field
from starlette.exceptions import HTTPException
from starlette.requests import ClientDisconnect

from matein.api.settings import Limits
from matein.engine.classic.requests import parse_request
from matein.engine.mate.result import InvalidInput
from matein.workers.store.jobs import NoSuchJob, OtherFormat
from matein.workers.store.uploads import Cause, Refused

log = structlog.get_logger()

MEDIA_TYPE = "application/problem+json"
RETRY_SOON = {"Retry-After": "2"}
RETRY_LATER = {"Retry-After": "60"}
MAX_LISTED = 5


class ProblemDetails(BaseModel):
    """An error, as RFC 9457 describes it."""

    type: str
    title: str
    status: int
    detail: str = Field(description="What went wrong and what would do, for people.")
    code: str = Field(description="Stable, for programs.")


class ApiError(HTTPException):
    def __init__(self, status: int, code: str, detail: str, headers: Mapping[str, str] | None = None) -> None:
        super().__init__(status, detail, headers)
        self.code = code

    def response(self) -> Response:
        title = HTTPStatus(self.status_code).phrase
        body = {"type": "about:blank", "title": title, "status": self.status_code, "detail": self.detail}
        return Response(json.dumps(body | {"code": self.code}), self.status_code, self.headers, MEDIA_TYPE)


def documented(descriptions: dict[int, str]) -> dict[int | str, dict[str, Any]]:
    """The errors of a route, for its `responses`."""
    content = {MEDIA_TYPE: {"schema": ProblemDetails.model_json_schema()}}
    return {status: {"description": text, "content": content} for status, text in descriptions.items()}


def refusal(cause: Cause, limits: Limits) -> ApiError:
    status, detail, headers = {
        "too_many_records": (413, f"An upload may hold {limits.records:,} records. Split the file.", None),
        "queue_full": (429, f"At most {limits.queued:,} puzzles may be queued. Try again later.", RETRY_LATER),
        "storage_full": (
            507,
            "The service has no room for this. Delete old jobs, or give it more memory or disk.",
            None,
        ),
        "key_reused": (422, "This Idempotency-Key was used for another file or other options.", None),
        "staging_lost": (503, "Redis lost part of the upload before it was accepted. Send it again.", RETRY_SOON),
    }[cause]
    return ApiError(status, cause, detail, headers)


def describe_invalid(error: RequestValidationError) -> str:
    if isinstance(error.body, bytes):  # FastAPI parses only what is declared as JSON
        return "body: send JSON with `Content-Type: application/json` (curl --json)"
    if isinstance(error.body, dict) and "problem" in error.body:
        try:
            parse_request(error.body)
        except ValueError as fault_of_search:
            return str(fault_of_search)
    faults = []
    for fault in error.errors()[:MAX_LISTED]:
        place = "body" if fault["type"] == "json_invalid" else ".".join(map(str, fault["loc"][1:]))
        message = fault["msg"].removeprefix("Value error, ")
        if fault["type"] == "extra_forbidden":
            message = f"the {fault['loc'][0]} of this request takes no such name"
        faults.append(f"{place or fault['loc'][0]}: {message}")
    return "; ".join(faults)


def to_api_error(error: Exception, limits: Limits) -> ApiError:
    match error:
        case ApiError():
            return error
        case HTTPException():
            return ApiError(error.status_code, HTTPStatus(error.status_code).name.lower(), error.detail, error.headers)
        case RequestValidationError():
            return ApiError(422, "invalid_request", describe_invalid(error))
        case ClientDisconnect():
            return ApiError(400, "incomplete_request", "The connection closed before the request was complete.")
        case InvalidInput():
            return ApiError(422, error.code, str(error))
        case NoSuchJob():
            return ApiError(404, "no_such_job", "There is no such job. It may have been deleted.")
        case OtherFormat():
            return ApiError(409, "other_format", str(error))
        case Refused():
            return refusal(error.cause, limits)
        case redis.OutOfMemoryError():
            return refusal("storage_full", limits)
        case OSError(errno=errno.ENOSPC | errno.EDQUOT):
            log.error("the disk of the temporary folder is full")
            return refusal("storage_full", limits)
        case redis.RedisError():
            log.warning("Redis is unavailable", error=str(error))
            return ApiError(503, "redis_unavailable", "Redis is unavailable. Try again shortly.", RETRY_SOON)
        case OSError():
            log.error("a request failed", error=repr(error))
    return ApiError(500, "internal_error", "The service failed on this request. Its log has the cause.")


def handle_errors(app: FastAPI, limits: Limits) -> None:
    async def respond(request: Request, error: Exception) -> Response:
        return to_api_error(error, limits).response()

    expected = (HTTPException, RequestValidationError, ClientDisconnect, NoSuchJob, OtherFormat, Refused)
    for kind in (*expected, InvalidInput, redis.RedisError, OSError, Exception):
        app.add_exception_handler(kind, respond)
