"""Text as people save it: UTF-8, UTF-16, UTF-32 or Windows-1252, with any line ends."""

import codecs
import io
import re
from collections.abc import Iterable, Iterator
from typing import BinaryIO

from events.errors import Refused, TooLarge

MAX_LINE = 4_000_000  # characters
_ENCODINGS = (
    "ascii", "utf-8", "utf-8-sig", "utf-16", "utf-16-le", "utf-16-be", "utf-32", "utf-32-le", "utf-32-be", "cp1252",
)  # fmt: skip
_NOT_TEXT = "This is not a text file in UTF-8, UTF-16 or Windows-1252."
_MARKS = re.compile("^\ufeff+|\x1a$", re.MULTILINE)  # DOS tools end a file with Ctrl-Z
_STILL_TEXT = bytes.maketrans(b"\x1a\x1b", b"  ")  # that, or a terminal's colours, makes a short file look binary


def decode(data: bytes) -> str:
    """A whole file as text, with every line ending in a line feed."""
    return _bare("".join(_texts([data])))


def lines(stream: BinaryIO, limit: int = MAX_LINE) -> Iterator[tuple[int, str]]:
    """The lines that are not blank, numbered as an editor shows them, without holding the file in memory."""
    for number, line in enumerate(map(_bare, _split(stream, limit)), 1):
        if line.strip():
            yield number, line


def is_windows_1252(data: bytes) -> bool:
    """Whether `decode` has to guess: such bytes could also be another region's code page."""
    return not data.isascii() and _encoding(data) == "cp1252"


def _encoding(data: bytes) -> str:
    import chardet  # slow to import, and most commands read no file

    data = data.translate(_STILL_TEXT)
    # A byte past `max_bytes` says that the data may be cut short, as UTF-32 is by stopping at a line feed's byte.
    more = b"\n" * data.endswith(b"\n")
    found = chardet.detect(data + more, include_encodings=_ENCODINGS, max_bytes=len(data) or 1, compat_names=False)
    if found["encoding"] is None:
        raise Refused(_NOT_TEXT)
    return found["encoding"]


def _texts(blocks: Iterable[bytes]) -> Iterator[str]:
    """The first accent may come late, so chardet is asked again for as long as the text is the bytes themselves."""
    line_ends = io.IncrementalNewlineDecoder(None, translate=True)
    decoder, settled = codecs.getincrementaldecoder("ascii")(), False
    try:
        for block in blocks:
            if not settled:
                decoder = codecs.getincrementaldecoder(_encoding(block))()
            text = decoder.decode(block)
            settled = settled or not text.isascii() or len(text) < len(block)
            if "\0" in text:
                raise Refused(_NOT_TEXT)
            yield line_ends.decode(text)
        yield line_ends.decode(decoder.decode(b"", final=True), final=True)
    except UnicodeError:
        raise Refused(_NOT_TEXT) from None


def _blocks(stream: BinaryIO, limit: int) -> Iterator[bytes]:
    """Each stops at a line's end, so that chardet never judges by half a character."""
    held, size = bytearray(), limit // 4
    while more := stream.read(size):  # an upload's `readline` would read a byte at a time
        held += more
        if len(held) > limit or (len(held) >= size and b"\n" in more):
            end = held.rfind(b"\n") + 1 if b"\n" in more else len(held)
            yield bytes(held[:end])
            del held[:end]
    yield bytes(held)


def _bare(text: str) -> str:
    """Files joined end to end keep their byte-order marks, and their end marks."""
    return _MARKS.sub("", text) if "\ufeff" in text or "\x1a" in text else text


def _split(stream: BinaryIO, limit: int) -> Iterator[str]:
    # `str.splitlines` would also break at U+2028 and the like, which JSON allows inside a string.
    rest, number = "", 0
    for text in _texts(_blocks(stream, limit)):
        pieces = (rest + text).split("\n")
        if max(map(len, pieces)) > limit:
            number += next(at for at, piece in enumerate(pieces, 1) if len(piece) > limit)
            raise TooLarge(f"Line {number} is longer than {limit:,} characters.")
        rest = pieces.pop()
        number += len(pieces)
        yield from pieces
    yield rest
