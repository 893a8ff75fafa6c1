"""Regular expressions that cost nothing at start-up. Compiling all that the readers have takes 30 ms."""

import re
from typing import Any, cast


class Deferred:
    def __init__(self, source: str, flags: int) -> None:
        self.arguments = (source, flags)

    def __getattr__(self, name: str) -> Any:
        attribute = getattr(re.compile(*self.arguments), name)
        setattr(self, name, attribute)
        return attribute


def pattern(source: str, flags: int = 0) -> re.Pattern[str]:
    """Like `re.compile`, but compiled on first use."""
    return cast(re.Pattern[str], Deferred(source, flags))
