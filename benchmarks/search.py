"""Times the search core beside networkx, rustworkx, simpleai and easyAI, and checks the classic sets.

    python benchmarks/search.py [--classic FOLDER] [--sample N] [--repeat N]

FOLDER holds Moving AI maps with their scenarios (NAME.map, NAME.map.scen) and Pascal Pons's Connect Four sets
(connect4-*.txt). Times are CPU times, the least of several runs. A wrong answer ends the run with status 1.
The peers run the very functions of our plain-Python problems, through the thinnest wrappers that they allow.
"""

import argparse
import gc
import math
import random
import sys
import time
from collections.abc import Callable, Iterator
from functools import partial
from pathlib import Path
from typing import Any

import easyAI
import networkx
import rustworkx
from simpleai.search import SearchProblem, local, traditional

from matein.engine.search.local import breeding
from matein.search import ConnectFour, GameProblem, Grid, LocalProblem, Maze, Queens, River, TicTacToe, Tiles, search

Cell = tuple[int, int]
Route = tuple[Cell, Cell, float]
Work = Callable[[], Any]


class Race:
    def __init__(self, repeat: int) -> None:
        self.repeat = repeat
        print("| Work | matein | Peer | Peer's time | Ratio |\n|---|--:|---|--:|--:|")

    def time(self, work: Work) -> tuple[float, Any]:
        """Work that takes seconds is run once."""
        times: list[float] = []
        while len(times) < self.repeat and sum(times) < 2:
            gc.collect()
            started = time.process_time()
            answer = work()
            times.append(time.process_time() - started)
        return min(times), answer

    def run(self, title: str, ours: Work, peers: dict[str, Work], same_answers: bool = True) -> None:
        seconds, answer = self.time(ours)
        for name, work in peers.items():
            peer_seconds, peer_answer = self.time(work)
            if same_answers:
                require(agree(answer, peer_answer), f"{title}: {name} gives other answers")
            times = f"{seconds * 1000:,.1f} ms | {name} | {peer_seconds * 1000:,.1f} ms"
            print(f"| {title} | {times} | {peer_seconds / seconds:.1f}x |", flush=True)


def agree(ours: list[float], theirs: list[float]) -> bool:
    """To the five or six digits that the scenario files list."""
    return all(math.isclose(a, b, rel_tol=1e-5, abs_tol=1e-5) for a, b in zip(ours, theirs, strict=True))


def require(condition: bool, fault: str) -> None:
    if not condition:
        sys.exit(f"WRONG: {fault}")


def read_routes(path: Path) -> list[Route]:
    rows = [line.split() for line in path.read_text().splitlines()[1:] if line]
    return [((int(row[4]), int(row[5])), (int(row[6]), int(row[7])), float(row[8])) for row in rows]


def route_costs(maze: Maze, routes: list[Route]) -> list[Any]:
    return [search(Grid(maze, start, goal, 8), "astar").cost for start, goal, _ in routes]


def grid_edges(maze: Maze) -> Iterator[tuple[Cell, Cell, float]]:
    for y in range(maze.height):
        for x in range(maze.width):
            for right, down in ((1, 0), (0, 1), (1, 1), (-1, 1)):
                corners = (x, y), (x + right, y), (x, y + down), (x + right, y + down)
                if all(maze.floor[maze.index(cell)] for cell in corners):
                    yield corners[0], corners[3], math.hypot(right, down)


def octile(one: Cell, other: Cell) -> float:
    across, down = abs(one[0] - other[0]), abs(one[1] - other[1])
    return across + down - 0.5857864376269049 * (across if across < down else down)


