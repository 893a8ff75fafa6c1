"""What is written is valid in its format, and users' text in it stays text."""

import csv
import io
import json
import re

import chess
import chess.pgn
import pytest

from matein.puzzles.write.formats import MEDIA_TYPES
from matein.puzzles.write.jsonl import result_from_json
from matein.puzzles.write.text import render
from tests.support import files

MORPHY = "kbK5/pp6/1P6/8/8/8/8/R7 w - - 0 1"
CONTROLS = "\x1b]0;title\x07\x08\x7f\x9b31m\x85"
AWKWARD = ['say "no"', "back\\slash\\", "a; dm 7; b", "} 1. e4 {", '"] [FEN "8', "Réti, 棋", "% ; ]"]


def record(event):
    escaped = event.replace("\\", "\\\\").replace('"', '\\"')
    return f'[Event "{escaped}"]\n[PuzzleId "{escaped}"]\n[FEN "{MORPHY}"]\n[Stipulation "#2"]\n\n*\n'


def written(result, name):
    return files.written([result], name).decode()


@pytest.mark.parametrize("output", ["pgn", "epd", "csv"])
@pytest.mark.parametrize("text", AWKWARD)
def test_awkward_text_reads_back(solve_file, output, text):
    [result] = solve_file(record(text))
    [again] = solve_file(written(result, output))
    assert (result.id, again.id, again.mate_in, again.warnings) == (text, text, 2, [])


@pytest.mark.parametrize("text", AWKWARD)
def test_python_chess_reads_the_pgn_and_the_epd(solve_file, text):
    [result] = solve_file(record(text))
    game = chess.pgn.read_game(io.StringIO(written(result, "pgn")))
    assert (game.errors, game.board().fen(), game.end().board().is_checkmate()) == ([], MORPHY, True)
    board, operations = chess.Board.from_epd(written(result, "epd"))
    assert (board.fen(), operations["dm"], operations["id"]) == (MORPHY, 2, text)
    assert [move.uci() for move in operations["pv"]] == result.line_uci


@pytest.mark.parametrize("delimiter", ",;")
@pytest.mark.parametrize("formula", ["=1+1", "+A1", "-A1", "@SUM(A1)", " =A1", "\x07=A1", "a;=A1", 'a;"=A1', "a,=A1"])
def test_a_spreadsheet_finds_no_formula(solve_file, formula, delimiter):
    [result] = solve_file(record(formula))
    [_, row] = csv.reader(io.StringIO(written(result, "csv")), delimiter=delimiter)
    assert formula[-2:] in "".join(row)
    assert [cell for cell in row if cell.strip().startswith(tuple("=+-@"))] == []


def test_a_negative_length_stays_a_number(solve_file):
    [result] = solve_file("kbK5/pp6/RP6/8/8/8/8/8 b - - dm -1;")
    [row] = csv.DictReader(io.StringIO(written(result, "csv")))
    assert (row["stated"], row["mate_in"]) == ("-1", "-1")


@pytest.mark.parametrize("output", ["text", *MEDIA_TYPES])
@pytest.mark.parametrize(
    "text",
    [
        record(f"a{CONTROLS}b"),
        f'[FEN "{MORPHY} {CONTROLS}"]\n\n1. Ra6 {CONTROLS} *',
        f'[FEN "8/8/{CONTROLS}"]\n[Stipulation "{CONTROLS}"]\n\n*',
        f'{MORPHY} id "{CONTROLS}"; x{CONTROLS} "y";',
    ],
    ids=["tag", "warning", "error", "opcode"],
)
def test_no_control_character_reaches_a_terminal(solve_file, output, text):
    [result] = solve_file(text, check=True)
    shown = render(result, colour=False, with_board=True).decode() if output == "text" else written(result, output)
    assert re.findall(r"[\x00-\x09\x0b-\x1f\x7f-\x9f]", shown.replace("\r\n", "\n")) == []


def test_jsonl_loses_nothing(solve_file):
    [result] = solve_file(record(f"a{CONTROLS}b").replace("*", "1. Ra9 *"), check=True, tree=True)
    line = written(result, "jsonl")
    assert json.loads(line)["tags"]["Event"] == f"a{CONTROLS}b"
    assert result.warnings and result.findings
    assert result_from_json(line) == result


@pytest.mark.parametrize("output", ["pgn", "epd"])
def test_no_mate_keeps_its_bound(solve_file, output):
    [result] = solve_file(MORPHY, mate=1)
    [again] = solve_file(written(result, output))
    assert (again.status, again.no_mate_within) == ("no_mate", 1)


def test_a_csv_keeps_its_columns_and_reads_back_with_its_tags(solve_file):
    rows = f"id,FEN,Rating,Themes,Source\na,{MORPHY},900,mate short,\nb,{MORPHY},1200,,=Book\n"
    results = solve_file(f'{rows}[Event "=E"][Date "1858.??.??"][White "W"][status "x"][FEN "{MORPHY}"]')
    text = files.written(results, "csv")
    table = list(csv.DictReader(io.StringIO(text.decode())))
    assert [(row["Rating"], row["Themes"], row["Source"]) for row in table[:2]] == [
        ("900", "mate short", ""),
        ("1200", "", "'=Book"),
    ]
    for result, again in zip(results, solve_file(text), strict=True):
        kept = {name: value for name, value in result.tags.items() if value and name != "FEN"}
        assert again.tags == kept | {"Rules": "composition"}


def test_an_empty_csv_has_its_header():
    assert files.written([], "csv").decode().startswith("\ufeffindex,id,fen,")


def test_epd_follows_the_standard(solve_file):
    [mated] = solve_file("kbK5/pp6/RP6/8/8/8/8/8 b - -")
    assert "dm" not in chess.Board.from_epd(written(mated, "epd"))[1]
    assert solve_file(written(mated, "epd"))[0].stated == -1
    [result] = solve_file(f'{MORPHY[:-4]} am Ra5 Rb1; ce -35; sm "a; b";')
    assert 'am Ra5 Rb1; ce -35; sm "a; b";' in written(result, "epd")


@pytest.mark.parametrize("output", ["pgn", "epd"])
def test_a_corrected_length_does_not_conflict_with_the_records_words(solve_file, output):
    [result] = solve_file(f'[Event "Mate in 1"][FEN "{MORPHY}"]', mate=3)
    assert solve_file(written(result, output))[0].mate_in == 2
