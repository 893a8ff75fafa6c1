"""What a search is charged for holding one state of a problem written in Python."""

import sys
from typing import Any

ENTRY_BYTES = 200  # of the dictionaries, lists and arrays that hold a state
CONTAINERS = (tuple, frozenset, list)


def footprint(state: Any) -> int:
    """Bytes. The containers within a state are counted too; its numbers and strings are mostly shared."""
    size, parts = ENTRY_BYTES, [state]
    for part in parts:
        size += sys.getsizeof(part)
        if isinstance(part, CONTAINERS):
            parts += [item for item in part if isinstance(item, CONTAINERS)]
    return size
