"""From the form to a job, its table and its downloads."""

import gzip
import re

from playwright.sync_api import expect

from tests.support.browsers import IS_FIREFOX
from tests.support.processes import Service
from tests.support.puzzles import EASY, ENDLESS, random_endings, repeated

MIXED = f'{EASY}\n{EASY.removesuffix(" 0 1")} dm 1; id "short";\n8/8/8/8/8/8/8/K7 w - - 0 1\n'
DROP = """([name, bytes]) => {
    const dataTransfer = new DataTransfer();
    dataTransfer.items.add(new File([new Uint8Array(bytes)], name));
    document.body.dispatchEvent(new DragEvent("drop", { dataTransfer, bubbles: true, cancelable: true }));
}"""


def button(page, name):
    return page.get_by_role("button", name=name, exact=True)


def downloaded(page, format):
    with page.expect_download() as download:
        page.get_by_role("link", name=format, exact=True).click()
    return download.value.path().read_text()


def test_a_pasted_position_is_solved_with_the_chosen_options(page, service):
    page.goto("/")
    page.get_by_label("FEN or PGN").fill(EASY)
    page.get_by_label("Mate in").fill("3")
    page.get_by_label("Algorithm").select_option("dfpn")
    page.get_by_label("Audit").check()
    button(page, "Solve").click()
    expect(page.locator(".banner")).to_contain_text("White mates in 2")
    options = service.job(page.url.rpartition("/")[2])["options"]
    assert (options["mate"], options["algorithm"], options["check"]) == (3, "dfpn", True)


def test_a_sample_is_solved_listed_and_deleted(page, service):
    page.goto("/")
    page.get_by_role("button", name="Fool's mate").click()
    expect(page.locator(".banner")).to_contain_text("Black mates in 1")
    job = page.url.rpartition("/")[2]
    page.evaluate("history.back()")
    page.locator(f'.recent a[href$="{job}"]').click()
    page.on("dialog", lambda dialog: dialog.accept())
    button(page, "Delete this job").click()
    expect(page.get_by_label("FEN or PGN")).to_be_visible()
    page.goto(f"/#/jobs/{job}")
    expect(page.get_by_role("alert")).to_contain_text("There is no such job")


def test_a_dropped_file_is_solved(page):
    page.goto("/")
    page.get_by_label("FEN or PGN").wait_for()
    page.evaluate(DROP, ["mixed.epd.gz", list(gzip.compress(MIXED.encode()))])
    expect(page.locator(".summary h1")).to_have_text("mixed.epd.gz")
    expect(page.locator(".result .chip")).to_have_text(["#2", "No mate", "Invalid"])


def test_a_refusal_is_explained_and_loses_no_input(page):
    page.goto("/")
    button(page, "Solve").click()
    expect(page.get_by_role("alert")).to_contain_text("Paste a FEN or PGN first")
    page.get_by_label("FEN or PGN").fill(EASY)
    page.get_by_label("Mate in").fill("500")
    button(page, "Solve").click()
    expect(page.get_by_role("alert")).to_contain_text("120")
    expect(page.get_by_label("FEN or PGN")).to_have_value(EASY)


def test_progress_is_live_and_cancelling_keeps_the_results(page, show):
    show(f"{EASY}\n{ENDLESS}\n", time=600)
    expect(page.locator(".summary")).to_contain_text("Solving: 1 of 2 puzzles done")
    button(page, "Cancel").click()
    expect(page.locator(".summary")).to_contain_text("Cancelled after 1 of 2")
    expect(page.locator(".result .chip")).to_have_text(["#2"])


def test_a_pasted_position_is_shown_while_it_is_solved(page, show):
    show(ENDLESS, name=ENDLESS, time=600)
    expect(page.locator(".banner")).to_contain_text("So far: no mate within")
    expect(page.locator(".board use")).to_have_count(32)
    button(page, "Cancel").click()
    expect(page.locator(".banner")).to_contain_text("The job was cancelled")


def test_filters_choose_rows_and_downloads_and_stay_in_the_address(page, show, service):
    service.wait(show(MIXED, check=True))
    page.get_by_role("button", name="Invalid 1").click()
    expect(page.locator(".result .chip")).to_have_text(["Invalid"])
    page.get_by_role("button", name="All 3").click()
    page.get_by_label("Finding", exact=True).select_option("finding:no_mate")
    expect(page.locator(".notices")).to_contain_text("no mate in 1")
    page.reload()
    expect(page.locator(".result .chip")).to_have_text(["No mate"])
    assert re.findall(r'"id":"(\w+)"', downloaded(page, "JSONL")) == ["short"]


