"""From the cells of one grid to a puzzle, or to the reason why it is not read."""

from collections.abc import Iterable
from dataclasses import dataclass, field, replace

import cv2
import numpy as np

from ninefold.engine.nine import native
from ninefold.errors import ParseError
from ninefold.model.grid import Grid
from ninefold.model.nine import CELLS, SIDE, cell_name
from ninefold.photo.cells import MARGIN, Cells
from ninefold.photo.givens import FEWEST_GIVENS, find_givens
from ninefold.photo.lettering import take_text
from ninefold.photo.marks import empty_the_boxes, read_marks, tell_by_size
from ninefold.photo.mesh import points_at, shape_of
from ninefold.photo.network import MARKS, PRINTED, WRITTEN, Array, digit_chances
from ninefold.photo.pages import Page
from ninefold.photo.settling import doubts, settled, solve
from ninefold.photo.variants import fainter_signs, further_rules, has_shapes
from ninefold.photo.walls import is_ruled_as_sudoku, missing_walls

_MOST_ILLEGIBLE = 12  # cells
_ORNATE = "Shapes in some cells were taken for ornament, and left out."
_IMPROPER = "This is no proper puzzle as plain Sudoku. Perhaps a digit was missed, or it has further rules."


@dataclass(frozen=True)
class Scan:
    """A grid as read. `doubtful` names the cells that were not read with confidence, and `changed` those of
    them in which the rules chose the second reading. `notes` has what else to tell, in sentences.
    """

    grid: Grid
    doubtful: tuple[str, ...]
    changed: tuple[str, ...]
    notes: tuple[str, ...]
    page: int | None
    pixels: Array = field(compare=False, repr=False)

    @property
    def picture(self) -> bytes:
        """The grid alone, straightened and upright, as a JPEG."""
        return cv2.imencode(".jpg", self.pixels[..., ::-1])[1].tobytes()

    def as_dict(self) -> dict[str, object]:
        return self.grid.as_dict() | {"doubtful": list(self.doubtful), "changed": list(self.changed)}


def scan_grid(cells: Cells, page: Page, variants: tuple[str, ...]) -> Scan | ParseError | None:
    """None for what is no Sudoku at all, such as a crossword or a table."""
    cells.turn_upright()
    contents, drawings = cells.read()
    if shape_of(cells.mesh) == (SIDE, SIDE):
        empty_the_boxes(cells, contents)
        tell_by_size(cells, contents)
    digits = (digit_chances(contents)[:, 1:].max(axis=1) > 0.8).sum()
    if shape_of(cells.mesh) != (SIDE, SIDE):
        is_puzzle = digits >= len(contents) / 8 or (drawings[:, 1] > 0.9).mean() > 0.5
        return _not_nine(*shape_of(cells.mesh)) if is_puzzle else None
    drawn = further_rules(cells, drawings, variants)
    if digits < 12 and not (is_ruled_as_sudoku(cells.grey) or drawn in ("cages", "irregular regions")):
        return None
    return _not_plain(f"{drawn} on it") if drawn else _puzzle(cells, contents, page, variants)


def _puzzle(cells: Cells, contents: Array, page: Page, variants: tuple[str, ...]) -> Scan | ParseError:
    marks = take_text(page.letters, cells.mesh, contents)
    if (digit_chances(contents).max(axis=1) < 0.5).sum() > _MOST_ILLEGIBLE:
        return ParseError("the grid's cells cannot be read as digits; it may be too blurred or too small")
    marked = [cell for cell in np.flatnonzero(contents.argmax(axis=1) == MARKS).tolist() if cell not in marks]
    filled = np.flatnonzero(contents[:, PRINTED].sum(axis=1) > 0.5).tolist()
    scan = _scan(cells, contents, marks | read_marks(cells, marked, filled), page.number)
    if variants or not _lacks_digits(scan.grid.cells):
        is_ornate = not variants and has_shapes(cells, contents)
        return replace(scan, notes=(*scan.notes, _ORNATE)) if is_ornate else scan
    if drawn := fainter_signs(cells, contents):
        return _not_plain(drawn)
    return replace(scan, notes=(*scan.notes, _IMPROPER))


def _lacks_digits(digits: bytes) -> bool:
    return CELLS - digits.count(0) < FEWEST_GIVENS or native.solve_one(digits)[0] > 1


def _hidden(cells: Cells, digits: Array) -> list[int]:
    """Cells that the picture's edge cuts, and empty ones that something seems to cover."""
    inner = points_at(cells.mesh, *[np.add.outer(np.arange(SIDE), [0.2, 0.8]).ravel()] * 2)
    hidden = ~cells.page.shows(inner).reshape(SIDE, 2, SIDE, 2).all(axis=(1, 3)).ravel()
    if not cells.is_drawn:
        hidden |= (digits == 0) & (missing_walls(cells.grey) >= (1 if solve(digits)[0] > 1 else 3))
    return np.flatnonzero(hidden).tolist()


def _not_nine(rows: int, columns: int) -> ParseError:
    if rows == columns:
        return ParseError(f"this grid is {rows}×{columns}; only 9×9 is read from pictures")
    return ParseError(f"found {rows} rows of {columns} cells; all of a 9×9 grid must be in view")


def _not_plain(drawn: str) -> ParseError:
    return ParseError(f"this grid has {drawn}; only plain Sudoku is read from pictures")


def _scan(cells: Cells, contents: Array, marks: dict[int, frozenset[int]], page: int | None) -> Scan:
    chances = digit_chances(contents)
    written, printed = contents[:, WRITTEN].sum(axis=1), contents[:, PRINTED].sum(axis=1)
    handwritten = written / (written + printed + 1e-9)
    first = chances.argmax(axis=1)
    digits = settled(chances, (handwritten < 0.5) | (first == 0))
    givens = find_givens(cells, digits, handwritten)
    changed = np.flatnonzero(digits != first).tolist()
    unread = [cell for cell in range(CELLS) if contents[cell].argmax() == MARKS and cell not in marks]
    hidden = _hidden(cells, digits)
    doubtful = doubts(chances, digits, givens, handwritten > 0.5).union(changed, unread, hidden)
    notes = [
        f"The rules chose {digits[cell] or 'empty'} for {cell_name(cell)}, which looks more like "
        f"{first[cell] or 'an empty cell'}."
        for cell in changed
    ]
    if unread:
        notes.append(f"Pencil marks could not be read, and were left out, in {', '.join(_names(unread))}.")
    if hidden:
        notes.append(f"Cut off or covered, it seems: {', '.join(_names(hidden))}.")
    board = cells.picture[MARGIN:-MARGIN, MARGIN:-MARGIN]
    return Scan(_grid(digits, givens, marks), _names(doubtful), _names(changed), tuple(notes), page, board)


def _grid(digits: Array, givens: Array, marks: dict[int, frozenset[int]]) -> Grid:
    """With marks there are always givens, so that a wrong mark cannot make the puzzle unsolvable."""
    pencilled = [() if digit else marks.get(cell, ()) for cell, digit in enumerate(digits)]
    is_position = any(pencilled) or digits[~givens].any()
    return Grid(digits, pencilled if any(pencilled) else None, Grid(digits * givens) if is_position else None)


def _names(cells: Iterable[int]) -> tuple[str, ...]:
    return tuple(map(cell_name, sorted(cells)))
