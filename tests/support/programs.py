"""Finds the programs that some tests need and that not every system can install."""

import shutil
import sys
from pathlib import Path

import pytest


def find_program(*names, elsewhere=None):
    """A missing one skips the test, except on Linux, where `make test` installs them all."""
    paths = (shutil.which(name) or shutil.which(name, path="/usr/games") for name in names)
    if path := next(filter(None, paths), elsewhere if elsewhere and Path(elsewhere).exists() else None):
        return path
    if sys.platform != "linux":
        pytest.skip(f"{names[0]} is not installed, and this system's package manager does not have it")
    raise FileNotFoundError(f"{names[0]} is not installed")
