"""The whole solution: against brute force, and as text and PGN."""

import io
import random
from pathlib import Path

import chess
import chess.pgn
import orjson
import pytest

import matein
from matein import Solver
from matein.engine.mate.options import CHOICES, Options
from matein.engine.mate.solutions.tree import build_tree
from matein.puzzles.write.pgn import render as pgn
from matein.puzzles.write.tree_pgn import tree_movetext
from matein.puzzles.write.tree_text import tree_lines
from tests.support.boards import problem_of

MORPHY = "kbK5/pp6/1P6/8/8/8/8/R7 w - - 0 1"
CASTLING = "r3k1K1/1RR3p1/7p/8/8/8/8/8 w q - 0 1"
MATED = "8/8/3K1p1p/2N2pbr/2B1k2p/2P2p1P/2P2P2/8 b - - 0 1"
ROOK_ENDING = "7r/8/8/8/8/2k5/8/1K6 b - - 0 1"


def each_move(board):
    """Yields the SAN of each legal move while that move stands on the board."""
    for move in list(board.legal_moves):
        yield board.san_and_push(move)
        board.pop()


def mates(board):
    return {san for san in each_move(board) if san.endswith("#")}


def brute_force(board):
    """For each key and try of a two-mover: its refutation, its threats, and the mates after each defence."""
    found = {}
    for san in each_move(board):
        answers = {defence: mates(board) for defence in each_move(board)}
        refutations = [defence for defence, mating in answers.items() if not mating]
        if len(refutations) <= 1 and not board.is_stalemate():
            threats = mates(passed(board)) if not board.is_check() else set()
            if refutations:
                answers = {name: mating for name, mating in answers.items() if mating and not set() < threats <= mating}
            found[san] = (refutations, threats, answers)
    return found


def passed(board):
    board = board.copy(stack=False)
    board.push(chess.Move.null())
    return board


def names(steps):
    return {step["san"] for step in steps}


def by_defence(variations):
    return {name: names(group["continuations"]) for group in variations for name in names(group["defences"])}


def random_two_movers(count):
    generator = random.Random(5)
    while count:
        board = chess.Board.empty()
        board.set_piece_at(generator.choice([chess.A8, chess.E8, chess.H5]), chess.Piece.from_symbol("k"))
        for symbol in "KQ" + "".join(generator.choices("RBNPPnbpp", k=3)):
            board.set_piece_at(generator.randrange(chess.A4, 64), chess.Piece.from_symbol(symbol))
        if board.is_valid() and not board.is_game_over() and matein.solve(board, mate=2).mate_in:
            count -= 1
            yield board


def test_two_movers_agree_with_brute_force():
    for board in [chess.Board(MORPHY), chess.Board(CASTLING), *random_two_movers(25)]:
        tree = matein.solve(board, mate=2, tree=True).tree
        found = {
            attack["san"]: (
                [attack["refutation"]["san"]] if attack["mate_in"] is None else [],
                names(attack.get("threats", [])),
                by_defence(attack.get("variations", [])),
            )
            for attack in tree["keys"] + tree["tries"]
        }
        assert found == brute_force(board), board.fen()
        if not board.is_check():
            board = passed(board)
            assert by_defence(tree["set_play"]) == {san: mates(board) for san in each_move(board) if mates(board)}


def assert_complete(board, attack):
    """Every defence is there, and every line ends in mate in time."""
    assert board.san_and_push(chess.Move.from_uci(attack["uci"])) == attack["san"]
    assert board.is_checkmate() == (attack["mate_in"] == 1)
    assert set(by_defence(attack.get("variations", []))) == set(each_move(board))
    for group in attack.get("variations", []):
        assert group["dual"] == (len(group["continuations"]) > 1)
        for defence in group["defences"]:
            board.push_uci(defence["uci"])
            for answer in group["continuations"]:
                assert answer["mate_in"] < attack["mate_in"]
                assert_complete(board, answer)
            board.pop()
    board.pop()


