import contextlib
import json
import time
from concurrent.futures import ThreadPoolExecutor
from pathlib import Path

from matein.workers.private_redis import PrivateRedis
from matein.workers.store import tickets
from matein.workers.store.connection import Store
from matein.workers.store.health import SILENCE_SECONDS
from matein.workers.store.jobs import get_job
from matein.workers.store.tasks import Completion, Task
from matein.workers.store.tickets import Ticket
from matein.workers.store.uploads import Submission, submit
from tests.support.processes import RedisServer, Service, wait_for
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
    service = start(Service, "--redis-url", (own := start(RedisServer, "--maxmemory", "12mb")).url)
    server = own.client
    load(server, STORED)
    assert service.results(STORED["done"], finding="duplicate")[0]["keys"] == ["Ra6"]
    assert [result["mate_in"] for result in service.results(STORED["open"], wait=True)] == [2, 2]
    assert server.keys("matein:job:*:tasks") == []

    too_much = service.client.post("/v1/jobs", content=f"{EASY}\n" * 20_000)
    assert (too_much.status_code, too_much.json()["code"]) == (507, "storage_full")
    server.config_set("maxmemory", 1)
    assert service.client.post("/v1/solve", json={"fen": EASY}).status_code == 507
    assert len(service.results(STORED["done"])) == 2
    time.sleep(SILENCE_SECONDS + 1)
    assert service.client.get("/readyz").json()["workers"] == 1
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


def test_only_the_first_use_of_a_good_ticket_writes_results(tmp_path):
    with PrivateRedis(tmp_path) as server:
        store = Store(server.url)
        job = submit(store, Submission("search", {}), [Task("search", search={})], max_queued=1)
        report = Completion()
        report.add_only_result({}, "solved")
        (old,) = map(Ticket.parse, store.queues["new"].job_ids)
        good = tickets.renew(store, old)
        assert (tickets.begin(store, old), tickets.renew(store, old), tickets.begin(store, good)) == (False, None, True)
        tickets.finish(store, old, report)
        assert get_job(store, job).done == 0
        tickets.finish(store, good, report)
        tickets.finish(store, good, report)
        assert get_job(store, job).counts["solved"] == 1


def test_a_task_that_an_earlier_release_had_leased_is_finished(start):
    service, job = start(Service), STORED["open"]
    claim = [
        ["DEL", f"matein:job:{job}:waiting:quick", "matein:turns:quick"],
        ["ZADD", "matein:leases", 0, f"{job} quick 1 7d0a/11c2"],
        ["SADD", "rq:queues", "rq:queue:matein-quick"],
    ]
    load(service.redis(), {"commands": STORED["commands"] + claim})
    assert [result["mate_in"] for result in service.results(job, wait=True)] == [2, 2]
    wait_for(lambda: b"rq:queue:matein-quick" not in service.redis().smembers("rq:queues"))


def test_a_deleted_job_leaves_the_disk(start):
    service = start(Service)
    job = service.wait(service.upload(f'{EASY} id "confidential";'))["id"]

    def is_on_disk():
        with contextlib.suppress(FileNotFoundError):
            return any(b"confidential" in file.read_bytes() for file in service.data.rglob("*.aof*"))
        return True

    assert is_on_disk()
    service.client.delete(f"/v1/jobs/{job}")
    wait_for(lambda: not is_on_disk(), seconds=20)


def test_what_a_killed_upload_staged_is_discarded(start):
    server = start(RedisServer)
    service = start(Service, "--redis-url", server.url, workers=0)
    with ThreadPoolExecutor() as executor:
        executor.submit(service.upload, f"{EASY}\n" * 1_000_000)
        wait_for(lambda: server.client.keys("matein:job:*:tasks"))
        service.kill_all()
    assert server.client.keys("matein:job:*:tasks")
    service.start()
    wait_for(lambda: not server.client.keys("matein:job*"), seconds=5)
