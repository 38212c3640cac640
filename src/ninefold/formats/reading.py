"""The one way in: recognise what a source holds, and hand it to the reader for that."""

from __future__ import annotations

import os
from itertools import chain

from ninefold.errors import ParseError
from ninefold.formats.blocks import Block, in_blocks
from ninefold.formats.scanning import scan_lines, scan_strings
from ninefold.formats.source import PIECE, Source, decoded, whole_lines
from ninefold.grid import Grid

TYPE_CHECKING = False
if TYPE_CHECKING:
    from collections.abc import Iterable, Iterator
    from typing import IO, Any


def parse(text: str) -> Grid:
    """The one puzzle in a text of any layout."""
    cells, doubts = scan_strings([text], Grid)
    if not doubts:
        return Grid(bytes(cells))
    if not isinstance(text, str):
        raise TypeError(f"expected text, not {type(text).__name__}")
    source = Source()
    return only_puzzle(read_text(text, source), source)


def read(source: str | os.PathLike[str] | IO[Any], column: str | None = None) -> Iterator[Grid]:
    """The puzzles in a file or an open stream, lazily. The first record that is none raises ParseError."""
    if isinstance(source, (str, os.PathLike)):
        blocks = read_file(source, Source(os.fspath(source), column))
    else:
        name = getattr(source, "name", None)
        blocks = read_stream(source, Source(name if isinstance(name, str) else None, column))
    for record in chain.from_iterable(blocks):
        if isinstance(record, ParseError):
            raise record
        yield record


def only_puzzle(blocks: Iterable[Block], source: Source) -> Grid:
    found = []
    for record in chain.from_iterable(blocks):
        if isinstance(record, ParseError):
            raise record
        found.append(record)
        if len(found) > 1:
            raise source.error("there are several puzzles here, expected one")
    return found[0]


def read_file(path: str | os.PathLike[str], source: Source) -> Iterator[Block]:
    with open(path, "rb") as stream:
        yield from read_stream(stream, source)


def read_text(text: str, source: Source) -> Iterator[Block]:
    return _at_least_one(_text_blocks(iter([_utf8(text)]), source), source)


def read_stream(stream: IO[Any], source: Source) -> Iterator[Block]:
    """Blocks of records. There is at least one; a fault that spoils the whole source is raised."""
    return _at_least_one(_stream_blocks(stream, source), source)


def _utf8(text: str) -> bytes:
    return text.replace("\ufeff", "").encode(errors="replace")


def _at_least_one(blocks: Iterator[Block], source: Source) -> Iterator[Block]:
    first = next(blocks, None)
    if first is None:
        raise source.error("no puzzle found")
    yield first
    del first
    yield from blocks


def _stream_blocks(stream: IO[Any], source: Source) -> Iterator[Block]:
    head = stream.read(PIECE)
    pieces = chain([head], iter(lambda: stream.read(PIECE), head[:0]))
    return _text_blocks(map(_utf8, pieces) if isinstance(head, str) else decoded(pieces, source), source)


def _text_blocks(pieces: Iterator[bytes], source: Source) -> Iterator[Block]:
    return in_blocks(_records(pieces, source))


def _records(pieces: Iterator[bytes], source: Source) -> Iterator[Any]:
    rows: list[int] = []
    for first, text in whole_lines(pieces, source):
        cells, others = scan_lines(text, source.answers)
        done = 0
        for index, (above, line) in enumerate(others):
            yield cells[done * 81 : above * 81]
            done = above
            if not line.strip() or line.startswith((b"#", b"+")):
                continue
            row = line.translate(bytes.maketrans(b".-_*x", b"00000"), b" |\t")
            if not row.isdigit() or len(row) not in (9, 81):
                yield source.error(f"row has {len(row)} cells, expected 9", first + above + index)
                return
            rows += [symbol - 48 for symbol in row]
            if len(rows) == 81:
                yield Grid(rows)
                rows = []
        yield cells[done * 81 :]
    if rows:
        yield source.error(f"grid has {len(rows) // 9} rows, expected 9")
