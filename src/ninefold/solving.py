"""Solve one puzzle or many, and count or list solutions."""

from __future__ import annotations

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


# Puzzles in one worker's share: enough to keep the lanes full, and few enough to spread the work.
_SMALLEST_SHARE, _LARGEST_SHARE = 400, 32768


def solve(puzzle: GridLike) -> Result:
    """Solve a puzzle, and find out whether the solution is unique."""
    grid = as_grid(puzzle)
    count, cells = native.solve_one(grid.cells)
    return Result(grid, STATUS_OF_COUNT[count], None if cells is None else Grid(cells))


def solve_many(
    puzzles: Iterable[GridLike], threads: int | None = None, executor: Executor | None = None
) -> Batch:
    """Solve strs, Grids, a table's column, or an (n, 81) or (n, 9, 9) array, on every core by default."""
    from ninefold.formats import as_cells

    cells = memoryview(as_cells(puzzles))
    counts, solved = bytearray(len(cells) // CELLS), native.room_for(len(cells))
    shares = _shares(len(counts), worker_count(threads, executor))

    def cells_in(buffer: bytearray | memoryview, share: slice) -> memoryview:
        return memoryview(buffer)[share.start * CELLS : share.stop * CELLS]

    def solve_in_place(share: slice) -> None:
        native.solve_into(
            cells_in(cells, share), memoryview(counts)[share], cells_in(solved, share), should_stop
        )

    if executor is None:
        for _ in ordered_map(solve_in_place, shares, threads=threads):
            pass
    else:
        chunks = (cells_in(cells, share) for share in shares)
        for index, answers in enumerate(ordered_map(solve_cells, chunks, threads=threads, executor=executor)):
            counts[shares[index]], cells_in(solved, shares[index])[:] = answers
    return Batch(counts, solved)


def _shares(size: int, workers: int) -> list[slice]:
    """Equal shares, the same number for each worker."""
    parts = workers * -(-size // (workers * _LARGEST_SHARE))
    parts = max(min(parts, size // _SMALLEST_SHARE), 1)
    return [slice(size * part // parts, size * (part + 1) // parts) for part in range(parts)]


def count_solutions(puzzle: GridLike, limit: int = 1_000_000) -> int:
    """The number of solutions, or `limit` if there are more."""
    if limit < 1:
        raise ValueError(f"limit must be at least 1, not {limit}")
    return native.count_one(as_grid(puzzle).cells, min(limit, 2**64 - 1), should_stop)


def solutions(puzzle: GridLike) -> Iterator[Grid]:
    """Every solution once, each found when it is asked for."""
    return map(Grid, native.SolutionIterator(as_grid(puzzle).cells))
