"""The SOURCE arguments: a file, `-` for standard input, or a puzzle or link typed out."""

from __future__ import annotations

import argparse
import codecs
import os
import re
import sys
from contextlib import ExitStack, contextmanager

from ninefold.cli.progress import say
from ninefold.errors import NinefoldError
from ninefold.formats.reading import only_puzzle, read_text
from ninefold.formats.source import Source, side_named
from ninefold.reading import read_blocks

TYPE_CHECKING = False
if TYPE_CHECKING:
    from collections.abc import Iterable, Iterator
    from typing import TextIO

    from ninefold.model.grid import Grid
    from ninefold.model.records import Block


def add_sources(parser: argparse.ArgumentParser, many: bool = True) -> None:
    """Add `args.sources`, or `args.source` for a command that takes one, and the options for reading."""
    parser.add_argument(
        "sources" if many else "source",
        nargs="*" if many else "?",
        metavar="SOURCE",
        help="a file in any layout, a picture, - for standard input, a link, or a puzzle on one line",
    )
    group = parser.add_argument_group("reading")
    group.add_argument("--column", help="the table column with the puzzles, by name or number from 1")
    group.add_argument(
        "--encoding", type=_encoding, metavar="NAME", help="of text that is not Unicode, such as cp1252"
    )
    group.add_argument(
        "--grid", type=grid_size, metavar="NxN", help="the size, where the content leaves it open"
    )
    group.add_argument(
        "--variant",
        type=lambda names: tuple(names.lower().split(",")),
        default=(),
        metavar="NAME[,NAME]",
        help="further rules: diagonal, windoku, anti-knight, anti-king, non-consecutive",
    )
    # A puzzle with dashes for blanks may start with one. argparse lets through what looks like a number.
    parser._negative_number_matcher = _StartsWithBlank()  # type: ignore[assignment]


def _encoding(name: str) -> str:
    try:
        "".encode(name)
        return codecs.lookup(name).name
    except LookupError:
        raise argparse.ArgumentTypeError(
            f"{name!r} is no encoding; try utf-8, cp1252, cp1251 or shift_jis"
        ) from None


def grid_size(text: str) -> int:
    try:
        return side_named(text)
    except NinefoldError as error:
        raise argparse.ArgumentTypeError(error) from None


class _StartsWithBlank:
    @staticmethod
    def match(argument: str) -> bool:
        return (is_typed(argument) and not re.match("--?[a-z]{3}", argument)) or argument[1:].replace(
            ".", "", 1
        ).isdigit()


def is_typed(name: str) -> bool:
    """Whether an argument is meant as a puzzle or a link, even a mistyped one, and not as a file's name."""
    # Windows drops the dots that end a name, and would find the folder or the file "1" for "1.....".
    if len(name) < 16 or (os.path.exists(name) and not (os.name == "nt" and name.endswith("."))):
        return len(name) < 16 and _is_link(name) and not os.path.exists(name)
    if len(name) == 81 and not os.path.dirname(name):
        return True
    return _is_link(name) or not re.search(r"\.[a-z][a-z\d]{1,9}$|[a-wyz]{4}\b", name)


def _is_link(name: str) -> bool:
    if not re.search("[:/]|[a-zA-Z]{3}", name) or name.endswith((".txt", ".csv")):
        return False
    from ninefold.formats.links.reader import find_link

    return "://" in name or bool(find_link(name))


def default_source() -> str:
    """Standard input where that is piped; otherwise ask."""
    if not _standard_input().isatty():
        return "-"
    print("Puzzle file: ", end="", file=sys.stderr, flush=True)
    return typed_file_name()


def _standard_input() -> TextIO:
    if sys.stdin is None:
        raise NinefoldError("standard input is closed")
    return sys.stdin


def typed_file_name() -> str:
    """The answer to a prompt. A file dragged onto a terminal comes in quotes, or with backslashes."""
    name = _standard_input().readline().strip().strip("'\"")
    if not name:
        raise NinefoldError("no file was named")
    name = os.path.expanduser(name)
    return name if os.sep == "\\" or os.path.exists(name) else re.sub(r"\\(.)", r"\1", name)


def is_replaced(name: str, args: argparse.Namespace) -> bool:
    """Whether the command's output is the file of this SOURCE."""
    output = getattr(args, "output", None) or getattr(args, "replay", None)
    try:
        return os.path.isfile(output or "") and os.path.samestat(
            os.stat(output or ""), os.stat(0 if name == "-" else name)
        )
    except (OSError, ValueError):
        return False


@contextmanager
def copies_of_pipes(names: Iterable[str]) -> Iterator[dict[str, str]]:
    """For `args.copies`: a file for each source that could otherwise be read only once."""
    pipes = {name for name in names if name == "-" or not (os.path.isfile(name) or is_typed(name))}
    if not pipes:
        yield {}
        return
    from shutil import copyfileobj
    from tempfile import TemporaryDirectory

    with TemporaryDirectory(ignore_cleanup_errors=True) as folder:
        copies = {name: os.path.join(folder, str(index)) for index, name in enumerate(pipes)}
        for name, path in copies.items():
            with open(path, "wb") as copy, ExitStack() as stack:
                pipe = _standard_input().buffer if name == "-" else stack.enter_context(open(name, "rb"))
                copyfileobj(pipe, copy)
        yield copies


def open_source(
    name: str, args: argparse.Namespace, answers: bool = False, may_be_replaced: bool = False
) -> tuple[Iterator[Block], Source]:
    """--column and --encoding are for the SOURCE arguments, and not for the file of an option."""
    if is_replaced(name, args) and not may_be_replaced:
        raise NinefoldError(
            f"{'the input' if name == '-' else name} is left as it was, since the output would destroy it"
        )
    is_main = name in (getattr(args, "source", None), *getattr(args, "sources", ())) and not answers
    is_main |= name not in (getattr(args, "expect", None), getattr(args, "puzzle", None))
    column, encoding = (args.column, args.encoding) if is_main else (None, None)
    source = Source("<stdin>" if name == "-" else name, column, answers, encoding, args.grid, args.variant)
    source.tell = lambda text: say(text, named=False)
    if name in getattr(args, "copies", ()):
        return read_blocks(args.copies[name], source), source
    if name == "-":
        return read_blocks(_standard_input().buffer, source), source
    if not is_typed(name):
        return read_blocks(name, source), source
    if column or encoding:
        raise NinefoldError(
            f"{'--column' if column else '--encoding'} is for a file, and this SOURCE is none"
        )
    source.name = "<argument>"
    return read_text(name, source), source


def read_one(name: str | None, args: argparse.Namespace, answers: bool = False) -> Grid:
    """The one puzzle in a SOURCE. With `answers`, the solution where one stands beside the puzzle."""
    return only_puzzle(*open_source(default_source() if name is None else name, args, answers))
