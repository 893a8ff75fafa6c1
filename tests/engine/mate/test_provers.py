import gc
import weakref

import chess
import pytest

from matein import Options, Solver
from tests.support.positions import after, compositions, loses, shortest

ALGORITHMS = ["auto", "ids", "bfs", "alphabeta", "dfpn"]
TWO_MOVERS = [(board, shortest(board, 2)) for board in compositions(4, 60, most=8)]
LONGER = list(compositions(5, 150, most=8))
MATE_IN_FIVE = chess.Board("2q1nk1r/4Rp2/1ppp1P2/6Pp/3p1B2/3P3P/PPP1Q3/6K1 w - - 0 1")


@pytest.fixture(scope="module", params=[2**24, 256], ids=["table", "tiny table"])
def solver(request):
    with Solver(memory=request.param) as solver:
        yield solver


def test_the_positions_hold_mates_and_non_mates():
    assert {length for _, length in TWO_MOVERS} == {None, 1, 2}


@pytest.mark.parametrize("stockfish", ["off", "always"])
@pytest.mark.parametrize("algorithm", ALGORITHMS)
def test_agrees_with_brute_force(solver, algorithm, stockfish):
    for board, length in TWO_MOVERS:
        result = solver.solve(board, Options(mate=2, algorithm=algorithm, stockfish=stockfish))
        assert (result.status, result.mate_in) == ("mate" if length else "no_mate", length), board.fen()


def test_keys_agree_with_brute_force(solver):
    for board, _ in TWO_MOVERS[:30]:
        result = solver.solve(board, Options(mate=2, goal="keys"))
        assert result.all_keys
        assert sorted(result.keys) == sorted(board.san(m) for m in board.legal_moves if loses(after(board, m), 1))


def test_all_algorithms_agree_on_longer_mates():
    lengths = set()
    with Solver() as roomy, Solver(memory=4096) as cramped:
        for board in LONGER:
            results = [roomy.solve(board, Options(mate=4, algorithm=name)) for name in ALGORITHMS]
            results += [cramped.solve(board, Options(mate=4, algorithm=name)) for name in ALGORITHMS if name != "bfs"]
            assert len({(result.status, result.mate_in) for result in results}) == 1, board.fen()
            assert all(len(r.line) == 2 * r.mate_in - 1 for r in results if r.mate_in), board.fen()
            lengths.add(results[0].mate_in)
    assert lengths == {None, 1, 2, 3, 4}


def test_the_line_is_best_play():
    with Solver() as solver:
        for board in LONGER:
            result = solver.solve(board, Options(mate=4))
            board = board.copy()
            for ply, move in enumerate(result.line_uci):
                left = result.mate_in - (ply + 1) // 2
                assert solver.solve(board, Options(mate=-4 if ply % 2 else 4)).mate_in == (-left if ply % 2 else left)
                board.push_uci(move)


@pytest.mark.parametrize("goal", ["shortest", "any", "keys"])
@pytest.mark.parametrize("algorithm", ALGORITHMS)
def test_a_stopped_search_is_never_wrong(algorithm, goal):
    statuses = set()
    with Solver() as solver:
        for nodes in [*range(1, 60), *(int(60 * 1.3**step) for step in range(32))]:
            result = solver.solve(MATE_IN_FIVE, Options(mate=5, goal=goal, algorithm=algorithm, nodes=nodes))
            statuses.add(result.status)
            assert result.nodes <= nodes
            assert result.no_mate_within < 5
            assert (result.mate_in, result.keys) in [(None, []), (5, ["Rxe8+"])]
    assert "unknown" in statuses and "no_mate" not in statuses


def test_breadth_first_gives_up_at_its_memory_cap():
    with Solver(memory=2000) as solver:
        assert solver.solve(chess.Board(), Options(mate=5, algorithm="bfs")).status == "unknown"


def test_a_node_budget_is_repeatable():
    with Solver() as solver:
        first, second = (solver.solve(MATE_IN_FIVE, Options(nodes=50_000)) for _ in range(2))
    assert (first.nodes, first.line) == (second.nodes, second.line)


@pytest.mark.parametrize("extra", [{}, {"threads": 2}, {"tree": True, "certificate": True}, {"stockfish": "always"}])
def test_the_table_goes_with_its_solver_and_waits_for_no_garbage_collection(extra):
    gc.disable()
    try:
        with Solver() as solver:
            solver.solve(MATE_IN_FIVE, Options(mate=6, goal="keys", nodes=50_000, **extra))
            pages = weakref.ref(solver.table.pages)
        del solver
        assert pages() is None
    finally:
        gc.enable()


def test_a_rival_mate_changes_the_effort_and_not_the_verdict():
    board = chess.Board("8/8/8/3k4/8/8/8/RR2K3 w - - 0 1")
    moves, options = [chess.Move.from_uci("e1f1")], Options(mate=6, stockfish="off")
    with Solver() as solver:
        alone = solver.solve(board, options, first_moves=moves)
        rivalled = solver.solve(board, options, first_moves=moves, rival=lambda: 3)
    assert (rivalled.status, rivalled.mate_in) == (alone.status, alone.mate_in)
    assert rivalled.nodes != alone.nodes
