"""Rate a file of rated puzzles on one core: speed and agreement, side by side with other raters.

A peer is run as `COMMAND rate FILE`. It prints its seconds, then ER/EP/ED for each line of FILE.
"""

import argparse
import csv
import subprocess
import sys
from pathlib import Path

import numpy as np
import pandas as pd
from corpora import cells_of, shuffled
from peers import add_peers, ask, print_heading, print_row, timed

import ninefold


def ours(puzzles):
    seconds, ratings = timed(ninefold.rate_many, puzzles, threads=1)
    return seconds, np.array([(rating.er, rating.ep, rating.ed) for rating in ratings])


def theirs(command, puzzles):
    seconds, lines = ask(command, "rate", "FILE", lines=puzzles)
    return seconds, np.array([line.split("/") for line in lines], float)


def read_rows(path, delimiter):
    with open(path, encoding="utf-8", newline="") as file:
        return list(csv.DictReader(file, delimiter=delimiter))


def share(hits):
    return f"{hits.mean():.2%}" if len(hits) else "-"


def compare(raters, rows):
    puzzles = [row["puzzle"] for row in rows]
    expected = np.array([[row[key] or "nan" for key in ("ER", "EP", "ED")] for row in rows], float)
    print_heading(
        "Rater", "ms a puzzle", "÷ Ninefold", "ER exact", "up to 6.2", "within 0.2", "EP exact", "ED exact"
    )
    times = []
    for name, rater in raters.items():
        seconds, figures = rater(puzzles)
        times.append(seconds)
        er, ep, ed = np.rint(10 * abs(figures - expected)).T
        hits = er == 0, er[expected[:, 0] <= 6.2] == 0, er <= 2, ep == 0, ed == 0
        print_row(name, f"{1000 * seconds / len(rows):.2f}", seconds / times[0], *map(share, hits))


def time_interfaces(path):
    puzzles = [grid.line for grid in ninefold.read(path)]
    command = [sys.executable, "-m", "ninefold", "rate", path]
    times = [
        ours(puzzles)[0],
        timed(ninefold.rate_many, puzzles)[0],
        timed(list, map(ninefold.rate, puzzles))[0],
        timed(subprocess.run, command, stdout=subprocess.DEVNULL, check=True)[0],
    ]
    print_row(Path(path).name, *(1e6 * seconds / len(puzzles) for seconds in times))


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("rated", nargs="?", help="a .tsv with the columns puzzle, ER, EP and ED")
    parser.add_argument("--rows", default=":", metavar="START:STOP", help="only these rows")
    parser.add_argument("--shuffles", type=int, default=0, help="times to relabel and permute each puzzle")
    parser.add_argument("--human", metavar="CSV", help="players' times: columns `Sudoku Puzzle` and D_TO")
    parser.add_argument("--corpora", nargs="+", default=[], metavar="FILE", help="unrated puzzles to time")
    add_peers(parser)
    args = parser.parse_args()
    raters = {"Ninefold": ours} | {name: lambda puzzles, c=c: theirs(c, puzzles) for name, c in args.peer}

    if args.rated:
        rows = read_rows(args.rated, "\t")[
            slice(*(int(end) if end else None for end in args.rows.split(":")))
        ]
        compare(raters, rows)
    if args.rated and args.shuffles:
        random, cells = np.random.default_rng(1), cells_of(row["puzzle"] for row in rows)
        turned = np.vstack([shuffled(puzzle[None], args.shuffles, random) for puzzle in cells])
        kept = ours(turned)[1][:, 0] == ours(cells)[1][:, 0].repeat(args.shuffles)
        print(f"\nER kept when relabelled and permuted: {share(kept)} of {len(kept):,}")
    if args.corpora:
        print_heading(
            "µs a puzzle",
            "`rate_many`, one thread",
            "all cores",
            "`rate` in a loop",
            "the command, all cores",
        )
    for path in args.corpora:
        time_interfaces(path)
    if args.human:
        rows = read_rows(args.human, ",")
        print_heading("Rater", "Rank correlation of ER with players' time")
        for name, rater in raters.items():
            ers = rater([row["Sudoku Puzzle"] for row in rows])[1][:, 0]
            table = pd.DataFrame({"er": ers, "time": [float(row["D_TO"]) for row in rows]})
            print_row(name, f"{table.corr('spearman').loc['er', 'time']:.3f}")


if __name__ == "__main__":
    main()
