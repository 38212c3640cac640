"""A block: many records in a row, as every reader gives them and every writer takes them."""

from __future__ import annotations

from ninefold.errors import ParseError
from ninefold.geometry import CELLS, cells_at
from ninefold.grid import Grid

TYPE_CHECKING = False
if TYPE_CHECKING:
    from collections.abc import Iterable, Iterator
    from typing import Any, TypeAlias

    # The cells of one or more puzzles, a grid with pencil marks, or a record that is not a puzzle.
    Record: TypeAlias = "bytes | bytearray | memoryview | Grid | ParseError"

FULL_BLOCK = 8192  # records: enough to keep the engine's lanes busy
CLASHING_CELLS = b"\1" * CELLS  # holds an invalid record's place; any solver drops it at once


class Block:
    """`cells` has 81 values for each record. `errors` and `marked` hold the few unusual ones, by row.

    From a table, `table` has all of its columns by name, and `column` names the one with the puzzles.
    """

    def __init__(self, cells: bytes | bytearray = b"") -> None:
        self.cells = cells if isinstance(cells, bytearray) else bytearray(cells)
        self.errors: dict[int, ParseError] = {}
        self.marked: dict[int, Grid] = {}
        self.table: dict[str, Any] = {}
        self.column = "puzzle"

    @classmethod
    def of(cls, records: Iterable[Record]) -> Block:
        block = cls()
        for record in records:
            block.put(len(block), record)
        return block

    def __len__(self) -> int:
        return len(self.cells) // CELLS

    def __getitem__(self, row: int) -> Grid | ParseError:
        return self.errors.get(row) or self.marked.get(row) or Grid(cells_at(self.cells, row))

    def __iter__(self) -> Iterator[Grid | ParseError]:
        return map(self.__getitem__, range(len(self)))

    def put(self, row: int, record: Record) -> None:
        """Replace a record, or add to the end."""
        if isinstance(record, ParseError):
            self.errors[row], record = record.with_traceback(None), CLASHING_CELLS
        elif isinstance(record, Grid):
            if record.marks:
                self.marked[row] = record
            record = record.cells
        if row == len(self):
            self.cells += record
        else:
            self.cells[row * CELLS : (row + 1) * CELLS] = record

    def slice(self, start: int, length: int) -> Block:
        part = Block(self.cells[start * CELLS : (start + length) * CELLS])
        rows = range(start, start + len(part))
        part.errors = {row - start: self.errors[row] for row in rows if row in self.errors}
        part.marked = {row - start: self.marked[row] for row in rows if row in self.marked}
        part.table = {name: values.slice(start, len(part)) for name, values in self.table.items()}
        part.column = self.column
        return part


def in_blocks(records: Iterable[Record]) -> Iterator[Block]:
    block = Block()
    try:
        for record in records:
            block.put(len(block), record)
            if len(block.cells) >= FULL_BLOCK * CELLS:
                yield block
                block = Block()
    except ParseError:
        if block.cells:  # what came before the failure is still good
            yield block
        raise
    if block.cells:
        yield block


def completes(puzzle: bytes, grid: bytes) -> bool:
    """Whether a full grid keeps every given of an unfinished one."""
    return 0 not in grid and 0 in puzzle and all(a in (0, b) for a, b in zip(puzzle, grid, strict=True))
