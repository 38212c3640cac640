"""What solving gives back."""

from __future__ import annotations

from enum import StrEnum

import cython as cy
from cython.cimports.cpython.buffer import Py_buffer, PyObject_GetBuffer

from ninefold.geometry import CELLS
from ninefold.grid import Grid, clashes, describe_clash

TYPE_CHECKING = False
if TYPE_CHECKING:
    from collections.abc import Iterator
    from typing import Any


class Status(StrEnum):
    UNSOLVABLE = "unsolvable"
    UNIQUE = "unique"
    MULTIPLE = "multiple"
    INVALID = "invalid"


STATUS_OF_COUNT = (Status.UNSOLVABLE, Status.UNIQUE, Status.MULTIPLE)


@cy.cclass
class Result:
    """A puzzle, its status, and its solution: of several, the first in reading order."""

    puzzle: Grid = cy.declare(object, visibility="readonly")
    status: Status = cy.declare(object, visibility="readonly")
    solution: Grid | None = cy.declare(object, visibility="readonly")

    def __init__(self, puzzle: Grid, status: Status, solution: Grid | None) -> None:
        self.puzzle, self.status, self.solution = puzzle, status, solution

    @property
    def reason(self) -> str | None:
        """The two givens that clash, where that is why there is no solution."""
        if self.solution is None:
            for clash in clashes(self.puzzle.cells):
                return describe_clash(self.puzzle.cells, *clash)
        return None

    def __reduce__(self) -> tuple[Any, ...]:
        return Result, (self.puzzle, self.status, self.solution)

    def __eq__(self, other: object) -> bool:
        return isinstance(other, Result) and self.__reduce__() == other.__reduce__()

    def __hash__(self) -> int:
        return hash(self.puzzle)

    def __repr__(self) -> str:
        return f"Result(status={self.status.value!r}, solution={self.solution!r})"


@cy.cclass
class Solutions:
    """A Grid or None for each puzzle. As an array it is (n, 81) bytes, with zeros in place of None."""

    _cells: bytearray

    def __init__(self, cells: bytearray) -> None:
        self._cells = cells

    def __len__(self) -> int:
        return len(self._cells) // CELLS

    def __getitem__(self, index: int | slice) -> Any:
        starts = range(0, len(self._cells), CELLS)
        if isinstance(index, slice):
            return [self._grid_at(start) for start in starts[index]]
        return self._grid_at(starts[index])

    def __iter__(self) -> Iterator[Grid | None]:
        return map(self._grid_at, range(0, len(self._cells), CELLS))

    def _grid_at(self, start: int) -> Grid | None:
        return Grid(bytes(self._cells[start : start + CELLS])) if self._cells[start] else None

    def __getbuffer__(self, buffer: cy.pointer[Py_buffer], flags: cy.int) -> None:
        # A memoryview can be sliced to no rows, but not cast to them.
        rows = memoryview(self._cells or bytearray(CELLS)).cast("B", (len(self) or 1, CELLS))
        PyObject_GetBuffer(rows[: len(self)], buffer, flags)

    def __reduce__(self) -> tuple[Any, ...]:
        return Solutions, (self._cells,)

    def __eq__(self, other: object) -> bool:
        return isinstance(other, Solutions) and self.__reduce__() == other.__reduce__()

    def __repr__(self) -> str:
        return f"<Solutions of {len(self):,} puzzles>"


class Batch:
    """The answers to many puzzles, in their order. `numpy.asarray` takes both parts uncopied."""

    __slots__ = ("counts", "solutions")

    def __init__(self, counts: bytearray, solutions: bytearray) -> None:
        self.counts = counts  # 0, 1, or 2 for several
        self.solutions = Solutions(solutions)

    def __len__(self) -> int:
        return len(self.counts)

    def __repr__(self) -> str:
        tally = (f"{self.counts.count(count):,} {status}" for count, status in enumerate(STATUS_OF_COUNT))
        return f"<Batch: {', '.join(tally)}>"
