"""Who may use the API, and how much they may send, and how slowly."""

import asyncio
import ipaddress
import secrets
from collections.abc import Awaitable
from typing import Annotated, Any

from fastapi import Depends, Request
from fastapi.security import APIKeyHeader, HTTPAuthorizationCredentials, HTTPBearer
from starlette.datastructures import Headers, MutableHeaders
from starlette.types import ASGIApp, Message, Receive, Scope, Send

from matein.api.errors import ApiError
from matein.api.settings import Settings

UPLOAD_PATH = "/v1/jobs"
KEY_HELP = "Needed if the service has a key, as it always has when it listens beyond loopback."


def is_loopback(host: str) -> bool:
    try:
        return ipaddress.ip_address(host.strip("[]")).is_loopback
    except ValueError:
        return host.lower() == "localhost"


async def require_key(
    request: Request,
    bearer: Annotated[HTTPAuthorizationCredentials | None, Depends(HTTPBearer(auto_error=False, description=KEY_HELP))],
    header: Annotated[str | None, Depends(APIKeyHeader(name="X-API-Key", auto_error=False, description=KEY_HELP))],
) -> None:
    key = request.app.state.service.settings.api_key
    given = bearer.credentials if bearer else header or ""
    if key and not secrets.compare_digest(given.encode("latin-1"), key.encode()):
        detail = "The key is wrong." if given else "This service needs a key: send `Authorization: Bearer KEY`."
        raise ApiError(401, "key_required", detail, {"WWW-Authenticate": "Bearer"})


def foreign_site(headers: Headers) -> ApiError | None:
    """Without a key, anything that a browser sends on behalf of another site is refused."""
    host = headers.get("host", "localhost")
    if not is_loopback(host if host.endswith("]") else host.rsplit(":", 1)[0]):  # a name that was rebound to us
        return ApiError(403, "foreign_host", "Without a key, the service answers only as localhost. Set --api-key.")
    same_origin = headers.get("origin", f"http://{host}") in (f"http://{host}", f"https://{host}")
    embedded = (
        headers.get("sec-fetch-site") in ("cross-site", "same-site") and headers.get("sec-fetch-dest") != "document"
    )
    if embedded or not same_origin:
        return ApiError(403, "foreign_origin", "Other web sites may not use this service.")
    return None


def too_large(limit: int) -> ApiError:
    return ApiError(413, "too_large", f"This request may have {limit:,} bytes, also once decompressed.")


class Guard:
    """Middleware. Starlette's own size limit answers in plain text, where ours must be problem details."""

    def __init__(self, app: ASGIApp, settings: Settings) -> None:
        self.app = app
        self.settings = settings

    async def __call__(self, scope: Scope, receive: Receive, send: Send) -> None:
        if scope["type"] != "http":
            return await self.app(scope, receive, send)
        headers, limits = Headers(scope=scope), self.settings.limits
        limit = limits.upload_bytes if scope["path"] == UPLOAD_PATH else limits.request_bytes
        received, is_complete = 0, False

        async def in_time(step: Awaitable[Any]) -> Any:
            try:
                async with asyncio.timeout(limits.stall_seconds):
                    return await step
            except TimeoutError:
                detail = f"The transfer stood still for {limits.stall_seconds:g} seconds."
                raise ApiError(408, "stalled", detail, {"Connection": "close"}) from None

        async def receive_within_limit() -> Message:
            nonlocal received, is_complete
            message = await (receive() if is_complete else in_time(receive()))
            is_complete = not message.get("more_body")
            received += len(message.get("body", b""))
            if received > limit:
                raise too_large(limit)
            return message

        async def send_in_time(message: Message) -> None:
            if message["type"] == "http.response.start":
                MutableHeaders(scope=message).setdefault("X-Content-Type-Options", "nosniff")
            await in_time(send(message))

        problem = None if self.settings.api_key else foreign_site(headers)
        if not problem and int(headers.get("content-length", 0)) > limit:
            problem = too_large(limit)
        app = problem.response() if problem else self.app
        return await app(scope, receive_within_limit, send_in_time)
