import json
import random
import re

import pytest
from support import SHARED, UNITS, UNITS_OF, needs_shared, reference_solutions, run

import ninefold
from ninefold import Grid
from ninefold.coaching.positions import completions


def written(line, entries):
    return "".join(entries.get(cell, digit) for cell, digit in enumerate(line))


def empty_cells(line):
    return [cell for cell in range(81) if line[cell] == "."]


def visible_candidates(line, cell):
    return set("123456789") - {line[peer] for unit in UNITS_OF[cell] for peer in UNITS[unit]}


def hidden_slips(puzzle, solution):
    """Wrong entries that clash with nothing."""
    return [
        (c, d) for c in empty_cells(puzzle) for d in sorted(visible_candidates(puzzle, c) - {solution[c]})
    ]


def name(cell):
    return f"r{cell // 9 + 1}c{cell % 9 + 1}"


def marked(line, marks):
    return Grid(Grid.parse(line).cells, [map(int, marks.get(cell, "")) for cell in range(81)])


@pytest.mark.parametrize("seed", range(30))
def test_names_exactly_the_wrong_entries_and_no_digit(puzzle, solution, seed):
    rng = random.Random(seed)
    filled = rng.sample(empty_cells(puzzle), rng.randint(5, 50))
    wrong = {
        cell: rng.choice("123456789".replace(solution[cell], "")) for cell in filled[: rng.randint(1, 5)]
    }
    report = ninefold.check(written(puzzle, {cell: solution[cell] for cell in filled} | wrong), puzzle)
    assert not report and report.wrong == tuple(sorted(wrong))
    assert re.findall(r"r\dc\d", str(report)) == [name(cell) for cell in sorted(wrong)]
    assert not re.search(r"\d", re.sub(r"r\dc\d", "", json.dumps(report.as_dict())))


def test_overwritten_and_erased_givens_do_not_put_the_blame_on_entries(puzzle, solution):
    first, second, *_ = (cell for cell in range(81) if puzzle[cell] != ".")
    report = ninefold.check(written(solution, {first: str(int(puzzle[first]) % 9 + 1), second: "."}), puzzle)
    assert (report.ok, report.changed_givens, report.wrong) == (False, (first, second), ())


def test_sound_and_finished_positions(puzzle, solution):
    for givens in None, puzzle:
        started, finished = ninefold.check(puzzle, givens), ninefold.check(solution, givens)
        assert started.ok and not started.solved and f"{puzzle.count('.')} cells to go" in str(started)
        assert finished.ok and finished.solved


def test_the_solution_of_another_puzzle_is_not_solved(puzzle, solution):
    report = ninefold.check(solution.translate(str.maketrans("12", "21")), puzzle)
    assert not report.solved and report.changed_givens and report.wrong


def test_two_cells_that_clash_twice_are_one_mistake():
    report = ninefold.check("55" + "." * 79)
    assert report.clashing == (0, 1) and str(report).count("both hold 5") == 1


def test_suspects_are_the_cells_whose_removal_makes_it_solvable(puzzle, solution):
    for cell, digit in hidden_slips(puzzle, solution)[::25]:
        position = written(puzzle, {cell: digit})
        report = ninefold.check(position)
        expected = [
            c for c in range(81) if position[c] != "." and reference_solutions(written(position, {c: "."}), 1)
        ]
        assert cell in report.suspects and list(report.suspects) == expected and not report.clashing


def test_a_miscopied_given_is_among_the_cells_to_check_first(puzzle):
    narrowed = 0
    for cell in set(range(81)) - set(empty_cells(puzzle)):
        for digit in visible_candidates(puzzle, cell):
            if first := re.search("Check (.*) first", str(ninefold.check(written(puzzle, {cell: digit})))):
                narrowed += 1
                assert name(cell) in first[1]
    assert narrowed


