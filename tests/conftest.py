import contextlib
import itertools
import os

import pytest

os.environ["MATEIN_REPLAY"] = "always"  # python-chess checks every line, also in the processes that tests start

from tests.support.processes import ENVIRONMENT, Service


@pytest.fixture(scope="session", autouse=True)
def cache(tmp_path_factory):
    """Tables of endings stay out of the user's own cache."""
    os.environ["MATEIN_CACHE"] = ENVIRONMENT["MATEIN_CACHE"] = str(tmp_path_factory.mktemp("cache"))


@pytest.fixture(scope="session")
def service(tmp_path_factory):
    """A running `matein serve` with two workers, shared by all tests: see `url`, `client` and `upload`."""
    with Service(tmp_path_factory.mktemp("service"), workers=2) as running:
        yield running


@pytest.fixture
def start(tmp_path):
    """`start(Service, "--api-key", "k")` runs a program of the test's own, in a folder of its own, until it ends."""
    numbers = itertools.count()
    with contextlib.ExitStack() as stack:
        yield lambda kind, *args, **options: stack.enter_context(kind(tmp_path / str(next(numbers)), *args, **options))
