import json
import random
import re

import pytest
from support import run, solves

import ninefold
from ninefold import Grid


def followed(grid):
    """The hints that a player gets who follows each one and asks again."""
    hints = []
    while 0 in grid.cells:
        hints.append(ninefold.hint(grid))
        assert hints[-1].mistake is None and hints[-1].grid != grid
        grid = hints[-1].grid
    return hints


@pytest.mark.parametrize("technique", ["Hidden Single", "X-Wing", "Unique Rectangle Type 1", "Skyscraper"])
def test_without_marks_each_hint_places_a_digit(examples, technique):
    puzzle = examples[technique]
    hints = followed(Grid.parse(puzzle))
    assert len(hints) == puzzle.count(".") and solves(puzzle, hints[-1].grid.line)
    assert any(technique in str(hint) for hint in hints)


def test_with_full_marks_hints_are_the_explanation_step_by_step(puzzle):
    explanation = ninefold.explain(puzzle)
    assert [repr(step) for hint in followed(explanation[0].grid) for step in hint.steps] == list(
        map(repr, explanation)
    )


def test_marks_in_only_some_cells_still_lead_to_the_end(puzzle):
    start, rng = ninefold.explain(puzzle)[0].grid, random.Random(1)
    grid = Grid(start.cells, [marks if rng.random() < 0.3 else () for marks in start.marks])
    assert solves(puzzle, followed(grid)[-1].grid.line)


def test_marks_that_filled_cells_rule_out_are_pointed_out(puzzle):
    cell = puzzle.index(".")
    grid = Grid(Grid.parse(puzzle).cells, [range(1, 10) if other == cell else () for other in range(81)])
    assert str(ninefold.hint(grid)).startswith("First erase the pencil marks")


def test_an_ambiguous_grid_asks_for_a_choice_and_still_gets_finished(ambiguous):
    for line in ambiguous[0], "." * 81:
        hints = followed(Grid.parse(line))
        assert solves(line, hints[-1].grid.line)
        assert any("more than one solution" in str(hint) for hint in hints)


def test_a_puzzle_of_pencil_marks_alone(solution):
    rng = random.Random(3)
    grid = Grid([0] * 81, [{int(digit), *rng.sample(range(1, 10), 2)} for digit in solution])
    end = followed(grid)[-1].grid
    assert solves("." * 81, end.line) and all(
        d in marks for d, marks in zip(end.cells, grid.marks, strict=True)
    )


@pytest.mark.parametrize("reveal", ["nudge", "technique"])
def test_weaker_hints_give_away_neither_cell_nor_digit(examples, reveal):
    for technique in "Naked Single", "XY-Wing", "Skyscraper":
        for step in ninefold.explain(examples[technique]):
            hint = ninefold.hint(step.grid, reveal=reveal)
            for shown in str(hint), repr(hint), json.dumps(hint.as_dict()):
                shown = re.sub(
                    r"(rows?|columns?|box|boxes) \d((, | and )\d)*|Type \d|2-String|BUG\+1", "", shown
                )
                assert not re.search(r"\d", shown)
            assert ("Single" in str(hint)) == (reveal == "technique" and "Single" in step.technique)


def test_a_mistake_comes_first(puzzle, solution):
    cell = puzzle.index(".")
    position = puzzle[:cell] + str(int(solution[cell]) % 9 + 1) + puzzle[cell + 1 :]
    hint = ninefold.hint(position, puzzle)
    assert hint.mistake.wrong == (cell,) and not hint.steps and hint.placement is None
    done = run("hint", position, "--puzzle", puzzle)
    assert done.returncode == 1 and "Wrong entry" in done.stdout


def test_a_finished_grid(solution):
    done = run("hint", solution)
    assert done.returncode == 0 and done.stdout.startswith("Solved")


def test_the_command(puzzle, solution):
    placement = json.loads(run("hint", puzzle, "--format", "json").stdout)["placement"]
    row, column = int(placement["cell"][1]) - 1, int(placement["cell"][3]) - 1
    assert Grid.parse(solution)[row, column] == placement["digit"]
    assert run("hint", puzzle, "--reveal", "nudge").stdout.startswith("Look at ")


def test_an_unknown_strength(puzzle):
    with pytest.raises(ValueError, match="nudge, technique, step"):
        ninefold.hint(puzzle, reveal="all")
