"""Aligned pair and triplet exclusion.

Try every way to fill two or three base cells. A way is impossible if it repeats a digit in a house, or
takes every candidate of a cell that sees all the bases. A candidate in no possible way is false.
"""

import cython as cy
from cython.cimports.ninefold.intrinsics import lowest_bit

from ninefold.logic.kernel.blanks import Blanks, include_marks
from ninefold.logic.kernel.board import bit
from ninefold.logic.kernel.findings import Findings, draft, keep
from ninefold.logic.techniques import TECHNIQUES, Technique

ALIGNED_PAIR = cy.declare(cy.int, TECHNIQUES.index(Technique.ALIGNED_PAIR_EXCLUSION))
ALIGNED_TRIPLET = cy.declare(cy.int, TECHNIQUES.index(Technique.ALIGNED_TRIPLET_EXCLUSION))


@cy.cfunc
@cy.inline
@cy.nogil
@cy.exceptval(check=False)
def several(cells: cy.ulonglong) -> cy.bint:
    return cells & (cells - 1) != 0


@cy.cfunc
@cy.nogil
@cy.exceptval(check=False)
def find_exclusions(blanks: cy.pointer[Blanks], found: cy.pointer[Findings], size: cy.int) -> cy.bint:
    small = blanks.with_size[2] | (blanks.with_size[3] if size == 3 else 0)
    bases, listed = cy.declare(cy.int[3]), cy.declare(cy.int[21])
    within = cy.declare(cy.ulonglong[512])  # the cells that have only these digits
    within[511] = small
    for digit in range(9 if size == 3 else 0):
        for lacking in range(1 << digit):
            within[511 ^ lacking ^ 1 << digit] = within[511 ^ lacking] & ~blanks.with_digit[digit]
    for second in range(blanks.count):
        for first in range(second):
            witnesses = small & blanks.peers[first] & blanks.peers[second]
            if not several(witnesses):
                continue
            bases[0], bases[1] = first, second
            # Within one house this says no more than the subsets have, so a cell must lie outside it.
            houses = blanks.houses[first] & blanks.houses[second]
            outside = ~blanks.in_house[lowest_bit(houses)] if houses else small
            houses &= houses - 1
            beyond = ~blanks.in_house[lowest_bit(houses)] if houses else small
            if size == 2:
                if witnesses & outside and witnesses & beyond and keep_exclusion(blanks, found, bases, 2, witnesses):
                    return True
                continue
            # The scale takes the third base from the small cells in sight of the first two.
            for seer in range(2):
                thirds = small & blanks.peers[bases[seer]] & ~bit(bases[1 - seer])
                thirds &= ~blanks.peers[first] if seer else thirds
                count: cy.int = 0
                while thirds:
                    third = lowest_bit(thirds)
                    thirds &= thirds - 1
                    common = witnesses & blanks.peers[third]
                    usable = common & within[blanks.marks[first] | blanks.marks[second] | blanks.marks[third]]
                    cells = usable | bit(third)
                    listed[count] = third
                    count += several(common) & (usable != 0) & (cells & outside != 0) & (cells & beyond != 0)
                for index in range(count):
                    bases[2] = listed[index]
                    if keep_exclusion(blanks, found, bases, 3, witnesses & blanks.peers[bases[2]]):
                        return True
    return False


@cy.cfunc
@cy.inline
@cy.nogil
@cy.exceptval(check=False)
def spared(masks: cy.p_int, count: cy.int, taken: cy.int) -> cy.int:
    """The digits that one more base may take, after `taken`, without emptying a witness."""
    digits = 511
    for index in range(count):
        left = masks[index] & ~taken
        digits &= 511 if left & (left - 1) else ~left if left else 0
    return digits


@cy.cfunc
@cy.nogil
@cy.exceptval(check=False)
def keep_exclusion(
    blanks: cy.pointer[Blanks],
    found: cy.pointer[Findings],
    bases: cy.p_int,
    size: cy.int,
    witnesses: cy.ulonglong,
) -> cy.bint:
    masks, unused = cy.declare(cy.int[20]), cy.declare(cy.int[3])
    count: cy.int = 0
    rest = witnesses
    while rest:
        masks[count] = blanks.marks[lowest_bit(rest)]
        count += 1
        rest &= rest - 1
    # A pair is a triplet whose middle base repeats the first.
    first, middle, last = bases[0], bases[size - 2], bases[size - 1]
    first_middle = -cy.cast(cy.int, blanks.peers[first] >> middle & 1)
    first_last = -cy.cast(cy.int, blanks.peers[first] >> last & 1)
    middle_last = -cy.cast(cy.int, blanks.peers[middle] >> last & 1)
    unused[0], unused[1], unused[2] = blanks.marks[first], blanks.marks[middle], blanks.marks[last]
    firsts = blanks.marks[first]
    while firsts:
        a = firsts & -firsts
        firsts ^= a
        middles = blanks.marks[middle] & ~(a & first_middle) if size == 3 else a
        while middles:
            b = middles & -middles
            middles ^= b
            lasts = blanks.marks[last] & ~(a & first_last | b & middle_last) & spared(masks, count, a | b)
            unused[0] &= ~a if lasts else 511
            unused[1] &= ~b if lasts else 511
            unused[2] &= ~lasts
    if not unused[0] | unused[1] | unused[2]:
        return False
    finding = draft(found, ALIGNED_PAIR if size == 2 else ALIGNED_TRIPLET, 62 if size == 2 else 75)
    include_marks(cy.address(finding.pattern), blanks, bit(first) | bit(middle) | bit(last), 511)
    include_marks(cy.address(finding.removed), blanks, bit(first), unused[0])
    include_marks(cy.address(finding.removed), blanks, bit(middle), unused[1])
    include_marks(cy.address(finding.removed), blanks, bit(last), unused[2])
    digits = blanks.marks[first] | blanks.marks[middle] | blanks.marks[last]
    while witnesses:
        if not blanks.marks[lowest_bit(witnesses)] & ~digits:
            include_marks(cy.address(finding.extra), blanks, witnesses & -witnesses, 511)
        witnesses &= witnesses - 1
    return keep(found)
