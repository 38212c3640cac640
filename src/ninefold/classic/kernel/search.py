"""The bookkeeping that both searches share: counters, the observer, and a way out of a long search."""

from collections.abc import Callable
from typing import Any

import cython

from ninefold.classic.events import Event, GaveUpError, let_python_run
from ninefold.classic.kernel.board import Board
from ninefold.classic.kernel.bounds import Int
from ninefold.classic.kernel.location import Location

CALLS_BETWEEN_PAUSES = 500_000


@cython.cclass
class Search:
    """A board and the counters of a search on it.

    `observer` is called with an Event for each step, and `progress` with the recursion count many times
    a second; neither may change the board. A search that needs more than `max_calls` raises GaveUpError.
    Whatever ends a search early, Ctrl-C included, takes its digits off the board.
    """

    board = cython.declare(Board, visibility="readonly")
    recursion_count = cython.declare(cython.longlong, visibility="readonly")
    backup_count = cython.declare(cython.longlong, visibility="readonly")
    observer = cython.declare(object, visibility="public")
    _progress = cython.declare(object)
    _max_calls = cython.declare(object)
    _next_pause = cython.declare(cython.longlong)

    def __init__(
        self,
        stream: Any,
        *,
        observer: Callable[[Event], object] | None = None,
        progress: Callable[[int], object] | None = None,
        max_calls: int | None = None,
    ) -> None:
        """Take what Board takes, or a Board to work on."""
        self.board = stream if isinstance(stream, Board) else Board(stream)
        self.observer = observer
        self._progress = progress
        self._max_calls = float("inf") if max_calls is None else max_calls

    @cython.final
    @cython.cfunc
    @cython.inline
    @cython.exceptval(-1)
    def _count_call(self, location: Location | None) -> cython.bint:
        if cython.unlikely(self.recursion_count >= self._next_pause):
            self._pause()
        self.recursion_count += 1
        return self._tell("call", location, 0)

    @cython.final
    @cython.cfunc
    @cython.inline
    @cython.exceptval(-1)
    def _count_backup(self, location: Location | None) -> cython.bint:
        self.backup_count += 1
        return self._tell("backup", location, 0)

    @cython.final
    @cython.cfunc
    @cython.inline
    @cython.exceptval(-1)
    def _place(self, location: Location, digit: Int) -> cython.bint:
        self.board._change(location.row, location.column, 0, digit)
        return self._tell("place", location, digit)

    @cython.final
    @cython.cfunc
    @cython.inline
    @cython.exceptval(-1)
    def _erase(self, location: Location, digit: Int) -> cython.bint:
        self.board._change(location.row, location.column, digit, 0)
        return self._tell("erase", location, digit)

    @cython.final
    @cython.cfunc
    @cython.inline
    @cython.exceptval(-1)
    def _tell(self, kind: Any, location: Location | None, digit: Int) -> cython.bint:
        if cython.unlikely(self.observer is not None):
            self._send_event(kind, location, digit)
        return True

    @cython.final
    @cython.cfunc
    def _send_event(self, kind: Any, location: Location | None, digit: Int) -> None:
        row, column = (None, None) if location is None else (location.row, location.column)
        try:
            self.observer(Event(kind, row, column, digit or None, self.recursion_count, self.backup_count))
        except BaseException:
            self.board.reset()
            raise

    @cython.final
    @cython.cfunc
    def _pause(self) -> None:
        if self.board is None:
            raise TypeError("the search has no board")
        try:
            let_python_run()
            if self.recursion_count >= self._max_calls:
                raise GaveUpError(f"gave up after {self.recursion_count:,} calls")
            if self._progress is not None:
                self._progress(self.recursion_count)
        except BaseException:
            self.board.reset()
            raise
        self._next_pause = min(self.recursion_count + CALLS_BETWEEN_PAUSES, self._max_calls)
