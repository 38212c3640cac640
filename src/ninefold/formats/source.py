"""Where input comes from, and how its bytes become pieces of UTF-8 text."""

from __future__ import annotations

import codecs
import os
from contextlib import contextmanager, suppress

from ninefold.errors import ParseError
from ninefold.formats.splitting import count_lines, with_plain_line_ends

TYPE_CHECKING = False
if TYPE_CHECKING:
    from collections.abc import Callable, Iterable, Iterator
    from typing import IO, Any

PIECE = 1 << 20  # bytes read at a time
SAMPLE = 1 << 15  # bytes by which a layout is recognised
LONGEST_LINE = 1 << 20
TIGHTEST_PACKING = 500  # unpacked bytes for each packed one; puzzles reach about 4
PADDING = r"(?:\s|```.*|//.*)*+"  # around a pasted document
# A grid looks like noise in any language, so the decoder is to go by which encoding fits, not by the prose.
BY_FIT: dict[str, Any] = {
    "cp_isolation": ["utf_8", "utf_16", "utf_32", "cp1252"],
    "steps": 1,
    "chunk_size": 1,
    "threshold": 100,
    "preemptive_behaviour": False,
}


class Source:
    """One input: its name in messages, and what is wanted from it."""

    def __init__(self, name: str | None = None, column: str | None = None, answers: bool = False) -> None:
        self.name, self.column = name, column
        self.answers = answers  # take the solution where a record has one beside its puzzle
        self.share_read: Callable[[], float | None] = lambda: None

    def error(self, cause: str, line: int | None = None, column: int | None = None) -> ParseError:
        return ParseError(cause, self.name, line, column)

    def watch(self, stream: IO[bytes]) -> None:
        """Measure progress by the place in a file."""
        with suppress(OSError, AttributeError):
            if size := os.fstat(stream.fileno()).st_size:
                self.share_read = lambda: stream.tell() / size

    def check_packing(self, packed: int, unpacked: int) -> None:
        if unpacked > TIGHTEST_PACKING * packed + 2 * PIECE:
            raise self.error(f"this unpacks to more than the limit of {TIGHTEST_PACKING} times its size")


class _Joined:
    """Pieces as a stream again."""

    def __init__(self, pieces: Iterator[bytes]) -> None:
        self.pieces, self.rest, self.count = pieces, memoryview(b""), 0

    def read(self, size: int) -> bytes:
        rest = self.rest or memoryview(next(self.pieces, b""))
        while len(rest) < size and (more := next(self.pieces, b"")):
            rest = memoryview(bytes(rest) + more)
        self.rest = rest[size:]
        self.count += min(size, len(rest))
        return bytes(rest[:size])


def unpacked(pieces: Iterator[bytes], source: Source) -> Iterator[bytes]:
    import gzip
    import zlib

    packed, size = _Joined(pieces), 0
    try:
        with gzip.GzipFile(fileobj=packed, mode="rb") as file:  # type: ignore[call-overload]
            while piece := file.read(PIECE):
                size += len(piece)
                source.check_packing(packed.count, size)
                yield piece
    except (EOFError, gzip.BadGzipFile, zlib.error) as error:
        raise source.error(f"the gzip file is damaged: {error}") from None


@contextmanager
def seekable(stream: IO[bytes], head: bytes, pieces: Iterable[bytes]) -> Iterator[IO[bytes]]:
    """The stream itself, rewound, if it starts with `head`; for a pipe or gzip, a temporary copy."""
    if stream.seekable():
        place = stream.tell()
        stream.seek(0)
        if stream.read(4) == head[:4]:
            stream.seek(0)
            yield stream
            return
        stream.seek(place)
    from tempfile import TemporaryFile

    with TemporaryFile() as file:
        file.writelines(pieces)
        file.seek(0)
        yield file


def decoded(pieces: Iterable[bytes], source: Source) -> Iterator[bytes]:
    """The pieces in UTF-8. Plain ASCII is that already, and passes as it is."""
    decoder = None
    for piece in pieces:
        if decoder is None and not (piece.isascii() and 0 not in piece):
            decoder = codecs.getincrementaldecoder(_encoding(piece, source))("replace")
        yield piece if decoder is None else decoder.decode(piece).replace("\ufeff", "").encode()
    if decoder:
        yield decoder.decode(b"", True).encode()


def _encoding(piece: bytes, source: Source) -> str:
    from charset_normalizer import from_bytes

    while len(piece) > PIECE // 2 and piece[-1] > 127:  # a sample must not end inside a character
        piece = piece[:-4]
    match = from_bytes(piece, **BY_FIT).best()
    if match is None:
        raise source.error("this is not text in UTF-8, UTF-16 or Windows-1252, a workbook, Parquet or .npy")
    return match.encoding


def whole_lines(pieces: Iterable[bytes], source: Source) -> Iterator[tuple[int, bytes]]:
    """The text again, cut at line ends, which all become `\\n`; each piece with its first line's number."""
    rest, line = b"", 1
    for piece in pieces:
        if b"\r" in piece or rest.endswith(b"\r"):
            piece, rest = rest + piece, b""
            held = b"\r" if piece.endswith(b"\r") else b""  # its \n may come next
            piece = b"".join((with_plain_line_ends(piece.removesuffix(held)), held))
        end = piece.rfind(b"\n") + 1
        if len(rest) + (piece.find(b"\n") if end else len(piece)) > LONGEST_LINE:
            raise source.error(f"line is longer than the limit of {LONGEST_LINE:,} bytes", line)
        if end:
            lines, rest = b"".join((rest, memoryview(piece)[:end])), b""
            yield line, lines
            line += count_lines(lines)
        rest += piece[end:]
    if rest:
        yield line, rest.removesuffix(b"\r") + b"\n"
