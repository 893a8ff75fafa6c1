"""Every stipulation against a few lines of brute force."""

import random

import chess
import pytest

import matein
from matein.engine.mate.problem import Problem
from matein.engine.mate.result import Result
from matein.engine.mate.stipulations.help_play import solve_help
from matein.engine.mate.stipulations.stipulation import parse_stipulation
from matein.engine.mate.verifier import InvalidCertificate, verify, verify_result
from matein.engine.search.budget import Budget
from matein.engine.search.forced.table import Table
from tests.support.boards import problem_of
from tests.support.positions import after, compositions, scattered

SELFMATE = "8/8/7r/5B2/8/8/3qk1K1/7Q w - - 0 1"
REFLEXMATE = "2K5/k7/6q1/1R6/8/8/8/8 w - - 0 1"
HELPMATE = "8/N6r/6K1/8/6k1/8/8/4R3 b - - 0 1"
SOLVED = {
    "=2": "8/4K3/p7/8/k7/8/7Q/8 w - - 0 1",
    "s#2": SELFMATE,
    "s=2": "K7/2q5/8/8/2Q5/8/8/6k1 w - - 0 1",
    "r#2": REFLEXMATE,
    "h#2": HELPMATE,
    "h#2.5": "7R/2k4r/5K2/8/b7/8/8/8 w - - 0 1",
    "h=2": "3Q4/1k6/8/8/5K2/6p1/2r5/8 b - - 0 1",
}


def is_met(board, kind):
    return board.is_checkmate() if "#" in kind else board.is_stalemate()


def moves(board, kind):
    mates = [move for move in board.legal_moves if kind == "r#" and after(board, move).is_checkmate()]
    return mates or list(board.legal_moves)


def wins(board, kind, length):
    if len(kind) == 2 and is_met(board, kind):
        return True
    return length > 0 and any(loses(after(board, move), kind, length - 1) for move in moves(board, kind))


def loses(board, kind, length):
    replies = moves(board, kind)
    if not replies:
        return len(kind) == 1 and is_met(board, kind)
    return all(wins(after(board, move), kind, length) for move in replies)


def help_lines(board, kind, plies):
    if plies % 2 == 0 and is_met(board, kind):
        return [[]]
    steps = list(board.legal_moves) if plies else []
    return [[board.san(move), *rest] for move in steps for rest in help_lines(after(board, move), kind, plies - 1)]


def nearby(fen, count):
    """The position, and others in which one man stands elsewhere."""
    rng, boards = random.Random(1), [chess.Board(fen)]
    while len(boards) < count:
        board = boards[0].copy()
        board.set_piece_at(rng.randrange(8, 56), board.remove_piece_at(rng.choice(sorted(board.piece_map()))))
        if board.is_valid() and any(board.legal_moves):
            boards.append(board)
    return boards


@pytest.mark.parametrize("stipulation", ["=2", "s#2", "s=2", "r#2"])
def test_forced_play_agrees_with_brute_force(stipulation):
    kind, statuses = stipulation[:-1], set()
    for board in nearby(SOLVED[stipulation], 6):
        keys = {board.san(move) for move in moves(board, kind) if loses(after(board, move), kind, 1)}
        for algorithm in ("auto", "ids", "bfs", "alphabeta", "dfpn"):
            result = matein.solve(board, stipulation=stipulation, goal="keys", algorithm=algorithm)
            assert (set(result.keys), result.all_keys) == (keys, True), (board.fen(), algorithm)
            statuses.add(result.status)
    assert statuses == {"mate", "no_mate"}


@pytest.mark.parametrize(("stipulation", "plies"), [("h#1", 2), ("h#1.5", 3), ("h=1", 2), ("h=1.5", 3)])
def test_help_play_agrees_with_brute_force(stipulation, plies):
    rng, counts = random.Random(2), set()
    for _ in range(25):
        board = scattered(rng, rng.choice(["Qp", "RPn", "QPr"]))
        board.turn ^= plies % 2 == 0 and not board.is_check()
        if any(board.legal_moves):
            result = matein.solve(board, stipulation=stipulation)
            assert sorted(result.solutions) == sorted(help_lines(board, stipulation, plies)), board.fen()
            counts.add(bool(result.solutions))
    assert counts == {True, False}


@pytest.mark.parametrize("stipulation", ["h#2", "h#2.5", "h#3", "h=2.5"])
def test_pruning_loses_no_solution(stipulation):
    table, solved = Table(2**24), 0
    for board in [*compositions(7, 60, most=4), chess.Board("r3k3/8/8/8/8/8/1P6/4K2R b Kq - 0 1")]:
        problem, results = Problem(problem_of(board).board, parse_stipulation(stipulation)), [Result(), Result()]
        for prunes, result in enumerate(results):
            table.reset()
            solve_help(problem, True, Budget(), table, result, bool(prunes))
        assert results[0] == results[1], board.fen()
        solved += bool(results[0].solutions)
    assert solved > 1


@pytest.mark.parametrize("stipulation", SOLVED)
def test_a_certificate_verifies_for_its_own_kind_alone(stipulation):
    result = matein.solve(SOLVED[stipulation], stipulation=stipulation, certificate=True)
    assert verify_result(vars(result)) > 0
    for change in ({"kind": "#"}, {"version": 1}, {"mate_in": 1}):
        with pytest.raises(InvalidCertificate):
            verify(result.certificate | change)


def test_the_whole_solution_of_a_selfmate_ends_with_the_defenders_mate():
    (key,) = matein.solve(SELFMATE, stipulation="s#2", tree=True).tree["keys"]
    last = key["variations"][0]["continuations"][0]["variations"][0]
    assert (key["san"], last["defences"][0]["san"][-1], last["continuations"]) == ("Qf1+", "#", [])


@pytest.mark.parametrize("stipulation", SOLVED)
def test_each_move_of_a_solution_is_judged_best_and_other_keys_fail(stipulation):
    fen = SOLVED[stipulation]
    line = matein.solve(fen, stipulation=stipulation).line_uci
    judged = [matein.judge(fen, line[: ply + 1], stipulation=stipulation) for ply in range(len(line))]
    assert [each.verdict for each in judged] == ["best"] * len(line)
    assert judged[-1].mate_in == 0
    others = [move for move in chess.Board(fen).legal_moves if move.uci() != line[0]]
    assert {matein.judge(fen, [move], stipulation=stipulation).verdict for move in others} <= {"fails", "slower"}


def test_a_selfmate_in_one_has_a_tree_whatever_the_sign_of_mate():
    result = matein.solve("8/8/7r/5B2/8/4k3/3q2K1/5Q2 w", stipulation="s#3", mate=-1, tree=True)
    assert (result.stipulation, result.tree["keys"][0]["san"]) == ("s#1", "Qf2+")


def test_a_reflexmate_forbids_passing_over_a_mate():
    with pytest.raises(ValueError, match="passes over"):
        matein.judge(REFLEXMATE, "Rb7+ Ka6 Rc7 Qg1", stipulation="r#2")


@pytest.mark.parametrize("text", ["h#0", "s#2.5", "r=2", "ser-h#3", "#121", "s#-2", ""])
def test_what_is_no_stipulation_is_refused(text):
    with pytest.raises(ValueError, match="stipulation"):
        matein.Options(stipulation=text)
