"""A place on the board, and the order in which the search visits places."""

import cython

from ninefold.classic.kernel.bounds import Int, check_range


@cython.final
@cython.cclass
class Location:
    """A row and a column, each from 0 to 8."""

    row = cython.declare(Int, visibility="readonly")
    column = cython.declare(Int, visibility="readonly")

    def __init__(self, row: Int, column: Int) -> None:
        check_range(row, column, 0)
        self.row = row
        self.column = column

    @cython.ccall
    @cython.inline
    def next(self) -> Location | None:  # noqa: F821
        """The cell to the right, or the first of the next row, or None after the last cell."""
        return cython.cast(Location, READING_ORDER[self.row * 9 + self.column + 1])

    def __str__(self) -> str:
        return f"{self.row}, {self.column}"

    def __repr__(self) -> str:
        return f"Location({self})"

    def __eq__(self, other: object) -> bool:
        return isinstance(other, Location) and (self.row, self.column) == (other.row, other.column)

    def __hash__(self) -> int:
        return hash((self.row, self.column))

    def __reduce__(self) -> tuple[object, ...]:
        return Location, (self.row, self.column)


# Made once, since a long search asks for the next location a hundred million times.
READING_ORDER = cython.declare(tuple, (*[Location(r, c) for r in range(9) for c in range(9)], None))
