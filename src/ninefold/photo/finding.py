"""Find grids by growing them.

A mesh starts as one square. In each round it is widened by a ring of cells, its lines are drawn to the
picture's, and it keeps the rows and columns that lines really run through. So it follows slant and curl,
needs no outer border, and ends with the grid's own size.
"""

from typing import NamedTuple

import cv2
import numpy as np
from numpy.lib.stride_tricks import sliding_window_view

from ninefold.model.nine import SIDE
from ninefold.photo.lines import bent, cells_of_boxes, fitted, snapped, trust_in
from ninefold.photo.mesh import (
    Pyramid,
    cell_size,
    contains,
    divided,
    is_grainless,
    overlap,
    shape_of,
    smoothed,
    upright,
    widened,
)
from ninefold.photo.network import PITCH, Array
from ninefold.photo.squares import squares
from ninefold.photo.tiles import centred_on_tiles, grid_of_tiles
from ninefold.photo.walls import THICKER, WALL_RIM, box_lines, wall_weights

_SMALLEST_CELL, _LARGEST_SIDE = 7, 27
_FIRST_TRIES, _FURTHER_TRIES = 30, 5  # starts that may come to nothing, before and after a 9×9 grid is found
_TRIES_IN_ONE_PLACE = 3
_FAIR_FIT, _GOOD_FIT = 0.65, 0.94  # the share of walls that lie on the picture's


class _Found(NamedTuple):
    mesh: Array
    fit: float

    @property
    def merit(self) -> float:
        """The cells that fit, where an oblong, which may be part or may have strayed, counts for less."""
        rows, columns = shape_of(self.mesh)
        return self.fit**2 * (rows * columns if rows == columns else 0.85 * min(rows * columns, SIDE * SIDE))

    @property
    def is_final(self) -> bool:
        rows, columns = shape_of(self.mesh)
        return (rows == columns == SIDE or min(rows, columns) > SIDE) and self.fit > _GOOD_FIT


