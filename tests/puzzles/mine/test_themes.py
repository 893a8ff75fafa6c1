import pytest

import matein


@pytest.mark.parametrize(
    ("fen", "themes"),
    [
        ("6k1/5ppp/8/8/8/8/8/R3K3 w - - 0 1", ["backRankMate"]),
        ("r3k3/8/8/8/8/8/5PPP/6K1 b - - 0 1", ["backRankMate"]),
        ("6rk/6pp/8/6N1/8/8/8/K7 w - - 0 1", ["smotheredMate"]),
        ("8/4N1pk/8/8/8/R7/8/K7 w - - 0 1", ["anastasiaMate"]),
        ("7k/R7/5N2/8/8/8/8/K7 w - - 0 1", ["arabianMate"]),
        ("2kr4/3p4/8/8/5B2/8/4B3/K7 w - - 0 1", ["bodenMate"]),
        ("R7/4kp2/5N2/4P3/8/8/8/K2R4 w - - 0 1", ["hookMate"]),
        ("8/8/4p3/3pk3/8/6P1/8/K4Q2 w - - 0 1", ["dovetailMate"]),
        ("6nb/5Ppk/6pp/8/8/8/8/K7 w - - 0 1", ["promotion", "smotheredMate", "underPromotion"]),
        ("3rkr2/3p1p2/8/8/4N3/8/8/K3R3 w - - 0 1", ["doubleCheck"]),
        ("r1b2k1r/ppp1bppp/8/1B1Q4/5q2/2P5/PPP2PPP/R3R1K1 w - - 1 1", ["sacrifice"]),
        ("7k/8/5K2/8/8/8/8/6R1 w - - 0 1", ["quietMove"]),
        ("k7/8/1K6/8/8/8/8/7R w - - 0 1", []),
    ],
)
def test_themes(fen, themes):
    assert sorted(matein.solve(fen, themes=True).themes) == themes


def test_a_sacrifice_is_harder_than_a_back_rank_mate():
    fens = ["6k1/5ppp/8/8/8/8/8/R3K3 w", "r1b2k1r/ppp1bppp/8/1B1Q4/5q2/2P5/PPP2PPP/R3R1K1 w"]
    easy, hard = (matein.solve(fen, themes=True).difficulty for fen in fens)
    assert easy + 300 < hard


def test_there_are_none_unless_asked_for():
    assert matein.solve("6k1/5ppp/8/8/8/8/8/R3K3 w").themes is None
