"""Rate puzzles on the Sudoku Explainer 1.2.1 scale."""

from __future__ import annotations

import sys
from enum import StrEnum
from functools import lru_cache, partial

from ninefold.engine import native, solve_cells
from ninefold.geometry import CELLS, cells_at
from ninefold.grid import as_grid
from ninefold.logic import ABOVE, TECHNIQUES, grade_cells
from ninefold.parallel import ordered_map, should_stop, worker_count
from ninefold.results import STATUS_OF_COUNT, Status

TYPE_CHECKING = False
if TYPE_CHECKING:
    from collections.abc import Callable, Iterable, Iterator
    from concurrent.futures import Executor
    from typing import Any, TypeAlias

    from ninefold.grid import GridLike
    from ninefold.logic import Technique, Watcher

    Cells: TypeAlias = "bytes | bytearray | memoryview"
    # A Watcher that is first told the index of the puzzle.
    BatchWatcher: TypeAlias = Callable[[int, int, float], object]

# A puzzle takes from microseconds to minutes. So a first pass takes them in chunks and stops at QUICK,
# and the few that are harder are then shared out one by one.
QUICK = 8.9

_UNRATED = bytes([0, 0, 0, 254]), b"", bytes([0, 0, 0, 255])  # by count of solutions


class Difficulty(StrEnum):
    """A name for the ratings from `low` to `high`."""

    EASY = "easy"
    MEDIUM = "medium"
    HARD = "hard"
    EXPERT = "expert"
    DIABOLICAL = "diabolical"

    @property
    def low(self) -> float:
        return _RANGES[self][0]

    @property
    def high(self) -> float:
        return _RANGES[self][1]


_RANGES = dict(
    zip(Difficulty, [(1.0, 1.5), (1.6, 2.5), (2.6, 4.4), (4.5, 6.9), (7.0, float("inf"))], strict=True)
)


def difficulty_of(rating: float) -> Difficulty:
    return next(name for name, (_, high) in _RANGES.items() if rating <= high)


class Rating:
    """How hard a puzzle is. It has figures only if its `status` is unique.

    `er` rates the hardest step, which uses `technique`; `ep` the hardest up to the first placement; and
    `ed` the first. If rating stopped at a limit, `above` is that limit and the figures beyond it are None.
    """

    __slots__ = ("_grade", "_limit")

    def __init__(self, grade: bytes, limit: float | None) -> None:
        self._grade, self._limit = grade, limit if grade[0] == ABOVE else None

    @property
    def status(self) -> Status:
        return STATUS_OF_COUNT[_UNRATED.index(self._grade)] if self._grade in _UNRATED else Status.UNIQUE

    @property
    def er(self) -> float | None:
        return self._figure(0)

    @property
    def ep(self) -> float | None:
        return self._figure(1)

    @property
    def ed(self) -> float | None:
        return self._figure(2)

    @property
    def above(self) -> float | None:
        return self._limit

    @property
    def technique(self) -> Technique | None:
        return TECHNIQUES[self._grade[3]] if self.er else None

    @property
    def difficulty(self) -> Difficulty | None:
        if self.above is not None and self.above >= Difficulty.EXPERT.high:
            return Difficulty.DIABOLICAL
        return None if self.er is None else difficulty_of(self.er)

    def _figure(self, index: int) -> float | None:
        return None if self._grade in _UNRATED or self._grade[index] == ABOVE else self._grade[index] / 10

    def __str__(self) -> str:
        if self.above is not None:
            return f"above {self.above}"
        return self.status.value if self.er is None else f"{self.er}/{self.ep}/{self.ed} {self.difficulty}"

    def __repr__(self) -> str:
        return f"<Rating {self}: {self.technique}>" if self.technique else f"<Rating {self}>"

    def __eq__(self, other: object) -> bool:
        return isinstance(other, Rating) and (self._grade, self._limit) == (other._grade, other._limit)

    def __hash__(self) -> int:
        return hash(self._grade)


