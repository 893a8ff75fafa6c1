"""matein answers the question that a record asks, or says why it does not."""

import random

import pytest

MORPHY = "kbK5/pp6/1P6/8/8/8/8/R7 w - - 0 1"
FEN = f'[FEN "{MORPHY}"]'
FORSYTH = "forsyth kbK5/pp6/1P6/8/8/8/8/R7"
FOR_BLACK = "r7/8/8/8/8/1p6/PP6/KBk5 w - - 0 1"
LEGAL = "1. e4 e5 2. Nf3 d6 3. Bc4 Bg4 4. Nc3 g6 5. Nxe5 Bxd1 6. Bxf7+"
ROW = "a,r2qkb1r/pp2nppp/3p4/2pNN1Bb/2BnP3/3P4/PPP2PPP/R2QK2R b KQkq - 0 9,h5d1 d5f6 g7f6 c4f7,900,80,90,100,{},,"


def codes(notices):
    return [notice.code for notice in notices]


@pytest.mark.parametrize(
    ("text", "code"),
    [
        (f'[Stipulation "#2"] [Event "Selfmates"] {FEN}', "not_direct_mate"),
        (f'[Stipulation "#2"] {FEN} {{Reflexmate}} 1. Ra6', "not_direct_mate"),
        (f'[White "#2"] [Black "=2"] {FEN}', "conflict"),
        (f'[Black "Hilfsmatt"] {FEN}', "not_direct_mate"),
        (f'{MORPHY[:-4]} dm 2; id "h#2 no. 7";', "not_direct_mate"),
        (f"ser-h#3 {MORPHY}", "not_direct_mate"),
        (f"Helpmate in 2\n{MORPHY}", "conflict"),
        (f"{MORPHY}\ns#2", "conflict"),
        (f"Selfmate in 2\n{FEN}", "conflict"),
        (f"FEN,Stipulation,Kind\n{MORPHY},#2,helpmate", "not_direct_mate"),
        (f'[Stipulation "#2 (Circe)"] {FEN}', "fairy"),
        (f'[Stipulation "#2"] [Condition "Anything"] {FEN}', "fairy"),
        (f'{MORPHY[:-4]} dm 2; c0 "Madrasi";', "fairy"),
        (f"{FORSYTH}\nstip #2\ncond alphabetic", "fairy"),
        (f"{FORSYTH}\nstip #2\nTwin move a1 b1", "unread_directive"),
        (f"{FORSYTH}\nstip #2\noption variation nocastling a1", "unread_directive"),
        (f'[Stipulation "#2"] [Twin "a1 to b1"] {FEN}', "unread_directive"),
        (f"{FEN} {{b) Ra1 to b1}}", "unread_directive"),
        (f'[Stipulation "#3"] [Event "Mate in 2"] {FEN}', "conflict"),
        (f'[White "#2"] [Black "Mate in 3"] {FEN}', "conflict"),
        (f'[White "White mates in 2"] {FEN} {{Black mates in 2}}', "conflict"),
        (f'{MORPHY[:-4]} dm 3; Stipulation "#2";', "conflict"),
        (f'[Event "Black to play and mate in 2"] [FEN "{FOR_BLACK}"]', "conflict"),
    ],
)
def test_another_question_is_refused_with_its_cause(solve_file, text, code):
    assert [result.error and result.error.code for result in solve_file(text)] == [code]


def test_each_problem_of_a_popeye_file_keeps_its_own_lines(solve_file):
    results = solve_file(f"begin\n{FORSYTH}\nstip h#2\nnext\nstip #3\noption try variation\n{FORSYTH}\nend")
    assert [result.stipulation for result in results] == ["h#2", "#3"]


