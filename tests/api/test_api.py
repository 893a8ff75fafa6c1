import csv
import dataclasses
import gzip
import io
import json

import httpx
import pytest
import zstandard

from matein.api.schemas import JobOptions
from matein.engine.mate.options import Options
from matein.engine.mate.verifier import verify
from tests.support.processes import solve_locally, wait_for, without_costs
from tests.support.puzzles import EASY, ENDLESS, random_endings

BOOK = f"""[Event "Ü =SUM(A1) \u2028"]
[FEN "{EASY}"]
[Stipulation "#2"]

1. Ra6 bxa6 2. b7# *

[Event "broken"]
[FEN "8/8/8/8/8/8/8/8 w - - 0 1"]

*

[Event "cooked"]
[FEN "k7/8/1K6/8/8/8/8/6RR w - - 0 1"]
[Stipulation "#1"]

*

[Event "again"]
[FEN "{EASY}"]
[Stipulation "#2"]

*
"""


def problem(reply, status):
    assert (reply.status_code, reply.headers["content-type"]) == (status, "application/problem+json")
    assert reply.json()["status"] == status
    return reply.json()


def test_the_api_has_every_option_with_the_same_default():
    assert JobOptions().model_dump() == dataclasses.asdict(Options()) | {"split": False}


def test_solve_answers_at_once_and_leaves_no_job(service):
    before = {job["id"] for job in service.client.get("/v1/jobs").json()["jobs"]}
    result = service.client.post("/v1/solve", json={"fen": EASY, "certificate": True, "tree": True}).json()
    assert (result["status"], result["mate_in"], result["keys"]) == ("mate", 2, ["Ra6"])
    assert verify(result["certificate"]) > 1
    assert result["tree"]["keys"][0]["zugzwang"]
    wait_for(lambda: {job["id"] for job in service.client.get("/v1/jobs").json()["jobs"]} <= before)


@pytest.mark.parametrize("text", ["", "hello", "8/8/8/8/8/8/8/8 w - - 0 1", "\\ud800", "\\u0000"])
def test_a_bad_position_is_an_invalid_result(service, text):
    reply = service.client.post(
        "/v1/solve", content=f'{{"fen": "{text}"}}', headers={"content-type": "application/json"}
    )
    assert (reply.status_code, reply.json()["status"]) == (200, "invalid")


@pytest.mark.parametrize(
    ("body", "words"),
    [
        ({}, "either fen or pgn"),
        ({"fen": EASY, "mate": 0}, "mate must be"),
        ({"fen": EASY, "depth": 3}, "depth"),
        ({"fen": EASY, "time": 1e9}, "at most 3600"),
        ({"fen": EASY, "split": True, "check": True}, "split"),
        ({"pgn": BOOK}, "several records"),
    ],
)
def test_a_wrong_request_says_what_is_wrong(service, body, words):
    assert words in problem(service.client.post("/v1/solve", json=body), 422)["detail"]


@pytest.mark.parametrize(("route", "body"), [("/v1/solve", {"fen": EASY}), ("/v1/search", {"problem": "river"})])
def test_an_option_in_the_query_is_not_silently_ignored(service, route, body):
    reply = service.client.post(route, params={"nodes": 1}, json=body)
    assert (reply.status_code, reply.json()["detail"]) == (422, "nodes: the query of this request takes no such name")


@pytest.mark.parametrize("query", [{"audit": "faulty"}, {"finding": "no_mate"}])
def test_a_job_that_was_not_audited_does_not_look_faultless(service, query):
    reply = service.client.get(f"/v1/jobs/{service.upload(EASY)}/results", params=query)
    assert (reply.status_code, "check=true" in reply.json()["detail"]) == (422, True)


def test_json_that_is_not_declared_as_such_gets_the_remedy(service):
    reply = service.client.post("/v1/solve", content=json.dumps({"fen": EASY}))
    assert "Content-Type: application/json" in problem(reply, 422)["detail"]


def test_a_long_solve_becomes_a_job_whose_bounds_move(service):
    reply = service.client.post("/v1/solve", params={"wait": 0.05}, json={"fen": ENDLESS, "time": 60, "threads": 2})
    assert reply.status_code == 202
    with service.client.stream("GET", reply.headers["location"] + "/events") as events:
        lines = events.iter_lines()
        states = (json.loads(line[5:]) for line in lines if line.startswith("data:"))
        assert next(state for state in states if state["running"])["running"][0]["no_mate_within"] >= 1
        service.client.post(reply.headers["location"] + "/cancel")
        assert "event: end" in list(lines)


