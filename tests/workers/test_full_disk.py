import itertools
import shutil

import pytest

from tests.support.disks import fill, small_disk
from tests.support.processes import Service, wait_for
from tests.support.puzzles import EASY


@pytest.fixture
def disk(tmp_path_factory):
    with small_disk(tmp_path_factory.mktemp("d") / "disk", 64) as folder:  # a short path, as it will hold sockets
        yield folder or pytest.skip("needs to mount a file system")


def accepts(service):
    return service.client.post("/v1/solve", json={"fen": EASY}).is_success


def test_jobs_are_refused_before_they_fill_the_disk_and_deleting_makes_room(disk, start):
    service, jobs = start(Service, "--data", disk / "data"), []
    for _ in itertools.count():
        reply = service.client.post("/v1/jobs", content=f"{EASY}\n" * 3000)
        if not reply.is_success:
            break
        jobs.append(service.wait(reply.json()["id"])["id"])
    assert (reply.status_code, len(service.results(jobs[-1]))) == (507, 3000)
    free = shutil.disk_usage(disk).free
    for job in jobs:
        service.client.delete(f"/v1/jobs/{job}").raise_for_status()
    wait_for(lambda: shutil.disk_usage(disk).free > free + 2**22 and accepts(service))
    assert not service.events("Redis died; starting it again")


def test_jobs_can_be_read_and_deleted_when_something_else_fills_the_disk(disk, start):
    service = start(Service, "--data", disk / "data")
    kept, deleted = (service.wait(service.upload(EASY))["id"] for _ in range(2))
    filler = fill(disk)
    wait_for(lambda: service.events("the disk is full: new jobs are refused"))
    wait_for(lambda: service.client.post("/v1/jobs", content=EASY).status_code == 507)
    assert service.results(kept)[0]["mate_in"] == 2
    assert service.client.delete(f"/v1/jobs/{deleted}").status_code == 204
    assert service.client.get("/readyz").is_success
    assert len(service.events("Redis died; starting it again")) <= 1
    filler.unlink()
    wait_for(lambda: accepts(service))


def test_a_full_temporary_folder_is_no_internal_error(disk, start):
    service, content = start(Service, environment={"TMPDIR": str(disk)}), f"{EASY}\n" * 100_000
    fill(disk)
    for body in ({"content": content}, {"files": {"file": content}}):
        assert service.client.post("/v1/jobs", **body).status_code == 507
