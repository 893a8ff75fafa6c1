"""Stockfish and threads change what a search costs, and never its verdict."""

import gc
import subprocess
import sys

import chess
import psutil
import pytest

from matein import Options, Solver, StopFlag
from matein.engine.mate.guidance import stockfish
from matein.engine.search.budget import Budget
from tests.support.boards import problem_of
from tests.support.positions import compositions

LASKER_THOMAS = chess.Board("rn3rk1/pbppq1pp/1p2pb2/4N2Q/3PN3/3B4/PPP2PPP/R3K2R w KQ - 0 1")
ALWAYS = Options(mate=7, stockfish="always")
HANDSHAKE = 'read line; echo "option name MultiPV type spin default 1 min 1 max 500"; echo uciok\n'
ANSWERS = HANDSHAKE + 'while read line; do case "$line" in isready) echo readyok;; go*) %s;; esac; done'
BROKEN = {
    "dies at once": "exit 1",
    "hangs at once": "exec sleep 60",
    "dies when asked": ANSWERS % "exit 1",
    "hangs when asked": ANSWERS % ":",
    "plays an illegal move": ANSWERS % 'echo "info multipv 1 pv a1a8"; echo "bestmove a1a8"',
    "passes": ANSWERS % 'echo "info multipv 1 pv h5h7 0000"; echo "bestmove h5h7"',
    "plays badly": ANSWERS % 'echo "info multipv 1 pv a2a3 a7a6"; echo "bestmove a2a3"',
}


def children():
    return {child.pid for child in psutil.Process().children() if child.status() != psutil.STATUS_ZOMBIE}


def test_stockfish_suggests_attacks_and_defences():
    engine = stockfish.Stockfish()
    board = problem_of("7k/8/5K2/8/8/8/8/6R1 w - - 0 1").board
    try:
        lines = engine.best_lines(board, Budget())
    finally:
        engine.close()
    assert len(lines) == stockfish.LINES
    assert [board.uci(move) for move in lines[0]] == ["f6f7", "h8h7", "g1h1"]


def test_stockfish_changes_the_order_and_not_the_verdict():
    boards = list(compositions(5, 25, most=8))
    with Solver() as solver:
        pairs = [[solver.solve(b, Options(mate=5, stockfish=use)) for use in ("off", "always")] for b in boards]
    assert all(off.mate_in == on.mate_in and off.status == on.status for off, on in pairs)
    assert any(off.nodes != on.nodes for off, on in pairs)


@pytest.mark.parametrize("algorithm", ["auto", "ids", "bfs", "alphabeta", "dfpn"])
def test_stockfish_is_asked_for_the_defences_near_the_root(algorithm, monkeypatch):
    asked, best_lines = [], stockfish.Stockfish.best_lines

    def listen(engine, board, *rest):
        asked.append((board.played, board.fen()))
        return best_lines(engine, board, *rest)

    monkeypatch.setattr(stockfish.Stockfish, "best_lines", listen)
    with Solver() as solver:
        result = solver.solve(
            "n1rb4/1p3p1p/1p6/1R5K/8/p3p1PN/1PP1R3/N6k w - - 0 1",
            Options(mate=5, algorithm=algorithm, stockfish="always"),
        )
    assert result.mate_in == 5
    assert len({fen for played, fen in asked if played == 1}) >= 1


def test_stockfish_is_not_started_for_easy_or_unreachable_positions():
    with Solver() as solver:
        assert solver.solve(chess.Board("7k/8/5K2/8/8/8/8/6R1 w - - 0 1"), Options()).mate_in == 2
        assert solver.solve(chess.Board("7k/8/5K2/8/8/PPPP4/PPPPP3/6R1 w - - 0 1"), ALWAYS).mate_in == 2
        assert solver.stockfish is None


@pytest.mark.parametrize("script", [None, *BROKEN.values()], ids=["is missing", *BROKEN])
def test_the_verdict_is_the_same_if_stockfish(script, tmp_path, monkeypatch, caplog):
    monkeypatch.setattr(stockfish, "TIMEOUT", 0.3)
    path = tmp_path / "stockfish"
    if script:
        path.write_text(f"#!/bin/sh\n{script}\n")
        path.chmod(0o755)
    before = children()
    with Solver(stockfish_path=str(path)) as solver:
        results = [solver.solve(LASKER_THOMAS, Options(mate=7, goal="any", stockfish="always")) for _ in range(2)]
    assert [(result.mate_in, result.keys) for result in results] == [(7, ["Qxh7+"])] * 2
    assert not psutil.wait_procs([psutil.Process(pid) for pid in children() - before], timeout=10)[1]
    gc.collect()
    assert "asyncio" not in [record.name for record in caplog.records]


def test_python_exits_though_a_solver_was_never_closed():
    program = "import chess, matein as m; m.Solver().solve(chess.Board(), m.Options(mate=1, stockfish='always'))"
    assert subprocess.run([sys.executable, "-c", program], timeout=60).returncode == 0


@pytest.mark.parametrize("algorithm", ["auto", "ids", "dfpn"])
def test_threads_agree_with_one(algorithm):
    long_searches = 0
    with Solver() as solver:
        for board in compositions(6, 40, most=8):
            one, three = (
                solver.solve(board, Options(mate=5, goal="keys", algorithm=algorithm, threads=n)) for n in (1, 3)
            )
            assert (three.status, three.mate_in, three.all_keys) == (one.status, one.mate_in, True), board.fen()
            assert (sorted(three.keys), len(three.line)) == (sorted(one.keys), len(one.line)), board.fen()
            long_searches += three.nodes > 10_000
    assert long_searches


def test_threads_keep_to_the_budget():
    stop = StopFlag()

    def stop_at_four(progress):
        if progress.no_mate_within == 4:
            stop.set()

    with Solver() as solver:
        assert 40_000 < solver.solve(chess.Board(), Options(threads=2, nodes=50_000)).nodes <= 50_000
        result = solver.solve(LASKER_THOMAS, Options(threads=2, time=600), stop=stop, progress=stop_at_four)
    assert (result.no_mate_within, result.shortest) == (4, False)
