import json
from pathlib import Path

import pytest

import matein
from tests.support.files import written

PROBLEMS = (Path(matein.__file__).parent / "puzzles/problems.pgn").read_text()
MORPHY = "kbK5/pp6/1P6/8/8/8/8/R7"
POPEYE = "begin\nstip #2\npieces white Kc8 Ra1 Pb6 black Ka8 Bb8 Pa7b7\n{}\nend"
OLIVE = "---\nauthors:\n  - Morphy, Paul\nalgebraic:\n  white: [Kc8, Ra1, Pb6]\n  black: [Ka8, Bb8, Pa7, Pb7]\n{}\n"
HELPMATE = '[FEN "8/N6r/6K1/8/6k1/8/8/4R3 b - - 0 1"] [Stipulation "h#2"]'


def boards(results):
    return [result.error.code if result.error and not result.fen else result.fen.split()[0] for result in results]


@pytest.mark.parametrize(
    "text",
    [
        "BeginProblem Stip #2 Forsyth kbK5/pp6/1P6/8/8/8/8/R7 EndProblem",
        "DebutProbleme\nAuteur Morphy\nEnonce #2\nPieces blanc Rc8 Ta1 Pb6 noir Ra8 Fb8 Pa7b7\nFinProbleme",
        "anf\nBemerkung ende der Partie\nford #2\nopti vari verf\nfors klK5/bb6/1B6/8/8/8/8/T7\nende",
        "Mate in 2\nWhite (3): Kc8, Ra1, pawn b6. Black (4): Ka8, Bb8, pawns a7, b7.",
        "White: Kc8 Ra1 b6\n\nBlack: Ka8 Bb8 a7 b7\n#2\n1.Ra6 bxa6 2.b7#",
        OLIVE.format('stipulation: "#2"\nsource: The Fairy Chess Review\nsolution: Ra6, as everybody knows'),
        json.dumps([{"fen": f"{MORPHY} w", "mate": 2, "moves": ["Ra6"]}], indent=2),
        json.dumps({"total": 1, "results": [{"fen": f"{MORPHY} w", "stipulation": "#2"}]}),
    ],
)
def test_one_problem_in_many_forms(solve_file, text):
    assert [(r.fen.split()[0], r.stated, r.keys) for r in solve_file(text)] == [(MORPHY, 2, ["Ra6"])]


@pytest.mark.parametrize(
    ("twin", "board"),
    [
        ("exchange a1 b8", "kRK5/pp6/1P6/8/8/8/8/b7"),
        ("remove b8 a7 add black Sh1 white Ph2", "k1K5/1p6/1P6/8/8/8/7P/R6n"),
        ("rotate 90", "8/8/8/8/8/K7/bpP5/kp5R"),
        ("mirror a1<-->h1", "5Kbk/6pp/6P1/8/8/8/8/7R"),
        ("mirror a1<-->a8", "R7/8/8/8/8/1P6/pp6/kbK5"),
        ("mirror a8<-->h1", "8/8/8/8/8/7K/5Ppb/R5pk"),
        ("shift a1 b1", "1kbK4/1pp5/2P5/8/8/8/8/1R6"),
        ("shift b1 a1", "bad_diagram"),
        ("move h1 h2", "bad_diagram"),
        ("condition circe", "fairy"),
        ("polishtype", "unread_directive"),
    ],
)
def test_twins(solve_file, twin, board):
    assert boards(solve_file(POPEYE.format(f"twin {twin}"))) == [MORPHY, board]


def test_twins_are_named_and_may_continue(solve_file):
    results = solve_file(POPEYE.format("title Two\ntwin move a1 a2\ntwin continued stip h#1\ntwin move h1 h2"))
    assert [result.id for result in results] == ["Two a)", "Two b)", "Two c)", "Two d)"]
    assert (results[2].fen, results[2].stipulation) == ("kbK5/pp6/1P6/8/8/8/R7/8 b - - 0 1", "h#1")


def test_a_zero_position_is_not_solved(solve_file):
    assert len(solve_file(POPEYE.format("zeroposition move a1 a2\ntwin move a1 a3"))) == 2


