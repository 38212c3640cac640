"""The textbook backtrackers. They fill cells row by row, trying 1 to 9, and deduce nothing.

Read the folder `kernel` in this order: location, board, recursive, stack.
"""

from ninefold.classic.compiled import Board, Location, Move, StackSudoku, Sudoku, solve_with_stack
from ninefold.classic.events import Event, GaveUpError

__all__ = [
    "Board",
    "Event",
    "GaveUpError",
    "Location",
    "Move",
    "StackSudoku",
    "Sudoku",
    "solve_with_stack",
]
