"""The cells of a found grid: cut out, turned the right way up, and shown to the network."""

from functools import cached_property

import cv2
import numpy as np
from numpy.lib.stride_tricks import sliding_window_view

from ninefold.photo.mesh import Pyramid
from ninefold.photo.network import (
    MARKS,
    PATCH,
    PITCH,
    RIM,
    Array,
    classify,
    digit_chances,
    ink_of,
    normalised,
)

FINE = 3 * PITCH  # pixels to a cell in the straightened picture, enough for pencil marks
MARGIN = FINE // 4
MIDDLE_THIRD = slice(FINE // 3, -FINE // 3)
_HANDICAPS = 0, 0.03, 0.03, 0.03, 0.08, 0.08, 0.08, 0.08  # of each way that a grid can lie
_PAPER = 200  # the grey that paper is brought to
_NUDGES = (-2, -1), (1, -2), (2, 1), (-1, 2)


class Cells:
    """`picture` is the straightened grid, in colour, with a MARGIN around it."""

    def __init__(self, page: Pyramid, mesh: Array) -> None:
        self.page, self.mesh, self.picture = page, mesh, page.straightened(mesh, FINE, MARGIN)
        self._cut()

    def _cut(self) -> None:
        small = cv2.resize(self.picture, None, fx=PITCH / FINE, fy=PITCH / FINE, interpolation=cv2.INTER_AREA)
        self.grey = cv2.cvtColor(small, cv2.COLOR_RGB2GRAY)
        self.is_drawn = self.page.is_drawn(self.mesh)
        is_paper = not self.is_drawn and self.grey.mean() < cv2.medianBlur(self.grey, 15).mean()
        self._light = _light_on(self.grey) if is_paper else None
        if self._light is not None:
            small = _lit(small, self._light, _PAPER)
        # Red on blue can be one grey, so a cell is read in one colour where that is much clearer.
        self._planes = [cv2.cvtColor(small, cv2.COLOR_RGB2GRAY), *cv2.split(small)]
        strengths = np.array([ink_of(_patches(plane))[1] for plane in self._planes])
        self._clearest = (strengths * [[1.5], [1], [1], [1]] + [[25], [0], [0], [0]]).argmax(axis=0)
        self.strengths = strengths[self._clearest, range(strengths.shape[1])]
        self.usual_strength = float(np.quantile(self.strengths, 0.87))

    def patches(self, nudge: tuple[int, int] = (0, 0)) -> Array:
        choices = np.array([_patches(plane, nudge) for plane in self._planes])
        return choices[self._clearest, range(len(self._clearest))]

    def turn_upright(self) -> None:
        """By the digits themselves, since the turn that a camera records is often stale, and some mirror."""
        inkiest = self.patches()[np.argsort(-self.strengths)[:20]]
        legible: list[float] = []
        for way, handicap in enumerate(_HANDICAPS):
            contents = _seen(inkiest, way, self.usual_strength)
            if not way and contents[:, MARKS].mean() > 0.6:  # the digits may be tiny
                inkiest = np.array([cv2.resize(patch[10:-10, 10:-10], patch.shape) for patch in inkiest])
                contents = _seen(inkiest, way, self.usual_strength)
            chances = digit_chances(contents)
            legible.append(chances[:, 1:].max(axis=1).sum() / max((1 - chances[:, 0]).sum(), 8) - handicap)
            if max(legible) > (0.96 if way < 3 else 0.88):
                break
        if way := int(np.argmax(legible)):
            self.mesh, self.picture = _turned(self.mesh, way), _turned(self.picture, way).copy()
            self._cut()

    def read(self) -> tuple[Array, Array]:
        """The chances of each cell's contents and drawings. An unclear cell is looked at again, nudged."""
        contents, drawings = classify(normalised(self.patches(), self.usual_strength))
        unclear = np.argsort(contents.max(axis=1))[: min((contents.max(axis=1) < 0.97).sum(), 16)]
        if len(unclear):
            again = np.concatenate([self.patches(nudge)[unclear] for nudge in _NUDGES])
            looks = classify(normalised(again, self.usual_strength))[0].reshape(
                len(_NUDGES), len(unclear), -1
            )
            contents[unclear] = (2 * contents[unclear] + looks.sum(axis=0)) / (2 + len(looks))
        return contents, drawings

    @cached_property
    def insides(self) -> Array:
        """Each cell in colour and in even light, FINE pixels wide."""
        return _by_cell(self.picture if self._light is None else _lit(self.picture, self._light, _PAPER))

    @cached_property
    def shades(self) -> Array:
        """The colour behind each cell's digit, in the light that fell on it."""
        return _paper_of(_by_cell(self.picture))

    @cached_property
    def papers(self) -> Array:
        """The colour behind each cell's digit."""
        return _paper_of(self.insides)

    def ink(self, cell: int) -> Array:
        """How far each pixel of a cell is from its paper's colour, if that is the way its digits are."""
        change = self.insides[cell] - self.papers[cell]
        lighter = cv2.cvtColor(change, cv2.COLOR_RGB2GRAY)
        sign = 1 if (lighter[14:-14, 14:-14] ** 3).sum() > 0 else -1  # not misled by a rounded corner
        return cv2.cvtColor(abs(change), cv2.COLOR_RGB2GRAY) * (sign * lighter >= 0)


def _by_cell(picture: Array) -> Array:
    board = picture[MARGIN:-MARGIN, MARGIN:-MARGIN]
    return board.reshape(len(board) // FINE, FINE, -1, FINE, 3).swapaxes(1, 2).reshape(-1, FINE, FINE, 3)


def _paper_of(insides: Array) -> Array:
    return np.median(insides[:, 12:-12:5, 12:-12:5], axis=(1, 2)).astype(np.float32)


def _seen(patches: Array, way: int, usual_strength: float) -> Array:
    return classify(normalised(np.array([_turned(patch, way) for patch in patches]), usual_strength))[0]


def _turned(picture: Array, way: int) -> Array:
    """Four turns, then the same in a mirror."""
    return np.rot90(picture if way < 4 else picture[:, ::-1], way)


def _light_on(paper: Array) -> Array:
    """Closing dark ink over leaves the light, with the edges of its shadows."""
    return cv2.morphologyEx(cv2.medianBlur(paper, 3), cv2.MORPH_CLOSE, np.ones((15, 15), np.uint8))


def _lit(picture: Array, light: Array, level: float) -> Array:
    """As if the light were everywhere at one level."""
    return cv2.divide(
        picture, cv2.cvtColor(cv2.resize(light, picture.shape[1::-1]), cv2.COLOR_GRAY2RGB), scale=level
    )


def _patches(plane: Array, nudge: tuple[int, int] = (0, 0)) -> Array:
    top, left = (MARGIN * PITCH // FINE - RIM + shift for shift in nudge)
    return sliding_window_view(plane[top:, left:], (PATCH, PATCH))[::PITCH, ::PITCH].reshape(-1, PATCH, PATCH)