def test_castling_and_en_passant_are_options(solve_file):
    text = "begin\nstip #1\nforsyth r3k2r/8/8/3pP3/8/8/8/R3K2R\noption nocastling a1e8 enpassant d7d6d5\nend"
    assert solve_file(text)[0].fen == "r3k2r/8/8/3pP3/8/8/8/R3K2R w K d6 0 1"


@pytest.mark.parametrize(
    ("text", "code"),
    [
        (POPEYE.format("condition madrasi"), "fairy"),
        (POPEYE.format("pieces white Nh1"), "fairy"),
        (POPEYE.format("pieces neutral Ph2"), "fairy"),
        (POPEYE.format("pieces white Qa1"), "bad_diagram"),
        (POPEYE.format("option duplex"), "unread_directive"),
        (POPEYE.format("stip ser-h#3"), "not_direct_mate"),
        (OLIVE.format("options: [Circe]"), "fairy"),
        (OLIVE.format("stipulation: Last move?"), "not_direct_mate"),
        (OLIVE.format('source: "open'), "bad_syntax"),
        (OLIVE.format("source: " + "[" * 100 + "]" * 100), "too_deep"),
        ('{"fen": "8/8", }', "bad_syntax"),
        ('{"fen": "cut sho', "bad_syntax"),
        ('{"name": "no board"}', "no_position"),
    ],
    ids=lambda value: value[-30:],
)
def test_a_bad_problem_names_its_cause_and_costs_only_itself(solve_file, text, code):
    following = OLIVE.format("") if text[0] == "-" else f'{{"fen": "{MORPHY} w"}}'
    assert boards(solve_file(f"{text}\n{following}")) == [code, MORPHY]


def test_a_comment_in_a_game_is_no_json(solve_file):
    assert solve_file('1. f3 e5\n{"Dubious": so he said}\n2. g4 Qh4# 0-1')[0].keys == ["Qh4#"]


def test_a_study_is_skipped(solve_file):
    (result,) = solve_file(OLIVE.format("stipulation: +"), check=True)
    assert ([finding.code for finding in result.findings], result.tags["Author"]) == (["skipped"], "Morphy, Paul")


@pytest.mark.parametrize("output", ["pgn", "epd", "csv", "jsonl"])
def test_every_stipulation_reads_back(solve_file, output):
    results = solve_file(PROBLEMS + f'\n[FEN "{MORPHY} w"] [Stipulation "s#2"] *', tree=True)
    again = solve_file(written(results, output))
    assert [(r.fen, r.stipulation, r.status, r.keys, r.warnings) for r in again] == [
        (r.fen, r.stipulation, r.status, r.keys, []) for r in results
    ]


def test_black_starts_a_helpmate_unless_the_fen_says(solve_file):
    for text, options in (("8/N6r/6K1/8/6k1/8/8/4R3 h#2", {}), ("8/N6r/6K1/8/6k1/8/8/4R3", {"stipulation": "h#2"})):
        assert solve_file(text, **options)[0].solutions == [["Kh4", "Kf5", "Kh5", "Rh1#"]]


@pytest.mark.parametrize(
    ("text", "codes"),
    [
        (f"{HELPMATE} 1.Kh4 Kf5 2.Kh5 Rh1#", []),
        (f"{HELPMATE} 1.Kh4 Kf5", ["solution_incomplete"]),
        (f"{HELPMATE} 1.Kh3 Kf5 2.Kh4 Rh1+", ["solution_not_mate"]),
        (f'[Solutions "2"] {HELPMATE} *', ["solution_count"]),
        (HELPMATE.replace("h#2", "h#3") + " *", ["shorter_mate", "solution_count"]),
        (HELPMATE.replace("h#2", "h#1") + " *", ["no_mate"]),
        ('[FEN "8/8/7r/5B2/8/8/3qk1K1/7Q w"] [Stipulation "s#2"] 1. Qg1 *', ["solution_slips"]),
    ],
)
def test_audit(solve_file, text, codes):
    assert [finding.code for finding in solve_file(text, check=True)[0].findings] == codes


def test_the_samples_are_sound(solve_file):
    assert [result.findings for result in solve_file(PROBLEMS, check=True)] == [[]] * 7
