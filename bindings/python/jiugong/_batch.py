"""Brings arrays, columns and sequences of boards to the library, as bytes and a part at a time."""

from collections.abc import Callable, Iterable, Mapping
from typing import Any, TypeAlias

import numpy as np
from numpy.typing import NDArray

from jiugong import _native
from jiugong._columns import many_boards, split_frame
from jiugong._native import Board
from jiugong._numbering import Numbering
from jiugong._report import Error
from jiugong._types import Blank, Cells, Size

# Enough for all cores, and few enough that Ctrl-C is soon seen and a converted copy is small.
_ROWS_AT_ONCE = 1 << 19
# A column may take microseconds to turn a row into an object, and sees no Ctrl-C meanwhile.
_OBJECTS_AT_ONCE = _ROWS_AT_ONCE // 16
_MOST_CELLS = 64
_MOST_CELLS_IN_A_TABLE = 12

# An array, a list, or a long column, which is converted a part at a time.
Rows: TypeAlias = Any


class Batch:
    """Many starts of one size, and either one goal or one for each."""

    def __init__(
        self, starts: object, goals: object, size: Size | None, blank: Blank | None
    ) -> None:
        starts, own_goals, size = split_frame(starts, size, blank)
        if own_goals is not None:
            if goals is not None:
                raise Error("the frame has goals of its own, and others were given")
            goals = own_goals
        start_rows = _rows(starts)
        if start_rows is None or _is_one_board(start_rows, size, blank):
            raise Error("a sequence of boards is wanted: put a single one in a list")
        self.count = len(start_rows)
        self._starts = start_rows
        self._blank = blank

        first_start = _part(start_rows, 0, 1)[0] if self.count else None
        self._goals, first_goal = _split_goals(goals, self.count, first_start, size, blank)
        if not self.count:
            self.size = Board.ordered(size).size
            self.numbering = Numbering(self.size, None)
            return
        self.size = _size(first_start, first_goal, size, blank)
        if self._goals is None:
            self._only_goal = np.ravel(_native.read_goal(first_goal, self.size, blank))
        self.numbering = Numbering(self.size, blank)

    @property
    def _cell_count(self) -> int:
        return self.size[0] * self.size[1]

    def shape(self) -> tuple[int, ...]:
        """The starts' shape as an array: (N, cells) if they came flat, else (N, rows, cols)."""
        head = _part(self._starts, 0, 1)
        if not self.count:
            return np.shape(head) if np.ndim(head) > 1 else (0, *self.size)
        is_flat = _count_items(head[0]) == self._cell_count == len(head[0])
        return (self.count, self._cell_count) if is_flat else (self.count, *self.size)

    def run(self, work: Callable[..., None], *arrays: NDArray[Any]) -> None:
        """Calls `work(size, starts, goals, *arrays)` on each part of the rows, all made flat."""
        if not self.count:
            return
        # Searched sizes go in one part, so that a bad row is found before hours of searching.
        # Ctrl-C stops a search by itself.
        is_searched = self._cell_count > _MOST_CELLS_IN_A_TABLE
        step = self.count if is_searched else _ROWS_AT_ONCE
        for first in range(0, self.count, step):
            end = min(first + step, self.count)
            starts = self._cells(self._starts, first, end, are_goals=False)
            if self._goals is None:
                goals = self._only_goal
            else:
                goals = self._cells(self._goals, first, end, are_goals=True)
            try:
                work(self.size, starts, goals, *(array[first:end].ravel() for array in arrays))
            except Error as error:
                if error.row is None or isinstance(error.__cause__, TimeoutError):
                    raise
                raise self._explain(first + error.row) from None

    def _cells(self, rows: Rows, first: int, end: int, are_goals: bool) -> Cells:
        if isinstance(rows, np.ndarray):
            return self._convert(rows, first, end, are_goals)
        firsts = range(first, end, _OBJECTS_AT_ONCE)
        parts = [self._convert(rows, at, at + _OBJECTS_AT_ONCE, are_goals) for at in firsts]
        return np.concatenate(parts)

    def _convert(self, rows: Rows, first: int, end: int, are_goals: bool) -> Cells:
        """An array of numbers is converted as a whole, and anything else board by board."""
        part = _part(rows, first, end)
        board_shapes = (self.size, (self._cell_count,))
        if isinstance(part, np.ndarray):
            holds_numbers = part.dtype.kind in "iuf"
            if holds_numbers and part.shape[1:] in board_shapes:
                return self.numbering.read(part)
        return _native.pack(part, first, are_goals, self.size, self._blank)

    def _explain(self, row: int) -> Error:
        """Why the library refused a row, in the numbers that the caller wrote."""
        try:
            _native.pack(_part(self._starts, row, row + 1), row, False, self.size, self._blank)
            if self._goals is not None:
                _native.pack(_part(self._goals, row, row + 1), row, True, self.size, self._blank)
        except Error as error:
            return error
        return Error(f"row {row}: in an array the blank is 0, unless blank= gives its number", row)


