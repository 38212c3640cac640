"""Signs of further rules, with which a grid must not be solved as a plain one."""

from collections.abc import Collection

import cv2
import numpy as np

from ninefold.model.nine import CELLS, HOUSES, SIDE
from ninefold.photo.cells import FINE, MIDDLE_THIRD, Cells
from ninefold.photo.mesh import centres, widened
from ninefold.photo.network import (
    DRAWINGS,
    EMPTY,
    MARKS,
    PRINTED,
    RIM,
    Array,
    classify,
    digit_chances,
    normalised,
)
from ninefold.photo.walls import linked, wall_weights

_FEWEST_CLUES = 4  # around a grid
_FEWEST_STRIPE_EDGES = 12  # two lines that cross have eight
_CAGES, _LINES = DRAWINGS.index("cages"), DRAWINGS.index("lines")
_ROW, _COLUMN = np.divmod(np.arange(CELLS), SIDE)
_DIAGONALS = (_ROW == _COLUMN) | (_ROW + _COLUMN == SIDE - 1)
_WINDOWS = (_ROW % 4 > 0) & (_COLUMN % 4 > 0)
_NEIGHBOURS = abs(_ROW[:, None] - _ROW) + abs(_COLUMN[:, None] - _COLUMN) <= 1


def further_rules(cells: Cells, drawings: Array, variants: Collection[str]) -> str | None:
    """What is drawn on the grid, such as "cages", that the named variants do not account for."""
    drawn = drawings > 0.9
    if "diagonal" in variants:
        drawn[_DIAGONALS] = False
    if (
        drawn[:, _LINES] & (cells.strengths < 6)
    ).sum() >= 3:  # none crosses these: it is the grid's own dashes
        drawn[:, _LINES] = False
    drawn[[cell for cell in np.flatnonzero(drawn[:, 1:].any(axis=1)) if _is_hatched(cells.insides[cell])]] = 0
    enclosed = [cell for cell in np.flatnonzero(drawn[:, _LINES]) if _is_enclosed(cells.insides[cell])]
    if 2 * len(enclosed) > drawn[:, _LINES].sum():  # fewer could be the bulbs of thermometers
        drawn[enclosed, _LINES] = False
    if drawn[:, _CAGES].any():
        drawn[:, _CAGES] &= _without_box_edges(cells)[:, _CAGES] > 0.5
    seen = drawn[:, 1:].sum(axis=0)
    seen[_LINES - 1] -= 0 if cells.is_drawn else 2  # a crease can pass for a short line
    if seen.max() >= 2:  # each of them takes up two cells at least
        return DRAWINGS[1 + seen.argmax()]
    if cells.is_drawn and _has_band(cells):
        return DRAWINGS[_LINES]
    for variant, name, shaded in ("diagonal", "diagonals", _DIAGONALS), ("windoku", "windows", _WINDOWS):
        if variant not in variants and _stands_out(cells.shades.sum(axis=1), shaded):
            return f"shaded {name}"
    return "irregular regions" if _is_jigsaw(cells) else None


def _without_box_edges(cells: Cells) -> Array:
    """The drawings, with each cell's side at a box's edge made like its other: a gap passes for a cage."""
    patches, side = cells.patches(), RIM + 5
    for view, place in (patches, _ROW % 3), (patches.swapaxes(1, 2), _COLUMN % 3):
        view[place == 0, :side] = view[place == 0, ::-1][:, :side]
        view[place == 2, -side:] = view[place == 2, ::-1][:, -side:]
    return classify(normalised(patches, cells.usual_strength))[1]


