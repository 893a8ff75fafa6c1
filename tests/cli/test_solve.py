"""`matein solve` as a process."""

import gzip
import json
import os
import pty
import signal
import subprocess
import sys
from contextlib import contextmanager, suppress

import chess
import psutil
import pytest

from tests.support.puzzles import EASY, random_endings

COMMAND = [sys.executable, "-m", "matein", "solve"]
ENDLESS = f"{chess.STARTING_FEN}\n"
BAD = "kbK5/pp6/1P6/8/8/8/8/R6 w - - 0 1\n"


def solve(*arguments, data=b"", **environment):
    command = [*COMMAND, "--format", "jsonl", *arguments]
    done = subprocess.run(command, input=data, capture_output=True, timeout=60, env=os.environ | environment)
    return done.returncode, [json.loads(line) for line in done.stdout.splitlines()], done.stderr.decode()


@contextmanager
def running(jobs, text):
    """A run that has printed its first result, and whose input is still open."""
    command = [*COMMAND, "-", "--jobs", str(jobs), "--format", "jsonl", "--time", "60", "--stockfish", "off"]
    with subprocess.Popen(command, stdin=subprocess.PIPE, stdout=subprocess.PIPE, stderr=subprocess.PIPE) as process:
        try:
            process.stdin.write(f"{EASY} dm 2;\n{text}".encode())
            process.stdin.flush()
            assert json.loads(process.stdout.readline())["mate_in"] == 2
            yield process
        finally:
            process.kill()


def test_a_fen_needs_no_quotes_and_gets_no_summary():
    status, [result], errors = solve(*EASY.split())
    assert (status, result["fen"], result["keys"], errors) == (0, EASY, ["Ra6"], "")


def test_several_inputs_are_numbered_through_and_an_error_names_its_file(tmp_path):
    (tmp_path / "book").write_text(f"{EASY}\n{BAD}")
    status, results, errors = solve(EASY, tmp_path / "book", "-", data=gzip.compress(EASY.encode()))
    assert [(r["index"], r["status"]) for r in results] == [(1, "mate"), (2, "mate"), (3, "invalid"), (4, "mate")]
    assert (status, results[2]["error"]["line"]) == (1, 2)
    assert str(tmp_path / "book") in results[2]["error"]["message"]
    assert "3 mate, 1 invalid" in errors


def test_several_processes_give_what_one_does_in_input_order():
    data = "".join([ENDLESS, *random_endings(300), BAD]).encode()
    one, three = (solve("-", "--jobs", jobs, "--nodes", "100000", "--stockfish", "off", data=data)[1] for jobs in "13")
    assert [result["index"] for result in three] == list(range(1, 303))
    assert [result | {"seconds": 0} for result in three] == [result | {"seconds": 0} for result in one]


def test_an_option_beats_the_environment():
    assert solve(EASY, MATEIN_MATE="1")[1][0]["status"] == "no_mate"
    assert solve(EASY, "--mate", "2", MATEIN_MATE="1")[1][0]["status"] == "mate"


@pytest.mark.parametrize(
    ("arguments", "cause"),
    [
        (["missing.pgn"], "'missing.pgn' is neither a file nor a FEN"),
        (["."], "is a folder"),
        (["--mate", "0"], "--mate must be from 1"),
        (["--time", "nan"], "--time must be more than 0"),
        (["--jobs", "100000"], "--jobs must be from 1"),
        (["--split"], "--split needs --server"),
        (["--certificate", "--format", "pgn"], "use --format jsonl"),
    ],
)
def test_a_wrong_call_is_refused_before_any_work(arguments, cause):
    status, results, errors = solve(EASY, *arguments)
    assert (status, results) == (2, [])
    assert cause in errors


@pytest.mark.parametrize(
    ("redirection", "cause"),
    [
        ("<&-", "standard input is closed"),
        (">&-", "standard output is closed"),
        ("1</dev/null", "the results cannot be written"),
    ],
)
def test_a_stream_that_cannot_be_used_is_named(redirection, cause):
    command = ["sh", "-c", f'exec "$@" {redirection}', "sh", *COMMAND, "-"]
    done = subprocess.run(command, input=EASY, capture_output=True, text=True, timeout=60)
    assert done.returncode == 2
    assert cause in done.stderr.splitlines()[-1]


@pytest.mark.parametrize("jobs", [1, 2])
def test_a_reader_that_has_seen_enough_ends_the_run_quietly(jobs):
    with running(jobs, "") as process:
        process.stdout.close()
        process.stdin.write(f"{EASY} dm 2;\n".encode())
        process.stdin.flush()
        assert (process.wait(30), process.stderr.read()) == (128 + signal.SIGPIPE, b"")


@pytest.mark.parametrize(("jobs", "number", "status"), [(1, "SIGINT", 130), (2, "SIGINT", 130), (2, "SIGKILL", -9)])
def test_a_signal_ends_the_search_and_every_process(jobs, number, status):
    with running(jobs, ENDLESS * 3) as process:
        process.send_signal(signal.Signals[number])
        assert process.communicate(timeout=30) == (b"", b"")  # the pipes close with the last process
        assert process.returncode == status


def test_a_killed_solving_process_is_reported():
    with running(2, ENDLESS * 3) as process:
        psutil.Process(process.pid).children()[0].kill()
        assert process.wait(30) == 2
        assert b"a solving process was killed" in process.stderr.read()


def test_a_terminal_gets_colour_and_a_progress_bar():
    screen, terminal = pty.openpty()
    command = [*COMMAND, EASY, "-", "--jobs", "1"]
    environment = os.environ | {"TERM": "xterm", "NO_COLOR": "", "PYTHONUTF8": "1"}
    with subprocess.Popen(command, stdin=subprocess.PIPE, stdout=terminal, stderr=terminal, env=environment) as process:
        os.close(terminal)
        shown = b""
        while b"\r\x1b[K" not in shown:
            shown += os.read(screen, 4096)
        process.communicate(EASY.encode(), timeout=30)
        with suppress(OSError):
            while more := os.read(screen, 4096):
                shown += more
    os.close(screen)
    assert shown.decode().count("♜") == 2
    assert shown.decode().rstrip().endswith("2 mate")
