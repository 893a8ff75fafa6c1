"""schemathesis sends generated requests, and compares the replies with the OpenAPI description."""

import subprocess
import sys

from tests.support.processes import Service
from tests.support.puzzles import EASY

CHECKS = ("status_code", "content_type", "response_headers", "response_schema")


def test_no_server_error_and_no_reply_outside_the_description(start, tmp_path):
    service = start(Service, "--max-time", 10)
    job = service.wait(service.upload(f"{EASY} dm 2;\nno position\n", check=True, tree=True, certificate=True))["id"]
    (tmp_path / "schemathesis.toml").write_text(f'[parameters]\n"path.id" = "{job}"\n"path.index" = 1\n')
    checks = ",".join(["not_a_server_error", *(f"{check}_conformance" for check in CHECKS)])
    options = f"--checks {checks} --phases examples,fuzzing --max-examples 5 --seed 1 --exclude-method DELETE"
    command = [sys.executable, "-m", "schemathesis.cli", "run", f"{service.url}/openapi.json", *options.split()]
    outcome = subprocess.run(command, cwd=tmp_path, capture_output=True, text=True)
    assert outcome.returncode == 0, outcome.stdout + outcome.stderr
    assert "generated" in outcome.stdout
