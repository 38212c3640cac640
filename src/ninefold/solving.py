"""Solve one puzzle or many, and count or list solutions."""

from __future__ import annotations

import cython as cy

from ninefold.engine import native, solve_cells
from ninefold.geometry import CELLS
from ninefold.grid import Grid, as_grid
from ninefold.parallel import ordered_map, should_stop, worker_count
from ninefold.results import STATUS_OF_COUNT, Batch, Result

TYPE_CHECKING = False
if TYPE_CHECKING:
    from collections.abc import Iterable, Iterator
    from concurrent.futures import Executor

    from ninefold.grid import GridLike

_solve_one = native.solve_one
_new = object.__new__


@cy.cfunc
def _solved_grid(cells: bytes) -> Grid:
    """A Grid of the engine's own output, which needs no checking."""
    grid = _new(Grid)
    grid._cells, grid._marks = cells, None
    return grid


def solve(puzzle: GridLike) -> Result:
    """Solve a puzzle, and find out whether the solution is unique."""
    grid = as_grid(puzzle)
    count, cells = _solve_one(grid._cells)
    return Result(grid, STATUS_OF_COUNT[count], None if cells is None else _solved_grid(cells))


def solve_many(
    puzzles: Iterable[GridLike], threads: int | None = None, executor: Executor | None = None
) -> Batch:
    """Solve strs, Grids, a table's column, or an (n, 81) or (n, 9, 9) array, on every core by default."""
    from ninefold.formats import as_cells

    cells = memoryview(as_cells(puzzles))
    counts, solved = bytearray(len(cells) // CELLS), bytearray(len(cells))
    spans = list(_spans(len(counts), worker_count(threads, executor)))

    def cells_in(buffer: bytearray | memoryview, span: slice) -> memoryview:
        return memoryview(buffer)[span.start * CELLS : span.stop * CELLS]

    def solve_in_place(span: slice) -> None:
        native.solve_into(
            cells_in(cells, span), memoryview(counts)[span], cells_in(solved, span), should_stop
        )

    if executor is None:
        for _ in ordered_map(solve_in_place, spans, threads=threads):
            pass
    else:
        chunks = (cells_in(cells, span) for span in spans)
        for index, answers in enumerate(ordered_map(solve_cells, chunks, threads=threads, executor=executor)):
            counts[spans[index]], cells_in(solved, spans[index])[:] = answers
    return Batch(counts, solved)


def _spans(size: int, workers: int) -> Iterator[slice]:
    """Large shares at first, to keep the lanes full; then smaller, so that workers end together."""
    start = 0
    while start < size:
        share = size if workers == 1 else min(max((size - start) // (2 * workers), 1024), 65536)
        yield slice(start, min(start + share, size))
        start += share


def count_solutions(puzzle: GridLike, limit: int = 1_000_000) -> int:
    """The number of solutions, or `limit` if there are more."""
    if limit < 1:
        raise ValueError(f"limit must be at least 1, not {limit}")
    return native.count_one(as_grid(puzzle).cells, min(limit, 2**64 - 1), should_stop)


def solutions(puzzle: GridLike) -> Iterator[Grid]:
    """Every solution once, each found when it is asked for."""
    return map(Grid, native.SolutionIterator(as_grid(puzzle).cells))
