import io
import subprocess
from html.parser import HTMLParser
from pathlib import Path

import chess.pgn
import pytest

import matein
from matein.puzzles.audit.findings import verdict
from matein.puzzles.write.formats import open_writer
from tests.support.programs import find_program

SAMPLE = Path(matein.__file__).parent / "puzzles/games.pgn"
ANNOTATED = """[White "<script>alert(1)</script>"]
[Site "=1+1"]

{ Before. } 1. e4 e5 2. Bc4 $1 Nc6 (2... Nf6 { Better. } 3. d3) 3. Qh5 Nf6?? ; Alas.
4. Qf3 { After. } Nd4 5. Ra8 d5 0-1
"""


def mined(path, name, **options):
    writer = open_writer(name, True)
    return (b"".join(map(writer.render, matein.mine(path, **options))) + writer.end()).decode()


@pytest.fixture
def annotated(tmp_path):
    (tmp_path / "annotated.pgn").write_text(ANNOTATED)
    return tmp_path / "annotated.pgn"


@pytest.mark.parametrize("name", ["pgn", "csv"])
def test_fair_puzzles_pass_the_audit(name, tmp_path):
    (tmp_path / "puzzles").write_text(mined(SAMPLE, name, unique=True))
    results = list(matein.solve_file(tmp_path / "puzzles", check=True))
    assert [verdict(result.findings) for result in results] == ["sound"] * 4


def test_a_run_is_one_puzzle():
    assert mined(SAMPLE, "pgn").count("[Event ") == 4


def test_games_keep_their_comments_and_gain_the_missed_mate(annotated):
    text = mined(annotated, "games")
    game = chess.pgn.read_game(io.StringIO(text))
    nodes = list(game.mainline())
    assert game.errors == []
    assert game.comments + nodes[2].variations[1].comments + nodes[5].comments == ["Before.", "Better.", "Alas."]
    assert (nodes[2].nags, nodes[5].nags, nodes[6].comments) == ({1}, {4}, ["After."])
    assert [node.san() for node in nodes[5].variations] == ["Qf3", "Qxf7#"]
    assert "Ra8 d5" in nodes[-1].comments[0]
    done = subprocess.run([find_program("pgn-extract"), "-s"], input=text, capture_output=True, text=True)
    assert (done.stderr, "Qxf7#" in done.stdout) == ("", True)


def test_a_worksheet_keeps_names_as_text(annotated):
    tags, text = [], []
    parser = HTMLParser()
    parser.handle_starttag, parser.handle_data = lambda tag, _: tags.append(tag), text.append
    parser.feed(mined(annotated, "html"))
    assert "script" not in tags
    assert "<script>alert(1)</script>" in "".join(text)
    assert "Qxf7#" in "".join(text)
