"""The ladder: the first technique that applies gives the next step."""

import cython as cy
from cython.cimports.libc.stdlib import calloc, free

from ninefold.logic.kernel.blanks import Blanks, list_blanks
from ninefold.logic.kernel.board import Board
from ninefold.logic.kernel.claims import CYCLE, EVERY_WAY, list_victims, recall_claim
from ninefold.logic.kernel.exclusion import find_exclusions
from ninefold.logic.kernel.findings import Findings, draft, include, keep
from ninefold.logic.kernel.graves import find_grave
from ninefold.logic.kernel.intersections import find_intersections
from ninefold.logic.kernel.loops import find_loops
from ninefold.logic.kernel.network import Claim, Level, Watch, load_network
from ninefold.logic.kernel.singles import find_full_houses, find_hidden_singles, find_naked_singles
from ninefold.logic.kernel.subsets import DIRECT, FISH, HIDDEN, NAKED, Family, find_subsets
from ninefold.logic.kernel.tiers import TIERS, find_chains
from ninefold.logic.kernel.wings import find_wings
from ninefold.logic.techniques import TECHNIQUES, Technique

Rung = cy.struct(
    floor=cy.int,  # its lowest rating, in tenths
    finder=cy.int,
    option=cy.int,  # a size, a tier of chains, or whether the form is the direct or the larger one
    family=cy.pointer[Family],
)
SINGLES, CROSSING, SUBSETS = cy.declare(cy.int, 0), cy.declare(cy.int, 1), cy.declare(cy.int, 2)
WINGS, LOOPS, GRAVE = cy.declare(cy.int, 3), cy.declare(cy.int, 4), cy.declare(cy.int, 5)
EXCLUSION, CHAINS = cy.declare(cy.int, 6), cy.declare(cy.int, 7)

RUNGS = cy.declare(Rung[32])
RUNGS[0] = Rung(10, SINGLES, 0, cy.NULL)
RUNGS[1] = Rung(12, SINGLES, 1, cy.NULL)
RUNGS[2] = Rung(17, CROSSING, True, cy.NULL)
RUNGS[3] = Rung(20, SUBSETS, 2, cy.address(DIRECT))
RUNGS[4] = Rung(23, SINGLES, 2, cy.NULL)
RUNGS[5] = Rung(25, SUBSETS, 3, cy.address(DIRECT))
RUNGS[6] = Rung(26, CROSSING, False, cy.NULL)
RUNGS[7] = Rung(30, SUBSETS, 2, cy.address(NAKED))
RUNGS[8] = Rung(32, SUBSETS, 2, cy.address(FISH))
RUNGS[9] = Rung(34, SUBSETS, 2, cy.address(HIDDEN))
RUNGS[10] = Rung(36, SUBSETS, 3, cy.address(NAKED))
RUNGS[11] = Rung(38, SUBSETS, 3, cy.address(FISH))
RUNGS[12] = Rung(40, SUBSETS, 3, cy.address(HIDDEN))
RUNGS[13] = Rung(42, WINGS, False, cy.NULL)
RUNGS[14] = Rung(44, WINGS, True, cy.NULL)
RUNGS[15] = Rung(45, LOOPS, 0, cy.NULL)
RUNGS[16] = Rung(50, SUBSETS, 4, cy.address(NAKED))
RUNGS[17] = Rung(52, SUBSETS, 4, cy.address(FISH))
RUNGS[18] = Rung(54, SUBSETS, 4, cy.address(HIDDEN))
RUNGS[19] = Rung(56, GRAVE, 0, cy.NULL)
RUNGS[20] = Rung(62, EXCLUSION, 2, cy.NULL)
RUNGS[21] = Rung(65, CHAINS, 0, cy.NULL)
RUNGS[22] = Rung(75, EXCLUSION, 3, cy.NULL)
RUNGS[23] = Rung(75, CHAINS, 9, cy.NULL)
for _tier in range(1, 9):
    RUNGS[23 + _tier] = Rung(TIERS[_tier].rating, CHAINS, _tier, cy.NULL)

X_CHAIN = cy.declare(cy.int, TECHNIQUES.index(Technique.X_CHAIN))
X_CYCLE = cy.declare(cy.int, TECHNIQUES.index(Technique.X_CYCLE))
FORCING_CHAIN = cy.declare(cy.int, TECHNIQUES.index(Technique.FORCING_CHAIN))
MIXED_CYCLE = cy.declare(cy.int, TECHNIQUES.index(Technique.CYCLE))
CELL_CHAINS = cy.declare(cy.int, TECHNIQUES.index(Technique.CELL_CHAINS))

