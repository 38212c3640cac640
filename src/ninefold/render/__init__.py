"""Pictures and booklets."""

from __future__ import annotations

from ninefold.grid import as_grid
from ninefold.render.drawing import draw
from ninefold.render.markup import to_svg

TYPE_CHECKING = False
if TYPE_CHECKING:
    from ninefold.grid import GridLike


def svg(subject: GridLike, *, puzzle: GridLike | None = None) -> str:
    """A grid as SVG. With `puzzle`, the digits that it lacks are drawn as entered, not given."""
    return to_svg(draw(as_grid(subject), None if puzzle is None else as_grid(puzzle)))
