"""Brings arrays, columns and sequences of boards to the library, as bytes and a part at a time."""

from collections.abc import Callable, Iterable, Mapping
from typing import Any, TypeAlias

import numpy as np
from numpy.typing import NDArray

from jiugong import _native
from jiugong._columns import many_boards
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
    """Many starts of one size, and their goals."""

    def __init__(
        self, starts: object, goals: object, size: Size | None, blank: Blank | None
    ) -> None:
        rows, goal_rows = _rows(starts), _rows(goals)
        if rows is None or _is_board(rows, size, blank):
            raise Error("a sequence of boards is wanted: put a single one in a list")
        self.count, self._blank = len(rows), blank
        first = _part(rows, 0, 1)[0] if self.count else None
        if goal_rows is not None and not _is_column(goal_rows, self.count, first, size, blank):
            # An iterator is used up by now. A Series keeps the names of its cells.
            goals, goal_rows = goals if hasattr(goals, "__array__") else goal_rows, None
        if goal_rows is not None and len(goal_rows) != self.count:
            counts = f"not {len(goal_rows)} for {self.count}"
            raise Error(f"goals is one board or one for each start, {counts}")

        self._columns = [rows] if goal_rows is None else [rows, goal_rows]
        if self.count:
            goal = goals if goal_rows is None else _part(goal_rows, 0, 1)[0]
            self.size = _size(first, goal, size, blank)
            if goal_rows is None:
                self._goal = np.ravel(_native.read_goal(goals, self.size, blank))
        else:
            self.size, blank = Board.ordered(size).size, None
        self.numbering = Numbering(self.size, blank)

    def shape(self) -> tuple[int, ...]:
        """That of an array of the starts: (N, cells) if they came flat, else (N, rows, cols)."""
        head, cells = _part(self._columns[0], 0, 1), self.size[0] * self.size[1]
        if not self.count and np.ndim(head) > 1:
            return np.shape(head)
        is_flat = self.count and _items(head[0]) == cells == len(head[0])
        return (self.count, *((cells,) if is_flat else self.size))

    def run(self, work: Callable[..., None], *arrays: NDArray[Any]) -> None:
        """Calls `work(size, starts, goals, *arrays)` on each part of the rows, all made flat."""
        if not self.count:
            return
        # Searches can be stopped at any time, and a bad row should be found before hours of them.
        is_searched = self.size[0] * self.size[1] > _MOST_CELLS_IN_A_TABLE
        step = self.count if is_searched else _ROWS_AT_ONCE
        for at in range(0, self.count, step):
            cells = [self._cells(column, at, at + step) for column in range(len(self._columns))]
            goals = cells[1] if len(cells) > 1 else self._goal
            try:
                work(self.size, cells[0], goals, *(array[at:][:step].ravel() for array in arrays))
            except Error as error:
                if error.row is None or isinstance(error.__cause__, TimeoutError):
                    raise
                raise self._explain(at + error.row) from None

    def _cells(self, column: int, first: int, end: int) -> Cells:
        if isinstance(self._columns[column], np.ndarray):
            return self._convert(column, first, end)
        firsts = range(first, min(end, self.count), _OBJECTS_AT_ONCE)
        return np.concatenate([self._convert(column, at, at + _OBJECTS_AT_ONCE) for at in firsts])

    def _convert(self, column: int, first: int, end: int) -> Cells:
        part = _part(self._columns[column], first, end)
        shapes = (self.size, (self.size[0] * self.size[1],))
        if isinstance(part, list) or part.dtype.kind not in "iuf" or part.shape[1:] not in shapes:
            return _native.pack(part, first, column > 0, self.size, self._blank)
        return self.numbering.read(part)

    def _explain(self, row: int) -> Error:
        """Why the library refused a row, in the numbers that the caller wrote."""
        try:
            for column, rows in enumerate(self._columns):
                _native.pack(_part(rows, row, row + 1), row, column > 0, self.size, self._blank)
        except Error as error:
            return error
        return Error(f"row {row}: in an array the blank is 0, unless blank= gives its number", row)


def _rows(boards: Any) -> Rows | None:
    """None for anything that can't hold many boards."""
    if isinstance(boards, str | bytes | Board | Mapping):
        return None
    if np.ma.is_masked(boards):
        return list(boards.tolist())
    if hasattr(boards, "__array__"):
        # pandas has `iloc`, and polars and Arrow have `slice`.
        if (hasattr(boards, "iloc") or hasattr(boards, "slice")) and len(boards) > _OBJECTS_AT_ONCE:
            return boards
        array = many_boards(boards)
        return array if array.ndim else None
    return list(boards) if isinstance(boards, Iterable) else None


def _part(rows: Rows, first: int, end: int) -> NDArray[Any] | list[Any]:
    part = (rows.iloc if hasattr(rows, "iloc") else rows)[first:end]
    return part if isinstance(part, list) else many_boards(part)


def _reads(start: object, goal: object, size: Size | None, blank: Blank | None) -> bool:
    try:
        _native.read_pair(start, goal, size, blank)
    except Error:
        return False
    return True


def _items(value: Any) -> int:
    """The number of cells in a flat or nested sequence, valid or not."""
    if isinstance(value, np.ndarray) and value.dtype != object:
        return value.size
    if not isinstance(value, list | tuple | np.ndarray):
        return 1
    return sum(len(row) if isinstance(row, list | tuple) else np.size(row) for row in value)


def _is_board(rows: Rows, size: Size | None, blank: Blank | None) -> bool:
    """Whether these are the cells or the rows of one board, and not boards."""
    return (
        1 < len(rows) <= _MOST_CELLS
        and not _reads(rows[0], None, size, blank)
        and _reads(rows, None, size, blank)
    )


def _is_column(
    goals: Rows, count: int, start: object, size: Size | None, blank: Blank | None
) -> bool:
    """Whether these are many goals, as against the cells or the rows of one."""
    if not 1 < len(goals) <= _MOST_CELLS:
        return True
    if any(goal is not None and _reads(start, goal, size, blank) for goal in goals):
        return True
    if _reads(start, goals, size, blank):
        return False
    # They are bad either way, and this only chooses the message.
    return len(goals) == count and _items(goals) != _items(start)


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
