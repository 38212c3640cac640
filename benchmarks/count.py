"""Time `count_solutions` beside other solvers on sparse grids, in ms for the first million solutions."""

import argparse
from functools import partial

import numpy as np
from corpora import cells_of, line_of
from peers import add_peers, ask, best_times, print_heading, print_row, timed

import ninefold

LIMIT = 1_000_000


def sparse_grids(givens, size, random):
    """Generated puzzles cut down to so many givens, where that leaves a million solutions."""
    lines = []
    for puzzle in ninefold.generate(1000 * size, seed=int(random.integers(2**32)), threads=1):
        cells = cells_of([puzzle.line])[0]
        cells[random.permutation(np.flatnonzero(cells))[givens:]] = 0
        if ninefold.count_solutions(line_of(cells), LIMIT) == LIMIT:
            lines.append(line_of(cells))
        if len(lines) == size:
            break
    return lines


def time_own(line):
    return timed(ninefold.count_solutions, line, LIMIT)[0]


def time_peer(line, command):
    seconds, counts = ask(command, "count", "FILE", LIMIT, lines=[line])
    assert counts == [str(LIMIT)], "the solvers disagree"
    return seconds


def main():
    parser = argparse.ArgumentParser(description=__doc__)
    add_peers(parser)
    parser.add_argument("--grids", type=int, default=5, help="for each number of givens")
    parser.add_argument("--seed", type=int)
    args = parser.parse_args()
    random = np.random.default_rng(args.seed)
    peers = [name for name, _ in args.peer]
    print_heading("Givens", *peers, "`count_solutions`", "Least gain on one grid")
    for givens in 0, 8, 14, 17:
        rows = [
            best_times(
                {"own": partial(time_own, line)} | {n: partial(time_peer, line, c) for n, c in args.peer}, 1
            )
            for line in sparse_grids(givens, args.grids if givens else 1, random)
        ]
        gain = min((row[name] / row["own"] for row in rows for name in peers), default=np.nan)
        print_row(
            str(givens), *(np.mean([row[name] for row in rows]) * 1e3 for name in [*peers, "own"]), gain
        )


if __name__ == "__main__":
    main()
