"""Reading does work in proportion to its input. A record that took quadratic time would not end within the test run."""

import io
import subprocess
import sys

import pytest

from matein.puzzles.read.records import MAX_GAP, read_records
from tests.support.awkward import SHAPES, awkward_record


def test_awkward_records_of_a_megabyte_are_read(tmp_path):
    for number, shape in enumerate(SHAPES):
        (tmp_path / str(number)).write_text(awkward_record(shape))
    command = [sys.executable, "-m", "matein", "check", *tmp_path.iterdir(), "--nodes", "1000", "--jobs", "1"]
    done = subprocess.run(command, capture_output=True, timeout=300)
    assert (done.returncode, done.stderr) == (1, b"")


class Endless(io.RawIOBase):
    def __init__(self, line):
        self.block, self.reads = line * 2**14, 0

    def read(self, size=-1):
        self.reads += 1
        return self.block


@pytest.mark.parametrize("line", [b"\n", b" \r\n", b"% x\n"])
def test_endless_lines_without_a_record_are_refused(line):
    stream = Endless(line)
    assert [record.fault[0] for record in read_records(stream)] == ["no_records"]
    assert stream.reads <= MAX_GAP // 2**14 + 2
