"""Errors, notes and progress. The native module imports this one."""

import inspect
import sys
import warnings

_BAR_WIDTH = 30


class Error(ValueError):
    """Bad input, a request that can't be met, or a table or file that can't be used.

    `row` is the position of the bad board in a batch, from 0. `file` and `line` are its place in a
    file. Each is None where it doesn't apply. A failed read or write is the `__cause__`, and so is
    a `TimeoutError` where a board has run out of time.

    >>> try:
    ...     jiugong.distances(["123456780", "113456780"])
    ... except jiugong.Error as error:
    ...     print(error.row, error, sep="; ")
    1; row 1: tile 1 appears twice, and tile 2 is missing (in "113456780")
    """

    def __init__(
        self,
        message: str,
        row: int | None = None,
        file: str | None = None,
        line: int | None = None,
    ) -> None:
        super().__init__(message)
        self.row = row
        self.file = file
        self.line = line


class Note(UserWarning):
    """Something that a person should know: a table is being built, or a goal was assumed."""


def warn(note: str) -> None:
    """Warns at the line that called the package."""
    frame = inspect.currentframe()
    level = 1
    while frame and frame.f_globals.get("__package__") == __package__:
        frame = frame.f_back
        level += 1
    warnings.warn(note, Note, stacklevel=level)


def _can_redraw_a_line() -> bool:
    if sys.stderr is None:
        return False
    is_a_notebook = "ipykernel" in type(sys.stderr).__module__
    return is_a_notebook or sys.stderr.isatty()


class Reporter:
    """Shows the notes and the progress of one call."""

    def __init__(self) -> None:
        self._line = ""

    def note(self, note: str) -> None:
        self.clear()
        warn(note)

    def progress(self, done: int, total: int) -> None:
        bar = "#" * (done * _BAR_WIDTH // total)
        self._show(f"building [{bar:-<{_BAR_WIDTH}}] {done * 100 // total:3}%")

    def searching(self, at_least: int, at_most: int) -> None:
        self._show(f"searching: {at_least} to {at_most} moves")

    def _show(self, line: str) -> None:
        if _can_redraw_a_line():
            self._line = line.ljust(len(self._line))
            print(end=f"\r{self._line}", file=sys.stderr, flush=True)

    def clear(self) -> None:
        if self._line:
            print(end=f"\r{' ' * len(self._line)}\r", file=sys.stderr, flush=True)
            self._line = ""