@pytest.mark.parametrize(
    "text",
    [
        f'[White "Mate in 1"] [Black "Selfmate"] [Event "MateIn1 Helpmate Arena"] {LEGAL} Ke7 7. Nd5#',
        f'[White "mate_in_1"] [Black "helpmatein2"] {FEN}',
        f'[White "Circe"] [WhiteElo "1500"] {FEN}',
        f"""[Event "MateIn1's Study: Chapter 1"] [Link "https://example.org/mate-in-1"] {FEN}""",
        f"{FEN} {{by @MateIn1, see www.example.org/helpmate}}",
    ],
)
def test_names_and_addresses_state_nothing(solve_file, text):
    assert [(result.stated, result.mate_in) for result in solve_file(text)] == [(None, 2)]


@pytest.mark.parametrize(
    ("themes", "stated", "findings"),
    [
        ("mate mateIn2", 2, []),
        ("bodenMate", 2, []),
        ("mate mateIn3", 3, ["shorter_mate"]),
        ("crushing short", None, ["skipped"]),
    ],
)
def test_a_lichess_row_goes_by_its_themes(solve_file, themes, stated, findings):
    (result,) = solve_file(ROW.format(themes), check=True)
    assert (result.stated, [code for code in codes(result.findings) if code != "multiple_keys"]) == (stated, findings)


@pytest.mark.parametrize(
    "text",
    [
        "1. e4 e5 2. Nf3 1-0",
        '[FEN "8/5k2/8/3p4/3P4/8/5K2/7R w"] 1. Rh5 Ke6 2. Re5+ 1-0',
        '[Event "White to play and win"] [FEN "8/5k2/8/3p4/3P4/8/5K2/7R w"]',
    ],
)
def test_a_record_that_claims_no_mate_gets_a_short_look_unless_told_otherwise(solve_file, text):
    (first,), (second,) = solve_file(text, nodes=None), solve_file(text, nodes=None)
    assert (first.status, codes(first.warnings)) == ("unknown", ["short_look"])
    assert first.nodes == second.nodes < 50_000
    assert codes(solve_file(text, nodes=None, time=0.2)[0].warnings) == []
    assert solve_file(text, nodes=None, mate=2)[0].status == "no_mate"


@pytest.mark.parametrize(("moves", "mate_in"), [(LEGAL, -1), (f"{LEGAL} Ke7", 1)])
def test_a_resigned_game_is_looked_at_for_both_sides(solve_file, moves, mate_in):
    (result,) = solve_file(f"{moves} 1-0", mate=3, tree=True, check=True)
    assert (result.mate_in, result.tree["mate_in"], codes(result.findings)) == (mate_in, 3 * mate_in, ["shorter_mate"])


@pytest.mark.parametrize(
    ("text", "turn", "warnings"),
    [
        (f'[FEN "{FOR_BLACK}"] 1... Ra3 2. bxa3 b2#', "b", ["side_corrected"]),
        (f'[FEN "{FOR_BLACK}"] {{Black to move}} 1. Ra3', "b", ["side_corrected"]),
        (f'[FEN "{MORPHY.replace(" w ", " b ")}"] {{White to play}} 1. Ra6 bxa6 2. b7#', "w", ["side_corrected"]),
        (f"{FEN} 1... Bc7 2. Rxa7#", "w", []),
        (f"{FEN} {{Black to play and mate in 2}} 1. Ra6 bxa6 2. b7#", "w", ["side_differs"]),
    ],
)
def test_the_side_to_move_is_the_one_that_most_of_the_record_shows(solve_file, text, turn, warnings):
    (result,) = solve_file(text)
    assert (result.fen.split()[1], result.mate_in, codes(result.warnings)) == (turn, 2, warnings)


@pytest.mark.parametrize(
    "head", [b"\x89PNG\r\n\x1a\n\0\0\0\rIHDR", b"GIF89a", b"\xff\xd8\xff\xe0", b"\0\0\0\x18ftypheic", b"II*\0"]
)
@pytest.mark.parametrize("seed", range(4))
def test_a_picture_is_not_text(solve_file, head, seed):
    assert [result.error.code for result in solve_file(head + random.Random(seed).randbytes(30_000))] == ["not_text"]
