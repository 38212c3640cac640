"""Where results go: -o and --format."""

from __future__ import annotations

import os
import sys
from contextlib import contextmanager, suppress

from ninefold.errors import NinefoldError
from ninefold.formats.files import whole_file
from ninefold.formats.writing import writer_for

TYPE_CHECKING = False
if TYPE_CHECKING:
    from argparse import ArgumentParser, Namespace
    from collections.abc import Iterator, Sequence
    from typing import IO

    from ninefold.formats.writing import Writer

FORMATS = ("grid", "line", "json", "csv")
PUZZLE_FORMATS = (*FORMATS, "spaces", "dashes")  # for commands that write only puzzles
ENDINGS = {
    ".csv": "csv",
    ".tsv": "tsv",
    ".json": "json",
    ".jsonl": "json",
    ".ndjson": "json",
    ".parquet": "parquet",
    ".xlsx": "xlsx",
    ".sdm": "line",
}
NOT_WRITTEN = (".xls", ".ods", ".npy", ".xml", ".opensudoku", ".zip", ".pdf", ".png", ".svg", ".html")


def add_output(parser: ArgumentParser, formats: Sequence[str] = FORMATS) -> None:
    """Add `args.format` and `args.output`."""
    parser.add_argument("--format", choices=formats, help="default: grid for one puzzle, line for several")
    parser.add_argument(
        "-o",
        "--output",
        metavar="FILE",
        help="write to a file; .csv, .tsv, .json, .parquet and .xlsx choose the format, and .gz packs it",
    )


def chosen_format(args: Namespace) -> str | None:
    """The format that --format or the ending of -o asks for."""
    ending = os.path.splitext((args.output or "").lower().removesuffix(".gz"))[1]
    by_ending = ENDINGS.get(ending)
    if ending in NOT_WRITTEN:
        raise NinefoldError(f"this command cannot write {ending}; use .txt, {', '.join(ENDINGS)}")
    if args.format and by_ending in ("parquet", "xlsx"):
        raise NinefoldError(f"--format {args.format} does not go with a {ending} file")
    return by_ending if (args.format, by_ending) == ("csv", "tsv") else args.format or by_ending


@contextmanager
def open_writer(args: Namespace, single: bool) -> Iterator[Writer]:
    """A writer for -o and --format. `single` says that there is just one record."""
    name = chosen_format(args) or ("grid" if single else "line")
    with open_output(args.output) as stream:
        writer = writer_for(name, stream)
        try:
            yield writer
            writer.close()
        except BaseException:
            with suppress(Exception):
                writer.abandon()
            raise


@contextmanager
def open_output(path: str | None) -> Iterator[IO[bytes]]:
    """A binary stream: standard output, or a file that takes the place of `path` only once it is whole."""
    if path is None or path == "-":
        sys.stdout.flush()
        yield sys.stdout.buffer
        sys.stdout.buffer.flush()
    elif path.lower().endswith(".gz"):
        import gzip

        with whole_file(path) as file, gzip.GzipFile("", "wb", 3, file, mtime=0) as packed:
            yield packed  # type: ignore[misc]
    else:
        with whole_file(path) as file:
            yield file
