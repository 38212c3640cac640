"""Backtracking by recursion: the call stack remembers the way back."""

import cython

from ninefold.classic.kernel.location import Location
from ninefold.classic.kernel.search import Search


@cython.final
@cython.cclass
class Sudoku(Search):
    """A puzzle and its recursive solver. Start it with `solve(Location(0, 0))`."""

    @cython.ccall
    @cython.exceptval(-1)
    def solve(self, location: Location | None) -> cython.bint:
        """Fill every empty cell from `location` on. If that is impossible, leave the board as it was."""
        self._count_call(location)
        if self.board.has_clash:
            return False  # the givens themselves break the rules
        if location is None:
            return True  # we are past the last cell, so the board is full
        board, row, column = self.board, location.row, location.column
        if board.get(row, column) != 0:
            return self.solve(location.next())  # a given: nothing to choose

        for digit in range(1, 10):
            if board.is_allowed(row, column, digit):
                self._place(location, digit)
                if self.solve(location.next()):
                    return True
                self._erase(location, digit)  # it led nowhere, so try the next digit

        self._count_backup(location)  # no digit works here, so an earlier choice was wrong
        return False
