"""The problems' known answers, and what each refuses."""

from itertools import combinations, permutations
from random import Random

import chess
import pytest

from matein.search import Chess, ConnectFour, Graph, Grid, Queens, River, TicTacToe, Tiles, Vacuum, search

OPTIMAL = ["bfs", "ids", "ucs", "astar", "idastar"]
MAZE = "S..X.\n.X.X.\n.X...\n...X.\nX...G"
MOVING_AI = "type octile\nheight 3\nwidth 3\nmap\n.T.\n...\n@..\n"
FORK = "r3k3/pp3ppp/8/3N4/8/8/PP3PPP/4K3 w - - 0 1"


def reachable(problem):
    states = [problem.start]
    for state in states:
        states += {after for _, after, _ in problem.successors(state)}.difference(states)
    return states


@pytest.mark.parametrize("algorithm", OPTIMAL)
@pytest.mark.parametrize(("problem", "cost"), [(Vacuum(), 3), (River(), 11), (Grid(MAZE), 8)])
def test_least_costs(problem, cost, algorithm):
    outcome = search(problem, algorithm)
    assert (outcome.cost, len(outcome.solution), outcome.optimal) == (cost, cost, True)


def test_the_vacuum_world_has_eight_states():
    assert len(reachable(Vacuum())) == 8
    assert search(Vacuum()).solution == ["suck", "right", "suck"]


@pytest.mark.parametrize("algorithm", [*OPTIMAL, "dfs", "greedy"])
def test_four_and_four_cannot_cross(algorithm):
    assert search(River(4), algorithm).status == "unsolvable"


@pytest.mark.parametrize("problem", [Vacuum(4, robot=2), River(5, 3), River(6, 4), Tiles((4, 1, 3, 0, 2, 5), 3)])
def test_estimates_are_admissible(problem):
    for state in reachable(problem):
        problem.start = state
        cost = search(problem, "ucs").cost
        assert cost is None or problem.estimate(state) <= cost


def test_a_moving_ai_map_has_diagonals_that_cut_no_corner():
    assert search(Grid(MOVING_AI, (0, 1), (1, 2))).cost == 2
    assert search(Grid(MOVING_AI, (0, 0), (2, 2))).cost == pytest.approx(2 + 2**0.5)
    assert search(Grid(MOVING_AI, (0, 0), (2, 2), directions=4)).cost == 4


@pytest.mark.parametrize(
    "text",
    [
        MAZE.replace("\n", "/"),
        MAZE.replace("\n", " "),
        "\ufeff" + MAZE.replace("\n", "\r\n") + "\r\n\r\n",
        MAZE.replace("X", "#").lower(),
        "\n".join(" ".join(row) for row in MAZE.split()),
    ],
)
def test_a_maze_may_be_written_in_several_ways(text):
    assert search(Grid(text)).solution == search(Grid(MAZE)).solution


@pytest.mark.parametrize("algorithm", ["astar", "idastar"])
def test_the_hardest_eight_puzzle_takes_31_moves(algorithm):
    outcome = search(Tiles(), algorithm)
    assert (outcome.cost, outcome.optimal) == (31, True)
    assert Tiles().states(outcome.solution)[-1] == (1, 2, 3, 4, 5, 6, 7, 8, 0)


@pytest.mark.parametrize("width", [2, 3])
def test_just_the_unreachable_tiles_are_hopeless(width):
    solvable = set(reachable(Tiles((1, 2, 3, 4, 5, 0), width)))
    assert {start for start in permutations(range(6)) if not Tiles(start, width).is_hopeless()} == solvable


def test_the_unsolvable_fifteen_puzzle_needs_no_search():
    outcome = search(Tiles((*range(1, 14), 15, 14, 0)))
    assert (outcome.status, outcome.nodes) == ("unsolvable", 0)


def test_eight_queens_have_92_solutions():
    queens = Queens()
    assert queens.cost((2, 4, 6, 8, 3, 1, 7, 5)) == 0
    assert sum(queens.cost(state) == 0 for state in permutations(range(1, 9))) == 92


def test_the_cost_of_queens_is_their_attacking_pairs():
    for seed in range(200):
        queens = Queens(1 + seed % 12)
        state = queens.random_state(Random(seed))
        pairs = combinations(enumerate(state), 2)
        assert queens.cost(state) == sum(abs(row - other) in (0, j - i) for (i, row), (j, other) in pairs)


