"""Each finding, from a record that has it and from one that does not."""

import io

import chess
import pytest

from matein import Solver, solve_file
from matein.engine.mate.options import Options
from matein.puzzles.audit.findings import KINDS, verdict
from matein.puzzles.read.records import read_records
from matein.puzzles.solving import solve_record

MORPHY = "kbK5/pp6/1P6/8/8/8/8/R7 w - - 0 1"
EN_PASSANT = "5K2/8/2qk4/2nPp3/3r4/6B1/B7/3R4 w - e6 0 1"
CASTLING = "r3k1K1/1RR3p1/7p/8/8/8/8/8 w q - 0 1"
MATED = "8/8/3K1p1p/2N2pbr/2B1k2p/2P2p1P/2P2P2/8 b - - 0 1"
TWO_ROOKS = "6k1/5ppp/8/8/8/8/8/RR4K1 w - - 0 1"
# 1.Nh6+ Kh8 holds out for two more moves, 1...Kf8 for one.
TWO_DEFENCES = "r5k1/5Npp/8/8/8/1Q6/8/1K6 w - - 0 1"


@pytest.fixture(scope="module")
def solver():
    with Solver() as solver:
        yield solver


@pytest.fixture
def check(solver):
    def check(text, **options):
        options = Options(**{"check": True, "goal": "keys", **options})
        return [solve_record(record, options, solver) for record in read_records(io.BytesIO(text.encode()))]

    return check


@pytest.fixture
def found(check):
    def found(fen, length, moves="", **options):
        stipulation = f'[Stipulation "#{length}"]' if length else ""
        (result,) = check(f'[FEN "{fen}"]{stipulation}\n\n{moves} *\n', **options)
        assert all(finding.code in KINDS for finding in result.findings)
        return {finding.code: finding.message for finding in result.findings}

    return found


@pytest.mark.parametrize("goal", ["keys", "shortest", "any"])
@pytest.mark.parametrize(
    "moves",
    [
        "",
        "1. Ra6",
        "1. Ra6 bxa6 2. b7#",
        "1. Ra6 bxa6 (1... Bc7 2. Rxa7#) 2. b7#",
        "1. Ra6 (1. Ra5? a6!) (1. Rb1 a5) bxa6 2. b7#",
    ],
)
def test_a_sound_record(found, moves, goal):
    assert found(MORPHY, 2, moves, goal=goal) == {}


def test_no_mate_gives_the_true_length(found):
    assert found(MORPHY, 1) == {"no_mate": "there is no mate in 1; the shortest is a mate in 2, starting Ra6"}


def test_no_mate_at_all_refutes_the_stored_key(found):
    findings = found(MORPHY.replace("8/8/8/8/R7", "8/8/8/7p/R7"), 2, "1. Ra6 bxa6 2. b7#", nodes=20_000)
    assert findings.keys() - {"misprint"} == {"no_mate", "solution_slips"}


def test_a_solution_is_refuted_where_no_length_is_stated(found):
    findings = found(
        chess.STARTING_FEN.replace("PPPPPPPP", "PPPP1PPP"), None, "1. Bc4 a6 2. Qh5 a5 3. Qxf7#", nodes=50_000
    )
    assert findings.keys() - {"misprint"} == {"no_mate", "solution_slips"}


def test_a_shorter_mate(found):
    assert found(MORPHY, 3)["shorter_mate"] == "there is a mate in 2, starting Ra6; 3 is claimed"


def test_the_solution_states_the_length_where_nothing_else_does(found):
    assert "shorter_mate" in found("k7/8/1K6/8/8/8/8/7R w - - 0 1", None, "1. Rc1 Kb8 2. Rc2 Ka8 3. Rc8#")


@pytest.mark.parametrize("goal", ["keys", "shortest", "any"])
def test_more_than_one_key(found, goal):
    assert found(TWO_ROOKS, 1, goal=goal) == {"multiple_keys": "2 keys: Ra8#, Rb8#"}


def test_in_a_game_any_final_mate_will_do(found):
    assert found(TWO_ROOKS, 1, rules="game").keys() == {"alternative_mate"}


def test_an_illegal_move(found):
    assert found(MORPHY, 2, "1. Ra6 bxa6 2. b8=Q#").keys() == {"solution_illegal"}


def test_a_solution_that_is_no_mate(found):
    assert found(MORPHY, 2, "1. Ra6 bxa6 2. bxa7").keys() == {"solution_not_mate"}


def test_a_solution_that_stops_early(found):
    assert found(MORPHY, 2, "1. Ra6 bxa6").keys() == {"solution_incomplete"}


def test_a_slip_comes_with_its_refutation(found):
    findings = found(CASTLING, 2, "1. Rf7")
    assert findings["solution_slips"] == "1.Rf7 does not mate in 4: 1...O-O-O+! refutes it"


