"""The progress bar on a terminal. A run that is soon over shows none, and does not pay for importing it."""

import sys
import threading
import time
from typing import TYPE_CHECKING, Self

from matein.cli.inputs import Input, records_of
from matein.cli.output import Output

if TYPE_CHECKING:
    from matein.engine.mate.result import Progress

DELAY_SECONDS = 0.3
REDRAW_SECONDS = 0.1
MAX_COUNTED = 2**24
"""Bytes of input that are read a second time, to know the number of records."""
ERASE = "\r\x1b[K"


class ProgressLine:
    def __init__(self, inputs: list[Input]) -> None:
        self.inputs = inputs
        self.started = time.monotonic()
        self.done = 0
        self.total: int | None = None
        self.bounds = ""
        self.is_shown, self.shares_screen = False, sys.stdout.isatty()
        self.lock = threading.Lock()
        self.is_over = threading.Event()

    def __enter__(self) -> Self:
        threading.Thread(target=self.keep_drawing, daemon=True).start()
        return self

    def __exit__(self, *_: object) -> None:
        with self.lock:
            self.is_over.set()
            self.erase()

    def show_bounds(self, progress: "Progress") -> None:
        found = [f"mate in {progress.mate_in} found"] if progress.mate_in else []
        self.bounds = ", ".join([*found, f"no mate within {progress.no_mate_within}"])

    def advance(self, output: Output, result: bytes) -> None:
        """Count a result, and write it: above the bar, if both go to the terminal."""
        self.done, self.bounds = self.done + 1, ""
        with self.lock:
            if self.shares_screen:
                self.erase()
            output.write(result)
            if self.shares_screen:
                output.file.flush()

    def erase(self) -> None:
        if self.is_shown:
            print(ERASE, end="", file=sys.stderr, flush=True)
        self.is_shown = False

    def count_records(self) -> None:
        sizes = [source.size() for source in self.inputs]
        if None not in sizes and sum(filter(None, sizes)) <= MAX_COUNTED:
            self.total = sum(1 for _ in records_of(self.inputs))

    def keep_drawing(self) -> None:
        if self.is_over.wait(DELAY_SECONDS):
            return
        from rich.console import Console
        from rich.progress_bar import ProgressBar
        from rich.text import Text

        threading.Thread(target=self.count_records, daemon=True).start()
        console = Console(stderr=True)
        while not console.is_dumb_terminal and not self.is_over.wait(REDRAW_SECONDS):
            width = console.width // 4
            text = Text(f" {self.status()}")
            text.truncate(console.width - width - 1)
            with console.capture() as drawing:
                console.print(ProgressBar(self.total, self.done, width, pulse=self.total in (None, 1)), text, end="")
            with self.lock:
                if not self.is_over.is_set():
                    print(ERASE + drawing.get(), end="", file=sys.stderr, flush=True)
                    self.is_shown = True

    def status(self) -> str:
        elapsed = time.monotonic() - self.started
        parts = [f"{self.done:,}/{self.total:,}" if self.total else f"{self.done:,}", f"{elapsed:.0f} s"]
        if self.total and self.done:
            parts.append(f"about {elapsed * (self.total - self.done) / self.done:.0f} s left")
        return "  ".join([*parts, self.bounds])
