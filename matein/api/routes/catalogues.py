"""What the service offers: search problems, sample puzzles, kinds of finding, and its limits."""

from typing import Any

from fastapi import APIRouter
from pydantic import BaseModel

from matein.api.schemas import JobOptions
from matein.api.service import TheService
from matein.api.settings import Limits
from matein.engine.classic.catalogue import ProblemInfo, describe
from matein.puzzles.audit.findings import KINDS, Gravity, Severity
from matein.puzzles.samples import Sample, samples

router = APIRouter(prefix="/v1", tags=["catalogues"])


class FindingKind(BaseModel):
    code: str
    gravity: Gravity
    severity: Severity
    summary: str


@router.get("/problems")
def list_problems() -> list[ProblemInfo]:
    """The problems of `POST /v1/search`, with their algorithms and parameters."""
    return describe()


@router.get("/samples")
def list_samples() -> list[Sample]:
    """Puzzles to try, the shortest mates first."""
    return list(samples())


@router.get("/findings")
def list_findings() -> list[FindingKind]:
    """What an audit can find, the gravest first."""
    return [FindingKind(code=code, **kind._asdict()) for code, kind in KINDS.items()]


@router.get("/options")
def list_options() -> dict[str, Any]:
    """The options of a job, each as a JSON schema."""
    return JobOptions.model_json_schema()["properties"]


@router.get("/limits")
def get_limits(service: TheService) -> Limits:
    return service.settings.limits