def test_a_long_table_holds_only_the_rows_in_sight(page, service):
    job = service.wait(service.upload(repeated(random_endings(20, mate=1), 3000)))["id"]
    page.goto(f"/#/jobs/{job}/1500")
    expect(page.locator(".result[aria-current]")).to_have_attribute("data-index", "1500")
    page.keyboard.press("j")
    expect(page).to_have_url(re.compile("/1501$"))
    page.locator(".scroller").evaluate("scroller => scroller.scrollTop = scroller.scrollHeight")
    page.locator('.result[data-index="3000"]').click()
    expect(page.locator(".record h2")).to_have_text("0-19")
    assert page.locator(".result").count() < 30


def test_what_users_wrote_stays_text(page, show):
    markup = "<img src=x><b>bold</b>"
    show(f'[White "{markup}"]\n[FEN "{EASY}"]\n\n{{{markup}}} 1. {markup} *\n\n' * 2, name=markup, check=True)
    for place in (".summary h1", ".record h2", ".record dl", ".result:first-child"):
        expect(page.locator(place)).to_contain_text(markup)
    expect(page.locator("main img, .summary b, .record b, .result b, .panel b")).to_have_count(0)


def test_the_key_is_asked_for_and_an_outage_is_explained(new_page, start):
    service = start(Service, "--api-key", "open-sesame")
    page = new_page(service)
    page.goto("/")
    for key in ("wrong", "open-sesame"):
        page.get_by_label("Key", exact=True).fill(key)
        page.keyboard.press("Enter")
        expect(page.get_by_text("That key is wrong" if key == "wrong" else "Prove a forced mate")).to_be_visible()
    page.get_by_label("FEN or PGN").fill(EASY)
    button(page, "Solve").click()
    expect(page.locator(".board line.arrow")).to_have_count(1)
    if not IS_FIREFOX:  # which does not tell Playwright of a download from memory
        assert "Ra6" in downloaded(page, "PGN")
    service.kill_all()
    page.get_by_role("link", name="Search").click()
    expect(page.get_by_role("alert")).to_have_text("The service does not answer. Is it running?")


def test_a_second_dropped_file_is_not_lost_and_a_folder_is_named(page, show):
    show(EASY)
    page.evaluate(DROP, ["from a job's view.fen", list(EASY.encode())])
    expect(page.locator(".summary h1")).to_have_text("from a job's view.fen")
    page.goto("/#/")
    page.get_by_label("FEN or PGN").wait_for()
    page.evaluate(f"files => files.forEach({DROP})", [[name, list(EASY.encode())] for name in ("1st.fen", "2nd.fen")])
    for name in ("1st.fen", "2nd.fen"):
        expect(page.locator(".recent")).to_contain_text(name)
    page.evaluate("() => { DataTransferItem.prototype.webkitGetAsEntry = () => ({ isDirectory: true }); }")
    page.evaluate(DROP, ["books", []])
    expect(page.get_by_role("alert")).to_contain_text("That is a folder")


def test_a_leftover_length_does_not_spoil_a_sample(page):
    page.goto("/")
    page.get_by_label("Mate in").fill("1")
    page.get_by_role("button", name="Show all").click()
    page.locator(".sample", has_text="#2").first.click()
    expect(page.locator(".banner")).to_contain_text("mates in 2")


def test_a_job_that_is_deleted_elsewhere_offers_nothing_more(page, show, service):
    job = show(ENDLESS, time=600)
    expect(page.locator(".summary .chosen")).to_have_text("Seconds each: 600")
    service.client.delete(f"/v1/jobs/{job}")
    expect(page.get_by_role("alert")).to_contain_text(re.compile("deleted"))
    expect(button(page, "Cancel")).to_be_hidden()


def test_recent_jobs_outlive_an_outage_and_leave_out_questions(new_page, start):
    service = start(Service, workers=0)
    page = new_page(service)
    page.goto("/")
    expect(page.locator(".recent")).to_contain_text("Nothing yet")
    service.kill_all()
    expect(page.locator(".recent .error")).to_be_visible()
    service.start()
    service.client.post("/v1/solve?wait=0", json={"fen": EASY})
    service.upload(EASY, name="afterwards")
    expect(page.locator(".recent a")).to_contain_text(["afterwards"])
    expect(page.locator(".recent a")).to_have_count(1)
    expect(page.locator(".recent .error")).to_be_hidden()
