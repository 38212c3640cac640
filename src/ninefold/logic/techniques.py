"""The techniques of the Sudoku Explainer 1.2.1 ladder, in the order in which they are tried."""

from enum import StrEnum


class Technique(StrEnum):
    """A way to make progress. Its value is its name as players write it."""

    FULL_HOUSE = "Full House"
    HIDDEN_SINGLE = "Hidden Single"
    DIRECT_POINTING = "Direct Pointing"
    DIRECT_CLAIMING = "Direct Claiming"
    DIRECT_HIDDEN_PAIR = "Direct Hidden Pair"
    NAKED_SINGLE = "Naked Single"
    DIRECT_HIDDEN_TRIPLE = "Direct Hidden Triple"
    POINTING = "Pointing"
    CLAIMING = "Claiming"
    NAKED_PAIR = "Naked Pair"
    X_WING = "X-Wing"
    HIDDEN_PAIR = "Hidden Pair"
    NAKED_TRIPLE = "Naked Triple"
    SWORDFISH = "Swordfish"
    HIDDEN_TRIPLE = "Hidden Triple"
    XY_WING = "XY-Wing"
    XYZ_WING = "XYZ-Wing"
    UNIQUE_RECTANGLE = "Unique Rectangle"
    UNIQUE_LOOP = "Unique Loop"
    NAKED_QUAD = "Naked Quad"
    JELLYFISH = "Jellyfish"
    HIDDEN_QUAD = "Hidden Quad"
    BUG = "Bivalue Universal Grave"
    ALIGNED_PAIR_EXCLUSION = "Aligned Pair Exclusion"
    X_CYCLE = "X-Cycle"
    Y_CYCLE = "Y-Cycle"
    X_CHAIN = "X-Chain"
    CYCLE = "Bidirectional Cycle"
    FORCING_CHAIN = "Forcing Chain"
    ALIGNED_TRIPLET_EXCLUSION = "Aligned Triplet Exclusion"
    NISHIO = "Nishio"
    CELL_CHAINS = "Cell Forcing Chains"
    REGION_CHAINS = "Region Forcing Chains"
    DYNAMIC_CHAINS = "Dynamic Forcing Chains"
    DYNAMIC_CHAINS_PLUS = "Dynamic Forcing Chains Plus"
    NESTED_CHAINS = "Nested Forcing Chains"


TECHNIQUES = tuple(Technique)  # compiled code knows a technique by its index here