def _split_goals(
    goals: object, count: int, first_start: object, size: Size | None, blank: Blank | None
) -> tuple[Rows | None, object]:
    """The rows of `goals`, or None if it is one goal for all; and the goal of the first start."""
    rows = _rows(goals)
    if rows is None:
        return None, goals
    if not _are_many_goals(rows, count, first_start, size, blank):
        # An iterator is used up by now, so its rows stand for it. But a Series must stay as it is,
        # to keep the names of its cells.
        return None, goals if hasattr(goals, "__array__") else rows
    if len(rows) != count:
        raise Error(f"goals is one board or one for each start, not {len(rows)} for {count}")
    return rows, _part(rows, 0, 1)[0] if count else None


def _rows(boards: Any) -> Rows | None:
    """Boards in a form that can be sliced, or None for anything that can't hold many."""
    if isinstance(boards, str | bytes | Board | Mapping):
        return None
    if np.ma.is_masked(boards):
        return list(boards.tolist())
    if hasattr(boards, "__array__"):
        # pandas has `iloc`, and polars and Arrow have `slice`.
        is_a_column = hasattr(boards, "iloc") or hasattr(boards, "slice")
        if is_a_column and len(boards) > _OBJECTS_AT_ONCE:
            return boards
        array = many_boards(boards)
        return array if array.ndim else None
    return list(boards) if isinstance(boards, Iterable) else None


def _part(rows: Rows, first: int, end: int) -> NDArray[Any] | list[Any]:
    """Some rows by their positions, as an array or a list."""
    part = (rows.iloc if hasattr(rows, "iloc") else rows)[first:end]
    return part if isinstance(part, list) else many_boards(part)


def _is_readable(start: object, goal: object, size: Size | None, blank: Blank | None) -> bool:
    try:
        _native.read_pair(start, goal, size, blank)
    except Error:
        return False
    return True


def _count_items(value: Any) -> int:
    """The number of cells in a flat or nested sequence, valid or not."""
    if isinstance(value, np.ndarray) and value.dtype != object:
        return value.size
    if not isinstance(value, list | tuple | np.ndarray):
        return 1
    return sum(len(row) if isinstance(row, list | tuple) else np.size(row) for row in value)


def _is_one_board(rows: Rows, size: Size | None, blank: Blank | None) -> bool:
    """Whether these are the cells or the rows of one board, and not boards."""
    return (
        1 < len(rows) <= _MOST_CELLS
        and not _is_readable(rows[0], None, size, blank)
        and _is_readable(rows, None, size, blank)
    )


def _are_many_goals(
    goals: Rows, count: int, start: object, size: Size | None, blank: Blank | None
) -> bool:
    """Whether these are many goals, and not the cells or the rows of one."""
    if not 1 < len(goals) <= _MOST_CELLS:
        return True
    if any(goal is not None and _is_readable(start, goal, size, blank) for goal in goals):
        return True
    if _is_readable(start, goals, size, blank):
        return False
    # They are bad either way, and this only chooses the message.
    return len(goals) == count and _count_items(goals) != _count_items(start)


def _size(start: object, goal: object, size: Size | None, blank: Blank | None) -> tuple[int, int]:
    """The size of all the boards: the one given, or what the first start or its goal shows."""
    if size is not None:
        return Board.ordered(size).size
    try:
        try:
            return Board(start, blank=blank).size  # type: ignore[arg-type]
        except Error:
            return _native.read_pair(start, goal, None, blank)[0].size
    except Error as error:
        raise Error(f"row 0: {error}", 0) from None
