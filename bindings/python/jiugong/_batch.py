"""Brings arrays, columns and sequences of boards to the library, as bytes and a part at a time."""

from collections.abc import Callable, Iterable, Mapping
from typing import Any, TypeAlias

import numpy as np
from numpy.typing import NDArray

from jiugong import _native
from jiugong._native import Board
from jiugong._report import Error
from jiugong._types import Blank, Cells, Size

# Enough for all cores, and few enough that Ctrl-C is soon seen and a converted copy is small.
_ROWS_AT_ONCE = 1 << 19
# A column may take microseconds to turn a row into an object, and sees no Ctrl-C meanwhile.
_OBJECTS_AT_ONCE = _ROWS_AT_ONCE // 16
_MOST_CELLS = 16
_NO_TILE = 255

# An array, a list, or a long column, which is converted a part at a time.
Rows: TypeAlias = Any
Work: TypeAlias = Callable[[tuple[int, int], Cells, Cells, NDArray[Any]], None]


def run(
    work: Work,
    result: np.dtype[Any],
    starts: object,
    goals: object,
    size: Size | None,
    blank: Blank | None,
) -> NDArray[Any]:
    """Has `work` fill in one `result` for each start."""
    start_rows, goal_rows = _rows(starts), _rows(goals)
    if start_rows is None or _is_board(start_rows, size, blank):
        raise Error("starts is a sequence of boards: put a single one in a list")
    count = len(start_rows)
    first = _part(start_rows, 0, 1)[0] if count else None
    if goal_rows is not None and not _is_column(goal_rows, first, size, blank):
        goals, goal_rows = goal_rows, None
    if goal_rows is not None and len(goal_rows) != count:
        raise Error(f"goals is one board or one for each start, not {len(goal_rows)} for {count}")
    out = np.zeros(count, result)
    if count == 0:
        return out

    shape = _shape(first, goals if goal_rows is None else _part(goal_rows, 0, 1)[0], size, blank)
    columns = [_Column(start_rows, False, shape, blank)]
    if goal_rows is None:
        goal = np.ravel(_native.read_goal(goals, shape, blank))
    else:
        columns.append(_Column(goal_rows, True, shape, blank))
    # Searches can be stopped at any time, and a bad row should be found before hours of them.
    step = count if shape == (4, 4) else _ROWS_AT_ONCE
    for at in range(0, count, step):
        cells = [column.cells(at, at + step) for column in columns]
        try:
            work(shape, cells[0], goal if goal_rows is None else cells[1], out[at:][:step].ravel())
        except Error as error:
            if error.row is None:
                raise
            raise _explain(columns, at + error.row) from None
    return out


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
        array = np.asarray(boards)
        return array if array.ndim else None
    return list(boards) if isinstance(boards, Iterable) else None


def _part(rows: Rows, first: int, end: int) -> NDArray[Any] | list[Any]:
    part = (rows.iloc if hasattr(rows, "iloc") else rows)[first:end]
    return part if isinstance(part, list) else np.asarray(part)


def _reads(start: object, goal: object, size: Size | None, blank: Blank | None) -> bool:
    try:
        _native.read_pair(start, goal, size, blank)
    except Error:
        return False
    return True


def _is_board(rows: Rows, size: Size | None, blank: Blank | None) -> bool:
    """Whether these are the cells or the rows of one board, and not boards."""
    return (
        1 < len(rows) <= _MOST_CELLS
        and not _reads(rows[0], None, size, blank)
        and _reads(rows, None, size, blank)
    )


def _is_column(goals: Rows, start: object, size: Size | None, blank: Blank | None) -> bool:
    """Whether these are many goals, as against the cells or the rows of one, valid or not."""
    if not 1 < len(goals) <= _MOST_CELLS:
        return True
    if any(goal is not None and _reads(start, goal, size, blank) for goal in goals):
        return True
    return (
        sum(len(row) if isinstance(row, list | tuple) else np.size(row) for row in goals)
        > _MOST_CELLS
    )


def _shape(start: object, goal: object, size: Size | None, blank: Blank | None) -> tuple[int, int]:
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


class _Column:
    """The starts or the goals."""

    def __init__(
        self, rows: Rows, are_goals: bool, shape: tuple[int, int], blank: Blank | None
    ) -> None:
        self.rows, self.are_goals, self.shape, self.blank = rows, are_goals, shape, blank

    def read(self, part: object, first: int) -> Cells:
        """Reads the rows one by one, whatever they are."""
        return _native.pack(part, first, self.are_goals, self.shape, self.blank)

    def cells(self, first: int, end: int) -> Cells:
        """The rows as bytes. A number that stands for no cell becomes a byte that is no tile."""
        if isinstance(self.rows, np.ndarray):
            return self._convert(first, end)
        firsts = range(first, min(end, len(self.rows)), _OBJECTS_AT_ONCE)
        return np.concatenate([self._convert(at, at + _OBJECTS_AT_ONCE) for at in firsts])

    def _convert(self, first: int, end: int) -> Cells:
        part = _part(self.rows, first, end)
        shapes = (self.shape, (self.shape[0] * self.shape[1],))
        if isinstance(part, list) or part.dtype.kind not in "iuf" or part.shape[1:] not in shapes:
            return self.read(part, first)
        if part.dtype.kind == "f" or self.blank not in (None, 0):
            return self._look_up(part.ravel())
        # As unsigned, a negative number is a large one.
        part = np.require(part, part.dtype.newbyteorder("="), ["C", "A"]).ravel()
        part = part.view(f"u{part.itemsize}")
        return part if part.itemsize == 1 else _native.narrow(part)

    def _look_up(self, numbers: NDArray[Any]) -> Cells:
        cells = np.full(len(numbers), _NO_TILE, np.uint8)
        written = _native.cell_numbers(self.shape, 0 if self.blank is None else self.blank)
        for cell, text in enumerate(written):
            if text.lstrip("-").isdecimal():
                cells -= (numbers == int(text)) * np.uint8(_NO_TILE - cell)
        return cells


def _explain(columns: list[_Column], row: int) -> Error:
    """Why the library refused a row, in the numbers that the caller wrote."""
    try:
        for column in columns:
            column.read(_part(column.rows, row, row + 1), row)
    except Error as error:
        return error
    return Error(f"row {row}: in an array the blank is 0, unless blank= gives its number", row)
