import json
from pathlib import Path

from matein.workers.private_redis import PrivateRedis
from matein.workers.store import leases
from matein.workers.store.connection import Store
from matein.workers.store.jobs import get_job
from matein.workers.store.tasks import Completion, Task
from matein.workers.store.uploads import Submission, submit
from tests.support.processes import Service, wait_for
from tests.support.puzzles import EASY

STORED = json.loads((Path(__file__).parent / "stored_format_1.json").read_text())
STORED_SPLIT = json.loads((Path(__file__).parent / "stored_format_1_split.json").read_text())
"""Three puzzles that are split in two, and open."""


def load(server, stored):
    loading = server.pipeline()
    for command in stored["commands"]:
        loading.execute_command(*command)
    loading.execute()


def test_stored_jobs_are_read_and_finished_and_a_full_redis_keeps_them(start):
    service = start(Service, "--redis-memory", 12)
    server = service.redis()
    load(server, STORED)
    assert service.results(STORED["done"], finding="duplicate")[0]["keys"] == ["Ra6"]
    assert [result["mate_in"] for result in service.results(STORED["open"], wait=True)] == [2, 2]
    assert server.keys("matein:job:*:tasks") == []

    too_much = service.client.post("/v1/jobs", content=f"{EASY}\n" * 20_000)
    assert (too_much.status_code, too_much.json()["code"]) == (507, "storage_full")
    server.config_set("maxmemory", 1)
    assert service.client.post("/v1/solve", json={"fen": EASY}).status_code == 507
    assert len(service.results(STORED["done"])) == 2
    assert service.client.delete(f"/v1/jobs/{STORED['open']}").status_code == 204
    server.config_set("maxmemory", "12mb")
    assert service.solve_all(EASY)[0]["mate_in"] == 2

    assert {server.ttl(key) for key in server.keys("matein:*")} == {-1}
    server.hset(f"matein:job:{STORED['done']}", "format", 3)
    assert service.client.get(f"/v1/jobs/{STORED['done']}").json()["code"] == "other_format"


def test_stored_split_puzzles_are_finished(start):
    service = start(Service, workers=2)
    load(service.redis(), STORED_SPLIT)
    job = service.wait(STORED_SPLIT["open"])
    assert [(result["mate_in"], result["shortest"]) for result in service.results(job["id"])] == [(6, True)] * 3
    assert job["done"] == service.metrics()["matein_solve_seconds_count"] == 3
    assert service.redis().keys("matein:job:*:parts") == []


def test_retention_deletes_ended_jobs_only(start):
    service = start(Service, "--retention", 0.2 / 86400, workers=0)
    kept, cancelled = service.upload(EASY), service.upload(EASY)
    service.client.post(f"/v1/jobs/{cancelled}/cancel")
    wait_for(lambda: service.client.get(f"/v1/jobs/{cancelled}").status_code == 404)
    assert service.job(kept)["status"] == "queued"


def test_only_the_holder_of_a_lease_writes_results_and_only_once(tmp_path):
    with PrivateRedis(tmp_path) as server:
        store = Store(server.url)
        job = submit(store, Submission("search", {}), [Task("search", search={})], max_queued=1)
        report = Completion()
        report.add_answer({}, "solved")
        lost = leases.claim(store, job, "quick", "turn", "first")
        assert leases.claim(store, job, "quick", "turn", "second") is None
        leases.reclaim(store, dead_process="first")
        held = leases.claim(store, job, "quick", "turn", "second")
        assert (held.crashes, leases.renew(store, lost, None), leases.renew(store, held, None)) == (1, False, True)
        leases.finish(store, lost, report)
        assert get_job(store, job).done == 0
        leases.finish(store, held, report)
        leases.finish(store, held, report)
        assert get_job(store, job).counts["solved"] == 1
