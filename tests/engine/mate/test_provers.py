import gc
import weakref
from functools import cache

import chess
import pytest

from matein import Options, Solver
from matein.engine.search.forced.alphabeta import AlphaBeta
from matein.engine.search.forced.bfs import BreadthFirst
from matein.engine.search.forced.dfpn import ProofNumber
from matein.engine.search.forced.ids import Deepening
from matein.engine.search.forced.table import Table
from tests.support.boards import driver_for
from tests.support.positions import after, compositions, loses, shortest

ALGORITHMS = ["auto", "ids", "bfs", "alphabeta", "dfpn"]
TWO_MOVERS = list(compositions(4, 30, most=8))
LONGER = list(compositions(5, 150, most=8))
MATE_IN_FIVE = chess.Board("2q1nk1r/4Rp2/1ppp1P2/6Pp/3p1B2/3P3P/PPP1Q3/6K1 w - - 0 1")


@pytest.fixture(scope="module", params=[2**24, 256], ids=["table", "tiny table"])
def solver(request):
    with Solver(memory=request.param) as solver:
        yield solver


@cache
def three_movers():
    """Small positions with their shortest mate within 3 by brute force, some with a clock or a past that draws."""
    cases = [(board, False) for board in compositions(21, 20, most=5)]
    for fen in ("7k/8/8/5K2/8/8/8/R7 w - -", "k7/8/2K5/8/8/8/7p/1R6 w - -", "7k/8/8/6K1/8/8/8/R7 w - -"):
        cases += [(chess.Board(f"{fen} {clock} 80"), clock > 0) for clock in (0, 95, 96, 98)]
    repeating = chess.Board("7k/8/8/5K2/8/8/8/R7 w - - 0 1")
    for san in ["Kg6", "Kg8", "Kf5", "Kh8"] * 2:
        repeating.push_san(san)
    return [
        (board, draws, shortest(board, 3, draws)) for board, draws in [*cases, (repeating, True), (repeating, False)]
    ]


def test_the_positions_hold_every_length_and_draws_that_matter():
    assert {length for _, _, length in three_movers()} == {None, 1, 2, 3}
    lengths = {(board.board_fen(), draws): length for board, draws, length in three_movers()}
    assert sum(draws and length != lengths[fen, False] for (fen, draws), length in lengths.items()) >= 2


@pytest.mark.parametrize("size", [2**20, 256])
@pytest.mark.parametrize("shortcuts", [True, False])
@pytest.mark.parametrize("prover", [Deepening, BreadthFirst, AlphaBeta, ProofNumber])
def test_each_prover_agrees_with_brute_force(prover, shortcuts, size):
    for board, draws, length in three_movers():
        driver = driver_for(board, prover, Table(size), draws, shortcuts)
        assert (driver.ask(3, True) > 0) == bool(length), board.fen()
        assert driver.shortest(3, True) == (length or -1), board.fen()


@pytest.mark.parametrize("algorithm", ALGORITHMS)
def test_the_solver_agrees_with_brute_force(algorithm):
    with Solver() as solver:
        for board, draws, length in three_movers():
            options = Options(mate=3, algorithm=algorithm, rules="game" if draws else "composition")
            assert solver.solve(board, options).mate_in == length, board.fen()


def test_the_node_count_signature():
    """A change that is not meant to alter the search leaves these alone. One that is meant to updates them."""
    with Solver() as solver:
        nodes = {
            name: sum(
                solver.solve(board, Options(mate=5, algorithm=name)).nodes for board in [MATE_IN_FIVE, *LONGER[:15]]
            )
            for name in ("ids", "bfs", "alphabeta")  # df-pn's floating point may differ between processors
        }
    assert nodes == {"ids": 20_466, "bfs": 6_573_649, "alphabeta": 29_249}


@pytest.mark.parametrize("algorithm", ALGORITHMS)
@pytest.mark.parametrize("pieces", ["4KB2 w", "4KN2 w", "4K3 b", "2B1K1B1 b"])
def test_too_little_material_is_no_mate_at_once(pieces, algorithm):
    result = Solver().solve(f"8/8/8/4k3/8/8/8/{pieces}", Options(algorithm=algorithm, nodes=20_000))
    assert (result.status, result.no_mate_within) == ("no_mate", 120)


@pytest.mark.parametrize("fen", ["7k/5K1p/8/8/8/8/8/4B3 w", "6rk/6pp/8/4N3/8/8/8/K7 w", "kb6/8/1K6/8/8/8/8/5B2 w"])
def test_little_material_mates_with_the_help_of_a_blocker(fen):
    assert Solver().solve(fen, Options(mate=2)).mate_in == shortest(chess.Board(fen), 2) is not None


def test_keys_agree_with_brute_force(solver):
    for board in TWO_MOVERS:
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
