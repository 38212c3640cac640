"""A batch job: every record of the sources, in order, with progress and a count of the invalid ones."""

from __future__ import annotations

import os
from collections import deque
from contextlib import contextmanager
from itertools import chain

from ninefold.cli import BAD_INPUT, DONE
from ninefold.cli.output import open_writer
from ninefold.cli.progress import Progress
from ninefold.cli.sources import default_source, is_replaced, is_typed, open_source
from ninefold.errors import NinefoldError, ParseError
from ninefold.model.records import FULL_BLOCK, Block, Record, in_blocks
from ninefold.model.rules import CLASSIC

TYPE_CHECKING = False
if TYPE_CHECKING:
    from argparse import Namespace
    from collections.abc import Callable, Collection, Iterator
    from typing import Any, TypeVar

    from ninefold.formats.source import Source
    from ninefold.formats.writer import Writer

    T = TypeVar("T")

MOST_MESSAGES = 10
_ROWS_AHEAD = 1000


class Job:
    """Use in a `with`, outside that of the writer. `single` says whether there is just one record."""

    def __init__(self, args: Namespace, outdated: Collection[str] = ()) -> None:
        """`outdated` names the fields that are not true of the puzzles that the job writes."""
        self._outdated, self._dropped = outdated, dict[str, None]()
        self._args, self._names = args, args.sources or [default_source()]
        self._output: str | None = getattr(args, "output", None)
        self._sizes = [_size(name) for name in self._names]
        self._replaced: list[Source] = []  # the sources that the output is to take the place of
        self._replaces = any(is_replaced(name, args) for name in self._names)
        self._writer: Writer | None = None
        self._mistakes = 0
        self.progress = Progress()
        self.invalid = 0
        self.unreadable = False  # set where some other input was at fault
        self._ahead, self._later = _first_blocks(self._read())
        self.first = first = self._ahead[0]
        self.single, self.rules = sum(map(len, self._ahead)) == 1, first.rules
        self.expected = self.progress.total or sum(map(len, self._ahead))  # records, as far as is known yet
        if self.single and first.errors and (self._output or getattr(args, "format", None) in (None, "grid")):
            raise first.errors[0]

    def __enter__(self) -> Job:
        return self

    def __exit__(self, *_: object) -> None:
        self.progress.__exit__()

    @contextmanager
    def writer(
        self, converts: bool = False, shows_puzzles: bool = True, single: bool | None = None
    ) -> Iterator[Writer]:
        """The writer for -o and --format. It may replace an input only if nothing of that is lost."""
        with open_writer(
            self._args, self.single if single is None else single, self.rules if converts else CLASSIC
        ) as self._writer:
            if not shows_puzzles and not self._writer.has_columns:
                self.refuse_to_lose("the puzzles")
            self._writer.expect(self._ahead)
            for source in self._replaced:
                self._writer.imitate(source)
            yield self._writer
            for source in self._replaced:
                self.refuse_to_lose(next(iter(source.left_out), None))

    def blocks(self, size: int | None = None, as_played: bool = True) -> Iterator[Block]:
        """The records, in blocks of at most `size`. Unless `as_played`, a player's mistakes are set aside."""
        for block in self._cut(size, as_played):
            with self._results_of(block):
                yield block

    def map(
        self, function: Callable[[Block], T], size: int | None = None, as_played: bool = False, **workers: Any
    ) -> Iterator[tuple[Block, T]]:
        """Each block with function(its puzzles), which runs on the workers. Invalid records' cells clash."""
        from ninefold.parallel import ordered_map

        waiting: deque[Block] = deque()
        if size is None and (self.progress.total or 0) < 4 * FULL_BLOCK and workers.get("threads") != 1:
            size = FULL_BLOCK // 4  # so that a small job uses every core too

        def puzzles() -> Iterator[Block]:
            for block in self._cut(size, as_played):
                waiting.append(block)
                yield block.puzzles()

        for result in ordered_map(function, puzzles(), **workers):
            with self._results_of(block := waiting.popleft()):
                yield block, result

    def finish(self, code: int = DONE, **tallies: int) -> int:
        """Sum up a batch in which something was amiss, and give the exit code."""
        tallies["invalid"] = self.invalid
        if self._dropped:
            self.progress.say(f"left out, as true only of the old puzzles: {', '.join(self._dropped)}")
        if not self.single and (self.invalid or code != DONE):
            counts = ", ".join(f"{count:,} {name}" for name, count in tallies.items() if count)
            self.progress.say(f"{self.progress.count:,} records: {counts}".removesuffix(": "))
        return BAD_INPUT if self.invalid or self.unreadable else code

    def _cut(self, size: int | None, as_played: bool) -> Iterator[Block]:
        done = 0
        for block in chain((self._ahead.popleft() for _ in range(len(self._ahead))), self._later):
            if self._replaced:
                self.refuse_to_lose(self._writer.would_lose(block) if self._writer else "the puzzles")
                for error in block.errors.values():
                    raise NinefoldError(f"{error}; {self._output} is left as it was")
            if not as_played and block.positions:
                self._set_mistakes_aside(block, done)
            done += len(block)
            if size is None or len(block) <= size:
                yield block
            else:
                yield from (block.slice(start, size) for start in range(0, len(block), size))

    def _set_mistakes_aside(self, block: Block, done: int) -> None:
        from ninefold.solving import without_mistakes

        for row, grid in list(block.positions.items()):
            if (givens := without_mistakes(grid)) is not grid:
                self.refuse_to_lose(None if block.puzzle_fields else "the player's entries")
                block.put(row, givens)
                self._mistakes += 1
                if self._mistakes <= MOST_MESSAGES:
                    record = "the position" if self.single else f"record {done + row + 1:,}"
                    self.progress.say(
                        f"{record} has a mistake, so its givens are taken; `ninefold check` names it"
                    )

    def _open(self, name: str) -> tuple[Iterator[Block], Source]:
        return open_source(name, self._args, may_be_replaced=True)

    def _read(self) -> Iterator[Block]:
        count = 0
        for index, name in enumerate(self._names):
            try:
                blocks, source = self._open(name)
                self._replaced += [source] * is_replaced(name, self._args)
                for block in blocks:
                    count += len(block)
                    for field in [*filter(self._outdated.__contains__, block.fields)]:
                        self._dropped[field] = None
                        del block.fields[field]
                    if share := source.share_read():
                        done = sum(self._sizes[:index]) + share * self._sizes[index]
                        self.progress.total = round(count * sum(self._sizes) / done)
                    yield block
            except ParseError as error:
                if len(self._names) == 1 or self._output:
                    raise
                yield from in_blocks([Record(error)])  # the other sources are still worth solving

    def refuse_to_lose(self, what: str | None) -> None:
        if what and self._replaces:
            raise NinefoldError(
                f"{self._output} is left as it was, since {what} would be lost; write to another file"
            )

    @contextmanager
    def _results_of(self, block: Block) -> Iterator[None]:
        with self.progress.paused(self._output is None):
            yield
        for _, error in sorted(block.errors.items())[: max(0, MOST_MESSAGES - self.invalid)]:
            self.progress.say(str(error))
        self.invalid += len(block.errors)
        self.progress.advance(len(block))


def _first_blocks(blocks: Iterator[Block]) -> tuple[deque[Block], Iterator[Block]]:
    """Enough to know a small input whole, and the rest. A failure further on waits for its turn."""
    ahead = deque([next(blocks)])
    rows = len(ahead[0])
    try:
        while rows < _ROWS_AHEAD and (block := next(blocks, None)):
            ahead.append(block)
            rows += len(block)
    except ParseError as error:
        return ahead, _failing(error)
    return ahead, blocks


def _failing(error: ParseError) -> Iterator[Block]:
    yield from ()
    raise error


def _size(name: str) -> int:
    """A source's weight in the progress bar. A missing file fails here, before any work is done."""
    return 1 if name == "-" or is_typed(name) else os.stat(name).st_size or 1
