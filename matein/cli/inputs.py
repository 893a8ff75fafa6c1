"""The INPUT arguments: files, standard input, and FENs."""

import argparse
import io
import os
import re
import sys
from collections.abc import Iterator
from dataclasses import dataclass
from typing import IO

from matein.engine.mate.result import quoted
from matein.puzzles.read.fen import find_fen
from matein.puzzles.read.record import Record
from matein.puzzles.read.records import read_records

FEN_FIELDS = ("[wb]", "-|[KQkqA-Ha-h]{1,4}", "-|[a-h][36]", r"\d+", r"\d+")


@dataclass(slots=True)
class Input:
    name: str
    is_fen: bool = False
    first_index: int | None = None
    """Of its records, once it has been reached."""

    def open(self) -> IO[bytes]:
        if self.is_fen:
            return io.BytesIO(os.fsencode(self.name))
        # Unbuffered, so that no lock is held at exit by a thread that waits for a pipe.
        return io.FileIO(0, closefd=False) if self.name == "-" else io.FileIO(self.name)

    def size(self) -> int | None:
        """None for what can be read only once."""
        if self.is_fen:
            return len(self.name)
        return os.path.getsize(self.name) if self.name != "-" and os.path.isfile(self.name) else None


def inputs_from(args: argparse.Namespace) -> list[Input]:
    """Exits with status 2, before any work is done, if one cannot be read."""
    inputs: list[Input] = []
    for name in args.inputs:
        if inputs and inputs[-1].is_fen and continues_fen(inputs[-1].name, name):
            inputs[-1].name += f" {name}"
        elif name == "-":
            if sys.stdin is None:
                args.parser.error("standard input is closed")
            inputs.append(Input(name))
        elif os.access(name, os.F_OK):
            if os.path.isdir(name):
                args.parser.error(f"{quoted(name)} is a folder; name the files in it")
            if not os.access(name, os.R_OK):
                args.parser.error(f"no permission to read {quoted(name)}")
            inputs.append(Input(name))
        elif find_fen(name):
            inputs.append(Input(name, is_fen=True))
        else:
            args.parser.error(f"{quoted(name)} is neither a file nor a FEN")
    return inputs


def continues_fen(fen: str, word: str) -> bool:
    """A FEN that was typed without quotes arrives as several arguments."""
    count = len(fen.split())
    return count <= len(FEN_FIELDS) and re.fullmatch(FEN_FIELDS[count - 1], word) is not None


def records_of(inputs: list[Input]) -> Iterator[Record]:
    """The indexes run on from one input to the next."""
    index = 1
    for source in inputs:
        source.first_index = index
        try:
            with source.open() as stream:
                for record in read_records(stream, index):
                    index += 1
                    yield record
        except OSError as error:
            yield Record(index, fault=["unreadable", f"{quoted(source.name)} cannot be read: {error.strerror}"])
            index += 1
