"""What Python sees of the engine. The build compiles this once for each register width."""

from collections.abc import Callable

import cython as cy
from cython.cimports.cpython.exc import PyErr_CheckSignals
from cython.cimports.libc.stdlib import free, malloc
from cython.cimports.libc.string import memset
from cython.cimports.ninefold.intrinsics import LANES, Quad

from ninefold.engine.kernel.batch import Batch, advance_batch
from ninefold.engine.kernel.search import Search, finish_search, start_search

WIDTH = LANES


def solve_into(cells: cy.const[cy.uchar][::1], counts: cy.uchar[::1], solutions: cy.uchar[::1]) -> None:
    memory = malloc(cy.sizeof(Batch) + 64)
    batch = cy.cast(cy.pointer[Batch], cy.cast(cy.size_t, memory) + 63 & ~63)
    memset(batch, 0, cy.cast(cy.p_char, batch.searches) - cy.cast(cy.p_char, batch))
    batch.cells, batch.counts, batch.solutions = cy.cast(cy.p_uchar, cy.address(cells[0])), cy.address(counts[0]), cy.address(solutions[0])
    batch.size = counts.shape[0]
    with cy.nogil:
        while advance_batch(batch):
            pass
    free(memory)


def singles_into(cells: cy.uchar[::1], counts: cy.uchar[::1], solutions: cy.uchar[::1]) -> None:
    search = cy.declare(Search)
    position = cy.declare(Quad[6])
    for i in range(counts.shape[0]):
        start_search(cy.address(search), position, cy.address(cells[i * 81]), cy.address(solutions[i*81]), False)
        finish_search(cy.address(search), position)
        counts[i] = search.found
