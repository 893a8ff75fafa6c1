import json
import random
import subprocess
import threading

import chess
import pytest

import matein
from matein.engine.mate.endings.cache import Cache
from matein.engine.mate.endings.layout import all_materials, name_of
from matein.engine.mate.endings.probe import Tables
from matein.engine.mate.verifier import verify
from tests.support.processes import MATEIN

MATERIALS = {name_of(material): material for material in all_materials()}
BISHOP_AND_KNIGHT = "8/8/8/8/8/7B/8/Nk5K w - - 0 1"
ROOK = "8/8/8/8/8/2k5/1R6/K7 w - - 0 1"
PAWNS = "8/5p2/8/8/8/8/P7/K6k w - - 0 1"


@pytest.fixture(scope="module")
def tables():
    matein.make_endings()


def near_the_end(rng, name):
    """The defender's king is near a corner and pawns are far advanced, so that many have a mate that a search finds."""
    attacker, defender = name.split("v")
    while True:
        board = chess.Board(None)
        board.set_piece_at(rng.choice([chess.A8, chess.B8, chess.A7, chess.H8, chess.H6]), chess.Piece.from_symbol("k"))
        for symbol in attacker + defender[1:].lower():
            board.set_piece_at(rng.randrange(8 if symbol == "p" else 32, 64), chess.Piece.from_symbol(symbol))
        if len(board.piece_map()) == len(name) - 1 and not board.status() and any(board.legal_moves):
            return board.mirror() if rng.random() < 0.5 else board


def test_every_table_agrees_with_the_search(tables):
    rng, mates = random.Random(1), 0
    for name in MATERIALS:
        for _ in range(12):
            board = near_the_end(rng, name)
            looked_up, searched = (matein.solve(board, mate=5, goal="keys", algorithm=a) for a in ("auto", "ids"))
            assert (looked_up.mate_in, set(looked_up.keys)) == (searched.mate_in, set(searched.keys)), board.fen()
            mates += (searched.mate_in or 0) > 2
    assert mates > 50


def test_the_longest_mates_are_the_known_ones(tables):
    cache = Cache(matein.make_endings(), Tables())
    known = {"KQvK": 10, "KRvK": 16, "KPvK": 28, "KBBvK": 19, "KBNvK": 33, "KQvKR": 35, "KRvKN": 40, "KPvKP": 33}
    for name, length in known.items():
        assert cache.open(MATERIALS[name])
        held = bytes(cache.tables.buffers[MATERIALS[name]])
        assert max(value for value in range(50) if value in held) - 1 in (length - 1, length)


def test_a_long_mate_is_exact_at_once(tables):
    result = matein.solve(BISHOP_AND_KNIGHT)
    assert (result.mate_in, result.shortest, len(result.line)) == (33, True, 65)
    assert result.nodes < 1000


def test_a_line_opens_the_tables_that_it_passes_through(tables):
    command = [*MATEIN, "solve", "1K6/8/8/5k2/2Q5/8/1p6/8 w - - 0 1", "--format", "jsonl"]
    result = json.loads(subprocess.check_output(command))
    assert (result["mate_in"], result["shortest"], result["nodes"] < 10_000) == (10, True, True)


def test_a_position_that_trades_down_gains(tables):
    result = matein.solve("8/8/8/4k3/8/8/1r6/KBN5 w - - 0 1", goal="any")
    assert (result.status, result.keys) == ("mate", ["Kxb2"])


def test_a_certificate_verifies(tables):
    result = matein.solve(ROOK, certificate=True)
    assert result.mate_in == 16
    assert verify(result.certificate) > 100


@pytest.mark.parametrize(("clock", "status"), [(69, "mate"), (70, "no_mate")])
def test_the_fifty_move_rule_holds(tables, clock, status):
    assert matein.solve(ROOK.replace(" 0 1", f" {clock} 80"), mate=20).status == status


def test_castling_counts(tables):
    with_right, without = (matein.solve(f"8/2k5/8/8/8/8/8/R3K3 w {rights} - 0 1") for rights in "Q-")
    assert (with_right.mate_in, with_right.keys, without.mate_in) == (12, ["O-O-O"], 14)


def test_en_passant_counts(tables):
    assert "a4" in matein.solve("8/8/8/8/2p5/7k/P7/1K6 w - - 0 1", goal="keys", mate=60).keys
    assert "a4" not in matein.solve("8/8/8/8/1p6/7k/P7/1K6 w - - 0 1", goal="keys", mate=60).keys
    assert matein.solve("8/8/8/Pp6/8/7k/8/1K6 w - b6 0 1").keys


def test_a_budget_of_nodes_uses_no_table(tables):
    assert matein.solve(BISHOP_AND_KNIGHT, nodes=5000).status == "unknown"


def make(cache, name):
    while not cache.advance(MATERIALS[name]):
        pass
    return bytes(cache.tables.buffers[MATERIALS[name]])


@pytest.mark.parametrize("damage", [lambda data: b"", lambda data: data[:-9], lambda data: b"\7" + data[1:]])
def test_a_damaged_file_is_made_anew(tmp_path, damage):
    sound = make(Cache(tmp_path, Tables()), "KRvK")
    (tmp_path / "KRvK").write_bytes(damage((tmp_path / "KRvK").read_bytes()))
    assert not Cache(tmp_path, Tables()).open(MATERIALS["KRvK"])
    assert make(Cache(tmp_path, Tables()), "KRvK") == sound
    assert [path.name for path in tmp_path.iterdir()] == ["KRvK"]


def test_without_a_folder_a_table_stays_in_memory(tmp_path):
    (tmp_path / "file").touch()
    assert make(Cache(tmp_path / "file/below", Tables()), "KRvK") == make(Cache(tmp_path, Tables()), "KRvK")


def test_threads_share_the_making(tmp_path):
    cache = Cache(tmp_path, Tables())
    threads = [threading.Thread(target=make, args=(cache, name)) for name in ("KRvK", "KPvK", "KRvK")]
    for thread in threads:
        thread.start()
    for thread in threads:
        thread.join()
    assert {"KRvK", "KPvK"} <= {path.name for path in tmp_path.iterdir()}


@pytest.mark.parametrize(
    ("fen", "seconds", "status", "made"),
    [
        (BISHOP_AND_KNIGHT, 60, "mate", True),
        ("7k/8/5K2/8/8/8/8/R7 w", 60, "mate", False),
        (PAWNS, 0.2, "unknown", None),
    ],
)
def test_a_search_makes_what_it_needs_within_its_time(tmp_path, monkeypatch, fen, seconds, status, made):
    monkeypatch.setenv("MATEIN_CACHE", str(tmp_path))
    call = [*MATEIN, "solve", fen, "--time", str(seconds), "--format", "jsonl"]
    assert json.loads(subprocess.run(call, capture_output=True, check=True).stdout)["status"] == status
    assert made is None or any(tmp_path.rglob("K*")) == made


def test_the_command_says_when_it_cannot_save(tmp_path, monkeypatch):
    (tmp_path / "file").touch()
    monkeypatch.setenv("MATEIN_CACHE", str(tmp_path / "file"))
    done = subprocess.run([*MATEIN, "endings"], capture_output=True, text=True)
    assert (done.returncode, "file" in done.stderr) == (2, True)
