"""What a proofreader needs: findings by gravity, the book back with its notes, and likely misprints."""

import io
import re
import subprocess

import chess.pgn
import pytest

from matein import solve_file
from matein.puzzles.read.names import book_name
from matein.puzzles.write.formats import open_writer
from tests.support.processes import MATEIN
from tests.support.programs import find_program
from tests.support.puzzles import BOOK, EASY


@pytest.fixture
def book(tmp_path):
    (tmp_path / "Polgár.pgn").write_text(BOOK)
    return tmp_path / "Polgár.pgn"


def check(*words):
    return subprocess.run([*MATEIN, "check", *map(str, words)], capture_output=True, text=True)


def codes(results):
    return {result.index: [finding.code for finding in result.findings] for result in results}


def audited(tmp_path, fen, moves="1. Ra6 bxa6 2. b7#"):
    (tmp_path / "one.pgn").write_text(f'[FEN "{fen}"]\n[Stipulation "#2"]\n\n{moves} *\n')
    return next(solve_file(tmp_path / "one.pgn", check=True))


def test_the_gravest_come_first_under_the_books_own_numbers(book):
    lines = check(book).stdout.splitlines()
    titles = [line.partition(":")[0] for line in lines if line.startswith("Puzzle")]
    assert titles == ["Puzzle 3 (No. 13)", "Puzzle 2 (No. 12)", "Puzzle 1 (No. 11)"]
    assert lines[-2] == "At worst: 1 with a broken diagram, 1 with a wrong solution, 1 with a cook"


@pytest.mark.parametrize(
    ("words", "status"),
    [
        ([], 1),
        (["--records", "4"], 0),
        (["--records", "1", "--ignore", "cook"], 0),
        (["--records", "-2", "--fail-on", "diagram"], 0),
        (["--records", "2-", "--fail-on", "no_mate"], 1),
        (["--records", "5-9"], 1),
        (["--ignore", "cooks"], 2),
        (["--ignore", "undecided"], 2),
        (["--fail-on", "everything"], 2),
        (["--records", "3-2"], 2),
    ],
)
def test_what_fails_the_run(book, words, status):
    assert (
        check(book, *[f"{name}={value}" for name, value in zip(words[::2], words[1::2], strict=True)]).returncode
        == status
    )


def test_library_command_and_service_take_a_range_and_ignore_alike(book, service):
    options = {"check": True, "records": "2-3", "ignore": "misprint,solution_not_mate"}
    local = codes(solve_file(book, **options))
    assert local == {2: ["solution_slips"], 3: ["no_mate", "solution_illegal"]}
    job = service.upload(BOOK, **options)
    served = service.results(job, wait=True)
    assert {result["index"]: [found["code"] for found in result["findings"]] for result in served} == local
    assert service.job(job)["gravities"] == {"diagram": 1, "solution": 1}
    assert [result["index"] for result in service.results(job, gravity="diagram")] == [3]
    assert [result["index"] for result in service.results(job, records="1-2")] == [2]
    assert check(book, "--records", "2", "--server", service.url).stdout == check(book, "--records", "2").stdout


def test_a_cooked_puzzle_lists_all_its_keys(tmp_path):
    result = audited(tmp_path, "7k/8/5K2/8/8/3Q4/8/R7 w - - 0 1", "")
    (cook,) = [finding for finding in result.findings if finding.code == "multiple_keys"]
    assert len(result.keys) > 12
    assert cook.message == f"{len(result.keys)} keys: {', '.join(sorted(result.keys))}"


def test_the_book_comes_back_as_written_with_findings_at_their_moves(book, tmp_path):
    text = check(book, "--format", "pgn").stdout
    stream = io.StringIO(text)
    cooked, slipped, broken, sound = games = [chess.pgn.read_game(stream) for _ in range(4)]
    assert [(game.errors, game.headers["Record"]) for game in games] == [([], str(index)) for index in (1, 2, 3, 4)]
    assert "1. Rh6! {Zugzwang!} 1... gxh6 ( 1... Bf7 {or any move} 2. Rxh7# ) 2. g7#" in text
    assert "Not read: Ra6 bxa6" in str(broken)
    assert [node.san() for node in cooked.variations] == ["Qe6#", "Qh7#"]
    assert [node.san() for node in slipped.variations] == ["Ra5", "Ra6", "Ra4"]
    assert re.search(r"Ra5 \$1 { The author's choice\.[ {}]+matein: 1\.Ra5 does not mate in 2", str(slipped))
    assert "the white rook on a1, not b1" in " ".join(str(broken).split())
    assert "matein:" not in str(sound)

    (tmp_path / "annotated.pgn").write_text(text)
    extracted = subprocess.run([find_program("pgn-extract"), "-s", tmp_path / "annotated.pgn"], capture_output=True)
    assert extracted.stderr == b""
    for words in ("Morphy's own", "The author's choice.", "A try.", "Zugzwang!", "or any move"):
        assert words in " ".join(extracted.stdout.decode().split())
    assert [result.stated for result in solve_file(tmp_path / "annotated.pgn")] == [1, 2, 2, 2]


