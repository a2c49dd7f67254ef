"""Decoding the files that people give us: character files, plans, scripts and logs."""

import codecs
import io
from collections.abc import Iterator
from itertools import chain
from typing import NamedTuple, Protocol

from events.errors import Refused, TooLarge

MAX_LINE = 4_000_000  # characters, in a log
_ENCODINGS = (
    "ascii", "utf-8", "utf-8-sig", "utf-16", "utf-16-le", "utf-16-be", "utf-32", "utf-32-le", "utf-32-be", "cp1252",
)  # fmt: skip
_BYTE_ORDER_MARKS = {
    codecs.BOM_UTF32_LE: "utf-32",  # first, since it begins like UTF-16's
    codecs.BOM_UTF32_BE: "utf-32",
    codecs.BOM_UTF16_LE: "utf-16",
    codecs.BOM_UTF16_BE: "utf-16",
}
_NOT_TEXT = "This is not a text file in UTF-8, UTF-16 or Windows-1252."
_NOT_UTF_8 = (
    "This is not a text file in UTF-8. If the log was saved again in another encoding, such as Windows-1252 (ANSI), "
    "open it in an editor and save it as UTF-8."
)


class DecodedFile(NamedTuple):
    text: str  # every line ends in a line feed
    encoding: str  # the codec's name. "cp1252" is a guess: the bytes could be in another region's code page


class Readable(Protocol):
    def read(self, size: int, /) -> bytes: ...


def decode(data: bytes) -> DecodedFile:
    """Decode a whole file, in the encoding that chardet finds."""
    import chardet  # slow to import, and most commands read no file

    found = chardet.detect(data, include_encodings=_ENCODINGS, max_bytes=len(data) or 1, compat_names=False)
    if (encoding := found["encoding"]) is None:
        raise Refused(_NOT_TEXT)
    try:
        text = io.TextIOWrapper(io.BytesIO(data), encoding).read()
    except UnicodeError:
        raise Refused(_NOT_TEXT) from None
    if "\0" in text:
        raise Refused(_NOT_TEXT)
    return DecodedFile(text, encoding)


def numbered_lines(data: bytes) -> list[tuple[int, str]]:
    """Return a whole file's lines that are not blank, numbered as an editor shows them."""
    # `str.splitlines` would also break at U+2028 and the like, which JSON allows inside a string.
    return [(number, line) for number, line in enumerate(decode(data).text.split("\n"), 1) if line.strip()]


def log_lines(stream: Readable, limit: int = MAX_LINE) -> Iterator[str]:
    """Yield a log's lines that are not blank, without holding the file in memory."""
    rest, number = "", 0
    for text in _decode_log(stream, block_size=limit // 4):
        pieces = (rest + text).split("\n")
        if max(map(len, pieces)) > limit:
            number += next(at for at, piece in enumerate(pieces, 1) if len(piece) > limit)
            raise TooLarge(f"Line {number} is longer than {limit:,} characters.")
        rest = pieces.pop()
        number += len(pieces)
        yield from filter(str.strip, pieces)
    if rest.strip():
        yield rest


def _decode_log(stream: Readable, block_size: int) -> Iterator[str]:
    """Yield the text in blocks. It is UTF-8, unless a byte-order mark says otherwise."""
    start = b"".join(stream.read(1) for _ in range(4))
    encoding = next((name for mark, name in _BYTE_ORDER_MARKS.items() if start.startswith(mark)), "utf-8-sig")
    decoder = io.IncrementalNewlineDecoder(codecs.getincrementaldecoder(encoding)(), translate=True)
    try:
        for block in chain([start], iter(lambda: stream.read(block_size), b""), [b""]):
            text = decoder.decode(block, final=not block)
            if "\0" in text:
                raise Refused(_NOT_UTF_8)
            yield text
    except UnicodeError:
        raise Refused(_NOT_UTF_8) from None