def race_grid(race: Race, title: str, maze: Maze, routes: list[Route]) -> None:
    """Building the peers' graphs is not counted."""
    graph = networkx.Graph()
    graph.add_weighted_edges_from(grid_edges(maze))
    rust = rustworkx.PyGraph()
    index = dict(zip(graph, rust.add_nodes_from(list(graph)), strict=True))
    rust.add_edges_from([(index[a], index[b], cost) for a, b, cost in graph.edges(data="weight")])
    gc.freeze()

    def with_networkx() -> list[float]:
        return [networkx.astar_path_length(graph, start, goal, octile) for start, goal, _ in routes]

    def with_rustworkx() -> Iterator[float]:
        for start, goal, _ in routes:
            path = rustworkx.astar_shortest_path(rust, index[start], goal.__eq__, float, partial(octile, goal))
            yield sum(map(rust.get_edge_data, path[:-1], path[1:]))

    peers = {"networkx": with_networkx, "rustworkx": lambda: list(with_rustworkx())}
    race.run(f"A*, {len(routes)} routes of {title}", partial(route_costs, maze, routes), peers)


def random_routes() -> tuple[Maze, list[Route]]:
    """A map with a quarter of its cells blocked, for a run without the classic sets."""
    dice = random.Random(1)
    maze = Maze("\n".join("".join(dice.choices("...X", k=200)) for _ in range(200)))
    graph = networkx.Graph(edge[:2] for edge in grid_edges(maze))
    cells = sorted(max(networkx.connected_components(graph), key=len))
    return maze, [(dice.choice(cells), dice.choice(cells), 0) for _ in range(50)]


class SimplePath(SearchProblem):
    def __init__(self, problem: Any) -> None:
        super().__init__(problem.start)
        self.actions, self.is_goal, self.heuristic = problem.successors, problem.is_goal, problem.estimate

    def result(self, state: Any, action: Any) -> Any:
        return action[1]

    def cost(self, state: Any, action: Any, after: Any) -> float:
        return action[2]


def race_paths(race: Race) -> None:
    """simpleai's graph search scans its frontier for each node, so its tree search is timed too where that ends."""
    near = [Tiles.shuffled(3, 10, seed) for seed in range(20)]
    far = [Tiles.shuffled(3, 24, seed) for seed in range(10)]
    rivers = [River(people, 4) for people in range(5, 40)]
    for title, problems, name, peer, modes in (
        ("10 8-puzzles", far, "astar", traditional.astar, [True]),
        ("20 easy 8-puzzles", near, "astar", traditional.astar, [True, False]),
        ("20 easy 8-puzzles", near, "bfs", traditional.breadth_first, [True]),
        ("5 easy 8-puzzles", near[:5], "ids", traditional.iterative_limited_depth_first, [False]),
        ("35 river crossings", rivers, "ucs", traditional.uniform_cost, [True]),
    ):
        peers = {
            f"simpleai, {'graph' if mode else 'tree'} search": partial(simple_costs, peer, problems, mode)
            for mode in modes
        }
        race.run(f"{name}, {title}", partial(our_costs, name, problems), peers)


def our_costs(algorithm: str, problems: list[Any]) -> list[Any]:
    return [search(problem, algorithm).cost for problem in problems]


def simple_costs(algorithm: Any, problems: list[Any], graph_search: bool) -> list[float]:
    return [algorithm(SimplePath(problem), graph_search=graph_search).cost for problem in problems]


class PlainQueens(LocalProblem[tuple[int, ...]]):
    """Eight queens. simpleai does not stop at a solution, so here neither side does."""

    least_cost = -1
    genes = range(8)

    def random_state(self, random: random.Random) -> tuple[int, ...]:
        return tuple(random.choices(self.genes, k=8))

    def neighbours(self, state: tuple[int, ...]) -> Iterator[tuple[int, ...]]:
        rows = list(state)
        for column, current in enumerate(state):
            for row in self.genes:
                if row != current:
                    rows[column] = row
                    yield tuple(rows)
            rows[column] = current

    def cost(self, state: tuple[int, ...]) -> int:
        rows, rising, falling = [0] * 8, [0] * 15, [0] * 15
        pairs = 0
        for column, row in enumerate(state):
            up, down = row - column, row + column
            pairs += rows[row] + rising[up] + falling[down]
            rows[row] += 1
            rising[up] += 1
            falling[down] += 1
        return pairs


