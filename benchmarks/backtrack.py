"""Time `ninefold backtrack` beside the Java original, eaykuter/sudoku-solver: whole processes, in turn."""

import argparse
import subprocess
import sys
import tempfile
import time
from pathlib import Path

import ninefold


def seconds(command: list[str], folder: Path, proof: str, stdin: str = "") -> float:
    """Each program holds its result against the solution file, and `proof` is how it says they agree."""
    start = time.perf_counter()
    done = subprocess.run(command, input=stdin, cwd=folder, capture_output=True, text=True, check=True)
    if not done.stdout.rstrip().endswith(proof):
        sys.exit(f"{command[0]} gave a wrong answer:\n{done.stdout}")
    return time.perf_counter() - start


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("puzzle", type=ninefold.Grid.parse, help="81 characters")
    parser.add_argument("--java", type=Path, metavar="FOLDER", help="where the original's classes are")
    parser.add_argument("--rounds", type=int, default=3)
    args = parser.parse_args()

    runs = {}
    if args.java:
        command = ["java", "-cp", str(args.java.resolve()), "SudokuTest"]
        runs["Java original"] = command, "true", "puzzle.txt\nsolution.txt\n"
    for method in "recursive", "stack":
        options = ["puzzles/puzzle.txt", "--expect", "puzzles/solution.txt", "--method", method]
        runs[method] = (
            [sys.executable, "-m", "ninefold", "backtrack", *options],
            "equals puzzles/solution.txt",
        )

    with tempfile.TemporaryDirectory() as name:
        folder = Path(name)
        (folder / "puzzles").mkdir()
        for stem, grid in ("puzzle", args.puzzle), ("solution", ninefold.solve(args.puzzle).solution):
            (folder / f"puzzles/{stem}.txt").write_text("\n".join(" ".join(map(str, row)) for row in grid))
        best = dict.fromkeys(runs, float("inf"))
        for _ in range(args.rounds):
            for label, (command, *dialogue) in runs.items():
                best[label] = min(best[label], seconds(command, folder, *dialogue))

    for label, taken in best.items():
        ratio = f"{best['Java original'] / taken:6.2f}×" if args.java else ""
        print(f"{label:14}{taken:7.3f} s{ratio}")


if __name__ == "__main__":
    main()
