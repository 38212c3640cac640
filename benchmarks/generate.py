"""Time `generate` on one core, in puzzles a second, beside other generators."""

import argparse
import shutil
import subprocess
from functools import partial

from peers import TIME_OUT, add_peers, ask, best_times, print_heading, print_row, timed

import ninefold


def seconds_each(seconds, lines, n):
    assert list(ninefold.solve_many(lines).counts) == [1] * n, "a puzzle is missing or not unique"
    return seconds / n


def time_own(n, difficulty=None):
    seconds, puzzles = timed(list, ninefold.generate(n, difficulty=difficulty, threads=1))
    if difficulty:
        assert {rating.difficulty for rating in ninefold.rate_many(puzzles, 6.9)} == {difficulty}
    return seconds_each(seconds, puzzles, n)


def time_peer(n, command):
    return seconds_each(*ask(command, "generate", n), n)


def time_qqwing(n):
    command = ["qqwing", "--generate", str(n), "--difficulty", "expert", "--one-line"]
    seconds, output = timed(subprocess.check_output, command, text=True, timeout=TIME_OUT)
    return seconds_each(seconds, output.split(), n)


def main():
    parser = argparse.ArgumentParser(description=__doc__)
    add_peers(parser)
    parser.add_argument("--rounds", type=int, default=3)
    args = parser.parse_args()
    runs = {f"{name}, minimal": partial(time_peer, 5000, command) for name, command in args.peer}
    runs["Ninefold, minimal"] = partial(time_own, 10_000)
    if shutil.which("qqwing"):
        runs["qqwing, expert"] = partial(time_qqwing, 50)
    runs |= {f"Ninefold, {name}": partial(time_own, 1000, name) for name in ninefold.Difficulty}
    print_heading("Generator", "Puzzles a second")
    for name, seconds in best_times(runs, args.rounds).items():
        print_row(name, f"{1 / seconds:,.0f}")


if __name__ == "__main__":
    main()
