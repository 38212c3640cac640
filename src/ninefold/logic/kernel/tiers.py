"""The tiers of chains, from the plainest to the most deeply nested."""

import cython as cy

from ninefold.logic.kernel.branches import find_branches, find_nishio
from ninefold.logic.kernel.claims import NO_KEY, open_contest
from ninefold.logic.kernel.lines import find_lines
from ninefold.logic.kernel.network import Level, Rules, adopt_rules
from ninefold.logic.techniques import TECHNIQUES, Technique

LINE_RULES = cy.declare(Rules[3])  # together they are tier 0
TIERS = cy.declare(Rules[10])


@cy.cfunc
def rules_for(
    technique: object, rating: cy.int, rank: cy.int = 0, kinds: range = range(4), inner: range = range(0)
) -> Rules:
    dynamic = technique is Technique.NISHIO or rating >= 85
    patterns = rating >= 90
    code = TECHNIQUES.index(technique)
    return Rules(code, rating, rank, kinds.start, kinds.stop, dynamic, patterns, inner.start, inner.stop)


LINE_RULES[0] = rules_for(Technique.X_CHAIN, 66, 2, range(1, 4))
LINE_RULES[1] = rules_for(Technique.Y_CYCLE, 65, 3, range(1))
LINE_RULES[2] = rules_for(Technique.FORCING_CHAIN, 70, 4)
TIERS[1] = rules_for(Technique.CELL_CHAINS, 80)
TIERS[2] = rules_for(Technique.DYNAMIC_CHAINS, 85)
TIERS[3] = rules_for(Technique.DYNAMIC_CHAINS_PLUS, 90)
TIERS[4] = rules_for(Technique.NESTED_CHAINS, 95, 0, range(4), range(1))
TIERS[5] = rules_for(Technique.NESTED_CHAINS, 100, 0, range(4), range(2))
TIERS[6] = rules_for(Technique.NESTED_CHAINS, 105, 0, range(4), range(2, 3))
# The scale names no higher level, so these last resorts share its rating.
TIERS[7] = rules_for(Technique.NESTED_CHAINS, 105, 0, range(4), range(3, 4))
TIERS[8] = rules_for(Technique.NESTED_CHAINS, 105, 0, range(4), range(6, 7))
TIERS[9] = rules_for(Technique.NISHIO, 75, 0, range(1, 4))  # out of order, as it is never nested


@cy.cfunc
@cy.nogil
@cy.exceptval(check=False)
def find_chains(level: cy.pointer[Level], tier: cy.int, every: cy.bint, ceiling: cy.int) -> cy.bint:
    open_contest(level, every)
    if tier:
        adopt_rules(level, cy.address(TIERS[tier]))
        if level.rules.first_kind:
            find_nishio(level)
        else:
            find_branches(level)
    else:
        for kind in range(3 if ceiling >= LINE_RULES[2].rating else 2):
            adopt_rules(level, cy.address(LINE_RULES[kind]))
            find_lines(level)
    return level.best.key != NO_KEY and not level.watch.stopped