def test_a_queen_off_the_board_is_refused():
    with pytest.raises(ValueError, match="from 1 to 3, not 0"):
        Queens(3).cost((0, 1, 2))


def test_tictactoe_is_a_draw_in_549946_nodes():
    plain, pruned = search(TicTacToe(), "minimax"), search(TicTacToe(), "alphabeta")
    assert (plain.value, plain.optimal, plain.nodes) == (0, True, 549_946)
    assert (pruned.value, pruned.optimal, len(pruned.solution)) == (0, True, 9)
    assert pruned.nodes < 10_000


def test_both_bottom_corners_win():
    assert search(TicTacToe("XOX/OXO/...")).solution in ([7], [9])
    for position in ("XOX/OXO/X..", "XOX/OXO/..X"):
        outcome = search(TicTacToe(position))
        assert (outcome.value, outcome.cost) == (-1, 0)


@pytest.mark.parametrize("algorithm", ["alphabeta", "ids", "bfs", "alphabeta-win", "dfpn"])
def test_a_connect_four_ending_is_won_in_five(algorithm):
    played = "64236275173141741425574737"
    outcome = search(ConnectFour(played), algorithm)
    assert (outcome.value, outcome.cost, outcome.optimal) == (1, 5, True)
    assert search(ConnectFour(played + "".join(map(str, outcome.solution)))).value == -1


@pytest.mark.parametrize("played", ["1212121", "1122334", "12233434464", "76655454424"])
def test_four_in_any_direction_ends_the_game(played):
    assert search(ConnectFour(played[:-1]), "ids", length=1).status == "solved"
    assert search(ConnectFour(played)).value == -1


@pytest.mark.parametrize(
    ("algorithm", "settings"),
    [("minimax", {"depth": 3}), ("alphabeta", {"depth": 4}), ("mcts", {"rollout": 0, "exploration": 0.2})],
)
def test_a_best_move_in_chess_is_not_proved(algorithm, settings):
    outcome = search(Chess(FORK), algorithm, **settings)
    assert (outcome.solution[0], outcome.optimal) == ("Nc7+", False)


@pytest.mark.parametrize("algorithm", ["alphabeta", "ids", "bfs", "alphabeta-win", "dfpn"])
def test_a_mate_is_proved(algorithm):
    game = Chess("kbK5/pp6/1P6/8/8/8/8/R7 w - - 0 1")
    outcome = search(game, algorithm, **({"depth": 5} if algorithm == "alphabeta" else {}))
    assert (outcome.solution[0], outcome.cost, outcome.optimal) == ("Ra6", 2, True)
    assert chess.Board(game.states(outcome.solution)[-1]).is_checkmate()


@pytest.mark.parametrize(
    ("problem", "arguments", "message"),
    [
        (Vacuum, (2, [3]), "rooms 1 to 2"),
        (River, (0,), "1 or more"),
        (Grid, ("",), "the map is empty"),
        (Grid, ("S./.?/.G",), "row 2 of the map has '?'"),
        (Grid, ("S../.G",), "row 2 of the map has 2 cells"),
        (Grid, ("SS/.G",), "more than one S"),
        (Grid, ("S./..",), "no goal"),
        (Grid, (MAZE, (3, 0)), "3,0 is a wall"),
        (Grid, (MAZE, (-1, 0)), "from 0,0 to 4,4"),
        (Grid, (MOVING_AI[:-4], (0, 0), (0, 1)), "not what its header says"),
        (Tiles, ((1, 1, 2, 0),), "each number"),
        (Tiles, (range(5),), "do not fill a board"),
        (Graph, ([("A", "B", 1)], "A", "C"), "no edge touches 'C'"),
        (Queens, (4, [1, 2, 3, 5]), "each from 1 to 4"),
        (TicTacToe, ("XO",), "nine cells"),
        (TicTacToe, ("XX./.../...",), "X begins"),
        (TicTacToe, ("XXX/OO./O..",), "after it was won"),
        (ConnectFour, ("8",), "from 1 to 7"),
        (ConnectFour, ("1111111",), "full"),
        (ConnectFour, ("12121212",), "won before move 8"),
        (Chess, ("8/8/8/8/8/8/8/K7 w - - 0 1",), "king"),
    ],
)
def test_a_bad_problem_is_refused(problem, arguments, message):
    with pytest.raises(ValueError) as error:
        problem(*arguments)
    assert message in str(error.value)
