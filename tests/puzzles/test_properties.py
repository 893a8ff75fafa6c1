"""Respacing and re-encoding change no result, and no mangling ends in an exception."""

import gzip
import io
import random
from pathlib import Path

import chess
import orjson
import pytest
import zstandard
from hypothesis import given, settings
from hypothesis import strategies as st

from matein.puzzles.read.moves.notation import LANGUAGES
from matein.puzzles.read.record import Record
from matein.puzzles.read.records import read_records
from matein.puzzles.write.jsonl import result_from_json, result_to_json
from tests.support.files import written

FORMS = [
    path.read_bytes() for path in sorted((Path(__file__).parent / "forms").glob("[a-z]*")) if path.suffix != ".json"
]
MORPHY = '[FEN "kbK5/pp6/1P6/8/8/8/8/R7 w - - 0 1"]'
RECORDS = [
    ['[Event "Paris"]', '[White "Müller, José"]', MORPHY, *str.split("1. Ra6 bxa6 ( 1... Bc7 2. Rxa7# ) 2. b7# 1-0")],
    ['[Event "tags only"]', '[Stipulation "#1"]', MORPHY],
    ['[Event "no result"]', MORPHY, "{", "Mate", "in", "two", "1-0", "[sic]", "}", "1.", "Ra6", "$1"],
    ['[Event "game"]', *str.split("1. e4 e5 2. Sf3 d6 3. Lc4 Lg4 4. Sc3 g6 5. Sxe5 Lxd1 *")],
    ['[Event "illegal"]', *str.split("1. e4 e5 2. Ke3 1/2-1/2")],
    ['[Event "bad FEN"]', '[FEN "kbK5/pp6 w"]', "*"],
    ['[Event "nothing"]', "*"],
]
SPACES = st.sampled_from([" ", "  ", "\t", "\n", "\n\n", " \n \n\n", "\n  "])
ENCODINGS = st.sampled_from(["utf-8", "utf-8-sig", "cp1252", "utf-16", "utf-16-le", "utf-16-be", "utf-32"])
PACKINGS = st.sampled_from([bytes, gzip.compress, zstandard.compress])
DEBRIS = st.binary(max_size=6) | st.sampled_from(
    [
        piece.encode()
        for piece in [*'{}()[]";,\n\t/#\\%*', "²", "٣", "9" * 5000, " -- ", "1.", " dm ", " pv ", " bm ", "♔"]
    ]
)
QUICK = settings(derandomize=True, deadline=None, database=None)


class Trickle(io.RawIOBase):
    """A pipe that hands over a few bytes at a time."""

    def __init__(self, data, step):
        self.data, self.step = io.BytesIO(data), step

    def read(self, size=-1):
        return self.data.read(self.step)


def meanings(results):
    return [
        (r.tags, r.fen, r.stated, r.status, r.mate_in, [w.code for w in r.warnings], r.error and r.error.code)
        for r in results
    ]


@settings(QUICK, max_examples=150)
@given(st.lists(st.sampled_from(RECORDS), min_size=1, max_size=4), ENCODINGS, PACKINGS, st.data())
def test_respacing_and_re_encoding_change_nothing(solve_file, records, encoding, pack, data):
    expected = [meaning for record in records for meaning in meanings(solve_file(" ".join(record)))]
    text = "".join(token + data.draw(SPACES) for record in records for token in record)
    text = text.replace("\n", data.draw(st.sampled_from(["\n", "\r\n", "\r"])))
    assert meanings(solve_file(pack(text.encode(encoding)))) == expected


@settings(QUICK, max_examples=100)
@given(st.sampled_from(FORMS), PACKINGS, st.integers(1, 9))
def test_the_size_of_a_read_changes_nothing(form, pack, step):
    assert list(read_records(Trickle(pack(form), step))) == list(read_records(io.BytesIO(form)))


@settings(QUICK, max_examples=250)
@given(st.sampled_from(FORMS), st.lists(st.tuples(st.floats(0, 1), st.integers(0, 9), DEBRIS), min_size=1, max_size=5))
def test_mangled_input_gives_results_that_can_be_written(solve_file, data, edits):
    for place, removed, inserted in edits:
        at = int(place * len(data))
        data = data[:at] + inserted + data[at + removed :]
    for record in read_records(io.BytesIO(data)):
        assert Record(**orjson.loads(orjson.dumps(record))) == record
    results = solve_file(data, nodes=300)
    assert [result.index for result in results] == list(range(1, len(results) + 1))
    assert [result_from_json(result_to_json(result)) for result in results] == results
    assert all(result.error.line for result in results if result.status == "invalid")
    for output in ("pgn", "epd", "csv"):
        assert len(list(read_records(io.BytesIO(written(results, output))))) == len(results)


@pytest.mark.parametrize("language", LANGUAGES)
def test_random_games_in_every_language_reach_their_position(solve_file, language):
    letters = str.maketrans(dict(zip("KQRBN", LANGUAGES[language].split(), strict=True)))
    chance = random.Random(language)
    board = chess.Board()
    while len(board.move_stack) < 150 and not board.is_game_over():
        board.push(chance.choice(list(board.legal_moves)))
    board.pop()
    (result,) = solve_file(chess.Board().variation_san(board.move_stack).translate(letters), mate=1)
    assert result.fen == board.fen()
