"""An independent checker of steps: each must follow from its own evidence, not merely be true."""

from copy import copy
from itertools import product

from support import UNITS, UNITS_OF


def see(one, other):
    return one != other and bool(set(UNITS_OF[one]) & set(UNITS_OF[other]))


def candidates(grid):
    return {(cell, digit) for cell, marks in enumerate(grid.marks) for digit in marks}


def rivals(one, other):
    return one != other and (one[0] == other[0] or (one[1] == other[1] and see(one[0], other[0])))


def check_truth(step, solution):
    """The step changes something, and agrees with the solution."""
    assert step.placements or step.eliminations
    for cell, digit in step.placements:
        assert digit in step.grid.marks[cell]
        assert solution[cell] == str(digit), step
    for cell, digit in step.eliminations:
        assert digit in step.grid.marks[cell]
        assert solution[cell] != str(digit), step


def check_sequel(step, after):
    """The next position is this one with the step carried out."""
    left = candidates(step.grid) - set(step.eliminations)
    for placed in step.placements:
        assert after.cells[placed[0]] == placed[1]
        left = {other for other in left if other != placed and not rivals(placed, other)}
    assert candidates(after) == left


def check_evidence(step):
    assert set(step.pattern) <= candidates(step.grid)
    if step.branches:
        check_proof(step)
    elif not step.variant:
        check_pattern(step)


def check_pattern(step):
    """Try every way to meet what the evidence names. None uses an elimination or lacks the placement."""
    marks, name = step.grid.marks, step.technique.value
    if step.houses and not name.startswith("Naked"):
        needs = [
            [(cell, digit) for cell in UNITS[house] if digit in marks[cell]]
            for house in step.houses
            for digit in step.digits
        ]
    else:
        needs = [[(cell, digit) for digit in marks[cell]] for cell in step.cells + step.extra_cells]
    if name.startswith("Direct"):
        digit = step.placements[0][1]
        needs.append(
            [(cell, digit) for cell in UNITS[(step.cover or step.houses)[-1]] if digit in marks[cell]]
        )
    ways = [way for way in product(*needs) if not any(rivals(a, b) for a in way for b in way)]
    for way in ways:
        assert set(step.placements) <= set(way), step
        assert all(any(rivals(gone, used) for used in way) for gone in step.eliminations), step


def literal(node):
    return node.cell, node.digit, node.on


def check_proof(step):
    marks = step.grid.marks
    for branch in step.branches:
        assert branch[0].reason == "assumed"
        for index, node in enumerate(branch[1:], 1):
            assert set(node.parents) <= set(branch[:index])
            check_link(node, step.grid)
    starts, ends = ({literal(branch[index]) for branch in step.branches} for index in (0, -1))
    cell, digit, on = literal(step.branches[0][0])
    outcome = {(*gone, False) for gone in step.eliminations} | {(*placed, True) for placed in step.placements}
    if step.proof == "cycle":
        forward, back = step.branches
        assert [literal(node) for node in back] == [(n.cell, n.digit, not n.on) for n in reversed(forward)]
        pair = {(cell, digit), (back[0].cell, back[0].digit)}
        needs = [[(cell, mark) for mark in marks[cell]]]
        needs += [
            [(other, digit) for other in UNITS[unit] if digit in marks[other]] for unit in UNITS_OF[cell]
        ]
        assert pair in map(set, needs)
        for gone, branch in product(step.eliminations, step.branches):
            assert any(node.on and rivals(gone, (node.cell, node.digit)) for node in branch)
    elif step.proof == "contradiction":
        assert starts == {(cell, digit, on)}
        assert outcome == {(cell, digit, not on)}
        assert ends == outcome or (len(ends) == 2 and len({end[:2] for end in ends}) == 1)
    else:
        cases = {
            "both ways": {(cell, digit, True), (cell, digit, False)},
            "cell": {(cell, mark, True) for mark in marks[cell]},
            "house": {(c, digit, True) for house in step.houses for c in UNITS[house] if digit in marks[c]},
        }
        assert starts == cases[step.proof]
        assert ends == outcome


def check_link(node, grid):
    parents, marks = {literal(parent) for parent in node.parents}, grid.marks
    assert node.digit in marks[node.cell]
    if node.reason == "step":
        check_nested(node, grid)
        return
    if node.reason == "cell":
        others = {(node.cell, digit) for digit in marks[node.cell]}
    else:
        assert node.cell in UNITS[node.house]
        others = {(cell, node.digit) for cell in UNITS[node.house] if node.digit in marks[cell]}
    others.remove((node.cell, node.digit))
    if node.on:
        assert parents == {(*other, False) for other in others}
    else:
        assert len(parents) == 1
        assert parents <= {(*other, True) for other in others}


def check_nested(node, grid):
    """The nested step must hold where only the node's parents are gone."""
    step = copy(node.step)
    assert (node.cell, node.digit) in step.eliminations or any(
        rivals(placed, (node.cell, node.digit)) for placed in step.placements
    )
    assert not node.on
    assert not any(parent.on for parent in node.parents)
    left = candidates(grid) - {(parent.cell, parent.digit) for parent in node.parents}
    assert candidates(step.grid) <= left
    step.grid = type(grid)(grid.cells, [{d for d in range(1, 10) if (c, d) in left} for c in range(81)])
    check_evidence(step)
