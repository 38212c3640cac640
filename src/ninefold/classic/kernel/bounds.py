"""Compiled code does not check its indexes, so every public method checks its arguments here."""

import cython

# A whole number that the compiler keeps in a register. Unlike cython.int, it refuses 5.5.
from cython import Py_ssize_t as Int

__all__ = ["Int", "check_range"]


@cython.cfunc
@cython.inline
@cython.exceptval(-1)
def check_range(row: Int, col: Int, digit: Int) -> cython.bint:
    if not (0 <= row <= 8 and 0 <= col <= 8 and 0 <= digit <= 9):
        raise range_error(row, col, digit)
    return True


@cython.cfunc
def range_error(row: Int, col: Int, digit: Int) -> object:
    """Apart from the check, which is then small enough to cost next to nothing."""
    for index in row, col:
        if not 0 <= index <= 8:
            return IndexError(f"rows and columns run from 0 to 8, not {index}")
    return ValueError(f"a cell holds a digit from 1 to 9, or 0 for empty, not {digit}")
