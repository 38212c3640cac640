"""Puzzles that are already in memory: lists, arrays, and the columns of data frames."""

from __future__ import annotations

from ninefold.errors import ParseError
from ninefold.formats.scanning import highest, scan_strings
from ninefold.geometry import CELLS, SIDE
from ninefold.grid import Grid, as_grid

TYPE_CHECKING = False
if TYPE_CHECKING:
    from typing import Any

SHAPES = ((CELLS,), (SIDE, SIDE))
HUGE = 1e15  # a puzzle that was taken for a number
AT_A_TIME = 1 << 16  # between two looks at Ctrl-C


def as_cells(puzzles: Any) -> memoryview:
    """81 values from 0 to 9 for each puzzle, in one buffer. A contiguous array of bytes is not copied."""
    if isinstance(puzzles, (str, Grid)):
        raise ParseError("expected several puzzles, such as a list; this is one")
    if hasattr(puzzles, "columns"):
        puzzles = _puzzle_column(puzzles)
    if type(puzzles).__module__.startswith("pandas") and not hasattr(puzzles.array, "__arrow_array__"):
        puzzles = puzzles.to_numpy()
    if hasattr(puzzles, "__arrow_c_stream__") or hasattr(puzzles, "__arrow_c_array__"):
        from ninefold.formats.arrow import column_cells

        return column_cells(puzzles)
    if hasattr(puzzles, "__array__"):
        array = puzzles.__array__()
        if array.dtype.kind in "iuf" and not (array.ndim == 1 and (array > HUGE).any()):
            return _array_cells(array)
        puzzles = array.tolist()
    elif isinstance(puzzles, memoryview):
        if puzzles.format == "B" and puzzles.nbytes and (puzzles.shape or ())[1:] in SHAPES:
            flat = puzzles.cast("B") if puzzles.c_contiguous else memoryview(puzzles.tobytes())
            if highest(flat) <= SIDE:
                return flat
        puzzles = puzzles.tolist()
    return listed_cells(puzzles)


def checked(puzzle: Any, index: int) -> bytes:
    """The cells of one puzzle of a batch."""
    try:
        if isinstance(puzzle, bytes) and puzzle.isascii() and max(puzzle, default=0) > SIDE:
            puzzle = puzzle.decode()
        if isinstance(puzzle, (int, float)) and puzzle > HUGE:
            raise ParseError("this is a number, not text, so digits are lost; read the column as text")
        return as_grid(puzzle).cells
    except ParseError as error:
        raise ParseError(f"puzzle at index {index}: {error.cause}", None, error.line, error.column) from None


def listed_cells(puzzles: Any) -> memoryview:
    try:
        remaining = iter(puzzles)
    except TypeError:
        raise ParseError(f"expected several puzzles, such as a list, not {type(puzzles).__name__}") from None
    from itertools import islice

    cells = bytearray()
    while some := list(islice(remaining, AT_A_TIME)):
        more, doubts = scan_strings(some, Grid)
        for row in doubts:
            more[row * CELLS : (row + 1) * CELLS] = checked(some[row], len(cells) // CELLS + row)
        cells += more
    return memoryview(cells)


def _array_cells(array: Any) -> memoryview:
    import numpy

    if array.shape[1:] not in SHAPES and array.shape != (0,):
        raise ParseError(f"expected an array of shape (n, {CELLS}) or (n, {SIDE}, {SIDE}), not {array.shape}")
    with numpy.errstate(invalid="ignore"):
        small = numpy.ascontiguousarray(array, numpy.uint8)
    cells = small.reshape(-1).data
    if highest(cells) > SIDE or (array.dtype != small.dtype and not numpy.array_equal(small, array)):
        index = int(((small > SIDE) | (small != array)).argmax()) // CELLS
        checked(array[index], index)
    return cells


def _puzzle_column(frame: Any) -> Any:
    """The puzzles of a whole data frame: a cell in each column, or else the column that holds them."""
    names = list(getattr(frame, "column_names", frame.columns))
    if len(names) == CELLS:
        return frame.__array__()
    from ninefold.formats.headers import choose_column
    from ninefold.formats.source import Source

    samples = [[str(value) for value in frame[name][:20]] for name in names]
    return frame[names[choose_column([str(name) for name in names], samples, Source())]]
