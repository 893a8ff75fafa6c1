"""Which position of a record is the puzzle."""

import chess
import pytest

from tests.support.files import written

BEFORE_BUCKLE = "r2qkb1r/pp2nppp/3p4/2pNN1Bb/2BnP3/3P4/PPP2PPP/R2QK2R b KQkq - 0 9"
LEGAL = "1. e4 e5 2. Nf3 d6 3. Bc4 Bg4 4. Nc3 g6 5. Nxe5 Bxd1 6. Bxf7+ Ke7 7. Nd5#"
MORPHY = "kbK5/pp6/1P6/8/8/8/8/R7 w - - 0 1"


def move_number(result):
    return int(result.fen.split()[5])


def test_the_solution_never_bounds_the_search(solve_file):
    (result,) = solve_file(f'[FEN "{MORPHY}"] 1. Ra6 *')
    assert (result.fen, result.stated, result.mate_in) == (MORPHY, None, 2)


@pytest.mark.parametrize(("position", "number", "mate_in"), [("auto", 10, 2), ("start", 9, None), ("end", 10, 2)])
def test_a_first_move_that_only_sets_the_puzzle_up(solve_file, position, number, mate_in):
    (result,) = solve_file(f'[FEN "{BEFORE_BUCKLE}"] 9... Bxd1 10. Nf6+ gxf6 11. Bxf7#', position=position, mate=2)
    assert (move_number(result), result.mate_in) == (number, mate_in)


def test_a_record_about_being_mated_keeps_its_first_move(solve_file):
    (result,) = solve_file('[FEN "kbK5/pp6/RP6/8/8/8/8/8 b - - 0 1"] [Stipulation "#-1"] 1... bxa6 2. b7#')
    assert (result.mate_in, result.stated) == (-1, -1)


def test_stepping_back_stops_where_the_mate_was_not_yet_forced(solve_file):
    (result,) = solve_file(LEGAL)
    assert (move_number(result), result.mate_in, result.rules, result.warnings) == (6, 2, "game", [])


def test_stepping_back_stops_at_the_bound(solve_file):
    assert [solve_file(LEGAL, mate=1)[0].mate_in, solve_file(f"{{Mate in 1}} {LEGAL}")[0].mate_in] == [1, 1]


@pytest.mark.parametrize(("fen", "length"), [("8/7k/8/5K2/8/8/8/R7 w", 3), ("8/6k1/8/4K3/8/8/8/R7 w", 7)])
def test_stepping_back_stops_at_the_first_position_or_at_five_moves(solve_file, fen, length):
    (ending,) = solve_file(fen)
    (result,) = solve_file(f'[FEN "{fen}"] {" ".join(ending.line)}', position="end")
    assert (ending.mate_in, result.mate_in) == (length, min(length, 5))


def test_stepping_back_says_when_the_budget_ran_out(solve_file):
    (result,) = solve_file(LEGAL, nodes=200)
    assert [warning.code for warning in result.warnings] == ["step_back_undecided"]


@pytest.mark.parametrize(("moves", "tag", "is_game"), [(20, "", False), (21, "", True), (21, '[Black "#2"]', False)])
def test_many_moves_after_a_fen_make_a_game(solve_file, moves, tag, is_game):
    shuffle = " ".join((["Ra2 Bh2", "Ra1 Bb8"] * moves)[:moves])
    (result,) = solve_file(f'[FEN "{MORPHY}"] {tag} {shuffle}', mate=2)
    assert move_number(result) == (moves + 1 if is_game else 1)


def test_the_start_of_a_game(solve_file):
    assert solve_file(LEGAL, position="start", mate=1)[0].fen == chess.STARTING_FEN


@pytest.mark.parametrize("output", ["pgn", "epd", "csv"])
def test_a_draw_by_repetition_survives_being_written(solve_file, output):
    """The position after the key has stood twice, so the defender would claim a draw."""
    game = '[FEN "kbK5/pp6/RP6/8/8/8/8/8 b - - 0 1"] 1... Bh2 2. Ra1 Bb8 3. Ra6 Bh2 4. Ra1 Bb8'
    (result,) = solve_file(game, position="end", mate=2)
    (again,) = solve_file(written([result], output), mate=2)
    assert (result.status, again.status, again.fen) == ("no_mate", "no_mate", result.fen)
    assert solve_file(result.fen, mate=2)[0].status == "mate"
