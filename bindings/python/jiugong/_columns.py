"""Finds the boards among a DataFrame's columns. The native module imports this one."""

from typing import Any

import numpy as np
from numpy.typing import NDArray

from jiugong._native import board_columns, cell_order
from jiugong._types import Blank, Size


def split_frame(frame: Any, size: Size | None, blank: Blank | None) -> tuple[Any, Any, Size | None]:
    """A frame's columns for the start, those for the goal or None, and the size.

    They are chosen as in a CSV file, so `id` and the like are left out. Anything else, such as an
    array or a frame that has only cells, comes back whole as the starts.
    """
    names = [str(name) for name in _names(frame)]
    if len(names) < 2 or not len(frame) or cell_order(names):
        return frame, None, size
    values = (np.asarray(_select(frame[:1], [place]))[0] for place in range(len(names)))
    row = ["" if str(value) in ("<NA>", "None", "nan") else str(value) for value in values]
    found = board_columns(names, row, size, blank)
    if found is None:
        return frame, None, size
    start_places, goal_places, stated_size = found
    goals = None if goal_places is None else _select(frame, goal_places)
    return _select(frame, start_places), goals, size or stated_size


def _is_arrow(frame: Any) -> bool:
    return hasattr(frame, "num_columns")


def _names(frame: Any) -> Any:
    # In Arrow, `columns` is the data.
    return getattr(frame, "column_names" if _is_arrow(frame) else "columns", ())


def _select(frame: Any, places: list[int]) -> Any:
    """One column of a pandas, polars or Arrow frame, or a frame of several."""
    if _is_arrow(frame):
        return frame.select(places) if len(places) > 1 else frame.column(places[0])
    return getattr(frame, "iloc", frame)[:, places if len(places) > 1 else places[0]]


def many_boards(boards: Any) -> NDArray[Any]:
    """An array, in which a frame's columns of cells stand in the order of their names."""
    array = np.asarray(boards)
    return _arranged(array, _names(boards)) if array.ndim == 2 else array


def one_board(board: Any) -> NDArray[Any]:
    """The same for one board, which may be a row of a frame."""
    array = np.asarray(board.__array__())
    is_row = array.ndim == 1 and hasattr(board, "iloc")
    # A pandas Series may also be a column. Its labels are then numbers, which name no cells.
    has_names = is_row and all(isinstance(name, str) for name in board.index)
    return _arranged(array, board.index) if has_names else array


def _arranged(cells: NDArray[Any], names: Any) -> NDArray[Any]:
    """Puts the last axis in the order of names such as `t0` or `r1c2`, and in rows if they say."""
    order = cell_order([str(name) for name in names])
    if order is None or len(names) != cells.shape[-1]:
        return cells
    places, rows = order
    if places != sorted(places):
        cells = cells[..., places]
    return cells.reshape(*cells.shape[:-1], rows, len(places) // rows) if rows else cells
