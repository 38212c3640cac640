"""Reading and writing puzzles in every layout. docs/formats.md has the rules."""

from ninefold.formats.arrays import as_cells
from ninefold.formats.blocks import Block
from ninefold.formats.reading import parse, read

__all__ = ["Block", "as_cells", "parse", "read"]
