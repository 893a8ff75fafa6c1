"""`matein check`, and `--tree` in each format, as commands."""

import json
import subprocess
import sys

import pytest

from tests.support.programs import find_program

SOUND = '[Event "Sound"]\n[FEN "kbK5/pp6/1P6/8/8/8/8/R7 w - - 0 1"]\n\n1. Ra6 bxa6 2. b7# 1-0\n\n'
COOKED = '[Event "Cooked \x1b[31m"]\n[FEN "7k/8/8/8/8/8/2R5/KR6 w - - 0 1"]\n[Stipulation "#2"]\n\n*\n\n'
DEEP = '[FEN "8/8/8/3k4/8/8/8/KR6 w - - 0 1"]\n[Stipulation "#16"]\n\n*\n\n'
NO_MATE = '[FEN "r3k1K1/1RR3p1/7p/8/8/8/8/8 w q - 0 1"]\n[Stipulation "#2"]\n\n*\n\n'
MATED = '[FEN "8/8/3K1p1p/2N2pbr/2B1k2p/2P2p1P/2P2P2/8 b - - 0 1"]\n[Stipulation "#-2"]\n\n*\n\n'


def matein(command, text, *options):
    arguments = [sys.executable, "-m", "matein", command, "-", "--jobs", "1", *options]
    return subprocess.run(arguments, input=text, capture_output=True, text=True, timeout=60)


def results(text):
    return [json.loads(line) for line in text.splitlines()]


def test_a_sound_collection_gets_one_line():
    done = matein("check", SOUND)
    assert (done.returncode, done.stdout) == (0, "1 record: 1 sound, 0 faulty, 0 undecided\n")


def test_a_fault_is_listed_counted_and_sets_the_status():
    done = matein("check", SOUND + COOKED + SOUND)
    lines = [" ".join(line.split()) for line in done.stdout.splitlines()]
    assert done.returncode == 1
    assert "Note: the same position as record 1 [duplicate]" in lines
    assert "1 multiple_keys cook fault more than one key" in lines
    assert lines[-1] == "3 records: 2 sound, 1 faulty, 0 undecided"
    assert "\x1b" not in done.stdout


def test_undecided_is_neither_sound_nor_a_fault():
    done = matein("check", DEEP, "--nodes", "100")
    assert (done.returncode, done.stdout.splitlines()[-1]) == (0, "1 record: 0 sound, 0 faulty, 1 undecided")


def test_jsonl_carries_the_findings_and_leaves_the_summary_out():
    done = matein("check", SOUND + COOKED, "--format", "jsonl")
    codes = [[finding["code"] for finding in result["findings"]] for result in results(done.stdout)]
    assert codes == [[], ["multiple_keys"]]
    assert "1 faulty" in done.stderr


@pytest.fixture(scope="module")
def trees_as_pgn():
    return matein("solve", SOUND + COOKED + NO_MATE + MATED, "--tree", "--format", "pgn").stdout


def test_a_tree_in_pgn_reads_back_with_no_new_fault(trees_as_pgn):
    before, after = (
        [
            (result["fen"], result["mate_in"], result["warnings"], {finding["code"] for finding in result["findings"]})
            for result in results(matein("check", text, "--format", "jsonl").stdout)
        ]
        for text in (SOUND + COOKED + NO_MATE + MATED, trees_as_pgn)
    )
    assert len(before) == 4
    assert after == before


def test_pgn_extract_accepts_a_tree(trees_as_pgn):
    program = find_program("pgn-extract")
    done = subprocess.run([program, "-s"], input=trees_as_pgn, capture_output=True, text=True)
    assert (done.stderr, done.stdout.count("[FEN ")) == ("", 4)


def test_a_record_that_claims_no_mate_is_skipped_without_a_search():
    games = "1. e4 e5 2. Nf3 1-0\n\n" * 2
    assert matein("check", games + SOUND, "--time", "60").stdout.splitlines()[-1].endswith("0 undecided, 2 skipped")
    assert [result["nodes"] for result in results(matein("check", games, "--format", "jsonl").stdout)] == [0, 0]
