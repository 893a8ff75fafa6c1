"""`matein uci`, driven by python-chess and by scripts."""

import subprocess
import sys

import chess
import chess.engine
import pytest
from chess.engine import Limit, Mate

COMMAND = [sys.executable, "-m", "matein", "uci"]
MORPHY = "kbK5/pp6/1P6/8/8/8/8/R7 w - - 0 1"


@pytest.fixture(scope="module")
def engine():
    with chess.engine.SimpleEngine.popen_uci(COMMAND, timeout=60) as engine:
        yield engine


def script(*lines):
    done = subprocess.run(COMMAND, input="\n".join(lines), capture_output=True, text=True, timeout=60)
    assert (done.returncode, done.stderr) == (0, "")
    return done.stdout.splitlines()


def best_moves(lines):
    return [line.split()[1] for line in lines if line.startswith("bestmove")]


@pytest.mark.parametrize("limit", [Limit(mate=2), Limit(mate=9), Limit(time=20), Limit(nodes=10**6), Limit(depth=3)])
def test_a_mate_comes_with_its_whole_line(engine, limit):
    board = chess.Board(MORPHY)
    info = engine.analyse(board, limit)
    assert info["score"].relative == Mate(2)
    for move in info["pv"]:
        board.push(move)
    assert board.is_checkmate()


def test_being_mated(engine):
    board = chess.Board(MORPHY)
    board.push_san("Ra6")
    for limit in (Limit(time=20), Limit(depth=2), Limit(depth=9, nodes=10**6)):
        info = engine.analyse(board, limit)
        assert (info["score"].relative, info["depth"]) == (Mate(-1), 2)
    assert "score" not in engine.analyse(board, Limit(depth=1))


@pytest.mark.parametrize(
    "limit", [Limit(mate=2), Limit(time=0.05), Limit(nodes=5000), Limit(white_clock=1, black_clock=1)]
)
def test_without_a_mate_there_is_a_legal_move_and_no_score(engine, limit):
    played = engine.play(chess.Board(), limit, info=chess.engine.INFO_ALL)
    assert played.move in chess.Board().legal_moves
    assert "score" not in played.info


def test_stop_ends_an_infinite_search(engine):
    with engine.analysis(chess.Board()) as analysis:
        next(analysis)
        analysis.stop()
        assert analysis.wait().move in chess.Board().legal_moves


def test_searchmoves(engine):
    info = engine.analyse(chess.Board(MORPHY), Limit(mate=2), root_moves=[chess.Move.from_uci("a1a5")])
    assert "score" not in info


def test_hash_and_threads(engine):
    engine.configure({"Hash": 8, "Threads": 2})
    assert engine.analyse(chess.Board(MORPHY), Limit(mate=2))["score"].relative == Mate(2)


@pytest.mark.parametrize(("chess960", "castling"), [("false", "e1g1"), ("true", "e1h1")])
def test_castling_is_written_as_the_gui_expects(chess960, castling):
    position = "position fen 8/8/8/8/8/8/R7/2k1K2R w K - 0 1"
    lines = script(f"setoption name UCI_Chess960 value {chess960}", position, f"go mate 1 searchmoves {castling}")
    assert lines[-2].endswith(f"score mate 1 pv {castling}")
    assert best_moves(lines) == [castling]


def test_an_infinite_search_holds_its_answer_until_stopped():
    with subprocess.Popen(COMMAND, stdin=subprocess.PIPE, stdout=subprocess.PIPE, text=True, bufsize=1) as process:
        process.stdin.write(f"position fen {MORPHY}\ngo infinite\n")
        assert any("score mate 2" in line for line in process.stdout)
        process.stdin.write("isready\n")
        assert next(line for line in process.stdout if not line.startswith("info")) == "readyok\n"
        assert best_moves(process.communicate("stop\nquit\n")[0].splitlines()) == ["a1a6"]


def test_each_fault_is_named_and_each_go_is_answered():
    lines = script(
        "nonsense",
        "setoption name Hash value 0",
        "setoption name Threads value 1000",
        "setoption name Stockfish value never",
        "position startpos moves e2e5",
        "go mate 1",
        "position fen 8/8/8/8/8/8/8/K7 w - - 0 1",
        "go mate 1",
        f"position fen {MORPHY}",
        "go mate two",
        "joho go mate 2",
    )
    assert sum(line.startswith("info string error") for line in lines) == 9
    assert best_moves(lines) == ["(none)", "(none)", "(none)", "a1a6"]


def test_a_pass_and_limits_of_zero_as_guis_send_them():
    lines = script(f"position fen {MORPHY.replace(' w ', ' b ')} moves 0000", "go mate 0 nodes 0 movetime 20000")
    assert best_moves(lines) == ["a1a6"]


def test_a_finished_game():
    lines = script("position startpos moves f2f3 e7e5 g2g4 d8h4", "go mate 1")
    assert lines == ["info depth 0 score mate 0", "bestmove (none)"]


def test_go_mate_reports_being_mated():
    lines = script(f"position fen {MORPHY} moves a1a6", "go mate 1")
    assert "score mate -1 " in lines[-2]


def test_searchmoves_holds_for_the_side_that_is_mated():
    position = "position fen r5k1/6pp/7N/8/8/1Q6/8/1K6 b - - 0 1"
    for move, score in (("g8f8", -1), ("g8h8", -2)):
        lines = script(position, f"go mate 3 searchmoves {move}")
        assert f"score mate {score} pv {move} " in lines[-2]


def test_the_search_goes_on_after_ponderhit():
    lines = script("position startpos", "go ponder nodes 300000", "ponderhit")
    assert " nodes 300000 " in lines[-2]
