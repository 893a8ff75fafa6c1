"""Times the web page in headless Chromium, against a service of its own: on one puzzle, and on a long table."""

import argparse
import random
import statistics
import tempfile
import time
from pathlib import Path

from tests.support.browsers import open_browser
from tests.support.processes import Service
from tests.support.puzzles import EASY, random_endings, repeated

REPEATS = 9
WAIT_MS = 600_000
# Runs in the page, so that no time is counted for the way to the browser and back.
TIMED = """async ([action, argument, done]) => {
    const $ = (selector) => document.querySelector(selector);
    const actions = {
        click: (selector) => $(selector).click(),
        press: (key) => document.body.dispatchEvent(new KeyboardEvent("keydown", { key, bubbles: true })),
        type: (move) => (($(".entry input").value = move), $(".entry").requestSubmit()),
        scroll: (row) => ($(".scroller").scrollTop = row * $(".result").offsetHeight),
        wait: () => {},
        open: (address) => (location.hash = address),
    };
    const started = performance.now();
    actions[action](argument);
    do await new Promise(requestAnimationFrame);
    while (!$(done));
    return (performance.now() - started) / 1000;
}"""


def timed(page, action, argument, done):
    """The seconds from an action to the first frame in which the selector `done` matches."""
    return page.evaluate(TIMED, [action, argument, done])


def board_shows(fen):
    return f'.board[data-fen^="{fen}"]'


def one_puzzle(page):
    started = time.perf_counter()
    page.goto("/")
    page.fill("textarea", EASY)
    yield "load the page", time.perf_counter() - started
    yield "Solve, to the board with its arrow", timed(page, "click", "button.primary", ".board .arrow")
    yield "from there to the variations", timed(page, "wait", None, ".choices .mistake")
    yield "step forward", timed(page, "press", "ArrowRight", board_shows("kbK5/pp6/RP6"))
    timed(page, "press", "Home", board_shows(EASY))
    yield "play a wrong move, to its refutation", timed(page, "type", "Ra4", ".sheet .mistake + .strong")
    yield "open the search view, to its result", timed(page, "open", "#/search", ".outcome .banner")


def long_table(page, path, rows):
    page.goto("/")
    started = time.perf_counter()
    page.set_input_files("input[type=file]", path)
    page.wait_for_selector(".result[data-index]")
    yield "choose the file, to the first rows", time.perf_counter() - started
    page.wait_for_selector(f'.progress[aria-valuenow="{rows}"]')
    yield "choose the file, to the last result", time.perf_counter() - started
    address = page.url.partition("#")[2]
    for row in random.Random(0).sample(range(1, rows), REPEATS):
        timed(page, "open", "#/", ".home")
        yield (
            "reopen the job, to rows and board",
            timed(page, "open", address, ".job:has(.result[data-index]) .board use"),
        )
        yield "jump to a random row", timed(page, "scroll", row - 1, f'.result[data-index="{row}"]')
        page.click(f'.result[data-index="{row}"]')
        yield "select the next row", timed(page, "press", "j", f'.result[data-index="{row + 1}"][aria-current]')
        yield (
            "filter by verdict",
            timed(page, "click", "button.chip.mate", ".list:has(.mate[aria-pressed=true]) [data-index]"),
        )


def report(title, timings):
    samples = {}
    for name, seconds in timings:
        samples.setdefault(name, []).append(seconds * 1000)
    print(title)
    for name, times in samples.items():
        spread = f"  (median of {len(times)}, worst {max(times):,.0f} ms)" if len(times) > 1 else ""
        print(f"  {name:40}{statistics.median(times):8,.0f} ms{spread}", flush=True)


def main():
    parser = argparse.ArgumentParser(prog="python -m benchmarks.page", description=__doc__)
    parser.add_argument(
        "puzzles", type=Path, nargs="?", help="an EPD file, repeated as needed (default: random endings)"
    )
    parser.add_argument("--rows", type=int, default=100_000)
    args = parser.parse_args()
    lines = args.puzzles.read_text().splitlines(keepends=True) if args.puzzles else random_endings(2000)
    with tempfile.TemporaryDirectory() as folder, Service(folder, workers=2) as service, open_browser() as browser:

        def in_new_window(measure, *arguments):
            with browser.new_context(base_url=service.url, viewport={"width": 1440, "height": 900}) as window:
                window.set_default_timeout(WAIT_MS)
                yield from measure(window.new_page(), *arguments)

        path = Path(folder) / "puzzles.epd"
        path.write_text(repeated(lines, args.rows))
        report("One puzzle", (timing for _ in range(REPEATS) for timing in in_new_window(one_puzzle)))
        report(f"{args.rows:,} rows", in_new_window(long_table, path, args.rows))


if __name__ == "__main__":
    main()