def test_several_mistakes_with_no_clash():
    no_place_for_1 = "...1.....", "......1..", ".23......", "1........"
    no_place_for_9 = "........9", "......78.", "...9.....", "9........"
    report = ninefold.check("".join([*no_place_for_1, "." * 9, *no_place_for_9]))
    assert not report.ok and not report.suspects and "More than one digit is wrong" in str(report)


def test_a_faulty_puzzle_is_not_held_against_the_player(puzzle, solution):
    broken = written(puzzle, dict(hidden_slips(puzzle, solution)[:1]))
    report = ninefold.check(broken, broken)
    assert not report.ok and not report.wrong and "puzzle itself" in str(report)


def test_every_completion_of_an_ambiguous_puzzle_is_right(ambiguous):
    line, finishes = ambiguous
    assert all(ninefold.check(completion, line).solved for completion in finishes)
    assert "more than one way" in str(ninefold.check(line))


@pytest.mark.parametrize("seed", range(15))
def test_entries_from_different_solutions(ambiguous, seed):
    line, finishes = ambiguous
    rng = random.Random(seed)
    position = "".join(rng.choice(finishes)[cell] for cell in range(81))
    report = ninefold.check(position, line)
    assert report.ok == (position in finishes) and not report.wrong
    assert reference_solutions(written(position, dict.fromkeys(report.suspects, ".")))


def test_marks_that_lost_the_true_digit(puzzle, solution):
    (cell, digit), other = hidden_slips(puzzle, solution)[0], empty_cells(puzzle)[-1]
    for givens in None, puzzle:
        report = ninefold.check(marked(puzzle, {cell: digit, other: solution[other]}), givens)
        assert report.lost_marks == (cell,) and not re.search(r"\d", str(report).replace(name(cell), ""))


def test_marks_need_fit_only_one_solution_but_all_the_same_one(ambiguous):
    line, (first, *_, last) = ambiguous
    marks = {cell: last[cell] for cell in empty_cells(line)}
    assert ninefold.check(marked(line, marks)).ok
    cell = max(cell for cell in marks if first[cell] != last[cell])
    assert ninefold.check(marked(line, marks | {cell: first[cell]})).lost_marks == (cell,)


def test_the_command(puzzle, solution, tmp_path):
    cell, digit = hidden_slips(puzzle, solution)[0]
    position = written(puzzle, {cell: digit})
    (tmp_path / "puzzle.txt").write_text(puzzle)
    done = run("check", "--puzzle", tmp_path / "puzzle.txt", stdin=position)
    assert (done.returncode, done.stdout, done.stderr) == (1, f"Wrong entry: {name(cell)}.\n", "")
    assert name(cell) in json.loads(run("check", position, "--format", "json").stdout)["suspects"]
    assert run("check", solution).returncode == 0
    assert run("check", puzzle[:-1]).returncode == 2


@pytest.mark.parametrize("seed", range(20))
def test_the_solutions_within_marks_are_those_of_a_plain_search(ambiguous, seed):
    (line, everything), rng = ambiguous, random.Random(seed)
    marks = {cell: rng.sample("123456789", 8) for cell in rng.sample(empty_cells(line), 6)}
    expected = [found for found in everything if all(found[cell] in marks[cell] for cell in marks)]
    assert sorted(found.line for found in completions(marked(line, marks))) == sorted(expected)


@needs_shared
def test_a_published_puzzle_of_pencil_marks_has_one_solution():
    (grid,) = ninefold.read(SHARED / "formats/pm_729_sukaku.txt")
    explanation = ninefold.explain(grid)
    assert explanation.status == "unique" and explanation.grid == explanation.solution


def test_a_puzzle_set_as_pencil_marks_is_judged_by_them(ambiguous):
    line, (first, *_, last) = ambiguous
    puzzle = marked(line, {cell: last[cell] for cell in empty_cells(line)})
    assert ninefold.check(last, puzzle).solved
    assert ninefold.check(first, puzzle).wrong == tuple(c for c in range(81) if first[c] != last[c])
