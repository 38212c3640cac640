"""Climbing the ladder to the end of a puzzle, keeping only the highest ratings."""

import cython as cy

from ninefold.logic.kernel.board import set_up
from ninefold.logic.kernel.findings import carry_out
from ninefold.logic.kernel.ladder import Ladder, climb
from ninefold.logic.kernel.network import spend
from ninefold.logic.kernel.singles import place_singles

Grade = cy.struct(er=cy.uchar, ep=cy.uchar, ed=cy.uchar, technique=cy.uchar)


@cy.cfunc
@cy.nogil
@cy.exceptval(check=False)
def grade_puzzle(
    ladder: cy.pointer[Ladder], cells: cy.p_const_uchar, ceiling: cy.int, grade: cy.pointer[Grade]
) -> cy.void:
    """Whatever lies above `ceiling` is left as 255."""
    board, finding = cy.address(ladder.board), cy.address(ladder.found.items[0])
    set_up(board, cells)
    grade.er = grade.ep = grade.ed = grade.technique = 0
    while board.blanks:
        spend(cy.address(ladder.watch), 300)
        floor: cy.int = 0
        if grade.ep and grade.er >= 12:
            place_singles(board, grade.er)
            if not board.blanks:
                return
            floor = 26 if grade.er >= 40 else 17 if grade.er >= 15 else 0
        if not climb(ladder, floor, ceiling) or finding.rating > ceiling:
            grade.er, grade.ep, grade.ed, grade.technique = 255, grade.ep or 255, grade.ed or 255, 0
            return
        if finding.rating > grade.er:
            grade.er, grade.technique = finding.rating, finding.technique
        grade.ed = grade.ed or grade.er
        if finding.placement >= 0:
            grade.ep = grade.ep or grade.er
        carry_out(board, finding)
