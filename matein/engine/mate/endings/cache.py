"""Keeps the tables in the user's cache folder, and makes those that are not there."""

import functools
import mmap
import os
import tempfile
import threading
import zlib
from collections.abc import Iterator
from contextlib import suppress
from pathlib import Path
from typing import Any

from platformdirs import user_cache_path

from matein.engine.mate.endings.layout import all_materials, name_of, reachable, rows_of
from matein.engine.mate.endings.probe import OPEN_TABLES, Tables
from matein.engine.mate.endings.retrograde import analyse

FOLDER = "endings-1"
"""A change of the layout needs a new name."""
CHECKSUM_BYTES = 4


def checksum(material: int, table: Any) -> bytes:
    """It covers the name, so a file under another's name does not pass."""
    return zlib.crc32(table, zlib.crc32(name_of(material).encode())).to_bytes(CHECKSUM_BYTES)


class Cache:
    """Threads may share it. A table that cannot be saved stays in memory."""

    def __init__(self, folder: Path, tables: Tables) -> None:
        self.folder, self.tables = folder, tables
        self.lock = threading.RLock()
        self.making: Iterator[None] = iter(())

    def open(self, material: int) -> bool:
        """Returns whether the table is open now. A damaged file counts as missing."""
        with self.lock, suppress(OSError, ValueError):
            if material not in self.tables.buffers:
                with (self.folder / name_of(material)).open("rb") as file:
                    mapped = memoryview(mmap.mmap(file.fileno(), 0, access=mmap.ACCESS_READ))
                table = mapped[: rows_of(material) * 64]
                if mapped[len(table) :] == checksum(material, table):
                    self.tables.add(material, table)
        return material in self.tables.buffers

    def advance(self, material: int) -> bool:
        """Work for some milliseconds towards the table, and return whether it is open. Earlier work is ended first."""
        with self.lock:
            if not self.open(material) and next(self.making, True):
                self.making = self.make(material)
        return material in self.tables.buffers

    def make(self, material: int) -> Iterator[None]:
        missing = {
            other: mmap.mmap(-1, rows_of(other) * 64, mmap.MAP_PRIVATE)
            for other in reachable(material)
            if not self.open(other)
        }
        for finished in analyse(missing):
            for other in finished:
                self.keep(other, missing.pop(other))
            if missing:  # or the analysis would hold its memory until the next is begun
                yield

    def keep(self, material: int, table: mmap.mmap) -> None:
        with suppress(OSError):
            self.folder.mkdir(parents=True, exist_ok=True)
            with tempfile.TemporaryDirectory(dir=self.folder) as draft:
                with Path(draft, "table").open("wb") as file:
                    file.writelines([table, checksum(material, table)])
                Path(draft, "table").replace(self.folder / name_of(material))
        if not self.open(material):
            self.tables.add(material, table)


@functools.cache
def shared_cache() -> Cache:
    return Cache(Path(os.environ.get("MATEIN_CACHE") or user_cache_path("matein"), FOLDER), OPEN_TABLES)


def make_endings() -> Path:
    """Make every table that is missing, and return their folder. Raises OSError if they could not be saved there."""
    cache = shared_cache()
    cache.folder.mkdir(parents=True, exist_ok=True)
    for material in all_materials():
        while not cache.advance(material):
            pass
    if not all(map(Cache(cache.folder, Tables()).open, all_materials())):
        raise OSError(f"the tables could not be saved in {cache.folder}")
    return cache.folder
