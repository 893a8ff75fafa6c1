# cython: infer_types=True, wraparound=True
"""A stream of bytes, perhaps compressed, as numbered lines of text, in constant memory."""

import codecs
import io
import json
import zlib
from collections.abc import Callable, Iterator
from functools import partial
from itertools import chain, islice
from typing import IO, Any

import cython

from matein.engine.mate.result import InvalidInput
from matein.puzzles.read.record import MAX_RECORD

BLOCK = 2**16
ENCODINGS = ["utf_8", "cp1252"]
GZIP = b"\x1f\x8b"
ZSTANDARD = (b"\x28\xb5\x2f\xfd", b"\x50\x2a\x4d\x18")  # pzstd, which Lichess uses, starts with a skippable frame
ZSTANDARD_SLICE = 256  # unpacks to 8 MB at most
OTHER_CONTAINERS = {
    b"PK\x03\x04": "a zip archive or an office document",
    b"\xd0\xcf\x11\xe0": "an office document",
    b"%PDF": "a PDF",
    b"BZh9": "a bzip2 archive",
    b"\xfd7zX": "an xz archive",
    b"7z\xbc\xaf": "a 7z archive",
    b"Rar!": "a RAR archive",
}
MAGIC_LENGTH = 4
HEADER = 128
NEAR = 20
# Marks of files that were joined, and what word processors and web pages put between words.
INVISIBLE = (
    dict.fromkeys("\ufeff\x1a\u200b\ufe0e\ufe0f", "") | dict.fromkeys("\xa0\u202f\u2009", " ") | {"\u2028": "\n"}
)


class Lines:
    """Yields (number, line without its end). A line past MAX_RECORD is cut just above that length.

    If the rest of the stream cannot be read, the lines end and `fault` says why.
    """

    def __init__(self, stream: IO[bytes]) -> None:
        self.fault: InvalidInput | None = None
        self.source = enumerate(self.split(only_text(decoded(unpacked(stream)))), 1)
        self.ahead: list[tuple[int, str]] = []

    def __iter__(self) -> Iterator[tuple[int, str]]:
        for line in self.source:
            yield line
            while self.ahead:
                yield self.ahead.pop(0)

    def peek(self, count: int) -> Iterator[str]:
        """Up to `count` of the coming lines, which are read only as far as they are asked for."""
        for index in range(count):
            if index == len(self.ahead):
                self.ahead += islice(self.source, 1)
            if index < len(self.ahead):
                yield self.ahead[index][1]

    def skip(self, count: int) -> None:
        """Drop lines that have been peeked at."""
        del self.ahead[:count]

    def upcoming(self) -> str:
        """The next line that is not blank, stripped, if one is near."""
        return next(filter(None, map(str.strip, self.peek(NEAR))), "")

    def take(self) -> str:
        """The next line, stripped."""
        line = "".join(self.peek(1))
        self.skip(1)
        return line.strip()

    def with_those_while(self, number: int, line: str, belongs: Callable[[str], bool]) -> Iterator[tuple[int, str]]:
        """The present line, and the coming ones for as long as they belong to it."""
        yield number, line
        while any(map(belongs, self.peek(1))):
            yield self.ahead.pop(0)

    def split(self, texts: Iterator[str]) -> Iterator[str]:
        rest = ""
        count = 0
        try:
            for text in texts:
                for odd, plain in INVISIBLE.items():
                    text = text.replace(odd, plain)
                *lines, rest = (rest + text).split("\n")
                rest = rest[: MAX_RECORD + 1]
                count += len(lines)
                yield from lines
        except InvalidInput as fault:
            fault.line = count + 1
            self.fault = fault
        else:
            yield rest


def unpacked(stream: IO[bytes]) -> Iterator[bytes]:
    read = getattr(stream, "read1", stream.read)  # a pipe hands over what it has
    blocks = iter(lambda: read(BLOCK), b"")
    head = b""
    while len(head) < MAGIC_LENGTH and (block := next(blocks, b"")):
        head += block
    blocks = chain([head], blocks)
    if kind := OTHER_CONTAINERS.get(head[:MAGIC_LENGTH]):
        raise InvalidInput("not_text", f"the input is {kind}; unpack it, or save it as PGN, EPD or CSV")
    if head.startswith(GZIP):
        yield from inflated(blocks, lambda: zlib.decompressobj(zlib.MAX_WBITS | 16), zlib.error, 2**12)
    elif head.startswith(ZSTANDARD):
        import zstandard

        yield from inflated(blocks, zstandard.ZstdDecompressor().decompressobj, zstandard.ZstdError, ZSTANDARD_SLICE)
    else:
        yield from blocks


def inflated(blocks: Iterator[bytes], start_frame: Any, damage: type[Exception], step: int) -> Iterator[bytes]:
    """Unpacks `step` bytes at a time, into blocks that are small however well they were packed.

    zstandard's own stream reader takes a truncated file for a whole one.
    """
    frame = start_frame()
    try:
        for block in blocks:
            for start in range(0, len(block), step):
                data = block[start : start + step]
                while data:
                    frame = start_frame() if frame.eof else frame
                    yield from iter(partial(io.BytesIO(frame.decompress(data)).read, BLOCK), b"")
                    data = frame.unused_data if frame.eof else b""
    except damage as error:
        raise InvalidInput("damaged", f"the compressed input is damaged from here on ({error})") from None
    if not frame.eof:
        raise InvalidInput("damaged", "the compressed input is cut short here")


def decoded(blocks: Iterator[bytes]) -> Iterator[str]:
    """ASCII reads the same in every encoding, so the first block with anything else decides."""
    newlines = io.IncrementalNewlineDecoder(None, translate=True)
    for block in blocks:
        if block.isascii() and b"\0" not in block:
            yield newlines.decode(block.decode())
            continue
        while not ends_with_whole_character(block) and len(block) < 2**24 and (more := next(blocks, None)) is not None:
            block += more
        for text in codecs.iterdecode(chain([block], blocks), encoding_of(block), errors="replace"):
            yield newlines.decode(text)
    yield newlines.decode("", final=True)


def count_untyped(text: str) -> int:
    """What nobody types makes up a tenth of a picture's bytes, and more of its header."""
    count: cython.Py_ssize_t = 0
    for letter in text:
        count += (
            (letter < " " and letter not in "\t\n\r\f\x1a\x1b") or "\ue000" <= letter <= "\uf8ff" or letter == "\ufffd"
        )
    return count


def only_text(texts: Iterator[str]) -> Iterator[str]:
    first = next(texts, "")
    for sample in (first[:HEADER], first):
        if (untyped := count_untyped(sample)) >= 8 and untyped > len(sample) / 20:
            raise InvalidInput("not_text", "the input is not text; save it as PGN, EPD or CSV")
    yield first
    yield from texts


def ends_with_whole_character(block: bytes) -> bool:
    return block[-1:].isascii() and not (b"\0" in block and len(block) % 4)


def encoding_of(sample: bytes) -> str:
    if (marked := json.detect_encoding(sample)) != "utf-8":
        return marked
    import charset_normalizer

    # Moves and figurines look like noise to it, so it is asked only what decodes, and not what reads well.
    match = charset_normalizer.from_bytes(sample, steps=1, chunk_size=1, threshold=10, cp_isolation=ENCODINGS).best()
    return match.encoding if match else ENCODINGS[-1]