@pytest.mark.parametrize(
    "moves",
    [
        "1. Ta6! {kept} bxa6 2. b7#",
        "1. Ra6 (1. Rb8 {kept} a6 (1... a5)) bxa6 2. b7#",
        "1. Ra5? a6! 1. Ra6! {kept} bxa6 2. b7#",
        "( {kept} ) 1. Ra6 !!! $1 ( ) ) bxa6",
        "1. Ra6 ( 1. Ra5 ( 1. Ra4 {kept}",
        "1. Ra6 ; kept }\n bxa6",
    ],
)
def test_odd_movetext_comes_back_as_pgn_with_its_comments(tmp_path, moves):
    (tmp_path / "out.pgn").write_bytes(open_writer("pgn").render(audited(tmp_path, EASY, moves)))
    with (tmp_path / "out.pgn").open() as stream:
        game = chess.pgn.read_game(stream)
    extracted = subprocess.run([find_program("pgn-extract"), "-s", tmp_path / "out.pgn"], capture_output=True)
    assert (game.errors, extracted.stderr, "kept" in str(game), b"kept" in extracted.stdout) == ([], b"", True, True)


def test_a_finding_follows_a_comment_to_the_end_of_the_line(tmp_path):
    text = open_writer("pgn").render(audited(tmp_path, EASY, "1. Ra5 ; too early\n")).decode()
    assert [node.san() for node in chess.pgn.read_game(io.StringIO(text)).variations] == ["Ra5", "Ra6"]


@pytest.mark.parametrize(
    "fen",
    [
        "kbK5/pp6/1P6/8/8/8/8/1R6 w - - 0 1",
        "kbK5/pp6/1p6/8/8/8/8/R7 w - - 0 1",
        "kbK5/pp6/8/8/8/8/8/R7 w - - 0 1",
        "kbK5/pp6/1P6/8/8/8/8/B7 w - - 0 1",
        "kbK5/pp6/1P6/8/7p/8/8/R7 w - - 0 1",
        "kb6/pp6/1P6/8/8/8/8/R7 w - - 0 1",
        "kbK5/pp6/1P6/8/8/8/8/R7 b - - 0 1",
    ],
    ids=["a square off", "colour", "missing", "kind", "one too many", "no king", "side to move"],
)
def test_a_misprint_is_suggested(tmp_path, fen):
    (misprint,) = [finding for finding in audited(tmp_path, fen).findings if finding.code == "misprint"]
    assert EASY in misprint.diagrams
    assert all(audited(tmp_path, suggested).findings == [] for suggested in misprint.diagrams)


@pytest.mark.parametrize(
    ("tags", "name"),
    [
        ({"Event": "#2 Chess: 5334 Problems"}, "No. 2"),
        ({"White": "Puzzle 17", "Black": "#2"}, "No. 17"),
        ({"Event": "?", "Black": "#2"}, None),
        ({"Event": "Casual game", "Round": "3"}, None),
    ],
)
def test_a_record_is_named_as_the_book_does(tags, name):
    assert book_name(tags, 2) == name


def test_a_download_is_named_after_the_book_and_opens_as_utf_8(service):
    job = service.wait(service.upload(BOOK, name='Polgár "1".pgn.gz', check=True))["id"]
    reply = service.client.get(f"/v1/jobs/{job}/results", params={"format": "csv"})
    names = "filename=\"Polg_r _1_-matein.csv\"; filename*=UTF-8''Polg%C3%A1r%20_1_-matein.csv"
    assert reply.headers["content-disposition"] == f"attachment; {names}"
    assert reply.content.startswith(b"\xef\xbb\xbfindex,")