def test_a_slip_in_a_sideline_is_found_on_its_line(check):
    (result,) = check(f'[FEN "{MORPHY}"]\n\n1. Ra6 bxa6\n(1... Bc7 2. Kxc7)\n2. b7# *')
    assert [(finding.code, finding.line) for finding in result.findings] == [("solution_not_mate", 4)]


def test_stalemate(found):
    assert found("k7/8/1K6/8/8/8/8/2Q5 w - - 0 1", 1, "1. Qc7")["solution_slips"] == "1.Qc7 is stalemate"


def test_a_wrong_best_move_in_epd(check):
    (result,) = check("kbK5/pp6/1P6/8/8/8/8/R7 w - - dm 2; bm Ra5;")
    assert [finding.code for finding in result.findings] == ["solution_slips"]


def test_a_defence_that_is_not_the_longest(found):
    findings = found(TWO_DEFENCES, 3, "1. Nh6+ Kf8 2. Qf7#")
    assert findings["weak_defence"] == "after 1.Nh6+, 1...Kf8 allows a mate in 1, where 1...Kh8 holds out for 2"
    assert "weak_defence" not in found(TWO_DEFENCES, 3, "1. Nh6+ Kf8 (1... Kh8 2. Qg8+ Rxg8 3. Nf7#) 2. Qf7#")


def test_other_winning_moves_are_told_from_other_final_mates(found):
    findings = found("7k/8/8/8/8/8/2R5/KR6 w - - 0 1", 3, "1. Rb6 Kg8 2. Rb7 Kh8 3. Rc8#")
    assert findings["alternative_move"] == "after 1.Rb6 Kg8, 2.Rb7 is not the only mate in 2: also Rc7"
    findings = found("7k/8/8/8/8/8/2R5/KR1R4 w - - 0 1", 2, "1. Rb7 Kg8 2. Rc8#")
    assert findings["alternative_mate"] == "after 1.Rb7 Kg8, 2.Rc8# is not the only mate: also Rd8#"


def test_being_mated(found):
    assert found(MATED, -2) == {}
    assert found(MATED, -3).keys() == {"shorter_mate"}
    assert found(MATED, -1)["no_mate"].endswith("the shortest is a mate in 2 for the opponent")


def test_en_passant(found):
    assert found(EN_PASSANT, 1) == {"depends_on_en_passant": "without en passant, there is no mate in that length"}
    findings = found(EN_PASSANT.replace("e6", "-"), 1, nodes=10_000)
    assert findings["depends_on_en_passant"] == "with en passant on e6, there is a mate in 1 by dxe6#"


def test_castling(found):
    assert found(CASTLING, 2)["depends_on_castling"].startswith("if Black could not castle queenside, there is")
    assert found(CASTLING.replace(" q ", " - "), 2)["depends_on_castling"].startswith("if Black could castle")
    assert found("6k1/5ppp/8/8/8/8/8/R3K3 w Q - 0 1", 1) == {}


def test_what_the_budget_leaves_open_is_never_sound(check):
    text = f'[FEN "{TWO_DEFENCES}"][Stipulation "#3"] 1. Nh6+ Kf8 2. Qf7# *'
    verdicts = {verdict(check(text, nodes=nodes)[0].findings) for nodes in (1, 2, 5, 20, 100, 500, 10**6)}
    assert verdicts == {"undecided", "faulty"}


def test_an_invalid_record_is_a_fault(found):
    assert found("8/8/8/8/8/8/8/K7 w - - 0 1", 2).keys() == {"invalid"}


def test_duplicates_ignore_the_move_counters(tmp_path):
    (tmp_path / "book.fen").write_text("\n".join([MORPHY, TWO_ROOKS, MORPHY.replace("0 1", "0 30")]))
    results = solve_file(tmp_path / "book.fen", check=True)
    repeats = [[finding.message for finding in result.findings if finding.code == "duplicate"] for result in results]
    assert repeats == [[], [], ["the same position as record 1"]]


@pytest.mark.parametrize(
    ("fen", "length", "moves"),
    [
        ("6k1/5pp1/8/8/8/8/8/R5K1 w - - 0 1", None, "1. Ra8#"),
        (MORPHY, None, "1. Ra6#"),
        (MORPHY, 2, "1. Ra6#"),
        (MORPHY, 2, "1. Ra6 (1. Rxa7#) bxa6 2. b7#"),
    ],
)
def test_a_mate_sign_is_a_claim(found, fen, length, moves):
    assert "is not mate" in found(fen, length, moves, nodes=20_000)["solution_not_mate"]


@pytest.mark.parametrize(
    ("stated", "limit", "codes"),
    [
        (2, 5, set()),
        (2, 1, {"undecided"}),
        (4, 2, {"shorter_mate", "undecided"}),
        (1, 2, {"no_mate"}),
        (None, 1, {"no_mate"}),
    ],
)
def test_the_mate_option_is_the_claim_only_where_none_is_stated(found, stated, limit, codes):
    assert set(found(MORPHY, stated, mate=limit)) == codes
