"""Pictures and booklets. SVG needs nothing else; PNG and PDF need the `print` extra."""

from ninefold.render.files import ENDINGS, PAPERS, PER_PAGE, save
from ninefold.render.pictures import png, svg

__all__ = ["ENDINGS", "PAPERS", "PER_PAGE", "png", "save", "svg"]
