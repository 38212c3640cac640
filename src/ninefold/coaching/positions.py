"""Positions: how a step changes one, and which solutions one still allows."""

from __future__ import annotations

from itertools import islice

from ninefold.geometry import DIGITS, peers_of
from ninefold.grid import Grid
from ninefold.logic import steps
from ninefold.solving import solutions, solve

TYPE_CHECKING = False
if TYPE_CHECKING:
    from collections.abc import Iterable, Iterator

    from ninefold.logic import Step, Watcher
    from ninefold.logic.step import Candidate

# With several solutions logic is bound to stall, and the harder chains would take long to find that out.
_TECHNIQUES_IF_AMBIGUOUS = 8.4


def with_digit(grid: Grid, cell: int, digit: int) -> Grid:
    """The filled cells of a grid with one changed, or emptied by 0."""
    return Grid(grid.cells[:cell] + bytes([digit]) + grid.cells[cell + 1 :])


def changed(grid: Grid, placements: Iterable[Candidate], eliminations: Iterable[Candidate] = ()) -> Grid:
    """The grid once a player has written these digits and tidied the pencil marks, if there are any."""
    cells, gone = bytearray(grid.cells), set(eliminations)
    for cell, digit in placements:
        cells[cell] = digit
        gone.update((peer, digit) for peer in peers_of(cell))
    if grid.marks is None or all(cells):
        return Grid(bytes(cells))
    marks = [
        [digit for digit in digits if not cells[cell] and (cell, digit) not in gone]
        for cell, digits in enumerate(grid.marks)
    ]
    return Grid(bytes(cells), marks)


def after(step: Step) -> Grid:
    return changed(step.grid, step.placements, step.eliminations)


def allowed(grid: Grid, cell: int) -> set[int]:
    """The digits that neither the filled cells nor the cell's pencil marks rule out."""
    marked = grid.marks[cell] if grid.marks else None
    return set(marked or DIGITS) - {grid.cells[peer] for peer in peers_of(cell)}


def against_marks(grid: Grid, solution: Grid) -> list[int]:
    """The cells whose pencil marks lack the digit that they have in a solution."""
    return [
        cell
        for cell, marks in enumerate(grid.marks or ())
        if marks and not grid.cells[cell] and solution.cells[cell] not in marks
    ]


def completions(grid: Grid) -> Iterator[Grid]:
    """The solutions that keep within the pencil marks, which the engine does not look at."""
    result = solve(grid)
    if result.solution is None:
        return
    if result.status == "unique":
        yield from [] if against_marks(grid, result.solution) else [result.solution]
    elif not any(grid.marks or ()):
        yield from solutions(grid)
    else:
        from ninefold.coaching.within_marks import solutions_within_marks

        yield from solutions_within_marks(grid)


def fork(grid: Grid) -> tuple[int, int, int] | None:
    """A cell and the digits that two solutions have there, or None if there is only one solution."""
    found = [solution.cells for solution in islice(completions(grid), 2)]
    if len(found) < 2:
        return None
    return next((cell, a, b) for cell, (a, b) in enumerate(zip(*found, strict=True)) if a != b)


def deductions(grid: Grid, watcher: Watcher | None = None) -> Iterator[Step]:
    """The steps from a position without mistakes, for as far as logic goes."""
    if solve(grid).status == "unique":
        return steps(grid, unique=True, watcher=watcher)
    return steps(grid, max_rating=_TECHNIQUES_IF_AMBIGUOUS if fork(grid) else None, watcher=watcher)
