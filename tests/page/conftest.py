import pytest
from playwright.sync_api import expect

from benchmarks.page import chromium

WAIT_MS = 30_000


@pytest.fixture(scope="module")
def browser():
    """Not for the whole session: while it is open, Playwright holds this thread's event loop."""
    expect.set_options(timeout=WAIT_MS)
    with chromium() as launched:
        yield launched


@pytest.fixture
def new_page(browser):
    """`new_page(service)` opens a window. A script error or a request to another host fails the test."""
    windows, faults = [], []

    def open_window(service, **options):
        window = browser.new_context(base_url=service.url, **{"reduced_motion": "reduce"} | options)
        windows.append(window)
        window.set_default_timeout(WAIT_MS)
        window.on("weberror", lambda event: faults.append(event.error))
        window.on("request", lambda request: request.url.startswith((service.url, "data:")) or faults.append(request))
        window.on("console", lambda message: "Content Security Policy" in message.text and faults.append(message))
        window.on("requestfailed", lambda request: print(request.failure, request.url))
        return window.new_page()

    yield open_window
    for window in windows:
        window.close()
    assert not faults


@pytest.fixture
def page(new_page, service):
    return new_page(service)


@pytest.fixture
def show(page, service):
    """`show(text, mate=2)` uploads a job and opens it. Returns its id."""

    def open_job(content, **options):
        job = service.upload(content, **options)
        page.goto(f"/#/jobs/{job}")
        return job

    return open_job
