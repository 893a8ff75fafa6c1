"""A search as the command and the service accept it: a problem's name, and typed, bounded parameters."""

import re
from abc import abstractmethod
from typing import Annotated, Any, ClassVar, Literal, Self, get_args

from pydantic import BaseModel, BeforeValidator, ConfigDict, Field, TypeAdapter, ValidationError, model_validator

from matein.engine.classic.chess_game import Chess
from matein.engine.classic.connect4 import ConnectFour
from matein.engine.classic.graph import ROADS, TO_BUCHAREST, Graph
from matein.engine.classic.grid import Grid
from matein.engine.classic.queens import Queens
from matein.engine.classic.river import River
from matein.engine.classic.tictactoe import TicTacToe
from matein.engine.classic.tiles import HARDEST, Tiles
from matein.engine.classic.vacuum import Vacuum
from matein.engine.search.algorithms import ALGORITHMS, DEFAULTS, Kind, find, settings_of
from matein.engine.search.local.breeding import Mutation, Selection

Name = Annotated[str, Field(min_length=1, max_length=60, pattern=r"^[^\x00-\x1f\x7f-\x9f]*$")]
Weight = Annotated[float, Field(ge=0, le=1e15)]


def numbers_in(given: Any) -> Any:
    """A list may be typed as text, and a board as one run of digits, such as 867254301."""
    if not isinstance(given, str):
        return given
    return list(given) if re.fullmatch(r"\d{4,9}", given) else re.findall(r"[^\s,/\[\]()]+", given)


def with_cost(edge: Any) -> Any:
    return [*edge, 1] if isinstance(edge, list | tuple) and len(edge) == 2 else edge


Numbers = Annotated[list[int], BeforeValidator(numbers_in, json_schema_input_type=list[int] | str)]
Point = Annotated[tuple[int, int], BeforeValidator(numbers_in, json_schema_input_type=tuple[int, int] | str)]
CostedEdge = tuple[Name, Name, Weight]
Edge = Annotated[CostedEdge, BeforeValidator(with_cost, json_schema_input_type=CostedEdge | tuple[Name, Name])]


class Request(BaseModel):
    """What all searches take. A setting that is left out keeps the algorithm's default."""

    model_config = ConfigDict(
        extra="forbid", allow_inf_nan=False, coerce_numbers_to_str=True, use_attribute_docstrings=True
    )
    kind: ClassVar[Kind]

    problem: str
    algorithm: str | None = Field(None, max_length=40)
    """By default astar for a path, annealing for a local search, and alphabeta for a game."""
    time: float = Field(10, gt=0, le=3600)
    """The most seconds to spend."""
    nodes: int | None = Field(None, ge=1, le=10**15)
    """The most nodes to spend: a repeatable budget."""
    seed: int = Field(0, ge=0, le=2**53)
    """The same seed gives the same search."""
    trace: int = Field(0, ge=0, le=50_000)
    """Report up to so many of the first steps."""

    @abstractmethod
    def build(self) -> Any:
        """The problem, with `states` and `draw` for its solutions. Raises ValueError."""

    @property
    def chosen(self) -> str:
        return DEFAULTS[self.kind] if self.algorithm is None else self.algorithm

    @classmethod
    def setting_names(cls) -> set[str]:
        return {name for algorithm in ALGORITHMS[cls.kind].values() for name in settings_of(algorithm)}

    def settings(self) -> dict[str, Any]:
        """Those that were given, and the problem's own defaults for those that the algorithm takes."""
        wanted = self.model_fields_set.union(settings_of(find(self.kind, self.chosen, {})))
        return self.model_dump(include=self.setting_names() & wanted, exclude_none=True)

    @model_validator(mode="before")
    @classmethod
    def refuse_unknown(cls, fields: Any) -> Any:
        for name in fields if isinstance(fields, dict) else ():
            if name not in cls.model_fields:
                raise ValueError(f"there is no parameter {name!r:.60}; use {', '.join(cls.model_fields)}")
        return fields

    @model_validator(mode="after")
    def check(self) -> Self:
        find(self.kind, self.chosen, self.settings())
        self.build()
        return self


class PathRequest(Request):
    kind = "path"
    depth: int | None = Field(None, ge=1, le=1_000_000)
    """The most actions in a path."""


