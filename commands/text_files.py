"""Text as people save it: UTF-8, UTF-16 or Windows-1252, with any line ends."""

import codecs
import io
import re
from collections.abc import Iterator
from typing import BinaryIO

from events.errors import Refused, TooLarge

MAX_LINE = 4_000_000  # characters
_CHUNK = 65_536
_MARKS = (
    (codecs.BOM_UTF32_LE, "utf-32"),  # before UTF-16, whose mark begins the same way
    (codecs.BOM_UTF32_BE, "utf-32"),
    (codecs.BOM_UTF16_LE, "utf-16"),
    (codecs.BOM_UTF16_BE, "utf-16"),
    (codecs.BOM_UTF8, "utf-8-sig"),
)
_CONTROL = re.compile("[\x01-\x08\x0e-\x19\x1b-\x1f]")
_NOT_UTF8 = re.compile("[\udc80-\udcff]")  # what `surrogateescape` makes of a byte that it cannot decode
_NOT_TEXT = "This is not a text file in UTF-8, UTF-16 or Windows-1252."


def decode(data: bytes) -> str:
    """A whole file as text, with every line ending in a line feed."""
    text = "\n".join(map(_mended, "".join(_chunks(io.BytesIO(data))).split("\n")))
    _refuse_binary(text)
    return text


def lines(stream: BinaryIO, limit: int = MAX_LINE) -> Iterator[tuple[int, str]]:
    """The lines that are not blank, numbered as an editor shows them, holding only one in memory."""
    for number, raw in enumerate(_split(stream, limit), 1):
        line = _mended(raw)
        _refuse_binary(line)
        if line.strip():
            yield number, line


def is_windows_1252(data: bytes) -> bool:
    """Whether `decode` has to guess: such bytes could also be another region's code page."""
    return any(_NOT_UTF8.search(chunk) for chunk in _chunks(io.BytesIO(data)))


def _split(stream: BinaryIO, limit: int) -> Iterator[str]:
    # `str.splitlines` would also break at U+2028 and the like, which JSON allows inside a string.
    rest, number = "", 0
    for chunk in _chunks(stream):
        pieces = (rest + chunk).split("\n")
        if max(map(len, pieces)) > limit:
            number += next(at for at, piece in enumerate(pieces, 1) if len(piece) > limit)
            raise TooLarge(f"Line {number} is longer than {limit:,} characters.")
        rest = pieces.pop()
        number += len(pieces)
        yield from pieces
    yield rest


def _chunks(stream: BinaryIO) -> Iterator[str]:
    data = b""
    while len(data) < 1024 and (more := stream.read(_CHUNK)):  # a pipe may give less than was asked for
        data += more
    encoding = _encoding(data)
    errors = "surrogateescape" if encoding.startswith("utf-8") else "strict"
    decoder = io.IncrementalNewlineDecoder(codecs.getincrementaldecoder(encoding)(errors), translate=True)
    try:
        while data:
            yield decoder.decode(data)
            data = stream.read(_CHUNK)
        yield decoder.decode(b"", final=True)
    except UnicodeError:
        raise Refused(_NOT_TEXT) from None


def _encoding(head: bytes) -> str:
    for mark, encoding in _MARKS:
        if head.startswith(mark):
            return encoding
    # Only UTF-16 has zero bytes in text: the high halves of its ASCII characters, all on one side.
    head = head[:1024]
    even, odd = head[0::2].count(0), head[1::2].count(0)
    if max(even, odd) > max(len(head) // 32, 3 * min(even, odd)):
        return "utf-16-be" if even > odd else "utf-16-le"
    return "utf-8"


def _mended(line: str) -> str:
    """A line that is not UTF-8 is Windows-1252. Files joined end to end keep their marks, which are dropped."""
    if not line.isascii() and _NOT_UTF8.search(line):
        try:
            line = line.encode("utf-8", "surrogateescape").decode("cp1252")
        except UnicodeError:
            raise Refused(_NOT_TEXT) from None
    return line.lstrip("\ufeff").removesuffix("\x1a")  # DOS tools end a file with Ctrl-Z


def _refuse_binary(text: str) -> None:
    if "\0" in text or (_CONTROL.search(text) and _CONTROL.subn("", text)[1] > 1 + len(text) // 50):
        raise Refused(_NOT_TEXT)
