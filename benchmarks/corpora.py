"""Puzzles as (n, 81) arrays, for the benchmarks. None of this uses Ninefold."""

import numpy as np


def cells_of(lines):
    text = "".join(line[:81] for line in lines).replace(".", "0")
    return np.frombuffer(text.encode(), np.uint8).reshape(-1, 81) - ord("0")


def line_of(cells):
    return (cells + ord("0")).tobytes().decode().replace("0", ".")


def shuffled(puzzles, size, random):
    """`size` of the puzzles, each under a random symmetry. None repeats before all have been used."""

    def orders(*shape):
        return random.random((size, *shape)).argsort(axis=-1)

    picks = np.resize(random.permutation(len(puzzles)), size)
    rows, columns = ((orders(3)[:, :, None] * 3 + orders(3, 3)).reshape(size, 9) for _ in range(2))
    cells = rows[:, :, None] * 9 + columns[:, None, :]
    cells = np.where(random.random((size, 1, 1)) < 0.5, cells, cells.transpose(0, 2, 1)).reshape(size, 81)
    labels = np.hstack([np.zeros((size, 1), int), orders(9) + 1]).astype(np.uint8)
    return np.take_along_axis(labels, np.take_along_axis(puzzles[picks], cells, axis=1), axis=1)


def are_solutions(puzzles, solutions):
    """Whether each solution keeps its puzzle's givens and has every digit in every house."""
    rows = solutions.reshape(-1, 9, 9)
    boxes = solutions.reshape(-1, 3, 3, 3, 3).transpose(0, 1, 3, 2, 4).reshape(-1, 9, 9)
    return ((puzzles == 0) | (puzzles == solutions)).all() and all(
        (np.sort(houses) == np.arange(1, 10)).all() for houses in (rows, rows.transpose(0, 2, 1), boxes)
    )
