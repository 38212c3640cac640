"""One input: what is wanted from it, and what is learnt about it as it is read."""

from __future__ import annotations

from ninefold.errors import ParseError, RulesError
from ninefold.model.geometry import SIDES

TYPE_CHECKING = False
if TYPE_CHECKING:
    from collections.abc import Callable

PIECE = 1 << 20  # bytes read at a time
SAMPLE = 1 << 15  # bytes by which a layout is recognised


class Source:
    """`answers` asks for the solution where a record has one beside its puzzle. `grid` is the side of the
    puzzles and `variants` names their further rules, for a layout that cannot say so itself.
    """

    def __init__(
        self,
        name: str | None = None,
        column: str | None = None,
        answers: bool = False,
        encoding: str | None = None,
        grid: int | None = None,
        variants: tuple[str, ...] = (),
    ) -> None:
        self.name, self.column, self.answers, self.encoding = name, column, answers, encoding
        self.grid, self.variants = grid, variants
        self.share_read: Callable[[], float | None] = lambda: None
        self.tell: Callable[[str], None] = lambda text: None  # shows what a picture was read as
        self.opening, self.delimiter, self.line_end = b"", b"", b"\n"  # how a CSV file was written
        self.left_out: list[str] = []
        self.is_text = False  # as against a picture or another binary file
        self.is_table = False  # delimited text, also where its reader then fails
        self.may_be_empty = False  # but words with no puzzle are still an error

    def error(self, cause: str, line: int | None = None, column: int | None = None) -> ParseError:
        return ParseError(cause, self.name, line, column)

    def leave_out(self, what: str, line: int | None = None) -> None:
        """Note something that no record carries, such as "a comment". Output must not replace such a file."""
        if not self.left_out:
            self.left_out.append(f"{what} on line {line}" if line else what)

    def part(self, name: str | None = None) -> Source:
        """The source of a piece within this one, such as a sheet."""
        inner = Source(name or self.name, self.column, self.answers, self.encoding, self.grid, self.variants)
        inner.left_out, inner.tell = self.left_out, self.tell
        return inner


def side_named(size: int | str) -> int:
    """The side of a size such as 6x6."""
    for side in SIDES:
        if str(size).lower().replace("×", "x") in (f"{side}", f"{side}x{side}"):
            return side
    raise RulesError(f"expected a size from {SIDES[0]}x{SIDES[0]} to {SIDES[-1]}x{SIDES[-1]}, got {size!r}")
