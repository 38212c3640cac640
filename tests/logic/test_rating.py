import csv
import pickle
import random
from concurrent.futures import ProcessPoolExecutor
from multiprocessing import get_context

import numpy as np
import pytest
from rated import RATED, rated
from support import SHARED, needs_shared, shuffled

import ninefold
from ninefold import Difficulty, Status, rate, rate_many
from ninefold.logic import ABOVE, TECHNIQUES, Technique, grade_cells
from ninefold.rating import difficulty_of

SEVERAL, CLASHING = "1" + "." * 80, "11" + "." * 79
MIXED = [SEVERAL, *reversed(RATED), CLASHING, rated(9.5), rated(1.2)]


def figures(rating):
    return rating.er, rating.ep, rating.ed


def reference(name):
    with open(SHARED / "ratings" / name, encoding="utf-8") as file:
        rows = csv.DictReader(file, delimiter="\t")
        return {row["puzzle"]: tuple(float(row[key] or "nan") for key in ("ER", "EP", "ED")) for row in rows}


def test_the_samples_get_the_reference_figures():
    assert {puzzle: figures(rate(puzzle)) for puzzle in RATED} == RATED


def test_a_rating_reads_well():
    rating = rate(rated(4.2))
    assert str(rating) == "4.2/1.2/1.2 hard"
    assert (rating.status, rating.technique, rating.above) == (Status.UNIQUE, Technique.XY_WING, None)
    assert pickle.loads(pickle.dumps(rating)) == rating


@pytest.mark.parametrize(
    ("low", "high", "name"),
    [*zip([1.0, 1.7, 2.6, 4.5, 7.0], [1.5, 2.5, 4.4, 6.9, 11.9], Difficulty, strict=True)],
)
def test_each_name_covers_its_range(low, high, name):
    assert difficulty_of(low) is difficulty_of(high) is name


@pytest.mark.parametrize(("puzzle", "status"), [(SEVERAL, "multiple"), (CLASHING, "unsolvable")])
def test_a_grid_without_one_solution_gets_a_status_and_no_number(puzzle, status):
    rating = rate(puzzle, 3)
    assert rating.status == str(rating) == status
    assert {*figures(rating), rating.technique, rating.difficulty, rating.above} == {None}


def test_a_full_grid_and_one_with_a_last_cell():
    full = ninefold.solve(rated(1.2)).solution.line
    assert str(rate(full)) == "0.0/0.0/0.0 easy"
    assert rate(full).technique is None
    assert figures(rate("." + full[1:])) == (1.0, 1.0, 1.0)


@pytest.mark.parametrize("limit", [1, 1.5, 2.3, 4.4, 4.6, 6.9, 7.5, 8.9, 9.2])
def test_a_limit_hides_only_what_lies_above_it(limit):
    for rating, expected in zip(rate_many(RATED, limit), RATED.values(), strict=True):
        assert figures(rating) == tuple(figure if figure <= limit else None for figure in expected)
        if expected[0] > limit:
            assert str(rating) == f"above {float(limit)}"
            assert rating.difficulty == ("diabolical" if limit >= 6.9 else None)


@pytest.mark.parametrize("limit", [0, -1, float("nan")])
def test_a_senseless_limit_is_refused(limit):
    with pytest.raises(ValueError, match="max_rating"):
        rate(rated(1.2), limit)


@pytest.mark.parametrize("threads", [1, 3])
def test_a_batch_agrees_with_single_calls(threads):
    assert rate_many(MIXED, threads=threads) == [rate(puzzle) for puzzle in MIXED]


def test_a_batch_runs_on_processes():
    with ProcessPoolExecutor(2, get_context("spawn")) as executor:
        assert rate_many(MIXED, threads=2, executor=executor) == rate_many(MIXED)


def test_a_batch_takes_arrays_and_nothing():
    assert rate_many(np.array([ninefold.Grid.parse(rated(3.0))])) == [rate(rated(3.0))]
    assert rate_many([]) == []


def test_ratings_up_to_the_plain_chains_survive_shuffling():
    chance = random.Random(0)
    puzzles = [puzzle for puzzle in RATED if RATED[puzzle][0] <= 7.5] * 5
    turned = rate_many([shuffled(puzzle, chance) for puzzle in puzzles])
    assert [rating.er for rating in turned] == [RATED[puzzle][0] for puzzle in puzzles]


def test_a_watcher_sees_progress_and_can_stop_the_work():
    def watcher(candidates, so_far):
        assert 0 < candidates < 729
        assert so_far <= 9.6
        raise TimeoutError

    with pytest.raises(TimeoutError):
        grade_cells(ninefold.Grid.parse(rated(9.6)).cells * 100, watcher=watcher)


def test_the_low_level_call_gives_tenths_and_checks_its_input():
    cells = b"".join(ninefold.Grid.parse(rated(er)).cells for er in (4.2, 7.2))
    assert list(grade_cells(cells, 5))[:5] == [42, 12, 12, TECHNIQUES.index(Technique.XY_WING), ABOVE]
    for bad in cells[:-1], b"\x0a" * 81:
        with pytest.raises(ValueError, match="81 values"):
            grade_cells(bad)


@needs_shared
def test_agreement_with_the_reference_and_with_itself():
    expected, chance = reference("se121.tsv"), random.Random(0)
    wanted = np.array([er for er, _, _ in expected.values()])
    ours = np.array([rating.er for rating in rate_many(expected)])
    turned = [rating.er for rating in rate_many([shuffled(puzzle, chance) for puzzle in expected])]
    assert (ours == wanted)[wanted <= 6.2].all()
    assert (ours == wanted).mean() >= 0.98
    assert (abs(ours - wanted) < 0.25).mean() >= 0.995
    assert (ours == turned).mean() >= 0.99


@needs_shared
def test_extreme_puzzles_get_their_published_figures():
    expected = dict(list(reference("extreme.tsv").items())[:5])
    assert [*map(figures, rate_many(expected))] == [*expected.values()]
