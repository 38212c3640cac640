"""The one way in: recognise what a source holds, and hand it to the reader for that."""

from __future__ import annotations

from itertools import chain, islice

from ninefold.errors import NinefoldError, ParseError
from ninefold.formats.scanning import scan_strings
from ninefold.formats.source import SAMPLE, Source
from ninefold.formats.streams import cut_at_line_ends, decoded, next_piece, numbered, seekable, unpacked
from ninefold.formats.texts import KEEP
from ninefold.model.grid import Grid
from ninefold.model.records import Block, in_blocks

TYPE_CHECKING = False
if TYPE_CHECKING:
    from collections.abc import Iterable, Iterator, Mapping
    from typing import IO, Any

GZIP = b"\x1f\x8b"
# By the bytes that it starts with, the module whose `read_blocks(file, source)` reads a binary file.
CONTAINERS: dict[tuple[bytes, ...], str] = {
    (b"PAR1",): "ninefold.formats.tables.parquet",
    (b"PK\3\4", b"\xd0\xcf\x11\xe0"): "ninefold.formats.tables.workbooks",
    (b"\x93NUMPY",): "ninefold.formats.tables.npy",
}


def parse(text: str) -> Grid:
    """The one puzzle in a text of any layout."""
    cells, doubts = scan_strings([text], Grid)
    if not doubts:
        return Grid(bytes(cells))
    if not isinstance(text, str):
        raise TypeError(f"expected text, not {type(text).__name__}")
    source = Source()
    return only_puzzle(read_text(text, source), source)


def only_puzzle(blocks: Iterable[Block], source: Source) -> Grid:
    found = []
    for content in chain.from_iterable(blocks):
        if isinstance(content, ParseError):
            raise content
        found.append(content)
        if len(found) > 1:
            raise source.error("there are several puzzles here, expected one")
    return found[0]


def read_text(text: str, source: Source) -> Iterator[Block]:
    cells, doubts = scan_strings([text], Grid)
    if not (doubts or source.variants or source.grid):  # a typed puzzle starts sooner without the readers
        block = Block(cells)
        block.lines = {0: 1}
        return _at_least_one(iter([block]), source)
    return _at_least_one(_text_blocks(iter([_utf8(text)]), source), source)


def read_stream(
    stream: IO[Any], source: Source, containers: Mapping[tuple[bytes, ...], str] = CONTAINERS
) -> Iterator[Block]:
    """Blocks of records. There is at least one; a fault that spoils the whole source is raised."""
    return _at_least_one(_stream_blocks(stream, source, containers), source)


def _utf8(text: str) -> bytes:
    return text.removeprefix("\ufeff").encode(errors="replace")


def _at_least_one(blocks: Iterator[Block], source: Source) -> Iterator[Block]:
    found = False
    for block in filter(len, blocks):
        block.source, found = block.source or source.name, True
        yield block
    if not found and (source.left_out or not source.may_be_empty):
        raise source.error("no puzzle found; expected 81 cells on a line, or nine rows of nine")


def read_whole_text(stream: IO[bytes], source: Source) -> str:
    return b"".join(decoded(*_pieces(stream, source), source)).decode(errors=KEEP)


def _pieces(stream: IO[Any], source: Source) -> tuple[Any, Iterator[Any]]:
    """The first piece and the later ones, unpacked."""
    head = next_piece(stream)
    later: Iterator[Any] = iter(lambda: next_piece(stream), head[:0])
    if isinstance(head, bytes) and head.startswith(GZIP):
        later = unpacked(chain([head], later), source)
        head = next(later, b"")
    return head, later


def _stream_blocks(
    stream: IO[Any], source: Source, containers: Mapping[tuple[bytes, ...], str]
) -> Iterator[Block]:
    head, later = _pieces(stream, source)
    if isinstance(head, str):
        return _text_blocks(map(_utf8, chain([head], later)), source)
    for marks, home in containers.items():
        if head.startswith(marks):
            return _container_blocks(home, stream, head, chain([head], later), source)
    return _text_blocks(decoded(head, later, source), source)


def _container_blocks(
    home: str, stream: IO[bytes], head: bytes, pieces: Iterable[bytes], source: Source
) -> Iterator[Block]:
    """A container's library wants a file that it can move about in, and fails in ways of its own."""
    if source.encoding:
        raise source.error("this is not a text file, so `encoding=` does not apply")
    with seekable(stream, head, pieces) as file:
        try:
            yield from __import__(home, fromlist=["_"]).read_blocks(file, source)
        except (NinefoldError, MemoryError, KeyboardInterrupt, SystemExit, GeneratorExit):
            raise
        except BaseException as error:  # a panic in a Rust library is no Exception
            raise source.error(f"the file is damaged, or of a kind that is not read: {error}") from None


def _text_blocks(pieces: Iterator[bytes], source: Source) -> Iterator[Block]:
    """Read pieces of UTF-8 as a document, a table, a sheet, or else as lines and grids."""
    pieces = filter(None, pieces)
    ahead = list(islice(pieces, 2))
    head, pieces = (ahead[0] if ahead and len(ahead[0]) > SAMPLE else b"".join(ahead)), chain(ahead, pieces)
    if b"\0" in head[:SAMPLE] and not _has_header(head[:SAMPLE]):
        raise source.error("this is not text in UTF-8 or UTF-16, nor any other kind of file that is read")
    source.is_text = True
    if head[:SAMPLE].lstrip().startswith((b"{", b"[", b"<", b"`", b"/")):
        from ninefold.formats.documents.reader import read_document

        if (blocks := read_document(b"".join(ahead), pieces, source, len(ahead) < 2)) is not None:
            return blocks
    pieces = cut_at_line_ends(pieces, source)
    head = next(pieces, b"\n")
    expected = bool(source.column) or (source.name or "").lower().removesuffix(".gz").endswith(
        (".csv", ".tsv")
    )
    if may_be_table := expected or _is_delimited(head[:SAMPLE]):
        from ninefold.formats.tables.delimited import first_rows, read_table

        head = first_rows(head, pieces)
    pieces = chain([head], pieces)
    if may_be_table:
        from ninefold.formats.tables.sheets import delimited_rows, read_sheet, sheet_delimiter

        source.is_table = True
        if (blocks := read_table(head, pieces, source, lone_column=expected)) is not None:
            return blocks
        source.is_table = False
        if source.column:
            raise source.error(
                f"this is not a table with a puzzle in each row, so it has no column {source.column!r}"
            )
        if delimiter := sheet_delimiter(next(numbered([head]))[1]):
            return in_blocks(read_sheet(delimited_rows(numbered(pieces), delimiter, source), source, False))
    from ninefold.formats.text.reader import read

    return read(numbered(pieces), source)


def _has_header(sample: bytes) -> bool:
    """Whether the first line names columns. A table's field may hold a NUL, and binary files have runs."""
    import re

    line = sample.partition(b"\n")[0].strip()
    has_names = line == b"puzzle" or (_is_delimited(line) and re.search(rb"[A-Za-z]{4}", line))
    return bool(has_names) and not re.search(rb"\0\0|[\1-\x08\x0e-\x1f]", line)


def _is_delimited(sample: bytes) -> bool:
    """Bars at the start of a line are a frame."""
    return any(mark in sample for mark in b",\t;") or (b"|" in sample and b"\n|" not in sample)
