"""Where an app draws its cells as tiles, their middles say more than the edges do, of which a gap has two."""

import numpy as np
from numpy.lib.stride_tricks import sliding_window_view

from ninefold.model.nine import SIDE
from ninefold.photo.mesh import cell_size, centres, contains, widened
from ninefold.photo.network import Array

_ASTRAY = 0.08  # of a cell


def grid_of_tiles(squares: list[Array]) -> Array | None:
    """The mesh of squares like the first, if they stand nine by nine, with at most a keypad beside them."""
    size = cell_size(squares[0]) if squares else 1
    columns, rows = (_strips(places, size) for places in _middles(squares, size).T)
    if min(len(columns), len(rows)) != SIDE or max(len(columns), len(rows)) > SIDE + 1:
        return None
    across, down = (_lines(strips, strips[:SIDE]) for strips in (columns, rows))
    return None if across is None or down is None else np.dstack(np.meshgrid(across, down))


def centred_on_tiles(mesh: Array, squares: list[Array]) -> Array:
    """A level 9×9 mesh, moved where its rows or columns are not those of the squares of a cell's size."""
    size, around, own = cell_size(mesh), widened(mesh), centres(mesh)
    middles = _middles(squares, size)
    middles = middles[[contains(around, middle) for middle in middles]]
    axes, is_astray = [mesh[0, :, 0], mesh[:, 0, 1]], False
    for axis, expected in enumerate((own[0, :, 0], own[:, 0, 1])):
        lines = _lines(_strips(middles[:, axis], size), expected)
        if lines is not None and abs((lines[1:] + lines[:-1]) / 2 - expected).max() > _ASTRAY * size:
            axes[axis], is_astray = lines, True
    return np.dstack(np.meshgrid(*axes)) if is_astray else mesh


def _middles(squares: list[Array], size: float) -> Array:
    alike = [square for square in squares if 0.6 < cell_size(square) / size < 1.2]
    return np.array([square.mean(axis=(0, 1)) for square in alike]).reshape(-1, 2)


def _strips(places: Array, size: float) -> Array:
    """Where many tiles stand in line."""
    places = np.sort(places)
    strips = np.split(places, np.flatnonzero(np.diff(places) > 0.2 * size) + 1)
    return np.array([np.median(strip) for strip in strips if len(strip) > SIDE // 2])


def _lines(strips: Array, expected: Array) -> Array | None:
    """Those around nine strips whose steps are the same from either end, as with a keypad they are not."""
    if len(strips) < SIDE:
        return None
    runs, pitch = sliding_window_view(strips, SIDE), np.median(np.diff(strips))
    steps = np.diff(runs) / pitch
    lopsided = abs(steps - steps[:, ::-1]).max(axis=1)
    best = np.argmin(lopsided + _ASTRAY * abs(runs - expected).mean(axis=1) / pitch)
    if lopsided[best] > _ASTRAY or abs(steps[best] - 1).max() > 0.4:
        return None
    return np.r_[
        runs[best, 0] - pitch / 2, (runs[best, 1:] + runs[best, :-1]) / 2, runs[best, -1] + pitch / 2
    ]