def rate(puzzle: GridLike, max_rating: float | None = None, *, watcher: Watcher | None = None) -> Rating:
    """Rate a puzzle by its filled cells. With `max_rating`, stop as soon as it proves harder.

    On a hard puzzle, `watcher(candidates left, rating so far)` is called many times a second.
    """
    cells, limit = as_grid(puzzle).cells, _checked(max_rating)
    grade = _UNRATED[native.solve_one(cells)[0]] or grade_cells(cells, limit, watcher)
    return Rating(bytes(grade), limit)


def rate_many(
    puzzles: Iterable[GridLike],
    max_rating: float | None = None,
    *,
    threads: int | None = None,
    executor: Executor | None = None,
) -> list[Rating]:
    """Rate whatever `solve_many` takes, in order, on every core by default."""
    from ninefold.formats import as_cells

    cells, limit = memoryview(as_cells(puzzles)), _checked(max_rating)
    stride = CELLS * chunk_size(len(cells) // CELLS, threads, executor)
    chunks = (cells[start : start + stride] for start in range(0, len(cells), stride))
    grades = b"".join(ordered_map(partial(first_pass, limit), chunks, threads=threads, executor=executor))
    ratings: list[Rating] = []
    for run in second_pass(cells, grades, limit, threads=threads, executor=executor):
        ratings += run
    return ratings


def chunk_size(puzzles: int, threads: int | None, executor: Executor | None) -> int:
    """Enough chunks to keep every worker busy in the first pass, each with work for all in the second."""
    shares = 8 * worker_count(threads, executor)
    return min(max(puzzles // shares, shares), 1024)


def first_pass(limit: float | None, cells: Cells) -> bytes:
    """The grades of a chunk of puzzles, as far as they come quickly."""
    counts, _ = solve_cells(cells, should_stop)
    quick = QUICK if limit is None else min(limit, QUICK)
    if counts.count(1) == len(counts):
        return bytes(grade_cells(cells, quick, stop_if_abandoned))
    unique = b"".join(cells_at(cells, row) for row, count in enumerate(counts) if count == 1)
    graded = grade_cells(unique, quick, stop_if_abandoned)
    grades = (graded[start : start + 4] for start in range(0, len(graded), 4))
    return b"".join(_UNRATED[count] or next(grades) for count in counts)


def second_pass(
    cells: Cells, grades: bytes, limit: float | None, watcher: BatchWatcher | None = None, **workers: Any
) -> Iterator[list[Rating]]:
    """The ratings after a first pass, in runs. Each run comes as soon as it is complete."""
    words = memoryview(grades).cast("I")
    known = {word: _rating_of(word, limit) for word in set(words)}
    ratings = list(map(known.__getitem__, words))
    unfinished = (limit is None or limit > QUICK) and ABOVE in grades[::4]
    rows = [row for row, er in enumerate(grades[::4]) if er == ABOVE] if unfinished else []
    finish = partial(_finish, limit, None if workers.get("executor") else watcher)
    ends = iter([*rows, len(ratings)])
    start = next(ends)
    if start:
        yield ratings[:start]
    if rows:
        for grade in ordered_map(finish, ((row, cells_at(cells, row)) for row in rows), **workers):
            end = next(ends)
            yield [Rating(grade, limit), *ratings[start + 1 : end]]
            start = end


def stop_if_abandoned(*_: object) -> None:
    """A watcher for work on other threads, which see no Ctrl-C."""
    if should_stop():
        raise KeyboardInterrupt


def _finish(limit: float | None, watcher: BatchWatcher | None, puzzle: tuple[int, bytes]) -> bytes:
    def watch(candidates: int, so_far: float) -> None:
        stop_if_abandoned()
        if watcher:
            watcher(puzzle[0], candidates, so_far)

    return bytes(grade_cells(puzzle[1], limit, watch))


@lru_cache(4096)
def _rating_of(word: int, limit: float | None) -> Rating:
    return Rating(word.to_bytes(4, sys.byteorder), limit)


def _checked(max_rating: float | None) -> float | None:
    if max_rating is not None and not max_rating >= 1:
        raise ValueError(f"max_rating must be at least 1.0, not {max_rating}")
    return None if max_rating is None else float(max_rating)