class SimpleQueens(SearchProblem):
    def __init__(self, seed: int) -> None:
        self.problem, self.dice = PlainQueens(), random.Random(seed)
        super().__init__(self.generate_random_state())
        self.actions, self.attacks = self.problem.neighbours, self.problem.cost

    def result(self, state: Any, action: Any) -> Any:
        return action

    def value(self, state: Any) -> int:
        return 28 - self.attacks(state)

    def generate_random_state(self) -> Any:
        return self.problem.random_state(self.dice)

    def crossover(self, mother: Any, father: Any) -> Any:
        return breeding.cross(mother, father, 1, self.dice)

    def mutate(self, state: Any) -> Any:
        return breeding.reset(state, self.problem.genes, self.dice)


def race_local(race: Race) -> None:
    """The same starts, and the same number of steps, rounds or generations; for hill climbing, until it is stuck."""
    for runs, name, settings, peer in (
        (200, "hill-climbing", {}, local.hill_climbing),
        (20, "beam", {"width": 10, "sideways": 0}, partial(local.beam, beam_size=10)),
        (5, "annealing", {"steps": 1000}, partial(local.simulated_annealing, iterations_limit=1000)),
        (
            5,
            "genetic",
            {"generations": 100, "selection": "roulette"},
            partial(local.genetic, mutation_chance=0.8, iterations_limit=100),
        ),
    ):
        ours = partial(our_local, name, runs, settings)
        race.run(
            f"{name}, 8 queens in Python, {runs} runs", ours, {"simpleai": partial(simple_local, peer, runs)}, False
        )


def our_local(algorithm: str, runs: int, settings: dict[str, Any]) -> None:
    for seed in range(runs):
        search(PlainQueens(), algorithm, seed=seed, **settings)


def simple_local(algorithm: Any, runs: int) -> None:
    for seed in range(runs):
        random.seed(seed)
        algorithm(SimpleQueens(seed))


class PlainConnectFour(GameProblem[tuple[int, int], int]):
    """A state is the discs of the side to move and of the other, as bits."""

    def __init__(self, played: str) -> None:
        self.start = 0, 0
        for column in played:
            self.start = self.play(self.start, int(column) - 1)

    def moves(self, state: tuple[int, int]) -> list[int]:
        taken = state[0] | state[1]
        return [] if self.result(state) else [c for c in (3, 2, 4, 1, 5, 0, 6) if not taken >> 7 * c + 5 & 1]

    def play(self, state: tuple[int, int], move: int) -> tuple[int, int]:
        taken = state[0] | state[1]
        return state[1], state[0] | (taken + (1 << 7 * move)) & ~taken

    def result(self, state: tuple[int, int]) -> int:
        for step in (1, 6, 7, 8):
            pairs = state[1] & state[1] >> step
            if pairs & pairs >> 2 * step:
                return -1
        return 0

    def evaluate(self, state: tuple[int, int]) -> float:
        middle = 0x3F << 21
        return ((state[0] & middle).bit_count() - (state[1] & middle).bit_count()) / 10


class EasyGame(easyAI.TwoPlayerGame):
    """With `unmake_move`, which spares easyAI its deep copies, and each list of moves made once."""

    def __init__(self, problem: Any) -> None:
        self.problem, self.states, self.current_player = problem, [problem.start], 1
        self.legal: list[Any] | None = None

    def is_over(self) -> bool:
        self.legal = self.problem.moves(self.states[-1])
        return not self.legal

    def possible_moves(self) -> Any:
        return self.legal

    def make_move(self, move: Any) -> None:
        self.states.append(self.problem.play(self.states[-1], move))
        self.legal = None

    def unmake_move(self, move: Any) -> None:
        self.states.pop()

    def scoring(self) -> float:
        over = self.is_over() if self.legal is None else True
        return self.problem.result(self.states[-1]) if over else self.problem.evaluate(self.states[-1])

    def ttentry(self) -> Any:
        return self.states[-1]


