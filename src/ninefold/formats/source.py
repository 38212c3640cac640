"""Where input comes from, and how its bytes become pieces of UTF-8 text."""

from __future__ import annotations

import codecs

from ninefold.errors import ParseError
from ninefold.formats.scanning import count_lines

TYPE_CHECKING = False
if TYPE_CHECKING:
    from collections.abc import Callable, Iterable, Iterator

PIECE = 1 << 20  # bytes read at a time
LONGEST_LINE = 1 << 20
ENCODINGS = ["utf_8", "utf_16", "utf_16_le", "utf_16_be", "utf_32", "cp1252"]


class Source:
    """One input: its name in messages, and what is wanted from it."""

    def __init__(self, name: str | None = None, column: str | None = None, answers: bool = False) -> None:
        self.name, self.column = name, column
        self.answers = answers  # take the solution where a record has one beside its puzzle
        self.share_read: Callable[[], float | None] = lambda: None

    def error(self, cause: str, line: int | None = None, column: int | None = None) -> ParseError:
        return ParseError(cause, self.name, line, column)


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
    # To the library's eye grids and box drawing are noise, so no amount of that rules an encoding out.
    match = from_bytes(piece, cp_isolation=ENCODINGS, threshold=100, preemptive_behaviour=False).best()
    if match is None:
        raise source.error("this is not a text file, a workbook, Parquet or .npy")
    return match.encoding


def whole_lines(pieces: Iterable[bytes], source: Source) -> Iterator[tuple[int, bytes]]:
    """The text again, cut at line ends, which all become `\\n`; each piece with its first line's number."""
    rest, line = b"", 1
    for piece in pieces:
        if b"\r" in piece or rest.endswith(b"\r"):
            piece, rest = rest + piece, b""
            held = b"\r" if piece.endswith(b"\r") else b""  # its \n may come next
            piece = piece.removesuffix(held).replace(b"\r\n", b"\n").replace(b"\r", b"\n") + held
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