@pytest.mark.parametrize("pack", [bytes, gzip.compress, zstandard.compress])
@pytest.mark.parametrize("multipart", [False, True])
def test_an_upload_gives_what_the_command_gives(service, tmp_path, pack, multipart):
    content = pack(BOOK.encode())
    body = {"files": {"file": ("book.pgn", content)}} if multipart else {"content": content}
    reply = service.client.post("/v1/jobs", params={"check": True}, **body)
    assert (reply.status_code, reply.headers["location"]) == (202, f"/v1/jobs/{reply.json()['id']}")
    job = service.wait(reply.json()["id"])
    assert (job["status"], job["total"], job["name"]) == ("done", 4, "book.pgn" if multipart else None)
    assert job["counts"] == {"mate": 3, "no_mate": 0, "unknown": 0, "invalid": 1}
    if pack is bytes and multipart:
        (tmp_path / "book.pgn").write_bytes(content)
        local = solve_locally(tmp_path / "book.pgn", "--check")
        assert list(map(without_costs, service.results(job["id"]))) == list(map(without_costs, local))


@pytest.mark.parametrize(("content", "code"), [(b"", "no_records"), (b"PK\x03\x04...", "not_text")])
def test_an_upload_without_records_is_refused(service, content, code):
    assert problem(service.client.post("/v1/jobs", content=content), 422)["code"] == code


def test_options_in_a_multipart_body_are_not_silently_ignored(service):
    reply = service.client.post("/v1/jobs", files={"file": ("a.pgn", BOOK)}, data={"mate": "3"})
    assert "query" in problem(reply, 422)["detail"]


def test_downloads(service):
    job = service.wait(service.upload(BOOK))["id"]
    texts = {
        format: service.client.get(f"/v1/jobs/{job}/results", params={"format": format}).text
        for format in ("pgn", "epd", "csv")
    }
    assert [row["status"] for row in csv.DictReader(io.StringIO(texts["csv"]))] == ["mate", "invalid", "mate", "mate"]
    for format in ("pgn", "epd"):
        assert [result["mate_in"] for result in service.solve_all(texts[format])] == [2, None, 1, 2]
    assert service.client.get(f"/v1/jobs/{job}/results/3").json()["tags"]["Event"] == "cooked"
    assert problem(service.client.get(f"/v1/jobs/{job}/results/5"), 404)["code"] == "no_such_result"


def test_pages_filters_and_duplicates_across_chunks(service):
    lines = random_endings(700)
    job = service.wait(service.upload("".join(lines + lines[::-1]), check=True, nodes=300))
    results = service.results(job["id"])
    assert [result["index"] for result in results] == list(range(1, 1401))
    duplicates = [[note["message"] for note in result["findings"] if note["code"] == "duplicate"] for result in results]
    assert duplicates == [[]] * 700 + [[f"the same position as record {index}"] for index in range(700, 0, -1)]
    assert job["findings"]["duplicate"] == 700
    assert sum(job["audit"].values()) == 1400

    def page(**query):
        return service.client.get(f"/v1/jobs/{job['id']}/results", params={"format": "json"} | query).json()

    mates = [result for result in results[700:] if result["status"] == "mate"]
    assert page(status="mate", finding="duplicate", offset=30, limit=7) == {
        "total": len(mates),
        "offset": 30,
        "limit": 7,
        "results": mates[30:37],
    }
    assert page()["results"] == results[:100]
    assert page(status=["mate", "no_mate"], limit=1400)["results"] == results
    assert page(audit="sound")["total"] == job["audit"]["sound"]
    assert page(offset=5000)["results"] == page(status="invalid")["results"] == []
    problem(service.client.get(f"/v1/jobs/{job['id']}/results", params={"finding": "typo"}), 422)


def test_waiting_for_results_streams_them_in_order(service):
    job = service.upload(f"{ENDLESS}\n" + "".join(random_endings(300)), time=0.2)
    assert [result["index"] for result in service.results(job, wait=True)] == list(range(1, 302))
    assert [result["index"] for result in service.results(job, wait=True, offset=299)] == [300, 301]


