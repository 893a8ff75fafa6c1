"""The three kinds of problem. A problem in plain Python subclasses PathProblem, LocalProblem or GameProblem."""

from abc import ABC, abstractmethod
from collections.abc import Iterable, Sequence
from random import Random
from typing import Any, Generic, TypeVar

from matein.engine.search.budget import Budget
from matein.engine.search.games.adapter import PythonGame
from matein.engine.search.paths.space import PythonSpace, Space

State = TypeVar("State")
Action = TypeVar("Action")

MAX_PLIES = 1000
"""No game is searched deeper, as each ply takes room on the C stack."""


class PathSource(ABC):
    """What the path algorithms accept. A compiled problem subclasses this and brings its own Space."""

    equal_costs = False
    """Whether all actions cost the same, so that the fewest actions are also the cheapest."""

    @abstractmethod
    def open(self) -> Space:
        """A fresh space for one search."""

    def is_admissible(self) -> bool:
        """Whether the estimate never exceeds the true cost. If it does, A* is not reported as optimal."""
        return True

    def is_hopeless(self) -> bool:
        """Whether it is known without a search that no goal can be reached."""
        return False


class PathProblem(PathSource, Generic[State, Action]):
    """Find actions that lead from `start` to a goal. States are hashable and never changed."""

    start: State

    @abstractmethod
    def successors(self, state: State) -> Iterable[tuple[Action, State, float]]:
        """Each action, the state it leads to, and its cost of 0 or more."""

    @abstractmethod
    def is_goal(self, state: State) -> bool: ...

    def estimate(self, state: State) -> float:
        """The cost still to pay from here, or less."""
        return 0

    def states(self, actions: Iterable[Action]) -> list[State]:
        """The states along a solution, from the start on."""
        states = [self.start]
        for action in actions:
            states.append(next(after for taken, after, _ in self.successors(states[-1]) if taken == action))
        return states

    def open(self) -> Space:
        return PythonSpace(self)


class LocalProblem(ABC, Generic[State]):
    """Find a state of least cost. States are never changed; `beam` hashes them."""

    start: State | None = None
    """Where to begin; None for a random state."""
    least_cost: float = 0
    """No state costs less, so one that costs this ends the search."""
    genes: Sequence[Any] = ()
    """For `genetic`: the values that each place of a state, a tuple, can take."""

    @abstractmethod
    def random_state(self, random: Random) -> State: ...

    @abstractmethod
    def neighbours(self, state: State) -> Iterable[State]: ...

    @abstractmethod
    def cost(self, state: State) -> float: ...

    def random_neighbour(self, state: State, random: Random) -> State:
        """For `annealing`. Override it to save listing all the neighbours."""
        return random.choice(list(self.neighbours(state)) or [state])


class GameSource(ABC):
    """What the game algorithms accept. A compiled game subclasses this and brings its own Game."""

    max_plies = MAX_PLIES
    """The game ends within so many plies, or is searched no deeper."""

    @abstractmethod
    def open(self, budget: Budget) -> Any:
        """A fresh Game for one search."""

    @abstractmethod
    def name(self, game: Any, move: int) -> Any:
        """What users call a move of the game's current position."""


class GameProblem(GameSource, Generic[State, Action]):
    """A zero-sum game of alternating moves. States are hashable, never changed, and tell whose turn it is."""

    start: State

    @abstractmethod
    def moves(self, state: State) -> Iterable[Action]:
        """The legal moves, always in the same order, the most promising first; none if the game is over."""

    @abstractmethod
    def play(self, state: State, move: Action) -> State: ...

    @abstractmethod
    def result(self, state: State) -> int:
        """How a finished game ended for the side to move: 1 won, 0 drawn, -1 lost."""

    def evaluate(self, state: State) -> float:
        """A guess, strictly between -1 and 1, at what an unfinished game is worth to the side to move."""
        return 0

    def states(self, moves: Iterable[Action]) -> list[State]:
        """The states along a line, from the start on."""
        states = [self.start]
        for move in moves:
            states.append(self.play(states[-1], move))
        return states

    def open(self, budget: Budget) -> PythonGame:
        return PythonGame(self, budget)

    def name(self, game: PythonGame, move: int) -> Action:
        return game.name(move)


Problem = PathSource | LocalProblem[Any] | GameSource
