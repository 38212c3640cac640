"""A step in plain sentences. Chains are told here, link by link; other patterns in `patterns`."""

from __future__ import annotations

from ninefold.coaching.names import marks_of, name_of, two_link_shape
from ninefold.coaching.patterns import REASONING, one_of_them
from ninefold.coaching.phrases import candidate_list, cell_list, house_list, listed, sentence, with_article
from ninefold.geometry import cell_name, house_name, houses_of
from ninefold.logic import Proof, Reason

TYPE_CHECKING = False
if TYPE_CHECKING:
    from collections.abc import Iterator

    from ninefold.logic import Node, Step

    Line = tuple[int, str]  # how far it is indented, and its sentences


def describe(step: Step) -> str:
    """A step's name, reasoning and conclusion. A chain takes a line for each link."""
    return f"{name_of(step)}. " + "\n".join("  " * depth + text for depth, text in lines_of(step))


def lines_of(step: Step) -> list[Line]:
    if not step.branches or two_link_shape(step):
        reasoning = REASONING.get(step.technique, _two_links)(step)
        return [(0, " ".join(map(sentence, [*reasoning, conclusion(step)])))]
    opening, closing = _frame(step)
    lines = [(0, sentence(opening))] if opening else []
    if step.proof is Proof.CONTRADICTION:  # its branches share their assumption, and often much more
        lines += _branch(
            [node for branch in step.branches for node in branch], [branch[-1] for branch in step.branches]
        )
    else:
        for branch in step.branches:
            lines += _branch(list(branch), [branch[-1]])
    return [*lines, (0, f"{sentence(closing)} {sentence(conclusion(step))}")]


def conclusion(step: Step) -> str:
    if step.placements:
        return f"place {candidate_list(step.placements)}"
    return f"remove {candidate_list(step.eliminations, 'from')}"


def whereabouts(step: Step) -> str:
    """Where to look. It names neither a digit nor the cell that the step fills."""
    if step.houses:
        return house_list(step.houses)
    cells = [*step.cells, *step.extra_cells] or [node.cell for branch in step.branches for node in branch[:3]]
    return house_list({houses_of(cell)[2] for cell in cells})


def _two_links(step: Step) -> Iterator[str]:
    shape, (_, a, b, c, d, _) = two_link_shape(step), step.branches[0]
    assert shape is not None
    first, bridge, second = map(house_name, shape[1:])
    yield f"in {first}, {a.digit} must go in {cell_list((a.cell, b.cell), 'or')}"
    yield f"in {second}, it must go in {cell_list((c.cell, d.cell), 'or')}"
    yield f"{cell_list((b.cell, c.cell))} share {bridge} and cannot both be {a.digit}"
    yield one_of_them([a.cell, d.cell], a.digit)


def _frame(step: Step) -> tuple[str, str]:
    """What is said before the branches, and after them."""
    starts, end = [branch[0] for branch in step.branches], step.branches[0][-1]
    if step.proof is Proof.CONTRADICTION:
        return (
            "",
            f"but {cell_name(end.cell)} cannot both be {end.digit} and not be, so the supposition is wrong",
        )
    if step.proof is Proof.CYCLE:
        return (
            "a closed loop can be filled in only two ways",
            "each way rules out the candidates that see both ends of one of its links",
        )
    if step.proof is Proof.CELL:
        digits = sorted(marks_of(step)[starts[0].cell])
        opening = f"{cell_name(starts[0].cell)} must be {listed(digits, 'or')}"
    elif step.proof is Proof.HOUSE:
        places = cell_list((node.cell for node in starts), "or")
        opening = f"in {house_name(step.houses[0])}, {starts[0].digit} must go in {places}"
    else:
        opening = f"either {cell_name(starts[0].cell)} is {starts[0].digit} or it is not"
    return opening, f"{'either way' if len(starts) == 2 else 'in every case'}, {_statement(end)}"


def _branch(nodes: list[Node], ends: list[Node]) -> list[Line]:
    """A line for each digit that follows. A plain elimination is told in the line that uses it."""
    lines, told, nested = [(0, sentence(f"suppose {_statement(nodes[0])}"))], {_key(nodes[0])}, set()
    for node in nodes:
        if _key(node) in told:
            continue
        told.add(_key(node))
        if node.on:
            lines.append((1, sentence(f"{_causes(node.parents)}, so {_consequence(node)}")))
        elif node.step is not None:
            if id(node.step) not in nested:
                nested.add(id(node.step))
                (_, first), *rest = lines_of(node.step)
                lines.append((1, f"Now there is {with_article(name_of(node.step))}. {first}"))
                lines += [(depth + 2, text) for depth, text in rest]
        elif _key(node) in map(_key, ends):
            lines.append((1, sentence(_causes((node,)))))
    return lines


def _causes(eliminated: tuple[Node, ...]) -> str:
    """Why these candidates are gone."""
    by_cause: dict[tuple[int, int] | None, list[tuple[int, int]]] = {}
    for node in eliminated:
        plain = node.reason in (Reason.CELL, Reason.HOUSE)
        cause = (node.parents[0].cell, node.parents[0].digit) if plain else None
        by_cause.setdefault(cause, []).append((node.cell, node.digit))
    return listed(_ruling_out(cause, gone) for cause, gone in by_cause.items())


def _ruling_out(cause: tuple[int, int] | None, gone: list[tuple[int, int]]) -> str:
    if cause is None:
        return f"{candidate_list(gone)} {'is' if len(gone) == 1 else 'are'} out"
    return f"the {cause[1]} in {cell_name(cause[0])} rules out {candidate_list(gone)}"


def _consequence(node: Node) -> str:
    if node.reason is Reason.HOUSE and node.house is not None:
        return f"the {node.digit} of {house_name(node.house)} must go in {cell_name(node.cell)}"
    return f"{cell_name(node.cell)} must be {node.digit}"


def _statement(node: Node) -> str:
    return f"{cell_name(node.cell)} is {'' if node.on else 'not '}{node.digit}"


def _key(node: Node) -> tuple[int, int, bool]:
    return node.cell, node.digit, node.on
