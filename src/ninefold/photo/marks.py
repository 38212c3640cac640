"""Small figures, each cut out, enlarged and read alone: pencil marks, and the tiny digits of some apps."""

from collections.abc import Iterator
from typing import NamedTuple

import cv2
import numpy as np

from ninefold.photo.cells import FINE, MIDDLE_THIRD, Cells
from ninefold.photo.network import (
    EMPTY,
    MARKS,
    OTHER,
    PATCH,
    PITCH,
    PRINTED,
    Array,
    classify,
    digit_chances,
    normalised,
)
from ninefold.photo.settling import SURE

_EDGE = 3  # pixels of a cell that are taken to be its walls
_SMALL = 0.36  # of a cell: the height below which a figure could be a digit or a mark
_ONE_LINE = 0.08  # of a cell: how far above or below their line figures stand
_KEYPADS = np.array([[1, 2, 3, 4, 5, 6, 7, 8, 9], [7, 8, 9, 4, 5, 6, 1, 2, 3]])


class _Figure(NamedTuple):
    """Its centre and size are in cells."""

    cell: int
    x: float
    y: float
    height: float
    width: float
    patch: Array


def tell_by_size(cells: Cells, contents: Array) -> None:
    """Mend `contents` where a cell has a small figure in its middle, which only the other cells explain:
    it is a digit if theirs are as small, and a pencil mark if they are much larger.
    """
    printed = 1 - contents[:, EMPTY] if cells.is_drawn else contents[:, PRINTED].sum(1) + contents[:, MARKS]
    figures = [list(_figures(cells, cell)) for cell in np.flatnonzero(printed > 0.5).tolist()]
    alone = [some[0] for some in figures if len(some) == 1]
    central = [figure for figure in alone if max(abs(figure.x - 0.5), abs(figure.y - 0.5)) < 0.13]
    if len(central) < 10:
        return
    usual = np.quantile([figure.height for figure in central], 0.75)
    crowds = [some for some in figures if len(some) > 1 and cells.is_drawn]  # on paper, a digit may be broken
    for figure in central + [max(some, key=lambda figure: figure.height) for some in crowds]:
        if figure.height < min(0.75 * usual, _SMALL):
            is_mark = 1 if figure.height < 0.65 * usual else 0.15  # a doubt, but no choice for the rules
            contents[figure.cell] *= 1 - is_mark
            contents[figure.cell, MARKS] += is_mark
    if tiny := [figure for figure in central if 0.75 * usual <= figure.height and usual < _SMALL]:
        for figure, chances in zip(tiny, _chances(tiny), strict=True):
            seen = contents[figure.cell]
            if cells.is_drawn or chances.argmax() == seen[PRINTED].argmax():
                seen *= 0.15  # the enlarged figure is far clearer
            seen[PRINTED] += chances * (1 - seen[PRINTED].sum())
            seen[EMPTY] = seen[PRINTED.stop :] = 0
    for figure in alone:
        if cells.is_drawn and figure.height > max(0.8 * usual, 7 * figure.width):  # a 1, or the text cursor
            contents[figure.cell] *= 0.6
            contents[figure.cell, EMPTY] += 0.4


def empty_the_boxes(cells: Cells, contents: Array) -> None:
    """On a screen, the outline of a box to type in is no blot. Its middle is plain paper."""
    if not cells.is_drawn:
        return
    middles = cells.insides[:, MIDDLE_THIRD, MIDDLE_THIRD]
    is_flat = np.ptp(middles, axis=(1, 2)).max(axis=1) < 8
    is_paper = abs(middles[:, 0, 0] - np.median(cells.papers, axis=0)).max(axis=1) < 30
    boxes = is_flat & is_paper & (contents[:, OTHER] > 0.02) & (contents[:, MARKS] < 0.5)
    contents[boxes] = np.arange(contents.shape[1]) == EMPTY


