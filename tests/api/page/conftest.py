import contextlib

import pytest
from playwright.sync_api import expect

from tests.support.browsers import open_browser

WAIT_MS = 30_000


@pytest.fixture(scope="module")
def window():
    """`with window(service) as page`. A script error or a request to another host is a failure.

    Not for the whole session: while the browser is open, Playwright holds this thread's event loop.
    """

    @contextlib.contextmanager
    def open_window(service, **options):
        faults = []
        with browser.new_page(base_url=service.url, **{"reduced_motion": "reduce"} | options) as page:
            page.set_default_timeout(WAIT_MS)
            page.on("pageerror", lambda error: faults.append(error))
            page.on("request", lambda request: request.url.startswith((service.url, "data:")) or faults.append(request))
            page.on("console", lambda message: "Content Security Policy" in message.text and faults.append(message))
            page.on("requestfailed", lambda request: print(request.failure, request.url))
            yield page
        assert not faults

    expect.set_options(timeout=WAIT_MS)
    with open_browser() as browser:
        yield open_window


@pytest.fixture
def new_page(window):
    with contextlib.ExitStack() as stack:
        yield lambda service, **options: stack.enter_context(window(service, **options))


@pytest.fixture
def page(new_page, service):
    return new_page(service)


@pytest.fixture
def show(page, service):
    """`show(text, mate=2)` uploads a job and opens it. Returns its id."""

    def open_job(content, **options):
        job = service.upload(content, **options)
        page.goto(f"/#/jobs/{job}")
        page.locator(f'.downloads a[href*="{job}"]').first.wait_for()
        return job

    return open_job
