"""One object for each game."""

from matein.puzzles.write.jsonl import writer

__all__ = ["writer"]
