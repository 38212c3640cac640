"""A grid among words, perhaps after the puzzle restated and other tries, as in a model's reply."""

from __future__ import annotations

import re
from itertools import groupby
from typing import TYPE_CHECKING

from ninefold.formats.source import Source
from ninefold.formats.text.reader import read_lines

if TYPE_CHECKING:
    from ninefold.model.grid import Grid

FENCE = "```"
_THINKING = re.compile(r"(?s)\A.*</think>|<think>.*")
_DRESS = re.compile(
    r"""(?mx) ^[-*\ ]*[Rr]ow\ \d+\**:\**  # a row's label
    | (?<!\*)\*\*(?!\*)  # emphasis
    | \n[\ \t]*(?=\],?$) | \n[\ \t]+(?=(?:\[|"?\d+"?,?)$)  # the line end before an item of indented JSON
    """
)
_MARKUP = re.compile(r"</?\w+>|\\(?:begin|end)\{\w*\}(?:\{[|clr ]*\})?|\\boxed\{|(?<=[a-z*]):\**(?=\s)")
_TEX = re.compile(r"\\hline|\\\\|[&}$]")
_DIGITS = re.compile(r"""((?<!\w)[\dA-P]{16,}(?!\w)|\d(?:[ ,;|/\[\]"']*\d)*)(\.$)?""", re.MULTILINE)
_WORDS = re.compile(rf"\b(?![Rr]ow\b)[A-Za-z]+[a-z]{{2}}|[^\W\0-\x7f]|{FENCE}")


def last_grid(reply: str, side: int) -> Grid | None:
    """The last full grid after a text's thinking, or else the last grid."""

    def set_apart(run: re.Match[str]) -> str:
        cells = re.sub(r"\W", "", run[1])
        if len(cells) == side**2:
            return f"\n{FENCE}\n{cells}\n{FENCE}\n"
        return run[1] if len(cells) == side else run[0]  # a whole row needs no dot, so that is a full stop

    bare = _DRESS.sub(" ", _THINKING.sub("", reply))
    text, grids = _DIGITS.sub(set_apart, _TEX.sub(" ", _MARKUP.sub("\n", bare))), []
    for are_words, lines in groupby(text.splitlines(), lambda line: bool(_WORDS.search(line))):
        records = () if are_words else read_lines(enumerate(lines, 1), Source(grid=side, answers=True))
        grids += [record.grid for record in records if record.grid and record.grid.rules.side == side]
    return max(reversed(grids), key=lambda grid: all(grid.cells), default=None)
