"""Tell givens from a player's entries: by handwriting, or by how an app or a book sets them apart."""

from collections.abc import Iterator

import cv2
import numpy as np

from ninefold.model.nine import HOUSES, SIDE
from ninefold.photo.cells import Cells
from ninefold.photo.network import Array
from ninefold.photo.settling import solve
from ninefold.photo.walls import linked

FEWEST_GIVENS = 17  # in a proper puzzle
_NEARLY_ENOUGH = 13


def find_givens(cells: Cells, digits: Array, handwritten: Array) -> Array:
    """Which cells hold givens; every filled one where the picture does not tell.

    `handwritten` is the chance of that for each cell. A difference in style counts where the digits of one
    style are a proper puzzle. Handwriting and colour count even where they are not.
    """
    filled = digits > 0
    if filled.sum() < 2:
        return filled
    colours, *others = _styles(cells, filled)
    plain, printed = colours[0], filled & (handwritten < 0.5)
    if printed.sum() >= _NEARLY_ENOUGH and (handwritten[filled] > 0.95).any():
        for styles in [colours] if solve(digits * printed)[0] else [colours, *others]:
            if len(styles) > 1 and _is_proper(digits * (both := styles[0] & (handwritten < 0.95))):
                return both
        return _completed(printed, digits, _singly(filled & ~printed & (handwritten < 0.99)))
    splits = [(style, styles) for styles in (colours, *others) for style in styles if (style != filled).any()]
    unsplit = plain if plain.sum() >= FEWEST_GIVENS else filled
    givens = next(_proper_styles(splits, digits), unsplit)
    if others and not solve(digits * givens)[0]:  # a mistake may be set apart by its background alone
        rests = [givens & ~paper for paper in others[-1] if _is_lit(digits[paper])]
        return max((rest for rest in rests if _is_proper(digits * rest)), key=np.sum, default=givens)
    return givens


def _proper_styles(splits: list[tuple[Array, list[Array]]], digits: Array) -> Iterator[Array]:
    """The likeliest first. Each style comes with the others of its kind."""
    proper = [style for style, _ in splits if _is_proper(digits * style)]
    # Where a few digits are picked out, as mistakes are, the rest may still be of two styles.
    proper = [style for style in proper if _is_part(digits, style, proper[0])] + proper
    # A digit that is missing from the first was only lit up, if another style takes it in.
    yield from (
        style for style in proper if (style >= proper[0]).all() and _is_lit(digits[style ^ proper[0]])
    )
    yield from proper
    for style, styles in splits:
        lit = [other for other in styles if _is_lit(digits[other])]
        if style.sum() >= _NEARLY_ENOUGH and lit:
            givens = _completed(style, digits, lit + _singly(np.any(lit, axis=0)))
            if _is_proper(digits * givens):
                yield givens


def _is_part(digits: Array, part: Array, whole: Array) -> bool:
    """Whether it lies within the whole, and lacks too many digits for that to be chance."""
    return bool((part <= whole).all()) and len(set(digits[whole & ~part])) > SIDE // 2


def _singly(cells: Array) -> list[Array]:
    return list(np.eye(len(cells), dtype=bool)[cells])


def _is_lit(digits: Array) -> bool:
    """Apps recolour every 5 when one is chosen, and a given that an entry clashes with."""
    return len(set(digits)) == 1


def _completed(givens: Array, digits: Array, additions: list[Array]) -> Array:
    """With an addition that makes a proper puzzle of them, unless another would make a different one."""
    if _is_proper(digits * givens):
        return givens
    choices = [givens | addition for addition in additions if _is_proper(digits * (givens | addition))]
    return choices[0] if len({solve(digits * choice)[1] for choice in choices}) == 1 else givens


def _is_proper(digits: Array) -> bool:
    return int(np.count_nonzero(digits)) >= FEWEST_GIVENS and solve(digits)[0] == 1


def _styles(cells: Cells, filled: Array) -> Iterator[list[Array]]:
    """The digits in groups, the plainest first: by colour, and on a screen by shade, weight and paper."""
    inks, weights = map(np.array, zip(*(_pen(cells, cell) for cell in range(len(filled))), strict=True))
    ink, paper = (
        cv2.cvtColor(rgb[None] / np.float32(255), cv2.COLOR_RGB2Lab)[0] for rgb in (inks, cells.papers)
    )
    hues = ink[:, 1:]
    yield _groups(hues, filled, 11, np.hypot(*hues.T))
    if cells.is_drawn:  # on paper, light and shade would pass for styles
        yield _groups(ink, filled, 11, -abs(ink - paper)[:, 0])
        yield _groups(np.log(weights)[:, None], filled, 0.1, -weights)
        yield _groups(hues, filled, 30, np.hypot(*hues.T))  # ink may let a highlight show through
        papers = _groups(paper, np.ones_like(filled), 2.5, paper[:, 0])
        # A highlight, or the rest of the grid, takes in empty cells or a whole house. Givens do not.
        yield [group for group in papers if filled[group].all() and not group[np.array(HOUSES)].all(1).any()]


def _pen(cells: Cells, cell: int) -> tuple[Array, float]:
    """The colour of a digit's ink, and the width of its strokes."""
    ink, colours = cells.ink(cell)[14:-14, 18:-18], cells.insides[cell, 14:-14, 18:-18]
    edges = np.hypot(cv2.Sobel(ink, -1, 1, 0), cv2.Sobel(ink, -1, 0, 1)).sum() / 8
    core = ink >= 0.85 * ink.max()
    # The hue is that of whole strokes, since a screen gives their two sides fringes of opposite colours.
    strokes = cv2.dilate(core.view(np.uint8), np.ones((1, 9), np.uint8)) > 0
    change = (colours[strokes] - cells.papers[cell]).mean(axis=0)
    colour = cells.papers[cell] + change * (ink[core].mean() + 1e-3) / (ink[strokes].mean() + 1e-3)
    return colour.clip(0, 255).astype(np.float32), (2 * ink.sum() + 1) / (edges + 1)


def _groups(looks: Array, among: Array, gap: float, rank: Array) -> list[Array]:
    """Cells that look alike, in that no `gap` parts them, in order of their mean `rank`."""
    alike = (np.linalg.norm(looks[:, None] - looks, axis=2) < gap) & among & among[:, None]
    return sorted(linked(alike), key=lambda group: rank[group].mean())