def _has_band(cells: Cells) -> bool:
    """Whether an even band joins the middles of two neighbours. The network overlooks a broad, pale one."""
    board = cells.insides.reshape(SIDE, SIDE, FINE, FINE, 3)
    for rows in board, board.transpose(1, 0, 3, 2, 4):
        spans = np.concatenate([rows[:, :-1, :, -19:-7], rows[:, 1:, :, 7:19]], axis=3).astype(int)
        band, flanks = spans[:, :, FINE // 2], spans[:, :, [18, -18], 11:13]
        is_even = np.ptp(band, axis=2).max(axis=2) < 12
        is_apart = abs(flanks - band[:, :, None, 11:13]).max(axis=4).min(axis=(2, 3)) > 20
        for row, column in np.argwhere(is_even & is_apart):
            if not all(map(_is_enclosed, rows[row, column : column + 2])):
                return True
    return False


def _is_enclosed(inside: Array) -> bool:
    """Whether no edge runs from a cell's middle to its walls. A line's does, but not a disc's or a ring's."""
    edges = cv2.morphologyEx(inside, cv2.MORPH_GRADIENT, np.ones((3, 3), np.uint8)).max(axis=2) > 12
    parts = cv2.connectedComponents(np.pad(edges[4:-4, 4:-4], 4, constant_values=True).view(np.uint8))[1]
    return parts[0, 0] not in parts[MIDDLE_THIRD, MIDDLE_THIRD]


def _is_hatched(inside: Array) -> bool:
    """Whether every walk around a cell's middle meets more stripes than lines or a cage would explain."""
    grey = cv2.cvtColor(inside, cv2.COLOR_RGB2GRAY)
    for inset in 7, 12, 17, 22:
        walk = np.concatenate([np.rot90(grey, turns)[inset, inset:-inset] for turns in range(4)])
        low, high = np.quantile(walk, [0.1, 0.9])
        if high - low < 8 or np.count_nonzero(np.diff(walk > (low + high) / 2)) < _FEWEST_STRIPE_EDGES:
            return False
    return True


def fainter_signs(cells: Cells, contents: Array) -> str | None:
    """What could be mere ornament, but explains a grid that is no proper puzzle without it."""
    if has_shapes(cells, contents):
        return "shapes on it"
    # Beside a grid with an ordinary number of digits, they are a keypad, a caption or the next article.
    is_sparse = (digit_chances(contents)[:, 0] < 0.5).sum() < (24 if cells.is_drawn else 20)
    return "clues or rules written around it" if is_sparse and _has_clues_around(cells) else None


def has_shapes(cells: Cells, contents: Array) -> bool:
    """Whether several cells without digits are not plain. On paper, stains would pass for shapes."""
    blank = np.flatnonzero((digit_chances(contents)[:, 1:].max(axis=1) < 0.6) & (contents[:, MARKS] < 0.9))
    return (
        cells.is_drawn
        and sum((cells.ink(cell)[14:-14, 14:-14] > 15).mean() > 0.02 for cell in blank.tolist()) >= 3
    )


def _has_clues_around(cells: Cells) -> bool:
    """Words above a grid are only its title."""
    mesh = widened(cells.mesh)
    is_outside = np.pad(np.zeros((SIDE, SIDE), bool), 1, constant_values=True)
    around = np.flatnonzero(is_outside & cells.page.shows(centres(mesh)))
    if len(around) < _FEWEST_CLUES:
        return False
    contents = classify(normalised(Cells(cells.page, mesh).patches()[around], cells.usual_strength))[0]
    numbers = contents[:, PRINTED].sum(axis=1) + contents[:, MARKS]
    return bool((np.where(around < SIDE + 2, numbers, 1 - contents[:, EMPTY]) > 0.9).sum() >= _FEWEST_CLUES)


def _stands_out(shade: Array, shaded: Array) -> bool:
    """Whether nearly every step out of the shaded cells is a step the same way in shade, while the rest are
    no chequerboard.
    """
    steps = shade[:, None] - shade
    out, rest = (steps[_NEIGHBOURS & start[:, None] & ~shaded] for start in (shaded, ~shaded))
    return bool(max((out > 12).mean(), (out < -12).mean()) > 0.85 and (abs(rest) > 12).mean() < 0.5)


def _is_jigsaw(cells: Cells) -> bool:
    """Whether thick walls, or colours, part the grid into regions of nine cells that are not its houses."""
    level, plumb = (walls[1:-1] for walls in wall_weights(cells.grey))
    weights = np.zeros((CELLS, CELLS))
    above, left = np.flatnonzero(_ROW < SIDE - 1), np.flatnonzero(_COLUMN < SIDE - 1)
    weights[above, above + SIDE], weights[left, left + 1] = level.ravel(), plumb.T.ravel()
    thin, thick = np.quantile([level, plumb], [0.3, 0.87])
    tints = abs(cells.shades[:, None] - cells.shades).sum(axis=2)
    for joined in weights + weights.T <= (thin + thick) / 2, tints < 15:
        regions = [tuple(np.flatnonzero(group)) for group in linked(joined & _NEIGHBOURS)]
        if sum(len(region) == SIDE and region not in HOUSES for region in regions) >= 3:
            return True
    return False