class LocalRequest(Request):
    kind = "local"
    sideways: int | None = Field(None, ge=0, le=1_000_000)
    """The most moves in a row that gain nothing."""
    restarts: int | None = Field(None, ge=0, le=1_000_000)
    """Further random starts."""
    width: int | None = Field(None, ge=1, le=10_000)
    """The states that go on from each round."""
    temperature: float | None = Field(None, ge=0, le=1e9)
    """At the first step."""
    cooling: float | None = Field(None, ge=0, le=1)
    """What the temperature is multiplied by at each step."""
    steps: int | None = Field(None, ge=0, le=10**9)
    """The most moves to try."""
    population: int | None = Field(None, ge=2, le=10_000)
    """The states in a generation."""
    generations: int | None = Field(None, ge=0, le=10**9)
    """The most generations."""
    selection: Selection | None = None
    """How parents are chosen."""
    crossover_points: int | None = Field(None, ge=1, le=100)
    """The places at which a child changes from one parent to the other."""
    mutation: Mutation | None = None
    """How a child is changed."""
    mutation_rate: float | None = Field(None, ge=0, le=1)
    """The share of children that are changed."""


class GameRequest(Request):
    kind = "game"
    depth: int | None = Field(None, ge=1, le=200)
    """The plies to search before the evaluation takes over."""
    length: int | None = Field(None, ge=1, le=100)
    """The most moves that a forced win may take."""
    playouts: int | None = Field(None, ge=1, le=10**9)
    """The random games to play."""
    exploration: float | None = Field(None, ge=0, le=100)
    """UCB1's constant."""
    rollout: int | None = Field(None, ge=0, le=200)
    """The most plies of a random game before the evaluation takes over."""


class VacuumRequest(PathRequest):
    """A robot cleans a row of rooms."""

    problem: Literal["vacuum"]
    rooms: int = Field(2, ge=1, le=30)
    """The number of rooms."""
    dirt: Numbers | None = Field(None, max_length=30)
    """The dirty rooms, from 1 on the left; by default all."""
    robot: int = Field(1, ge=1, le=30)
    """The robot's room."""

    def build(self) -> Vacuum:
        return Vacuum(self.rooms, self.dirt, self.robot)


class RiverRequest(PathRequest):
    """Missionaries and cannibals cross a river."""

    problem: Literal["river"]
    people: int = Field(3, ge=1, le=100)
    """The missionaries, and as many cannibals."""
    boat: int = Field(2, ge=1, le=20)
    """The seats in the boat."""

    def build(self) -> River:
        return River(self.people, self.boat)


class GridRequest(PathRequest):
    """The way through a maze."""

    problem: Literal["grid"]
    map: str = Field("S..X.\n.X.X.\n.X...\n...X.\nX...G", max_length=1_100_000)
    """A Moving AI map, or rows of . for floor, X for a wall, S for the start and G for the goal."""
    start: Point | None = None
    """As x,y from 0,0 at the top left, in place of S."""
    goal: Point | None = None
    """As x,y, in place of G."""
    directions: Literal[4, 8] | None = None
    """By default 4, or 8 on a Moving AI map."""

    def build(self) -> Grid:
        return Grid(self.map, self.start, self.goal, self.directions)


class TilesRequest(PathRequest):
    """Sliding tiles: the 8-puzzle and its kin."""

    problem: Literal["tiles"]
    start: Numbers | None = Field(None, min_length=4, max_length=400)
    """The tiles row by row, with 0 for the blank; by default the hardest 8-puzzle, or a shuffled board."""
    size: int | None = Field(None, ge=2, le=20)
    """The board's width; by default that of a square."""
    shuffle: int | None = Field(None, ge=0, le=10_000)
    """Start so many random moves from the goal; 30 by default for a size other than 3."""

    def build(self) -> Tiles:
        if self.start is not None and self.shuffle is not None:
            raise ValueError("give start or shuffle, not both")
        if self.start is not None or (self.size in (None, 3) and self.shuffle is None):
            return Tiles(self.start or HARDEST, self.size)
        return Tiles.shuffled(self.size or 3, 30 if self.shuffle is None else self.shuffle, self.seed)