def read_marks(cells: Cells, marked: list[int], filled: list[int]) -> dict[int, frozenset[int]]:
    """The marks of those cells in which every one is legible."""
    seen = [figure for cell in marked for figure in _figures(cells, cell)]
    labels = _level_of_labels(cells, filled) if len(marked) > len(cells.insides) / 8 else None
    figures = [figure for figure in seen if labels is None or abs(figure.y - labels) > _ONE_LINE]
    bare = dict.fromkeys({f.cell for f in seen} - {f.cell for f in figures}, frozenset[int]())
    if not figures:
        return bare
    owners, chances = np.array([figure.cell for figure in figures]), _chances(figures)
    digits, sure = chances.argmax(axis=1) + 1, chances.max(axis=1) > SURE
    # Most apps give each digit a place, which is clearer than its shape.
    for keypad in _KEYPADS[:, [int(3 * figure.y) * 3 + int(3 * figure.x) for figure in figures]]:
        if sure.sum() >= 4 and (digits == keypad)[sure].mean() > 0.85:
            digits, sure = keypad, np.ones_like(sure)
            break
    legible = set(owners.tolist()) - set(owners[~sure].tolist())
    return bare | {cell: frozenset(digits[owners == cell].tolist()) for cell in legible}


def _level_of_labels(cells: Cells, filled: list[int]) -> float | None:
    """Where cells have a line of small print, such as their names. Unlike marks, it is beside digits too."""
    beside = [sorted(_figures(cells, cell, 0.17), key=lambda figure: figure.height)[:-1] for cell in filled]
    if sum(map(bool, beside)) <= 0.7 * len(filled):
        return None
    levels = np.array([figure.y for some in beside for figure in some])
    level = float(np.median(levels))
    return level if (abs(levels - level) < _ONE_LINE).mean() > 0.9 else None


def _chances(figures: list[_Figure]) -> Array:
    return digit_chances(classify(normalised(np.array([figure.patch for figure in figures]), 0))[0])[:, 1:]


def _lift_off_badges(ink: Array, colours: Array) -> None:
    """Within a solid disc, ink is what differs from the disc."""
    strongest = ink[6:-6, 6:-6].max()
    inked = ink > 0.25 * strongest
    for contour in cv2.findContours(inked.view(np.uint8), cv2.RETR_LIST, cv2.CHAIN_APPROX_SIMPLE)[0]:
        (x, y), radius = cv2.minEnclosingCircle(contour)
        if radius > 0.11 * FINE and cv2.contourArea(contour) > 0.82 * np.pi * radius**2:
            out = np.hypot(*(np.indices(ink.shape).T - (y, x)).T) - radius
            if inked[face := out < -3].mean() > 0.6:
                figure = abs(colours[face] - np.median(colours[face], axis=0)).mean(axis=1)
                ink[out < 2] = 0
                ink[face] = figure * strongest / max(figure.max(), 30)


def _figures(cells: Cells, cell: int, faintest: float = 0.33) -> Iterator[_Figure]:
    ink = cells.ink(cell)[_EDGE:-_EDGE, _EDGE:-_EDGE].copy()
    for wall in (1, FINE // 2), (FINE * 3 // 4, 1):
        ink -= cv2.morphologyEx(ink, cv2.MORPH_OPEN, np.ones(wall, np.uint8))
    if cells.is_drawn:
        _lift_off_badges(ink, cells.insides[cell, _EDGE:-_EDGE, _EDGE:-_EDGE])
    strongest = float(ink[6:-6, 6:-6].max()) + 1
    _, labels, boxes, _ = cv2.connectedComponentsWithStats((ink > faintest * strongest).view(np.uint8))
    for label, (left, top, width, height, _) in enumerate(boxes.tolist()):
        is_at_wall = (left == 0 or left + width == len(ink)) and (
            width < 5 or top == 0 or top + height == len(ink)
        )
        if label and height >= 0.09 * FINE and not is_at_wall:
            own = ink * cv2.dilate((labels == label).view(np.uint8), np.ones((3, 3), np.uint8))
            x, y, zoom = left + (width - 1) / 2, top + (height - 1) / 2, 0.55 * PITCH / height
            move = np.array([[zoom, 0, PATCH / 2 - x * zoom], [0, zoom, PATCH / 2 - y * zoom]])
            patch = 255 - cv2.warpAffine(own, move, (PATCH, PATCH))
            yield _Figure(cell, (x + _EDGE) / FINE, (y + _EDGE) / FINE, height / FINE, width / FINE, patch)
