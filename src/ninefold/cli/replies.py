"""Read answers as models give them, and pair them with their puzzles."""

from __future__ import annotations

import re
from contextlib import suppress
from functools import cached_property
from io import StringIO
from itertools import chain, groupby, islice, repeat, tee
from typing import TYPE_CHECKING, Any

from ninefold.cli.advice import ENDINGS, ending_of, only_and_all, original_puzzles
from ninefold.cli.bulk_advice import unpaired
from ninefold.cli.jobs import Job
from ninefold.cli.sources import is_typed, open_source
from ninefold.errors import ParseError
from ninefold.formats.columns import as_texts, records_of
from ninefold.formats.headers import same_name
from ninefold.formats.reading import read_whole_text
from ninefold.formats.text.prose import FENCE, last_grid
from ninefold.formats.text.reader import read_field
from ninefold.model.grid import Grid
from ninefold.model.records import Record, in_blocks

if TYPE_CHECKING:
    from argparse import Namespace
    from collections.abc import Collection, Iterator, Sequence

    from ninefold.formats.source import Source
    from ninefold.model.records import Block

    Opened = tuple[Iterator[Block], Source]

_MARKUP = re.compile(rf"{FENCE}|</?(think|answer)>")
_BESIDE_A_GRID = {"id", "note"}  # the fields that the words on a grid's line become


class Replies(Job):
    """A job whose records answer `puzzles`. What is not one clean grid is searched for its last."""

    def __init__(self, args: Namespace, puzzles: Iterator[Grid], scores: Collection[str]) -> None:
        self._scores = scores
        self._only, all_of_them = only_and_all(puzzles)
        self._puzzles = repeat(self._only) if self._only else all_of_them or puzzles
        super().__init__(args)

    def _open(self, name: str) -> Opened:
        blocks, source = super()._open(name)
        file = _File(name, source, self._args)
        if self._args.puzzle and not self._args.column and ENDINGS.get(ending_of(name), "text") == "text":
            blocks, source = self._as_replies(file, blocks, source)
        return self._answers(blocks, file), source

    def _answers(self, blocks: Iterator[Block], file: _File) -> Iterator[Block]:
        column, values = self._args.column, file.json_values()
        for block in blocks:
            if column and file.source.is_text and not block.puzzle_fields:
                block.fields[column] = list(islice(values, len(block)))
                block.puzzle_fields = (column,)
            if block.fields.keys() >= set(self._scores):  # from an earlier run, which this one replaces
                block.fields = {name: each for name, each in block.fields.items() if name not in self._scores}
            sides = [puzzle.rules.side for puzzle in islice(self._puzzles, len(block))]
            is_clean = not (block.errors or block.fields)
            yield from [block] if is_clean else _with_contents(block, self._searched(block, sides, file))

    def _searched(self, block: Block, sides: list[int], file: _File) -> list[Grid | ParseError]:
        contents = list(block)
        texts = as_texts(block.fields[block.puzzle_fields[0]]) if len(block.puzzle_fields) == 1 else None
        is_plain = block.rules.is_plain or self._args.variant
        for row, (side, record) in enumerate(zip(sides, records_of(block), strict=False)):
            if error := record.error:
                cause = error.cause.replace("a puzzle", "an answer").replace("puzzle", "answer")
                unread = ParseError(cause.partition("; a comment")[0], error.source, error.line, error.column)
                contents[row] = last_grid(texts[row] if texts else file.line(error.line), side) or unread
            elif (grid := record.grid) and is_plain and row not in block.positions:
                # The reader takes the first grid of several, which in a reply is the puzzle or an early try.
                has_words = record.fields and record.fields.keys() <= _BESIDE_A_GRID
                text = texts[row] if texts else file.line(record.line) if has_words else ""
                last = last_grid(text, side) if len(text) > 2 * side**2 else None
                contents[row] = last if last and (all(last.cells) or not all(grid.cells)) else grid
        return contents

    def _as_replies(self, file: _File, blocks: Iterator[Block], source: Source) -> Opened:
        """A text may be one reply, or have one on each line, or a grid for each. A table stays as it is."""
        try:
            first = next(blocks)
            if not source.is_text or (first.puzzle_fields and (len(first) > 1 or FENCE not in file.line(1))):
                return chain([first], blocks), source
            records = sum(map(len, chain([first], blocks)))
            if records == 1 and first.errors and file.has_grid(self._next_side()):
                records = 0
        except ParseError:  # a reply that opens with a tag, say, is taken for XML
            if not file.may_be_prose or not (file.is_marked_up or file.has_grid(self._next_side())):
                raise
            records = 0
        puzzles = self._puzzles_for_each_file
        if puzzles == 1 and (not records or (file.may_be_prose and file.is_marked_up)):
            if not file.repeats_its_first_tag:
                file.lines = ["\n".join(file.lines)]
        elif puzzles in (1, None, records):
            if restates := self._restates(file):
                self.refuse_to_lose("its lines")
            return open_source(file.name, self._args, answers=restates, may_be_replaced=True)
        elif puzzles != len(file.lines):
            raise unpaired(records or len(file.lines), puzzles)
        self.refuse_to_lose("its lines")
        return in_blocks(  # so a blank line or a title is an answer too
            Record(last_grid(line, puzzle.rules.side) or read_field(line, source, number))
            for (number, line), puzzle in zip(enumerate(file.lines, 1), self._originals(), strict=False)
        ), source.part()

    @cached_property
    def _puzzles_for_each_file(self) -> int | None:
        """None where several files may share them in any way."""
        files, puzzles = len(self._names), sum(1 for _ in original_puzzles(self._args) or ())
        return puzzles if files == 1 else 1 if puzzles in (1, files) else None

    def _originals(self) -> Iterator[Grid]:
        """The puzzles from here on. For one file they are read again, which takes no memory."""
        if self._only:
            return repeat(self._only)
        if len(self._names) == 1:
            return original_puzzles(self._args) or iter(())
        self._puzzles, ahead = tee(self._puzzles)
        return ahead

    def _next_side(self) -> int:
        return next((puzzle.rules.side for puzzle in self._originals()), 0)

    def _restates(self, file: _File) -> bool:
        """Whether a grid of the text is its puzzle. The answer is then the full grid that is joined to it."""
        texts = (block for block in super()._open(file.name)[0] if block.fields.keys() <= _BESIDE_A_GRID)
        pairs = zip(chain.from_iterable(texts), self._originals(), strict=False)
        return any(isinstance(read, Grid) and read.cells == puzzle.cells for read, puzzle in pairs)


