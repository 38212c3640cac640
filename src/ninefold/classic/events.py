"""What a running search tells the world."""

from typing import Literal, NamedTuple

from ninefold.errors import NinefoldError


class Event(NamedTuple):
    """One step of a search, with the counters as they stand after it.

    call     The search arrives at a cell. After the last cell, `row` and `column` are None.
    place    It writes `digit` in the cell.
    backup   The cell has run out of digits.
    erase    It takes `digit` out of the cell again.
    """

    kind: Literal["call", "place", "backup", "erase"]
    row: int | None
    column: int | None
    digit: int | None
    recursion_count: int
    backup_count: int


class GaveUpError(NinefoldError):
    """The search used up `max_calls`. The puzzle may well have a solution."""


def let_python_run() -> None:
    """Python acts on Ctrl-C and switches threads only while it interprets, as it does to enter this."""
