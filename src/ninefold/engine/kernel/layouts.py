"""Count the solutions of a position digit by digit, which is quickest where they are plentiful.

A layout is one way to put a digit in all the boxes that lack it. A solution is a layout of each digit,
no two sharing a cell. Once eight digits are laid out the ninth fits the cells that remain, so the digit
with most layouts is left out. A set of one digit's layouts is a word, with a bit for each.

    a layout    [4 bits] × 9                              [9 bits]        [9 bits]
                its cell in each box, from 1; 0 if none   columns used    rows used
"""

import cython as cy
from cython.cimports.libc.string import memset
from cython.cimports.ninefold.intrinsics import Quad, lowest_bit, popcount, word_at

from ninefold.engine.kernel.position import in_each_box, unplaced_digits

Layouts = cy.struct(
    of_digit=cy.ulonglong[64][9],
    count=cy.int[9],
    using=cy.ulonglong[8][10][9],  # [box][cell][digit]: the layouts that use a cell
    beside=cy.ulonglong[8][64][8],  # [digit][layout][other digit]: the layouts that it leaves possible
)


@cy.cfunc
@cy.nogil
@cy.exceptval(check=False)
def list_layouts(
    position: cy.pointer[Quad], candidates: cy.pointer[Quad], digit: cy.int, layouts: cy.p_ulonglong
) -> cy.int:
    """Write a digit's layouts and return their number, or return 65 if there seem to be over 64."""
    partial = cy.declare(cy.ulonglong[256 * 9][2])
    old, new = cy.cast(cy.p_ulonglong, partial[0]), cy.cast(cy.p_ulonglong, partial[1])
    lacking: Quad = unplaced_digits(position) >> digit
    places: Quad = in_each_box(0)
    for i in range(9):
        places |= ((candidates[i] & position[i // 3] & position[3 + i % 3]) >> digit & in_each_box(1)) << i
    count: cy.int = 1
    old[0] = 0
    for box in range(9):
        if not word_at(lacking, box // 3) >> box % 3 * 10 & 1:
            continue
        cells: cy.uint = word_at(places, box // 3) >> box % 3 * 10 & 0x1FF
        grown: cy.int = 0
        while cells:
            cell = lowest_bit(cells)
            cells &= cells - 1
            step: cy.ulonglong = cy.cast(cy.ulonglong, cell + 1) << 18 + 4 * box
            step |= 1 << box // 3 * 3 + cell // 3 | 0x200 << box % 3 * 3 + cell % 3
            for i in range(count):
                new[grown] = old[i] | step
                grown += not old[i] & step
        if grown > 256:
            return 65
        old, new, count = new, old, grown
    for i in range(min(count, 64)):
        layouts[i] = old[i]
    return min(count, 65)


@cy.cfunc
@cy.nogil
@cy.exceptval(check=False)
def list_eight_digits(
    layouts: cy.pointer[Layouts], position: cy.pointer[Quad], candidates: cy.pointer[Quad]
) -> cy.bint:
    """Whether eight digits have few enough layouts. They are then the first eight lists."""
    most: cy.int = 0
    for digit in range(9):
        layouts.count[digit] = list_layouts(position, candidates, digit, layouts.of_digit[digit])
        if digit and min(layouts.count[digit], layouts.count[most]) > 64:
            return False
        if layouts.count[digit] >= layouts.count[most]:
            most = digit
    layouts.count[most] = layouts.count[8]
    for i in range(min(layouts.count[8], 64)):
        layouts.of_digit[most][i] = layouts.of_digit[8][i]
    return True


@cy.cfunc
@cy.nogil
@cy.exceptval(check=False)
def count_combinations(
    layouts: cy.pointer[Layouts], possible: cy.p_ulonglong, digits: cy.p_int, remaining: cy.int
) -> cy.ulonglong:
    """The ways to pick a possible layout for each of the `remaining` digits, three at least."""
    narrowed = cy.declare(cy.ulonglong[8])
    total: cy.ulonglong = 0
    if remaining > 3:
        # Start with the digit that has fewest. The rest are reordered only within their own range.
        fewest: cy.int = 64 << 3
        for i in range(remaining):
            fewest = min(fewest, popcount(possible[digits[i]]) << 3 | i)
        digits[0], digits[fewest & 7] = digits[fewest & 7], digits[0]
    first = possible[digits[0]]
    while first:
        beside = cy.cast(cy.p_ulonglong, layouts.beside[digits[0]][lowest_bit(first)])
        first &= first - 1
        if remaining > 3:
            for i in range(8):
                narrowed[i] = possible[i] & beside[i]
            total += count_combinations(layouts, narrowed, digits + 1, remaining - 1)
            continue
        second, third = possible[digits[1]] & beside[digits[1]], possible[digits[2]] & beside[digits[2]]
        while second:
            total += popcount(third & layouts.beside[digits[1]][lowest_bit(second)][digits[2]])
            second &= second - 1
    return total


@cy.cfunc
@cy.nogil
@cy.exceptval(check=False)
def count_by_layouts(layouts: cy.pointer[Layouts]) -> cy.ulonglong:
    """The number of solutions, after `list_eight_digits` has succeeded."""
    possible, taken, digits = cy.declare(cy.ulonglong[8]), cy.declare(cy.ulonglong[8]), cy.declare(cy.int[8])
    memset(layouts.using, 0, cy.sizeof(layouts.using))
    for digit in range(8):
        digits[digit], possible[digit] = digit, 0
        for i in range(layouts.count[digit]):
            bit, layout = cy.cast(cy.ulonglong, 1) << i, layouts.of_digit[digit][i]
            possible[digit] |= bit
            for box in range(9):
                layouts.using[box][layout >> 18 + 4 * box & 15][digit] |= bit
    for box in range(9):
        memset(layouts.using[box][0], 0, cy.sizeof(taken))
    for digit in range(8):
        for i in range(layouts.count[digit]):
            memset(taken, 0, cy.sizeof(taken))
            for box in range(9):
                for other in range(8):
                    taken[other] |= layouts.using[box][layouts.of_digit[digit][i] >> 18 + 4 * box & 15][other]
            for other in range(8):
                layouts.beside[digit][i][other] = ~taken[other]
    return count_combinations(layouts, possible, digits, 8)
