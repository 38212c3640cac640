"""The same search without recursion: a stack of moves remembers the way back."""

from typing import Any

import cython

from ninefold.classic.kernel.board import Board
from ninefold.classic.kernel.bounds import Int, check_range
from ninefold.classic.kernel.location import READING_ORDER, Location
from ninefold.classic.kernel.search import Search


@cython.final
@cython.cclass
class Move:
    """A digit written in a cell."""

    location = cython.declare(Location, visibility="readonly")
    digit = cython.declare(Int, visibility="readonly")

    def __init__(self, row: Int, column: Int, digit: Int) -> None:
        check_range(row, column, digit)
        self.location = READING_ORDER[row * 9 + column]
        self.digit = digit

    @property
    def row(self) -> int:
        return self.location.row

    @property
    def column(self) -> int:
        return self.location.column

    def __repr__(self) -> str:
        return f"Move({self.location}, {self.digit})"

    def __eq__(self, other: object) -> bool:
        return isinstance(other, Move) and (self.location, self.digit) == (other.location, other.digit)

    def __hash__(self) -> int:
        return hash((self.location, self.digit))

    def __reduce__(self) -> tuple[object, ...]:
        return Move, (self.row, self.column, self.digit)


# Made once, like the locations.
MOVES = cython.declare(tuple, tuple([Move(r, c, d) for r in range(9) for c in range(9) for d in range(10)]))


@cython.cfunc
@cython.inline
def move_at(location: Location, digit: Int) -> Move:
    return cython.cast(Move, MOVES[(location.row * 9 + location.column) * 10 + digit])


@cython.final
@cython.cclass
class StackSudoku(Search):
    """A puzzle and its iterative solver. Each arrival at a cell counts as a call, as it is in Sudoku."""

    def solve(self) -> bool:
        """Fill every empty cell. If that is impossible, leave the board as it was."""
        board = self.board
        location: Location | None = Location(0, 0)
        self._count_call(location)
        if board.has_clash:
            return False  # the givens themselves break the rules

        stack: list[Move] = []
        digit: Int = 1  # the next one to try at this location
        while location is not None:
            row, column = location.row, location.column
            if board.get(row, column) == 0:
                while digit <= 9 and not board.is_allowed(row, column, digit):
                    digit += 1
                if digit > 9:  # no digit works here, so take back the last move and carry on from it
                    self._count_backup(location)
                    if not stack:
                        return False
                    move: Move = stack.pop()
                    self._erase(move.location, move.digit)
                    location, digit = move.location, move.digit + 1
                    continue
                self._place(location, digit)
                stack.append(move_at(location, digit))
            location, digit = location.next(), 1
            self._count_call(location)
        return True  # we are past the last cell, so the board is full


def solve_with_stack(board: Board, **options: Any) -> Board | None:
    """Fill the board and return it, or None if it has no solution. The options are those of Sudoku."""
    search = StackSudoku(board, **options)
    return search.board if search.solve() else None
