"""The game algorithms on random games, against a few lines of minimax."""

from functools import cache
from random import Random

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from matein.search import Budget, ConnectFour, GameProblem, TicTacToe, search

PROVERS = ["ids", "bfs", "alphabeta-win", "dfpn"]
WON = 100

seeded = settings(derandomize=True, database=None, deadline=None, max_examples=150)


class RandomGame(GameProblem):
    """A state is (height, number, side to move), and a move is the state that it leads to.

    With few numbers for a height, lines of different lengths meet. With many, the game is a tree.
    """

    def __init__(self, seed, height, numbers):
        self.start, self.max_plies = (height, 0, 0), height
        self.draw = cache(lambda state: self.roll(Random(f"{seed}{state}"), state, numbers))

    def roll(self, dice, state, numbers):
        height, _, side = state
        count = dice.choice([0, 1, 2, 2, 3, 3, 4]) if height else 0
        moves = [(max(0, height - dice.choice([1, 1, 1, 2])), dice.randrange(numbers), 1 - side) for _ in range(count)]
        return list(dict.fromkeys(moves)), dice.choice([-1, -1, 0, 1]), dice.randint(-9, 9) / 10

    def moves(self, state):
        return self.draw(state)[0]

    def play(self, state, move):
        return move

    def result(self, state):
        return self.draw(state)[1]

    def evaluate(self, state):
        return self.draw(state)[2]


class Countdown(GameProblem):
    """One move in each position. Whoever has none has lost."""

    def __init__(self, start):
        self.start = start

    def moves(self, state):
        return ["less"] if state else []

    def play(self, state, move):
        return state - 1

    def result(self, state):
        return -1


GAMES = st.builds(RandomGame, st.integers(0, 10**6), st.integers(3, 8), st.sampled_from([2, 4, 10**9]))


def score(game, state, depth, ply=0):
    """A win is worth WON less its plies."""
    moves = game.moves(state)
    if not moves:
        return game.result(state) * (WON - ply)
    if depth == 0:
        return game.evaluate(state)
    return max(-score(game, game.play(state, move), depth - 1, ply + 1) for move in moves)


def assert_best_play(game, line, depth):
    states = game.states(line)
    assert all(move in game.moves(state) for state, move in zip(states, line, strict=False))
    assert len(line) == depth or not game.moves(states[-1])
    assert score(game, states[-1], 0, len(line)) * (-1) ** len(line) == score(game, game.start, depth)


@seeded
@given(GAMES, st.none() | st.integers(1, 6))
def test_alphabeta_agrees_with_minimax(game, depth):
    plies = depth or game.max_plies
    expected = max(-1, min(1, score(game, game.start, plies)))
    plain, pruned = search(game, "minimax", depth=depth), search(game, "alphabeta", depth=depth)
    assert plain.value == pruned.value == expected
    if abs(expected) == 1:
        assert plain.cost == pruned.cost == len(plain.solution[expected < 0 :: 2])
    for outcome in plain, pruned:
        assert_best_play(game, outcome.solution, plies)
        assert outcome.optimal or depth
        if outcome.optimal:
            assert outcome.value == max(-1, min(1, score(game, game.start, game.max_plies)))


@seeded
@given(GAMES, st.sampled_from([2**20, 4096]))
def test_the_provers_agree_with_minimax(game, memory):
    best = score(game, game.start, game.max_plies)
    for prover in PROVERS:
        outcome = search(game, prover, budget=Budget(memory=2**20 if prover == "bfs" else memory))
        assert outcome.status == ("solved" if best > 0 else "unsolvable"), prover
        if best > 0:
            assert outcome.cost == (WON - best + 1) // 2, prover
            assert len(outcome.solution) in (2 * outcome.cost - 1, 2 * outcome.cost), prover


@seeded
@given(GAMES, st.integers(1, 60))
def test_a_stopped_search_claims_nothing_wrong(game, nodes):
    best = score(game, game.start, game.max_plies)
    for algorithm in ["minimax", "alphabeta", *PROVERS]:
        outcome = search(game, algorithm, budget=Budget(nodes=nodes, memory=2**20))
        if outcome.status == "unknown":
            assert (outcome.reason, outcome.optimal) == ("nodes", False)
        elif outcome.status == "unsolvable":
            assert best <= 0
        else:
            assert outcome.value == max(-1, min(1, best))


@pytest.mark.parametrize("prover", PROVERS)
def test_tictactoe_in_plain_python_runs_on_the_provers(prover):
    game = TicTacToe("XO./.../...")
    outcome = search(game, prover)
    assert (outcome.status, outcome.cost, outcome.optimal, len(outcome.solution)) == ("solved", 3, True, 5)
    assert game.result(game.states(outcome.solution)[-1]) == -1

    too_soon = search(game, prover, length=2)
    assert (too_soon.status, too_soon.reason) == ("unsolvable", "depth")
    drawn = search(TicTacToe(".../.X./..."), prover)
    assert (drawn.status, drawn.reason) == ("unsolvable", "finished")


def test_a_stopped_depth_limited_search_keeps_its_last_move():
    outcome = search(ConnectFour(), "alphabeta", depth=40, budget=Budget(nodes=5000))
    assert (outcome.status, outcome.reason) == ("unknown", "nodes")
    assert outcome.solution[0] in range(1, 8)


@pytest.mark.parametrize(("position", "move"), [("XX./OO./...", 3), ("XX./.O./...", 3), ("X../XO./...", 7)])
def test_mcts_wins_and_blocks(position, move):
    outcome = search(TicTacToe(position), "mcts", playouts=2000)
    assert (outcome.solution[0], outcome.optimal) == (move, False)


@pytest.mark.parametrize("algorithm", ["minimax", "alphabeta", "mcts"])
def test_a_finished_game_has_its_result(algorithm):
    outcome = search(TicTacToe("XXX/OO./..."), algorithm)
    assert (outcome.value, outcome.solution, outcome.optimal) == (-1, [], True)


@pytest.mark.parametrize("algorithm", ["minimax", "alphabeta"])
def test_a_game_is_searched_a_thousand_plies_deep_and_no_further(algorithm):
    long, longer = search(Countdown(999), algorithm), search(Countdown(5000), algorithm)
    assert (long.value, long.cost, len(long.solution)) == (1, 500, 999)
    assert (longer.optimal, longer.reason) == (False, "depth")


@pytest.mark.parametrize("prover", PROVERS)
def test_a_win_beyond_a_provers_reach_is_not_ruled_out(prover):
    assert search(Countdown(301), prover).reason == "depth"


@pytest.mark.parametrize(
    ("method", "answer", "message"),
    [("result", 2, "must be 1, 0 or -1"), ("evaluate", 1, "strictly between"), ("moves", range(600), "at most 512")],
)
def test_an_answer_out_of_range_is_refused(method, answer, message):
    game = Countdown(1 if method == "result" else 5)
    setattr(game, method, lambda state: answer)
    with pytest.raises(ValueError, match=message):
        search(game, depth=2)
