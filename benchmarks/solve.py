"""Time Ninefold beside other solvers on each corpus, in µs a puzzle, and verify every answer.

Each solver proves uniqueness and returns the grid. Puzzles are shuffled by random symmetries.
"""

import argparse
import time
from functools import partial
from pathlib import Path
from statistics import geometric_mean

import numpy as np
from corpora import are_solutions, cells_of, line_of, shuffled
from peers import add_peers, ask, best_times, print_heading, print_row, timed
from python_solvers import PYTHON_SOLVERS

import ninefold


def verify(puzzles, expected, counts, solutions):
    assert list(counts) == list(expected), "the solvers disagree on a count"
    assert are_solutions(puzzles, solutions), "a solution is wrong"


def time_batch(puzzles, expected, threads):
    seconds, batch = timed(ninefold.solve_many, puzzles, threads=threads)
    verify(puzzles, expected, batch.counts, np.asarray(batch.solutions))
    return seconds / len(puzzles)


def time_loop(puzzles, expected, lines):
    solve = ninefold.solve
    start = time.perf_counter()
    for line in lines:
        solve(line).solution  # noqa: B018
    seconds = time.perf_counter() - start
    results = list(map(solve, lines))
    counts = (("unsolvable", "unique", "multiple").index(result.status) for result in results)
    verify(puzzles, expected, counts, cells_of(result.solution.line for result in results))
    return seconds / len(puzzles)


def time_peer(puzzles, expected, lines, command):
    seconds, answers = ask(command, "solve", "FILE", lines=lines)
    verify(puzzles, expected, (int(a[0]) for a in answers), cells_of(a[2:] for a in answers))
    return seconds / len(puzzles)


def time_python(puzzles, expected, lines, solver, budget):
    """These are slow, so they get as many puzzles as fit the budget."""
    solver("." + ninefold.solve(lines[0]).solution.line[1:])  # imports its library
    answers, start = [], time.perf_counter()
    for line in lines:
        answers.append(solver(line))
        if (seconds := time.perf_counter() - start) > budget:
            break
    counts, solutions = zip(*answers, strict=True)
    verify(puzzles[: len(answers)], expected[: len(answers)], counts, cells_of(solutions))
    return seconds / len(answers)


def measure(corpus, args, random):
    sample = shuffled(corpus, 1000, random)
    pace = timed(ninefold.solve_many, sample, threads=1)[0] / len(sample)
    puzzles = shuffled(corpus, int(np.clip(args.seconds / pace, 4000, 100_000)), random)
    lines, expected = list(map(line_of, puzzles)), ninefold.solve_many(puzzles).counts
    given = puzzles, expected
    runs = {name: partial(time_peer, *given, lines, command) for name, command in args.peer}
    runs["solve_many"] = partial(time_batch, *given, 1)
    runs["two threads"] = partial(time_batch, *given, 2)
    runs["solve(str)"] = partial(time_loop, *given, lines)
    times = best_times(runs, args.rounds)
    for name, solver in PYTHON_SOLVERS.items() if args.python else ():
        times[name] = time_python(*given, lines, solver, args.python)
    return {name: seconds * 1e6 for name, seconds in times.items()}


def main():
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("corpora", type=Path, help="a folder of .txt files with a solvable puzzle a line")
    add_peers(parser)
    parser.add_argument("--python", type=float, metavar="SECONDS", help="also time py-sudoku and OR-Tools")
    parser.add_argument("--seconds", type=float, default=0.1, help="the aim for one run of solve_many")
    parser.add_argument("--rounds", type=int, default=3)
    parser.add_argument("--seed", type=int)
    args = parser.parse_args()
    random = np.random.default_rng(args.seed)
    table = {
        path.stem: measure(cells_of(path.read_text().splitlines()), args, random)
        for path in sorted(args.corpora.glob("*.txt"))
    }
    peers = [name for name, _ in args.peer] + (list(PYTHON_SOLVERS) if args.python else [])
    print_heading("Corpus", *peers, "`solve_many`", "Best peer ÷ it", "Two threads' gain", "`solve(str)`")
    ratios = []
    for name, times in sorted(table.items(), key=lambda row: row[1]["solve_many"]):
        batch = times["solve_many"]
        ratios.append(min((times[peer] for peer in peers), default=np.nan) / batch)
        others = (times[peer] if times[peer] < 1000 else f"{times[peer]:,.0f}" for peer in peers)
        print_row(name, *others, batch, ratios[-1], batch / times["two threads"], times["solve(str)"])
    if peers:
        print(f"\nBest peer ÷ solve_many, geometric mean: {geometric_mean(ratios):.2f}")


if __name__ == "__main__":
    main()
