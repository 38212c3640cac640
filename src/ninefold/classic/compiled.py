# cython: auto_pickle=False
"""The files of `kernel`, which the build joins here and compiles as one module."""

import cython  # noqa: F401

from ninefold.classic.kernel.board import Board
from ninefold.classic.kernel.location import Location
from ninefold.classic.kernel.recursive import Sudoku
from ninefold.classic.kernel.stack import Move, StackSudoku, solve_with_stack

__all__ = ["Board", "Location", "Move", "StackSudoku", "Sudoku", "solve_with_stack"]