def easy_value(problem: Any, depth: int, table: bool) -> list[float]:
    player = easyAI.Negamax(depth, tt=easyAI.TranspositionTable() if table else None)
    player(EasyGame(problem))
    return [max(-1, min(1, player.alpha))]


def our_value(problem: Any, depth: int | None) -> list[Any]:
    return [search(problem, "alphabeta", depth=depth).value]


def race_games(race: Race) -> None:
    for title, problem, depth, plies in (
        ("tic-tac-toe", TicTacToe(), None, 9),
        ("Connect Four in Python, 9 plies", PlainConnectFour("4453"), 9, 9),
        ("Connect Four in Python, an ending", PlainConnectFour("6423627517314174142557"), None, 20),
    ):
        peers = {
            "easyAI": partial(easy_value, problem, plies, False),
            "easyAI with its table": partial(easy_value, problem, plies, True),
        }
        race.run(f"alpha-beta, {title}", partial(our_value, problem, depth), peers)


def count_successes(sideways: int) -> None:
    outcomes = [search(Queens(), "hill-climbing", seed=seed, sideways=sideways) for seed in range(1000)]
    solved = sum(outcome.status == "solved" for outcome in outcomes)
    print(f"hill-climbing with {sideways} sideways moves: {solved} of 1000 8-queens starts solved")


def check_routes(path: Path, sample: int) -> None:
    maze, routes = Maze(path.with_suffix("").read_text()), read_routes(path)
    chosen = spread(routes, sample)
    started = time.process_time()
    require(agree(route_costs(maze, chosen), [cost for _, _, cost in chosen]), f"a cost in {path.name}")
    print(f"{path.name}: {len(chosen)} of {len(routes)} routes run, all right, {time.process_time() - started:.2f} s")


def check_connect_four(path: Path) -> None:
    """A score is 22 less the discs that the winner has played in the end; negative if the side to move loses."""
    rows = [line.split() for line in path.read_text().splitlines() if line]
    started = time.process_time()
    for played, score in rows:
        outcome = search(ConnectFour(played), "alphabeta")
        discs = (len(played) + len(outcome.solution) + 1) // 2
        require(outcome.optimal and (outcome.value or 0) * (22 - discs) == int(score), f"{played} in {path.name}")
    print(f"{path.name}: {len(rows)} results and lengths right, {time.process_time() - started:.2f} s")


def spread(routes: list[Route], count: int) -> list[Route]:
    """Scenarios are sorted by length, so this takes some of every length."""
    return routes[:: math.ceil(len(routes) / count)]


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__, formatter_class=argparse.RawDescriptionHelpFormatter)
    parser.add_argument("--classic", type=Path, metavar="FOLDER")
    parser.add_argument("--sample", type=int, default=400, help="routes to check for each map (default: 400)")
    parser.add_argument("--repeat", type=int, default=5, help="runs of each short work (default: 5)")
    args = parser.parse_args()
    scenarios = sorted(args.classic.glob("*.map.scen")) if args.classic else []
    race = Race(args.repeat)
    race_paths(race)
    race_local(race)
    race_games(race)
    race_grid(race, "a random 200x200 map", *random_routes())
    for path in scenarios:
        maze = Maze(path.with_suffix("").read_text())
        race_grid(race, path.stem, maze, spread(read_routes(path), 160 if len(maze.floor) < 10_000 else 10))
    print()
    count_successes(0)
    count_successes(100)
    for path in scenarios:
        check_routes(path, args.sample)
    for path in sorted(args.classic.glob("connect4-*.txt")) if args.classic else []:
        check_connect_four(path)


if __name__ == "__main__":
    main()
