import random
from pathlib import Path

import chess
import chess.pgn
import pytest
import zstandard

import matein
from tests.support.positions import after, loses, shortest, wins

SAMPLE = Path(matein.__file__).parent / "puzzles/games.pgn"
SCHOLAR = "1. e4 e5 2. Bc4 Nc6 3. Qh5 Nf6"


@pytest.fixture
def mine(tmp_path):
    def run(text, **options):
        (tmp_path / "games.pgn").write_text(text)
        return list(matein.mine(tmp_path / "games.pgn", **options))

    return run


def random_game(seed):
    rng, board = random.Random(seed), chess.Board("k7/p7/8/2K5/8/8/1R6/6R1 w - - 0 1")
    while board.ply() < 12 and not board.is_game_over():
        board.push(rng.choice(list(board.legal_moves)))
    return chess.pgn.Game.from_board(board)


@pytest.mark.parametrize("seed", range(4))
def test_the_mates_and_their_outcomes_agree_with_brute_force(mine, seed):
    game = random_game(seed)
    (mined,) = mine(str(game))
    found = {mate.ply: mate for mate in mined.mates if mate.mate_in <= 2}
    boards = [node.board() for node in (game, *game.mainline())]
    lengths = {board.ply(): shortest(board, 2, draws=True) for board in boards}
    assert {ply: mate.mate_in for ply, mate in found.items()} == {ply: n for ply, n in lengths.items() if n} != {}
    for ply, mate in found.items():
        board = boards[ply]
        keys = [move for move in board.legal_moves if loses(after(board, move), mate.mate_in - 1)]
        assert mate.unique == (mate.mate_in == 1 or len(keys) == 1)
        if mate.played:
            assert (mate.outcome == "kept") == (board.parse_san(mate.played) in keys)


def test_a_long_mate_is_found_and_its_run_is_one():
    lasker = next(matein.mine(SAMPLE))
    first = lasker.mates[0]
    assert (first.ply, first.mate_in, first.keys, first.outcome) == (20, 7, ["Qxh7+"], "kept")
    assert {mate.run for mate in lasker.mates} == {20}
    assert lasker.complete_within == 3


def test_results_repeat_on_any_number_of_cores_and_from_a_compressed_file(tmp_path):
    (tmp_path / "games.pgn.zst").write_bytes(zstandard.compress(SAMPLE.read_bytes()))
    expected = [game.mates for game in matein.mine(SAMPLE)]
    assert [game.mates for game in matein.mine(tmp_path / "games.pgn.zst", jobs=2)] == expected


def test_a_game_is_mined_up_to_an_illegal_move(mine):
    (game,) = mine(f"{SCHOLAR} 4. Ra8 *")
    assert game.error.code == "illegal_move"
    assert [(mate.keys, mate.played, mate.outcome) for mate in game.mates] == [(["Qxf7#"], None, None)]


def test_a_bad_record_costs_only_itself(mine):
    bad, good = mine(f'[FEN "8/8/8/8/8/8/8/8 w - - 0 1"]\n\n*\n\n[Event "?"]\n\n{SCHOLAR} 4. Qxf7# 1-0')
    assert (bad.status, bad.complete_within, good.mates[0].outcome) == ("invalid", 0, "kept")


def test_a_draw_that_can_be_claimed_is_no_mate(mine):
    fen = "kbK5/pp6/1P6/8/8/8/8/R7 w - - {} 80"
    assert wins(chess.Board(fen.format(0)), 2)
    assert [len(mine(f'[FEN "{fen.format(clock)}"]\n\n*')[0].mates) for clock in (0, 98)] == [1, 0]


def test_a_search_that_runs_out_of_time_says_how_far_it_came(mine):
    (game,) = mine(f"{SCHOLAR} *", mate=12, time=0.2)
    assert game.complete_within < 12


@pytest.mark.parametrize(
    ("filters", "games"),
    [
        ({"player": "morphy"}, {2}),
        ({"player": "black"}, set()),
        ({"outcome": "missed,slowed"}, {1, 4}),
        ({"length": "3-7"}, {1, 3}),
        ({"theme": "doubleCheck"}, {1}),
        ({"unique": True, "length": 2, "theme": "sacrifice"}, {2, 3}),
    ],
)
def test_filters(filters, games):
    assert {game.index for game in matein.mine(SAMPLE, **filters) if game.mates} == games


@pytest.mark.parametrize("options", [{"outcome": "lost"}, {"length": "long"}, {"theme": "pretty"}, {"mate": -2}])
def test_wrong_options_are_refused(options):
    with pytest.raises(ValueError, match=next(iter(options))):
        matein.mine(SAMPLE, **options)
