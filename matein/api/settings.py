"""What an operator can set. Importing this is cheap, so the command can show the defaults."""

from dataclasses import dataclass, field


@dataclass(frozen=True, slots=True)
class Limits:
    upload_bytes: int = 2**30
    """The size of an upload, both as sent and once decompressed."""
    request_bytes: int = 2**21
    """The size of any other request."""
    records: int = 2_000_000
    """Records in one upload."""
    queued: int = 5_000_000
    """Puzzles without a result, over all jobs."""
    seconds: float = 3600.0
    """The time limit of one puzzle or search."""
    stall_seconds: float = 60.0
    """How long an upload or a download may make no progress."""


@dataclass(frozen=True, slots=True)
class Settings:
    redis_url: str
    api_key: str | None = None
    retention_seconds: float | None = None
    limits: Limits = field(default_factory=Limits)