class GraphRequest(PathRequest):
    """The cheapest route through a weighted graph."""

    problem: Literal["graph"]
    edges: list[Edge] | None = Field(None, min_length=1, max_length=50_000, examples=[ROADS])
    """JSON, such as [["A", "B", 3], ["B", "C"]], where a missing cost is 1; by default roads of Romania."""
    estimates: dict[Name, Weight] | None = Field(None, max_length=50_000)
    """JSON, such as {"A": 6}: the cost from each node to the goal, or less."""
    start: Name | None = None
    """By default where the first edge begins."""
    goal: Name | None = None
    """By default where the last edge ends."""
    directed: bool = False
    """Edges lead one way only."""

    def build(self) -> Graph:
        edges = self.edges or ROADS
        start, goal = self.start or edges[0][0], self.goal or edges[-1][1]
        is_example = self.edges is None and self.estimates is None and goal == ROADS[-1][1]
        estimates: Any = TO_BUCHAREST if is_example else self.estimates
        return Graph(edges, start, goal, estimates, self.directed)


class QueensRequest(LocalRequest):
    """N queens, of which no two attack each other."""

    problem: Literal["queens"]
    n: int | None = Field(None, ge=1, le=200)
    """The number of queens; by default 8, or as many as in the start."""
    start: Numbers | None = Field(None, min_length=1, max_length=200)
    """The row of each column's queen, from 1; by default random."""

    def build(self) -> Queens:
        return Queens(self.n or len(self.start or range(8)), self.start)


class TicTacToeRequest(GameRequest):
    """Tic-tac-toe."""

    problem: Literal["tictactoe"]
    position: str = Field(".../.../...", max_length=40)
    """Row by row, such as XOX/OXO/... ; X begins."""

    def build(self) -> TicTacToe:
        return TicTacToe(self.position)


class ConnectFourRequest(GameRequest):
    """Connect Four."""

    problem: Literal["connect4"]
    moves: str = Field("64236275173141741425574737", max_length=130)
    """The columns played so far, from 1 to 7; by default an ending with a forced win."""

    def build(self) -> ConnectFour:
        return ConnectFour(self.moves)


class ChessRequest(GameRequest):
    """A best move in chess, not proved."""

    problem: Literal["chess"]
    fen: str = Field("r3k3/pp3ppp/8/3N4/8/8/PP3PPP/4K3 w - - 0 1", max_length=120)
    """The position; by default one with a knight's fork."""
    depth: int = Field(4, ge=1, le=200)
    """The plies to search before the evaluation takes over."""
    length: int = Field(3, ge=1, le=100)
    """The most moves that a mate may take."""
    exploration: float = Field(0.2, ge=0, le=100)
    """UCB1's constant; small, as material moves the evaluation little."""
    rollout: int = Field(0, ge=0, le=200)
    """The most plies of a random game before the evaluation takes over."""

    def build(self) -> Chess:
        return Chess(self.fen)


AnyRequest = (
    VacuumRequest
    | RiverRequest
    | GridRequest
    | TilesRequest
    | GraphRequest
    | QueensRequest
    | TicTacToeRequest
    | ConnectFourRequest
    | ChessRequest
)
SearchRequest = Annotated[AnyRequest, Field(discriminator="problem")]
REQUESTS: dict[str, type[Request]] = {
    get_args(model.model_fields["problem"].annotation)[0]: model for model in get_args(AnyRequest)
}
ADAPTER: TypeAdapter[Request] = TypeAdapter(SearchRequest)
PLAINER = {
    "int_parsing": "must be a whole number",
    "int_from_float": "must be a whole number",
    "float_parsing": "must be a number",
    "string_pattern_mismatch": "must have no control character",
}
SHAPE_FAULTS = {"missing", "too_short", "too_long", "list_type", "tuple_type", "dict_type"}


def parse_request(fields: dict[str, Any]) -> Request:
    """Raises ValueError with a plain message. Where a value has the wrong shape, it describes the right one."""
    try:
        return ADAPTER.validate_python(fields)
    except ValidationError as error:
        fault = error.errors()[0]
        name, *steps = fault["loc"][1:] or [""]
        message = fault["msg"].removeprefix("Value error, ")
        if not name:
            raise ValueError(message) from None
        place = f"{name}, entry {steps[0] + 1}" if steps and isinstance(steps[0], int) else str(name)
        if fault["type"] in SHAPE_FAULTS:
            shape = REQUESTS[fields["problem"]].model_fields[str(name)].description
            size = {"missing": "is incomplete", "too_short": "has too few items", "too_long": "has too many items"}
            raise ValueError(f"{place} {size.get(fault['type'], 'has the wrong form')}. {shape}") from None
        rule = PLAINER.get(fault["type"]) or re.sub(r"^\w+ should", "must", message)
        raise ValueError(f"{place} {rule}") from None
