"""Looking for a character in compiled code."""

import cython as cy
from cython.cimports.libc.string import memchr

NEWLINE, SPACE = cy.declare(cy.uchar, 10), cy.declare(cy.uchar, 32)
QUOTE, HASH = cy.declare(cy.uchar, 34), cy.declare(cy.uchar, 35)


@cy.cfunc
@cy.inline
@cy.nogil
@cy.exceptval(check=False)
def find(text: cy.p_const_uchar, symbol: cy.uchar, start: cy.Py_ssize_t, end: cy.Py_ssize_t) -> cy.Py_ssize_t:
    """Where the symbol next stands, or `end`."""
    found = cy.cast(cy.p_const_uchar, memchr(text + start, symbol, end - start))
    return found - text if found else end
