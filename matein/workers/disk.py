"""Keeps Redis from filling its disk, and holds room back in case something else does."""

import contextlib
import shutil
from pathlib import Path

import structlog

log = structlog.get_logger()

MARGIN = 8 * 2**20
MOST_RESERVED = 256 * 2**20
DISK_PER_BYTE = 4
"""What Redis keeps takes about twice its size in the file, and once more when that is written anew."""


class DiskReserve:
    """A file of zeros. When the disk is full it makes way, so that Redis can note deletions and rewrite its file."""

    def __init__(self, folder: Path) -> None:
        self.file = folder / "reserve"
        self.is_full = False

    def room_for_growth(self, used_memory: int) -> int:
        """How many more bytes Redis may keep."""
        reserved = self.file.stat().st_size if self.file.exists() else 0
        free = shutil.disk_usage(self.file.parent).free
        spare = free + reserved - used_memory - 2 * MARGIN
        if (spare < 0) != self.is_full:
            self.is_full = spare < 0
            event = "the disk is full: new jobs are refused" if self.is_full else "the disk has room again"
            log.warning(event, folder=str(self.file.parent), free_bytes=free)
        wanted = min(used_memory + MARGIN, MOST_RESERVED)
        if self.is_full or reserved > wanted + MARGIN:
            self.release()
        elif reserved < wanted:
            with contextlib.suppress(OSError), self.file.open("ab") as file:
                file.write(bytes(min(wanted - reserved + MARGIN // 2, MARGIN * 2)))
        return max(0, spare // DISK_PER_BYTE)

    def release(self) -> None:
        self.file.unlink(missing_ok=True)