def test_a_download_whose_job_is_deleted_is_broken_off(service):
    job = service.upload(ENDLESS, time=60)
    with service.client.stream("GET", f"/v1/jobs/{job}/results", params={"wait": True}) as download:
        service.client.delete(f"/v1/jobs/{job}")
        with pytest.raises(httpx.TransportError):
            download.read()
    assert job in [entry["job"] for entry in service.events("download broken off")]


def test_the_job_list_is_paged_and_delete_forgets_everything(service):
    jobs = [service.wait(service.upload(BOOK, check=True, name=f"<b>{number}"))["id"] for number in range(3)]
    page = service.client.get("/v1/jobs", params={"offset": 1, "limit": 2}).json()
    assert [(job["id"], job["name"]) for job in page["jobs"]] == [(jobs[1], "<b>1"), (jobs[0], "<b>0")]
    assert service.client.delete(f"/v1/jobs/{jobs[0]}").status_code == 204
    assert problem(service.client.get(f"/v1/jobs/{jobs[0]}"), 404)["code"] == "no_such_job"
    assert service.redis().keys(f"matein:job:{jobs[0]}*") == []
    problem(service.client.get(f"/v1/jobs/{jobs[1]}:results"), 404)


def test_an_idempotency_key_makes_a_repeat_safe(service):
    def post(content, **options):
        return service.client.post("/v1/jobs", content=content, params=options, headers={"Idempotency-Key": "book-1"})

    job = post(BOOK).json()["id"]
    assert post(BOOK).json()["id"] == job
    assert problem(post(EASY), 422)["code"] == problem(post(BOOK, mate=3), 422)["code"] == "key_reused"
    service.client.delete(f"/v1/jobs/{job}")
    assert post(EASY).status_code == 202


def test_search(service):
    assert "river" in [entry["name"] for entry in service.client.get("/v1/problems").json()]
    report = service.client.post("/v1/search", json={"problem": "river"}).json()
    assert (report["status"], report["cost"]) == ("solved", 11)
    job = service.client.post("/v1/search", params={"wait": 0}, json={"problem": "tictactoe", "algorithm": "minimax"})
    assert service.wait(job.json()["id"])["counts"]["solved"] == 1
    assert service.client.get(job.headers["location"] + "/results/1").json()["value"] == 0
    unfit = service.client.post("/v1/search", json={"problem": "river", "algorithm": "minimax"})
    assert "bfs" in problem(unfit, 422)["detail"]


def test_samples_are_served_and_solve(service):
    sample = service.client.get("/v1/samples").json()[0]
    assert {result["status"] for result in service.solve_all(sample["pgn"])} == {"mate"}


def test_the_interactive_docs_need_no_outside_host(service):
    page = service.client.get("/docs").text
    assert "swagger-ui" in page
    assert "https://" not in page


def test_metrics_and_logs_follow_a_job(service):
    before = service.metrics()
    job = service.wait(service.upload(BOOK))["id"]
    after = service.metrics()
    assert after["matein_workers"] == 2
    for name, growth in {'matein_results_total{status="mate"}': 3, "matein_solve_seconds_count": 4}.items():
        assert after[name] - before[name] >= growth
    for event in ("job accepted", "job done"):
        wait_for(lambda event=event: job in [entry["job"] for entry in service.events(event)])


@pytest.mark.parametrize(
    ("headers", "code"),
    [
        ({"Host": "rebound.example"}, "foreign_host"),
        ({"Host": "localhost.example:80"}, "foreign_host"),
        ({"Origin": "https://other.example"}, "foreign_origin"),
        ({"Origin": "http://127.0.0.1:1"}, "foreign_origin"),
        ({"Origin": "null"}, "foreign_origin"),
        ({"Sec-Fetch-Site": "cross-site", "Sec-Fetch-Dest": "script"}, "foreign_origin"),
    ],
)
def test_other_sites_cannot_use_a_visitors_browser(service, headers, code):
    assert problem(service.client.post("/v1/jobs", content=EASY, headers=headers), 403)["code"] == code


def test_the_services_own_page_and_links_to_it_pass(service):
    own = {"Origin": service.url, "Sec-Fetch-Site": "same-origin"}
    link = {"Sec-Fetch-Site": "cross-site", "Sec-Fetch-Dest": "document", "Host": "[::1]:8000"}
    assert service.client.get("/v1/jobs", headers=own).is_success
    assert service.client.get("/docs", headers=link).is_success
