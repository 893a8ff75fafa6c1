"""Runs the `console` examples of a page in one shell, and compares what they print. `...` stands for any text."""

import doctest
import os
import re
import shlex
import sys
from pathlib import Path

import pytest

from matein.api.schemas import JobOptions
from tests.support.processes import MATEIN, Program, free_port

ROOT = Path(__file__).parents[2]
DOCS = ROOT / "docs"
EXAMPLE = re.compile(r"^\$ ((?:.*\\\n)*.*)\n((?:(?!\$ |```).*\n)*)", re.MULTILINE)
SEPARATOR = "-- next example --"


class Shell(Program):
    def is_ready(self):
        return self.log().endswith("-- end --\n")


def check_examples(page, port, start, tmp_path):
    examples = EXAMPLE.findall(page.read_text().replace("localhost:8000", f"localhost:{port}"))
    assert examples
    (tmp_path / "matein").symlink_to(ROOT / "matein")  # for the samples
    (tmp_path / "bin").mkdir()
    (tmp_path / "bin/matein").write_text(f'#!/bin/sh\nexec {shlex.join(MATEIN)} "$@"\n')
    (tmp_path / "bin/matein").chmod(0o700)
    script = "".join(f"{command}\necho '{SEPARATOR}'\n" for command, _ in examples)
    environment = {
        "PATH": f"{tmp_path}/bin:{Path(sys.executable).parent}:{os.environ['PATH']}",  # for `rq`
        "PYTHONPATH": ":".join(sys.path),
        "MATEIN_PORT": str(port),
        "no_proxy": "localhost",
    }
    # The shell stays, so that what it has started is still its own to be killed with it.
    script = f"cd {shlex.quote(str(tmp_path))}\n{script}echo '-- end --'; sleep 600; exit"
    outputs = start(Shell, ["bash", "-c", script], environment).log().split(f"{SEPARATOR}\n")[:-1]
    for (command, expected), output in zip(examples, outputs, strict=True):
        matches = doctest.OutputChecker().check_output(expected.strip(), output.strip(), doctest.ELLIPSIS)
        assert matches, f"$ {command}\n{output}"


@pytest.mark.parametrize("page", ["README.md", "docs/api.md"])
def test_the_examples_of_the_api(service, start, tmp_path, page):
    check_examples(ROOT / page, service.client.base_url.port, start, tmp_path)


def test_the_examples_of_operations(start, tmp_path):
    check_examples(DOCS / "operations.md", free_port(), start, tmp_path)


def test_every_option_and_metric_is_described(service):
    api, operations = ((DOCS / page).read_text() for page in ("api.md", "operations.md"))
    assert [name for name in JobOptions.model_fields if f"`{name}`" not in api] == []
    metrics = re.findall(r"# TYPE (\w+)", service.client.get("/metrics").text)
    assert [name for name in metrics if f"`{name}" not in operations] == []