Ladder = cy.struct(
    board=Board,
    unique=cy.bint,
    ceiling=cy.int,
    blanks=Blanks,
    watch=Watch,
    levels=cy.pointer[Level],  # three, allocated when the first chain is wanted
    found=Findings,
)


@cy.cfunc
@cy.nogil
@cy.exceptval(check=False)
def climb(ladder: cy.pointer[Ladder], floor: cy.int, ceiling: cy.int) -> cy.bint:
    """Put the next step in `ladder.found`, from the rungs that start between `floor` and `ceiling`."""
    ladder.found.count, ladder.found.wanted, ladder.ceiling = 0, 1, ceiling
    for index in range(rung_at(floor), 32):
        rung = cy.address(RUNGS[index])
        if rung.floor > ceiling or ladder.watch.stopped:
            break
        if rung.finder == WINGS and not rung.option:
            list_blanks(cy.address(ladder.board), cy.address(ladder.blanks))
        if try_rung(ladder, rung):
            return True
    return False


@cy.cfunc
@cy.nogil
@cy.exceptval(check=False)
def try_rung(ladder: cy.pointer[Ladder], rung: cy.pointer[Rung]) -> cy.bint:
    board, blanks, found = cy.address(ladder.board), cy.address(ladder.blanks), cy.address(ladder.found)
    if rung.finder == SUBSETS:
        return find_subsets(board, found, rung.family, rung.option)
    if rung.finder == CROSSING:
        return find_intersections(board, found, rung.option)
    if rung.finder == SINGLES:
        if rung.option == 0:
            return find_full_houses(board, found)
        return find_hidden_singles(board, found) if rung.option == 1 else find_naked_singles(board, found)
    if rung.finder == WINGS:
        return find_wings(blanks, found, rung.option)
    if rung.finder == LOOPS:
        return ladder.unique and find_loops(board, blanks, found)
    if rung.finder == GRAVE:
        return ladder.unique and find_grave(board, blanks, found)
    if rung.finder == EXCLUSION:
        return find_exclusions(blanks, found, rung.option)
    return try_chains(ladder, rung.option)


@cy.cfunc
@cy.nogil
@cy.exceptval(check=False)
def rung_at(floor: cy.int) -> cy.int:
    index = 0
    while index < 31 and RUNGS[index].floor < floor:
        index += 1
    return index


@cy.cfunc
@cy.nogil
@cy.exceptval(check=False)
def try_chains(ladder: cy.pointer[Ladder], tier: cy.int) -> cy.bint:
    if not ladder.levels:
        ladder.levels = cy.cast(cy.pointer[Level], calloc(3, cy.sizeof(Level)))
        if not ladder.levels:
            ladder.watch.stopped = True
            return False
    for depth in range(3 if tier > 3 else 1):
        ladder.levels[depth].watch = cy.address(ladder.watch)
    if not tier:
        load_network(ladder.levels, cy.address(ladder.board))
    if not find_chains(ladder.levels, tier, False, ladder.ceiling):
        return False
    return keep_claim(ladder.levels, cy.address(ladder.levels.best), cy.address(ladder.found))


@cy.cfunc
@cy.nogil
@cy.exceptval(check=False)
def keep_claim(level: cy.pointer[Level], claim: cy.pointer[Claim], found: cy.pointer[Findings]) -> cy.bint:
    technique: cy.int = claim.rules.technique
    if claim.proof == CYCLE:
        technique = (
            X_CYCLE if technique == X_CHAIN else MIXED_CYCLE if technique == FORCING_CHAIN else technique
        )
    elif claim.proof == EVERY_WAY and technique == CELL_CHAINS:
        technique += claim.need >= 81
    finding = draft(found, technique, claim.key >> 18)
    recall_claim(level, claim)
    victims = cy.declare(cy.ushort[729])
    if claim.conclusion & 1:
        finding.placement = level.candidate[claim.conclusion >> 1]
    else:
        for index in range(list_victims(level, claim, victims)):
            include(cy.address(finding.removed), level.candidate[victims[index]])
    return keep(found)


@cy.cfunc
@cy.nogil
@cy.exceptval(check=False)
def release(ladder: cy.pointer[Ladder]) -> cy.void:
    for depth in range(3 if ladder.levels else 0):
        free(ladder.levels[depth].lemmas)
    free(ladder.levels)