def find_grids(grey: Array) -> list[Array]:
    """The mesh of each grid of 4×4 or more, the largest first."""
    found = _search(grey)
    if not any(grid.is_final for grid in found) and not is_grainless(grey, 0.55):
        reach = np.ones((max(grey.shape) // 50 + 3,) * 2, np.uint8)  # a shadow's edge can pass for a line
        found += _search(
            cv2.divide(grey, cv2.morphologyEx(cv2.blur(grey, (3, 3)), cv2.MORPH_CLOSE, reach), scale=200)
        )
    return sorted(_distinct(found), key=lambda mesh: -cell_size(mesh) * len(mesh))


def _search(grey: Array) -> list[_Found]:
    pyramid, tries = Pyramid(grey), _FIRST_TRIES
    found: list[_Found] = []
    for square in (starts := squares(grey)):
        around = [grid for grid in found if contains(grid.mesh, square.mean(axis=(0, 1)))]
        alike = [grid for grid in around if _is_part(square, grid.mesh)]
        if len(alike) >= _TRIES_IN_ONE_PLACE or any(grid.is_final for grid in around):
            continue
        tries -= 1
        if grid := _grid_from(square, pyramid):
            found.append(grid)
            if shape_of(grid.mesh) == (SIDE, SIDE) and grid.fit > _FAIR_FIT:
                is_large = cell_size(grid.mesh) * SIDE > min(grey.shape) / 3
                tries = _FURTHER_TRIES if is_large else _FIRST_TRIES // 2
        if not tries:
            break
    return _by_tiles(found, starts, pyramid)


def _by_tiles(found: list[_Found], starts: list[Array], pyramid: Pyramid) -> list[_Found]:
    """The edges of tiles that stand far apart lead to no grid, to one of another size, or to one askew."""
    tiled = None if any(grid.is_final for grid in found) else grid_of_tiles(starts)
    if tiled is not None and pyramid.is_drawn(tiled):
        found = [
            grid for grid in found if shape_of(grid.mesh) == (SIDE, SIDE) or not overlap(grid.mesh, tiled)
        ]
        found.append(_Found(tiled, _FAIR_FIT))
    return [
        grid._replace(mesh=centred_on_tiles(grid.mesh, starts)) if _is_on_screen(grid.mesh, pyramid) else grid
        for grid in found
    ]


def _is_on_screen(mesh: Array, pyramid: Pyramid) -> bool:
    is_level = np.ptp(mesh[..., 0], axis=0).max() + np.ptp(mesh[..., 1], axis=1).max() < 0.1 * cell_size(mesh)
    return shape_of(mesh) == (SIDE, SIDE) and is_level and pyramid.is_drawn(mesh)


def _is_part(square: Array, mesh: Array) -> bool:
    """Whether it has the size of one of its cells or boxes."""
    return any(abs(cell_size(square) / cell_size(mesh) / cells - 1) < 0.3 for cells in (1, 3))


def _distinct(found: list[_Found]) -> list[Array]:
    """Of those found in one place, the best."""
    kept: list[Array] = []
    for mesh, _ in sorted(found, key=lambda grid: (-grid.merit, -cell_size(grid.mesh))):
        if not any(overlap(mesh, other) > 0.1 for other in kept):
            kept.append(mesh)
    return kept


def _grid_from(square: Array, pyramid: Pyramid) -> _Found | None:
    """The square is taken for a whole grid, then for a cell, then for a box."""
    if shape_of(whole := _grown(divided(square, SIDE), pyramid)) == (SIDE, SIDE):
        return _finished(whole, pyramid)
    first = _grown(square, pyramid)
    if min(shape_of(first)) >= 4:
        return _finished(first, pyramid)
    are_boxes = shape_of(first) == (3, 3)
    for boxes in (first, square) if are_boxes else (square,):
        if min(shape_of(mesh := _grown(divided(boxes, 3), pyramid))) >= SIDE:
            return _finished(mesh, pyramid)
    if min(shape_of(whole)) >= SIDE:
        return _finished(whole, pyramid)
    mesh = cells_of_boxes(upright(first if are_boxes else widened(square)), pyramid)
    if are_boxes or all(walls[3:7:3].mean(axis=1).min() > 0.85 for walls in snapped(mesh, pyramid)[1:]):
        return _Found(mesh, 0.5)
    return None


def _finished(mesh: Array, pyramid: Pyramid) -> _Found:
    if min(shape_of(mesh)) < max(shape_of(mesh)) == SIDE:  # a sharp curl may have stopped it
        further = _grown(bent(mesh, pyramid), pyramid, supple=True)
        mesh = further if shape_of(further) == (SIDE, SIDE) else mesh
    return _Found(*fitted(upright(_nine_within(mesh, pyramid)), pyramid))


def _grown(mesh: Array, pyramid: Pyramid, supple: bool = False) -> Array:
    seen: list[tuple[int, int]] = []
    while seen.count(shape_of(mesh)) < 2 and 0 < max(shape_of(mesh)) <= _LARGEST_SIDE:
        if cell_size(mesh) < _SMALLEST_CELL:
            return mesh[:1, :1]
        seen.append(shape_of(mesh))
        mesh, level, plumb = snapped(widened(mesh), pyramid)
        columns, rows = _longest_run(_ruled(level[1:-1])), _longest_run(_ruled(plumb[1:-1]))
        if not (rows and columns):
            return mesh[:1, :1]
        mesh = smoothed(mesh[rows, columns], trust_in(level, plumb)[rows, columns])
        mesh = bent(mesh, pyramid) if supple else mesh
    return mesh


def _ruled(walls: Array) -> Array:
    """The share of lines that cross each strip. Every other one is not enough: those are half cells."""
    return np.minimum(walls.mean(axis=0), 1.6 * np.minimum(walls[::2].mean(axis=0), walls[1::2].mean(axis=0)))


def _longest_run(shares: Array) -> slice | None:
    """The lines around the longest run of strips that are mostly ruled."""
    ends = np.flatnonzero(np.diff(np.r_[False, shares > 0.45, False])).reshape(-1, 2)
    return max(
        (slice(start, end + 1) for start, end in ends), key=lambda run: run.stop - run.start, default=None
    )


def _nine_within(mesh: Array, pyramid: Pyramid) -> Array:
    """Buttons, a caption or a spreadsheet's headings can pass for more rows. The lines tell."""
    rows, columns = shape_of(mesh)
    if not SIDE <= min(rows, columns) <= SIDE + 2 or rows == columns == SIDE:
        return mesh
    level, plumb = map(box_lines, wall_weights(pyramid.straightened(mesh, PITCH, WALL_RIM)))
    across, down = map(_ruled, snapped(mesh, pyramid)[1:])
    top, left = (
        int(np.argmax(np.log(thickness) + 2 * sliding_window_view(ruled, SIDE).sum(axis=1)))
        for thickness, ruled in ((level, down), (plumb, across))
    )
    is_boxed = min(level[top], plumb[left]) > THICKER
    is_nearly_nine = min(rows, columns) == SIDE and max(rows, columns) <= SIDE + 2
    is_whole = is_boxed or is_nearly_nine or (_ends_there(down, top) and _ends_there(across, left))
    return mesh[top : top + SIDE + 1, left : left + SIDE + 1] if is_whole else mesh


def _ends_there(ruled: Array, first: int) -> bool:
    """Whether the strips on either side of nine are far less ruled than any of them."""
    beside = [ruled[strip] for strip in (first - 1, first + SIDE) if 0 <= strip < len(ruled)]
    return bool(max(beside, default=0) < 0.85 * ruled[first : first + SIDE].min())
