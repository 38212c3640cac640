"""Puzzles of our own, with the figures that SukakuExplainer gives when kept to the 1.2.1 techniques."""

from pathlib import Path

_ROWS = [line.split("\t") for line in Path(__file__).with_name("rated.tsv").read_text().splitlines()[1:]]
RATED = {puzzle: tuple(map(float, figures)) for puzzle, *figures in _ROWS}


def rated(er):
    return next(puzzle for puzzle, figures in RATED.items() if figures[0] == er)