class _File:
    """The text of a source, of which the readers keep only the grids."""

    def __init__(self, name: str, source: Source, args: Namespace) -> None:
        self.name, self.source, self._args = name, source, args

    @cached_property
    def lines(self) -> list[str]:
        text = self.name
        if not is_typed(self.name):
            with open(self._args.copies.get(self.name, self.name), "rb") as file:
                text = read_whole_text(file, self.source.part())
        return [line.rstrip("\n") for line in StringIO(text, newline=None)]

    def line(self, number: int | None) -> str:
        return "".join(self.lines[number - 1 : number]) if number and self.source.is_text else ""

    def has_grid(self, side: int) -> bool:
        return last_grid("\n".join(self.lines), side) is not None

    @property
    def may_be_prose(self) -> bool:
        """In a table or in JSON, markup belongs to one answer of many."""
        if not self.source.is_text or self.source.is_table:
            return False
        return not "".join(self.lines).lstrip().startswith(("[", "{", '"'))

    @property
    def is_marked_up(self) -> bool:
        return any(map(_MARKUP.search, self.lines))

    @property
    def repeats_its_first_tag(self) -> bool:
        tag = re.search(r"<\w+>", "\n".join(self.lines))
        return tag is not None and sum(tag[0] in line for line in self.lines) > 1

    def json_values(self) -> Iterator[object]:
        """What each record has under `--column`."""
        from ninefold.formats.documents.decoding import DECODER

        def decoded(text: str) -> Any:
            with suppress(ValueError, RecursionError):
                return DECODER.decode(text)

        whole = decoded("\n".join(self.lines)) or [decoded(line) for line in self.lines if line.strip()]
        for record in whole if isinstance(whole, list) else [whole]:
            fields = record.items() if isinstance(record, dict) else ()
            yield next((value for name, value in fields if same_name(name, self._args.column)), None)
        yield from repeat(None)


def _with_contents(block: Block, contents: Sequence[Grid | ParseError]) -> Iterator[Block]:
    """The same records with other grids, in a block for each run of like rules."""
    start = 0
    for rules, run in groupby(contents, lambda each: each.rules if isinstance(each, Grid) else block.rules):
        part = block.slice(start, len(some := list(run)))
        part.cells, part.rules, part.errors, part.positions = bytearray(), rules, {}, {}
        for row, content in enumerate(some):
            part.put(row, content)
        start += len(some)
        yield part
