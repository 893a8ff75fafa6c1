"""The Compose file's commands as separate processes, a Redis behind TLS, and `--server`."""

import json
import re
import signal
import subprocess
from pathlib import Path

import pytest
import yaml

from tests.support.processes import (
    MATEIN,
    Program,
    RedisServer,
    Service,
    Workers,
    free_port,
    wait_for,
    without_costs,
)
from tests.support.puzzles import EASY, ENDLESS, random_endings

SERVICES = yaml.safe_load((Path(__file__).parents[2] / "docker-compose.yml").read_text())["services"]


def matein(*words, **options):
    return subprocess.run([*MATEIN, *map(str, words)], capture_output=True, text=True, **options)


def test_the_commands_of_the_compose_file(start):
    assert "ports" not in SERVICES["redis"]
    assert SERVICES["api"]["ports"][0].startswith("127.0.0.1:")
    server = start(
        RedisServer, *(re.sub(r"\$\{\w+:-(\w*)\}", r"\1", word) for word in SERVICES["redis"]["command"][1:])
    )
    environment = {"MATEIN_REDIS_URL": server.url, "MATEIN_API_KEY": ""}
    workers = [start(Program, [*MATEIN, *SERVICES["worker"]["command"]], environment) for _ in range(2)]
    api = start(Service, *SERVICES["api"]["command"][1:], workers=0, environment=environment)
    wait_for(lambda: api.client.get("/readyz").json().get("workers") == 2)
    assert matein(*SERVICES["worker"]["healthcheck"]["test"][2:], env=workers[0].environment).returncode == 0

    key = re.search(r"API key: (\w+)", api.log())[1]
    assert "Ra6" in matein("solve", EASY, "--server", api.url, "--api-key", key).stdout
    refused = matein("solve", EASY, "--server", api.url)
    assert (refused.returncode, "needs a key" in refused.stderr) == (2, True)
    assert "can lose jobs" not in api.log()


def test_redis_over_tls_with_a_password(start, tmp_path):
    key, certificate, port = tmp_path / "key.pem", tmp_path / "certificate.pem", free_port()
    request = "req -x509 -newkey rsa:2048 -nodes -subj /CN=localhost -addext subjectAltName=DNS:localhost"
    subprocess.run(["openssl", *request.split(), "-keyout", key, "-out", certificate], check=True, capture_output=True)
    tls = ("--tls-port", port, "--tls-cert-file", certificate, "--tls-key-file", key, "--tls-auth-clients", "no")
    server = start(RedisServer, *tls)
    url = f"rediss://:s3cret@localhost:{port}/0?ssl_ca_certs={certificate}"
    service = start(Service, "--redis-url", url, workers=0)
    start(Workers, url)
    assert service.client.post("/v1/solve", params={"wait": 30}, json={"fen": EASY}).json()["mate_in"] == 2
    assert server.client.pubsub_numsub("matein:changes")[0][1] == 1


def test_a_missing_redis_server_gets_the_install_command(tmp_path, monkeypatch):
    monkeypatch.setenv("PATH", str(tmp_path))
    outcome = matein("serve", "--data", tmp_path)
    assert (outcome.returncode, "install redis" in outcome.stderr) == (2, True)


def test_solving_on_a_server_prints_what_a_local_run_does(service, tmp_path):
    lines = random_endings(30)
    (tmp_path / "a.epd").write_text("".join(lines) + f'{EASY} c0 "a\x85b";\n8/8/8/8/8/8/8/8 w - -\n')
    (tmp_path / "empty").touch()
    words = ("solve", tmp_path / "a.epd", tmp_path / "empty", "-", EASY, "--check", "--nodes", 500, "--format", "jsonl")
    runs = [matein(*words, *server, input=lines[3]) for server in ((), ("--server", service.url))]
    local, remote = ([without_costs(json.loads(line)) for line in run.stdout.split("\n")[:-1]] for run in runs)
    assert len(local) == 35
    assert remote == local
    assert [run.returncode for run in runs] == [1, 1]


def test_ctrl_c_cancels_the_job_on_the_server(service, start, tmp_path):
    (tmp_path / "endless.fen").write_text(ENDLESS)
    client = start(Program, [*MATEIN, "solve", tmp_path / "endless.fen", "--time", 600, "--server", service.url])

    def jobs():
        return [job for job in service.client.get("/v1/jobs").json()["jobs"] if job["name"] == "endless.fen"]

    wait_for(lambda: [job for job in jobs() if job["running"]])
    client.process.send_signal(signal.SIGINT)
    assert client.process.wait(10) == 130
    assert jobs()[0]["status"] == "cancelled"


@pytest.mark.parametrize("words", [("worker", "--redis-url", "s3cret@nowhere"), ("serve", "--workers", "-1")])
def test_a_wrong_call_is_explained(words):
    outcome = matein(*words)
    assert (outcome.returncode, "must be" in outcome.stderr, "s3cret" in outcome.stderr) == (2, True, False)
