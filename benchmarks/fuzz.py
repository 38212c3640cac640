"""Fuzz the engine: the single and batch paths must agree, answers must check, and no grid may be slow.

python benchmarks/fuzz.py --grids 1000000 --givens 12 22
"""

import argparse
import time

import numpy as np
from corpora import are_solutions, line_of

import ninefold

ROW, COLUMN = np.divmod(np.arange(81), 9)
HOUSES_OF_CELL = np.stack([ROW, 9 + COLUMN, 18 + ROW // 3 * 3 + COLUMN // 3], axis=1)


def random_givens(random, size, fewest, most):
    """Grids with random givens that do not clash; a cell that no digit fits stays empty."""
    grids, used = np.zeros((size, 81), np.uint8), np.zeros((size, 27), np.uint16)
    givens = random.integers(fewest, most + 1, size)
    order = random.permuted(np.tile(np.arange(81, dtype=np.uint8), (size, 1)), axis=1)
    for step in range(most):
        rows = np.flatnonzero(givens > step)
        cells = order[rows, step]
        houses = rows[:, None], HOUSES_OF_CELL[cells]
        free = ~np.bitwise_or.reduce(used[houses], axis=1)[:, None] >> np.arange(1, 10) & 1
        digits = ((free * (1 + random.random(free.shape))).argmax(axis=1) + 1) * free.any(axis=1)
        grids[rows, cells] = digits
        used[houses] |= (1 << digits[:, None]).astype(np.uint16)
    return grids


def near_valid(random, size, fewest, most):
    """Parts of full grids, half of them with one cell overwritten at random."""
    full = np.asarray(ninefold.solve_many(random_givens(random, size, 8, 8)).solutions)
    ranks = random.permuted(np.tile(np.arange(81), (size, 1)), axis=1)
    grids = full * (ranks < random.integers(fewest, most + 1, (size, 1)))
    grids[np.arange(size // 2), random.integers(0, 81, size // 2)] = random.integers(1, 10, size // 2)
    return random.permutation(grids)


def examine(grids):
    """Check every path on these grids. Return the time and line of the slowest, and the total time."""
    batch = ninefold.solve_many(grids, threads=1)
    counts, solutions = np.asarray(batch.counts), np.asarray(batch.solutions)
    assert are_solutions(grids[counts > 0], solutions[counts > 0])
    assert not solutions[counts == 0].any()
    slowest, total = (0.0, ""), 0.0
    for index, (cells, count, solution) in enumerate(zip(grids, batch.counts, solutions, strict=True)):
        grid = ninefold.Grid(cells.tobytes())
        start = time.perf_counter()
        result = ninefold.solve(grid)
        seconds = time.perf_counter() - start
        total += seconds
        if seconds > slowest[0]:
            slowest = seconds, line_of(cells)
        assert result.status == ("unsolvable", "unique", "multiple")[count], grid.line
        assert not count or result.solution.cells == solution.tobytes(), grid.line
        if index % 200 == 0:
            listed = sum(1 for _ in zip(range(500), ninefold.solutions(grid), strict=False))
            assert ninefold.count_solutions(grid, 500) == listed and min(listed, 2) == count, grid.line
    return slowest, total


def main():
    parser = argparse.ArgumentParser(description=__doc__.splitlines()[0])
    parser.add_argument("--grids", type=int, default=100_000)
    parser.add_argument("--givens", type=int, nargs=2, default=(0, 81), metavar=("FEWEST", "MOST"))
    parser.add_argument("--seed", type=int, default=1)
    args = parser.parse_args()
    random = np.random.default_rng(args.seed)
    for kind in (random_givens, near_valid):
        sizes = [min(50_000, args.grids - done) for done in range(0, args.grids, 50_000)]
        slowest, totals = zip(*(examine(kind(random, size, *args.givens)) for size in sizes), strict=True)
        seconds, line = max(slowest)
        mean = sum(totals) / args.grids
        print(f"{kind.__name__}: all agree; mean {mean * 1e6:.1f} µs, slowest {seconds * 1e3:.1f} ms: {line}")


if __name__ == "__main__":
    main()
