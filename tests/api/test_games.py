import dataclasses
import subprocess
from pathlib import Path

import pytest

import matein
from tests.support.processes import MATEIN
from tests.support.puzzles import EASY

SAMPLE = Path(matein.__file__).parent / "puzzles/games.pgn"


@pytest.mark.parametrize("name", ["text", "pgn", "csv", "games", "html"])
def test_the_service_mines_as_the_command_does(service, name):
    call = [*MATEIN, "mine", SAMPLE, "--format", name, "--length", "1-3"]
    local = subprocess.run(call, capture_output=True, check=True).stdout
    assert subprocess.run([*call, "--server", service.url], capture_output=True, check=True).stdout == local
    job = service.client.post("/v1/jobs?task=mine", content=SAMPLE.read_bytes()).json()
    assert service.client.get(f"/v1/jobs/{job['id']}/results?wait=true&length=1-3&format={name}").content == local


def test_what_does_not_fit_the_task_is_refused(service):
    assert service.client.post("/v1/jobs?task=mine&check=true", content=SAMPLE.read_bytes()).status_code == 422
    job = service.client.post("/v1/jobs", content=EASY).json()
    for query in ("format=games", "outcome=missed"):
        assert service.client.get(f"/v1/jobs/{job['id']}/results?{query}").status_code == 422


def test_a_move_is_judged_alike_at_once_and_by_a_worker(service):
    body, expected = {"fen": EASY, "moves": ["Ra6?"]}, dataclasses.asdict(matein.judge(EASY, "Ra6"))
    assert service.client.post("/v1/judge", json=body).json() == expected
    job = service.client.post("/v1/judge?wait=0", json=body).json()
    assert service.client.get(f"/v1/jobs/{job['id']}/results?wait=true").json() == expected


@pytest.mark.parametrize("wait", [0, 5])
def test_an_illegal_move_is_refused(service, wait):
    reply = service.client.post(f"/v1/judge?wait={wait}", json={"fen": EASY, "moves": ["a1a1"]})
    assert (reply.status_code, reply.json()["code"]) == (422, "illegal_move")


def test_a_move_to_the_same_square_is_illegal(service):
    assert service.client.get("/v1/position", params={"fen": EASY, "moves": "a1a1"}).status_code == 422