def test_a_longer_tree_is_complete_and_the_same_for_every_algorithm():
    trees = [matein.solve(ROOK_ENDING, mate=4, tree=True, algorithm=name).tree for name in CHOICES["algorithm"]]
    assert all(tree == trees[0] for tree in trees)
    assert (trees[0]["attacker"], trees[0]["cut"]) == ("black", None)
    assert names(trees[0]["keys"]) == set(matein.solve(ROOK_ENDING, mate=4, goal="keys").keys)
    for key in trees[0]["keys"]:
        assert_complete(chess.Board(ROOK_ENDING), key)


def test_text_groups_the_defences_as_the_manual_shows():
    lines = tree_lines(matein.solve(MORPHY, tree=True).tree)
    assert "\n".join(["```text", *lines, "```"]) in (Path(__file__).parents[4] / "docs/solutions.md").read_text()
    assert lines[-3:] == ["1.Ra6! zugzwang", "  1...Bc7/Bd6/Be5/Bf4/Bg3/Bh2 2.Rxa7#", "  1...bxa6 2.b7#"]


def test_text_names_the_refutation():
    assert "1.Rf7? but 1...O-O-O+!" in tree_lines(matein.solve(CASTLING, tree=True).tree)


def test_tries_are_shown_where_there_is_no_mate():
    result = matein.solve("kbK5/pp6/1P6/8/8/7p/8/R7 w - - 0 1", mate=2, tree=True)
    assert (result.status, result.tree["keys"]) == ("no_mate", [])
    assert "1.Ra6? but 1...h2!" in tree_lines(result.tree)
    assert "1.Ra6? but 1...h2!" in " ".join(pgn(result).decode().split())


def test_being_mated_shows_every_defence():
    tree = matein.solve(MATED, tree=True).tree
    assert (tree["mate_in"], tree["attacker"], tree["keys"]) == (-2, "white", [])
    assert set(by_defence(tree["variations"])) == set(each_move(chess.Board(MATED)))


def cut_result(options, **limits):
    board, problem = chess.Board(ROOK_ENDING), problem_of(ROOK_ENDING, 4)
    with Solver() as solver:
        result = solver.solve(board, Options(mate=4))
        result.tree = build_tree(
            solver.probe(problem, options, solver.budget(options, None)), problem, result, **limits
        )
    return result


def test_a_cut_for_size_is_stated_and_keeps_every_key():
    tree = cut_result(Options(), max_moves=100).tree
    assert tree["cut"] == "size"
    assert orjson.dumps(tree).count(b'"san"') <= 4 * 100
    assert names(tree["keys"]) == set(matein.solve(ROOK_ENDING, mate=4, goal="keys").keys)
    assert tree_lines(tree)[-1].startswith("Cut:")


def test_a_cut_for_budget_keeps_the_known_key():
    result = cut_result(Options(nodes=1))
    assert result.tree["cut"] == "budget"
    assert result.line[0] in names(result.tree["keys"])
    assert "Cut:" in tree_movetext(result)


@pytest.mark.parametrize(
    ("fen", "bound"), [(MORPHY, 2), (CASTLING.replace(" q ", " - "), 2), (MATED, -2), (ROOK_ENDING, 4)]
)
def test_pgn_holds_the_line_and_legal_variations(fen, bound):
    result = matein.solve(fen, mate=bound, tree=True)
    game = chess.pgn.read_game(io.StringIO(f'[FEN "{fen}"]\n\n{tree_movetext(result)} *'))
    assert not game.errors
    assert [move.uci() for move in game.mainline_moves()] == result.line_uci
    first_moves = names(result.tree["keys"] + result.tree["tries"]) | set(by_defence(result.tree["variations"]))
    assert {node.san() for node in game.variations} == first_moves


def test_a_length_that_is_only_a_bound_is_marked_so():
    result = matein.solve("8/8/8/3k4/8/8/8/KQ6 w - - 0 1", goal="any", nodes=10_000, tree=True)
    assert (result.shortest, result.tree["cut"], result.tree["keys"][0]["bound"]) == (False, "budget", True)
