"""Solving as people do: one deduction at a time, always the easiest."""

from ninefold.logic.step import Node, Proof, Reason, Step
from ninefold.logic.techniques import Technique

__all__ = ["Node", "Proof", "Reason", "Step", "Technique"]
