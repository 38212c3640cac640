"""Solve files of puzzles by logic alone, and hold every step against the solution."""

import argparse
import sys
from collections import Counter
from itertools import islice
from pathlib import Path

import ninefold
from ninefold.logic import steps

sys.path.append(str(Path(__file__).parents[1] / "tests"))
from reasoning import check_evidence, check_truth
from support import solves


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("files", nargs="+")
    parser.add_argument("--skip", type=int, default=0, help="puzzles of each file")
    parser.add_argument("-n", type=int, default=10**9, help="puzzles of each file")
    parser.add_argument("--evidence", action="store_true", help="also check that each step proves its case")
    args = parser.parse_args()

    puzzles, used = 0, Counter()
    for file in args.files:
        for grid in islice(ninefold.read(file), args.skip, args.skip + args.n):
            solution, placed = ninefold.solve(grid).solution.line, 0
            assert solves(grid.line, solution)
            for step in steps(grid, unique=True):
                check_truth(step, solution)
                if args.evidence:
                    check_evidence(step)
                used[step.technique] += 1
                placed += len(step.placements)
            assert placed == grid.cells.count(0), f"{grid.line} was not finished"
            puzzles += 1
    print(f"{puzzles:,} puzzles finished in {used.total():,} sound steps, of {len(used)} techniques")


if __name__ == "__main__":
    main()
