"""The key and the limits, on a service whose memory is capped."""

import gzip
import re
import socket
import stat

import httpx
import pytest
import zstandard

from matein.api.guard import is_loopback
from matein.engine.mate.options import TABLE_BYTES
from tests.support.processes import CAPPED, Service, sampled, wait_for
from tests.support.puzzles import EASY

LIMITS = ("--max-upload", 1, "--max-records", 3000, "--max-queued", 4000, "--max-time", 30)
JSON = {"Content-Type": "application/json"}


@pytest.fixture(scope="module")
def guarded(tmp_path_factory):
    folder = tmp_path_factory.mktemp("a folder whose name is too long for the path of a socket" + "!" * 60)
    with Service(folder, "--host", "0.0.0.0", *LIMITS, workers=0, prefix=CAPPED) as service:
        service.key = re.search(r"API key: (\w+)", service.log())[1]
        service.client.headers["Authorization"] = f"Bearer {service.key}"
        yield service


def refusal(reply):
    assert reply.headers["content-type"] == "application/problem+json"
    return reply.status_code, reply.json()["code"]


def test_only_loopback_goes_without_a_key():
    assert all(map(is_loopback, ["localhost", "127.0.0.1", "::1", "[::1]"]))
    assert not any(map(is_loopback, ["0.0.0.0", "::", "", "192.0.2.1", "localhost.example"]))


def test_beyond_loopback_a_key_is_made_stored_and_needed(guarded):
    path = guarded.data / "api-key"
    assert (path.read_text().strip(), stat.S_IMODE(path.stat().st_mode)) == (guarded.key, 0o600)
    for route, methods in guarded.client.get("/openapi.json").json()["paths"].items():
        for method in methods if route not in ("/healthz", "/readyz") else ():
            for wrong in (b"", b"Bearer wr\xf6ng"):
                reply = guarded.client.request(method, route, headers={"Authorization": wrong})
                assert refusal(reply) == (401, "key_required"), route
    headers = {"Authorization": "", "X-API-Key": guarded.key, "Host": "matein.example"}
    assert guarded.client.get("/v1/limits", headers=headers).json()["records"] == 3000


@pytest.mark.parametrize(
    "body",
    [
        {"content": b"\n" * 2**21},
        {"content": (b"\n" * 2**16 for _ in range(32))},
        {"files": {"file": b"\n" * 2**21}},
        {"content": gzip.compress(b"\n" * 2**21) * 400},
        {"content": zstandard.compress(b"\n" * 2**24) * 1000},
    ],
    ids=["plain", "chunked", "multipart", "gzip", "zstandard"],
)
def test_size(guarded, body):
    assert refusal(guarded.client.post("/v1/jobs", **body)) == (413, "too_large")


def test_size_and_nesting_of_json(guarded):
    assert refusal(guarded.client.post("/v1/solve", json={"pgn": " " * 2**22})) == (413, "too_large")
    for route in ("/v1/solve", "/v1/search"):
        assert refusal(guarded.client.post(route, content="[" * 10**6, headers=JSON))[0] == 400


def test_time(guarded):
    assert refusal(guarded.client.post("/v1/jobs", content=EASY, params={"time": 31})) == (422, "too_much_time")
    assert refusal(guarded.client.post("/v1/search", json={"problem": "river", "time": 31})) == (422, "too_much_time")


def test_records_and_queued_work_and_that_a_refusal_leaves_nothing(guarded):
    for record in (f"{EASY}\n", f"[fen '{EASY}']\n*\n"):  # only the reader counts the second kind
        assert refusal(guarded.client.post("/v1/jobs", content=record * 3001)) == (413, "too_many_records")
    assert guarded.redis().keys("matein:job*") == []
    job = guarded.upload(f"{EASY}\n" * 3000)
    reply = guarded.client.post("/v1/jobs", content=f"{EASY}\n" * 1001)
    assert (refusal(reply), reply.headers["retry-after"]) == ((429, "queue_full"), "60")
    guarded.client.delete(f"/v1/jobs/{job}")
    assert guarded.upload(f"{EASY}\n" * 1001)


def test_deep_variations_cost_only_their_record(service):
    nested = f'[FEN "{EASY}"]\n\n1. Ra6 ' + "( 1. Ra6 " * 20_000 + ")" * 20_000 + " *\n\n"
    results = service.solve_all(f'{nested}[FEN "{EASY}"]\n\n*\n', check=True)
    assert results[0]["error"] or results[0]["warnings"][0]["code"] not in ("internal_error", "worker_crashed")
    assert results[1]["mate_in"] == 2


def test_a_classic_search_has_a_limit_of_memory(start):
    service = start(Service)
    (worker,) = service.worker_processes()
    idle = worker.memory_info().rss
    request = {"problem": "tiles", "size": 4, "shuffle": 500, "algorithm": "bfs", "time": 60}
    peaks, reply = sampled([worker], lambda: service.client.post("/v1/search?wait=60", json=request))
    assert (reply.json()["status"], reply.json()["reason"]) == ("unknown", "memory")
    assert max(peaks) * 2**20 < idle + 1.5 * TABLE_BYTES


def test_blank_lines_are_refused_without_being_read_to_their_end(service):
    reply = service.client.post("/v1/jobs", content=gzip.compress(b"\n" * 2**27, 1))
    assert refusal(reply) == (422, "no_records")


def test_the_time_limit_caps_the_default(start):
    service = start(Service, "--max-time", 3, workers=0)
    assert service.job(service.upload(EASY))["options"]["time"] == 3
    assert service.client.post("/v1/search?wait=0", json={"problem": "river"}).json()["options"]["time"] == 3


def test_a_stalled_upload_and_a_stalled_download_are_ended(start):
    service = start(Service, "--max-stall", 0.5)
    job = service.wait(service.upload(f'[Event "{"x" * 5000}"]\n[FEN "{EASY}"]\n\n*\n\n' * 5000))["id"]
    with socket.create_connection(("127.0.0.1", service.client.base_url.port), timeout=30) as upload:
        upload.sendall(b"POST /v1/jobs HTTP/1.1\r\nHost: localhost\r\nContent-Length: 100\r\n\r\nhalf")
        assert upload.makefile("rb").read().startswith(b"HTTP/1.1 408")
    with service.client.stream("GET", f"/v1/jobs/{job}/results") as download:
        wait_for(lambda: service.events("download broken off"))
        with pytest.raises(httpx.TransportError):
            download.read()
