"""Standard output for results, which may come faster than they can be handed over one by one."""

import os
import signal
import sys
import threading
import time
from collections.abc import Callable
from typing import Self

DELAY_SECONDS = 0.02


class Output:
    """What is written goes out within DELAY_SECONDS, also while a search runs or the input stalls.

    A failure ends the run from the main thread: quietly for a closed pipe, and otherwise through `give_up`.
    """

    def __init__(self, give_up: Callable[[str], None]) -> None:
        self.file = open(sys.stdout.fileno(), "wb", 2**16, closefd=False)  # noqa: SIM115 (closed on exit)
        self.give_up = give_up
        self.error: OSError | None = None

    def __enter__(self) -> Self:
        signal.signal(signal.SIGUSR1, lambda *_: self.fail())
        threading.Thread(target=self.keep_flushing, daemon=True).start()
        return self

    def __exit__(self, *_: object) -> None:
        signal.signal(signal.SIGUSR1, signal.SIG_IGN)
        try:
            self.file.close()
        except OSError as error:
            self.error = error
            self.fail()

    def write(self, data: bytes) -> None:
        try:
            self.file.write(data)
        except OSError as error:
            self.error = error
            self.fail()

    def keep_flushing(self) -> None:
        try:
            while True:
                time.sleep(DELAY_SECONDS)
                self.file.flush()
        except ValueError:  # it has been closed
            pass
        except OSError as error:
            self.error = error
            signal.pthread_kill(threading.main_thread().ident or 0, signal.SIGUSR1)

    def fail(self) -> None:
        signal.signal(signal.SIGUSR1, signal.SIG_IGN)
        os.dup2(os.open(os.devnull, os.O_WRONLY), sys.stdout.fileno())  # or closing it would fail again
        if isinstance(self.error, BrokenPipeError):  # the reader, such as `head`, has seen enough
            sys.exit(128 + signal.SIGPIPE)
        self.give_up(f"the results cannot be written: {self.error and self.error.strerror}")
