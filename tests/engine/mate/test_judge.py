import chess
import pytest

import matein
from tests.support.positions import after, loses
from tests.support.puzzles import EASY, ENDLESS

ROOK = "7k/8/5K2/8/8/8/8/6R1 w - - 0 1"
LOYD = "8/6R1/7p/5K1k/8/6p1/5bPP/4N3 w - - 0 1"


@pytest.mark.parametrize("fen", [EASY, ROOK])
def test_every_first_move_agrees_with_brute_force(fen):
    board = chess.Board(fen)
    for move in board.legal_moves:
        judged = matein.judge(fen, [move], mate=2)
        assert (judged.verdict == "best") == loses(after(board, move), 1)
        if judged.verdict == "fails" and judged.reply:
            defended = after(after(board, move), chess.Move.from_uci(judged.reply_uci))
            assert matein.solve(defended, mate=judged.within).status == "no_mate"


@pytest.mark.parametrize(
    ("fen", "moves", "expected"),
    [
        (EASY, "1. Ra6??", ("attack", "best", 1)),
        (EASY, "a1a6 bxa6 b7", ("attack", "best", 0)),
        (EASY, "Ra6 Bc7", ("defence", "best", 1)),
        (ROOK, "Rg2", ("attack", "slower", 3)),
        (LOYD, "Rxg3 Ba7", ("defence", "weaker", 1)),
    ],
)
def test_verdicts(fen, moves, expected):
    judged = matein.judge(fen, moves)
    assert (judged.role, judged.verdict, judged.mate_in) == expected


def test_a_draw_is_named():
    assert matein.judge("7k/8/5K2/8/8/8/8/6Q1 w", "Qg6").draw == "stalemate"
    judged = matein.judge("kbK5/pp6/1P6/8/8/8/8/R7 w - - 98 80", "Ra6", mate=2)
    assert (judged.verdict, judged.draw) == ("fails", "fifty_moves")


def test_what_is_not_proved_is_unknown():
    judged = matein.judge(ENDLESS, "e4", nodes=1000)
    assert (judged.verdict, judged.mate_in, judged.reply) == ("unknown", None, None)


@pytest.mark.parametrize("moves", ["Ra8", ""])
def test_an_illegal_move_or_none_is_an_error(moves):
    with pytest.raises(ValueError, match=r"Ra8|no move"):
        matein.judge(EASY, moves)
