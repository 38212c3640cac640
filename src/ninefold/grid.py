# cython: boundscheck=True, wraparound=True, cdivision=False
"""The grid: the value that every part of Ninefold takes and gives."""

from __future__ import annotations

from functools import cache

import cython as cy

from ninefold.errors import ParseError
from ninefold.geometry import CELLS, DIGITS, HOUSES, SIDE, cell_name, house_name

TYPE_CHECKING = False
if TYPE_CHECKING:
    from collections.abc import Callable, Iterable, Iterator, Sequence
    from typing import Any, TypeAlias

    # A Grid, text in any layout, nine rows of nine numbers, or 81 numbers; in lists or in an array.
    GridLike: TypeAlias = "Grid | str | Iterable[Any]"

_RULE = "+-------+-------+-------+"
BOXED = (f"{_RULE}\n" + "| # # # | # # # | # # # |\n" * 3) * 3 + _RULE

_TO_TEXT = bytes.maketrans(bytes(range(10)), b".123456789")
_CELL_VALUES = cy.declare(dict, {value: value for value in range(10)})


@cy.cclass
class Grid:
    """An immutable 9×9 grid with 0 for an empty cell. It may break the rules of Sudoku.

    `cells` has the 81 values in reading order. `marks` has the pencil marks of each cell, or is None.
    """

    cells: bytes = cy.declare(bytes, visibility="readonly")
    marks: tuple[frozenset[int], ...] | None = cy.declare(object, visibility="readonly")

    def __init__(self, cells: Iterable[Any], marks: Iterable[Iterable[int]] | None = None) -> None:
        """Take nine rows of nine numbers, or 81 numbers. `marks` gives the pencil marks of each cell."""
        self.cells = cells if type(cells) is bytes and _are_cells(cells) else _checked_cells(cells)
        self.marks = None if marks is None else _checked_marks(marks)

    @staticmethod
    def parse(text: str) -> Grid:
        """Read the one puzzle in `text`, in any layout."""
        return _parser()(text)

    @property
    def line(self) -> str:
        """The 81 cells as text, with `.` for an empty one."""
        return self.cells.translate(_TO_TEXT).decode()

    def __getitem__(self, position: Sequence[int]) -> int:
        row, column = position
        if not (0 <= row < SIDE and 0 <= column < SIDE):
            raise IndexError(f"no cell at {row}, {column}: rows and columns run from 0 to 8")
        return self.cells[row * SIDE + column]

    def __iter__(self) -> Iterator[tuple[int, ...]]:
        """The rows."""
        return (tuple(self.cells[start : start + SIDE]) for start in range(0, CELLS, SIDE))

    def __array__(self, dtype: Any = None, copy: bool | None = None) -> Any:
        import numpy

        return numpy.array(list(self), dtype=dtype or numpy.uint8)

    def __eq__(self, other: object) -> bool:
        if not isinstance(other, Grid):
            return NotImplemented
        return self.cells == other.cells and self.marks == other.marks

    def __hash__(self) -> int:
        return hash(self.cells)

    def __reduce__(self) -> tuple[Any, ...]:
        return Grid, (self.cells, self.marks)

    def __repr__(self) -> str:
        if self.marks is None:
            return f"Grid.parse({self.line!r})"
        return f"Grid({list(self.cells)}, marks={[sorted(marks) for marks in self.marks]})"

    def __str__(self) -> str:
        return drawn(self.cells)

    def _repr_svg_(self) -> str:
        from ninefold.render import svg

        return svg(self)


@cache
def _parser() -> Callable[[str], Grid]:
    from ninefold.formats import parse

    return parse


def as_grid(puzzle: GridLike) -> Grid:
    if isinstance(puzzle, Grid):
        return puzzle
    return _parser()(puzzle) if isinstance(puzzle, str) else Grid(puzzle)


def drawn(cells: bytes, frame: str = BOXED, empty: str = ".") -> str:
    """A frame of ASCII text with a value in place of each `#`."""
    text = bytearray(frame, "ascii")
    symbols = iter(cells.translate(_TO_TEXT).replace(b".", empty.encode()))
    at: cy.Py_ssize_t
    for at in range(len(text)):
        if text[at] == ord("#"):
            text[at] = next(symbols)
    return text.decode()


def clashes(cells: Sequence[int]) -> Iterator[tuple[int, int, int]]:
    """Each two cells that hold one digit in one house, as (first cell, second cell, house)."""
    for house, members in enumerate(HOUSES):
        seen: dict[int, int] = {}
        for cell in members:
            if cells[cell] and seen.setdefault(cells[cell], cell) != cell:
                yield seen[cells[cell]], cell, house


def describe_clash(cells: Sequence[int], first: int, second: int, house: int) -> str:
    return f"{cell_name(first)} and {cell_name(second)} both hold {cells[first]} in {house_name(house)}"


@cy.cfunc
def _are_cells(cells: bytes) -> cy.bint:
    values: cy.p_uchar = cells
    highest: cy.uchar = 0
    for cell in range(len(cells)):
        highest = max(highest, values[cell])
    return len(cells) == 81 and highest <= 9


def _checked_cells(cells: Any) -> bytes:
    if isinstance(cells, str):
        raise ParseError("Grid takes numbers; read text with Grid.parse")
    values: list[Any] = _listed(cells, "a puzzle")
    if len(values) == SIDE:
        rows, values = values, []
        for number, row in enumerate(rows, 1):
            row = row if type(row) is list else _listed(row, f"row {number}")
            if len(row) != SIDE:
                raise ParseError(f"row {number} has {len(row)} cells, expected {SIDE}")
            values += row
    if len(values) != CELLS:
        raise ParseError(f"expected {SIDE} rows or {CELLS} cells, got {len(values)} items")
    checked = bytearray(CELLS)
    for cell in range(81):
        try:
            # Equal numbers hash alike, so 5.0 is found and 5.5 is not.
            checked[cell] = _CELL_VALUES[values[cell]]
        except (KeyError, TypeError):
            cause = f"{cell_name(cell)} is {values[cell]!r}, expected a whole number 0 to 9"
            raise ParseError(cause) from None
    return bytes(checked)


def _listed(items: Any, what: str) -> list[Any]:
    try:
        return list(items.tolist() if hasattr(items, "tolist") else items)
    except TypeError:
        raise ParseError(f"{what} must be a list or an array, not {type(items).__name__}") from None


def _checked_marks(marks: Iterable[Iterable[int]]) -> tuple[frozenset[int], ...]:
    sets = tuple(map(frozenset, marks))
    if len(sets) != CELLS or not frozenset().union(*sets).issubset(DIGITS):
        raise ParseError(f"pencil marks must be {CELLS} sets of the digits 1 to 9")
    return sets
