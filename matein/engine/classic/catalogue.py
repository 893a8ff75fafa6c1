"""Lists the problems, and runs a request into a report that is plain JSON."""

from dataclasses import fields
from typing import Any

from pydantic import BaseModel, ConfigDict

from matein.engine.classic.requests import REQUESTS, Request, parse_request
from matein.engine.search.algorithms import ALGORITHMS, DEFAULTS, Kind, search, settings_of
from matein.engine.search.budget import DEFAULT_MEMORY, Budget, Reason, StopFlag
from matein.engine.search.outcome import Status
from matein.engine.search.step import Step

MAX_STATES = 5_000
MAX_TRACE_ITEMS = 500_000  # summed over the states of a trace


class Documented(BaseModel):
    model_config = ConfigDict(use_attribute_docstrings=True)


class AlgorithmInfo(Documented):
    name: str
    summary: str
    settings: dict[str, Any]
    """The parameters that it takes beside the problem's, with their defaults."""


class ProblemInfo(Documented):
    name: str
    kind: Kind
    summary: str
    algorithms: list[AlgorithmInfo]
    default_algorithm: str
    parameters: dict[str, Any]
    """The JSON Schema of a request for this problem."""


class TraceStep(Documented):
    state: Any
    """The state expanded or moved to: [x, y] in a grid; in a game, the moves that lead to it."""
    cost: int | float | None
    frontier: int


class Report(Documented):
    problem: str
    algorithm: str
    status: Status
    """`unsolvable` is proved; `unknown` claims nothing."""
    solution: list[Any]
    """The actions of a path, the moves of a game's main line, or the best state of a local search."""
    cost: int | float | None
    """The cost of a path or state; for a forced win, the winner's moves."""
    value: int | float | None
    """What a game is worth to the side to move: 1 for a win, -1 for a loss."""
    optimal: bool
    """Whether it is proved that nothing better exists."""
    reason: Reason
    """Why the search stopped."""
    nodes: int
    peak_frontier: int
    seconds: float
    drawing: str
    """The problem with its solution, for a fixed-width font."""
    states: list[Any]
    """The states along the solution, from the start on; at most the first 5,001."""
    trace: list[TraceStep]
    trace_cut: bool
    """Whether a trace was asked for and the search went on after its last step."""
    within: int | None = None
    """Where a win is ruled out only up to a length: that length, in the winner's moves."""
    to_move: str | None = None
    """In a game, the side to move."""
    winner: str | None = None
    """The side that is proved to win, or has won."""


class Recorder:
    """A trace hook that keeps the first steps."""

    def __init__(self, limit: int) -> None:
        self.limit = limit
        self.steps: list[TraceStep] = []
        self.items = 0
        self.cut = False

    def __call__(self, step: Step) -> bool:
        self.cut = len(self.steps) >= self.limit or self.items >= MAX_TRACE_ITEMS
        if not self.cut:
            self.steps.append(TraceStep(state=step.state, cost=plain(step.cost), frontier=step.frontier))
            self.items += len(step.state)
        return not self.cut


def describe() -> list[ProblemInfo]:
    return [
        ProblemInfo(
            name=name,
            kind=model.kind,
            summary=model.__doc__ or "",
            algorithms=[describe_algorithm(model, algorithm) for algorithm in ALGORITHMS[model.kind]],
            default_algorithm=DEFAULTS[model.kind],
            parameters=model.model_json_schema(),
        )
        for name, model in REQUESTS.items()
    ]


def describe_algorithm(model: type[Request], name: str) -> AlgorithmInfo:
    algorithm = ALGORITHMS[model.kind][name]
    settings = {
        setting: default if (own := model.model_fields[setting].default) is None else own
        for setting, default in settings_of(algorithm).items()
    }
    return AlgorithmInfo(name=name, summary=algorithm.__doc__ or "", settings=settings)


def run(request: Request, stop: StopFlag | None = None, memory: int = DEFAULT_MEMORY) -> Report:
    problem, recorder = request.build(), Recorder(request.trace)
    outcome = search(
        problem,
        request.chosen,
        budget=Budget(request.time, request.nodes, memory, stop),
        seed=request.seed,
        trace=recorder if request.trace else None,
        **request.settings(),
    )
    outcome.cost, outcome.value = plain(outcome.cost), plain(outcome.value)
    mover, other = problem.sides if request.kind == "game" else (None, None)
    return Report(
        to_move=mover,
        winner=(mover if outcome.value > 0 else other) if outcome.optimal and outcome.value else None,
        problem=request.problem,
        algorithm=request.chosen,
        **{field.name: getattr(outcome, field.name) for field in fields(outcome)},
        drawing=problem.draw(outcome.solution),
        states=problem.states(outcome.solution[:MAX_STATES]),
        trace=recorder.steps,
        trace_cut=recorder.cut,
    )


def for_each_algorithm(parameters: dict[str, Any]) -> list[Request]:
    """A request for every algorithm that fits the problem, each with the settings that it takes."""
    model = REQUESTS[parameters["problem"]]
    requests = []
    for name, algorithm in ALGORITHMS[model.kind].items():
        foreign = model.setting_names().difference(settings_of(algorithm))
        own = {key: value for key, value in parameters.items() if key not in foreign}
        requests.append(parse_request({**own, "algorithm": name}))
    return requests


def plain(number: float | None) -> float | None:
    """8 for 8.0."""
    return int(number) if number is not None and number == int(number) else number
