"""The quick count never passes the reader's, and matches it on files as programs write them."""

import gzip
import io
from pathlib import Path

import pytest
import zstandard

from matein.puzzles.read.lines import BLOCK, unpacked
from matein.puzzles.read.record_count import count_records
from matein.puzzles.read.records import read_records

FEN = "kbK5/pp6/1P6/8/8/8/8/R7 w - - 0 1"
FORMS = sorted((Path(__file__).parents[1] / "forms").glob("*.*"))


def count(data):
    return max(count_records(io.BytesIO(data)))


@pytest.mark.parametrize("pack", [bytes, gzip.compress, zstandard.compress])
@pytest.mark.parametrize(
    "record",
    [
        f"{FEN}\n",
        f"00sHx,{FEN},a1a6 b7a6,1760,80,83,72,mate\r\n",
        f'[Event "?"]\n[FEN "{FEN}"]\n\n{{A rook to spare}} 1. Ra6 *\n\n',
        '[Event "?"]\n\n1. e4 *\n\n',
    ],
)
def test_usual_records_are_counted_across_blocks(record, pack):
    data = record.encode() * 5000
    assert count(pack(data)) == 5000


@pytest.mark.parametrize("pack", [gzip.compress, zstandard.compress])
def test_tightly_packed_input_comes_in_small_blocks(pack):
    sizes = [len(block) for block in unpacked(io.BytesIO(pack(b"\n" * 2**24)))]
    assert (sum(sizes), max(sizes)) == (2**24, BLOCK)


def test_positions_in_comments_are_no_records():
    assert count(f'[Event "?"]\n\n1. e4 {{\n{FEN}\n{FEN}\n{FEN}\n}} *\n'.encode()) == 1


@pytest.mark.parametrize("path", FORMS, ids=lambda path: path.name)
def test_no_form_is_overcounted(path):
    data = path.read_bytes()
    assert count(data) <= len(list(read_records(io.BytesIO(data))))
