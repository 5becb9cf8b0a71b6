"""Cells that have names, as the columns of a DataFrame do. The native module imports this one."""

from typing import Any

import numpy as np
from numpy.typing import NDArray

from jiugong._native import cell_order


def many_boards(boards: Any) -> NDArray[Any]:
    """An array, in which a frame's columns of cells stand in the order of their names."""
    # In Arrow, `columns` is the data.
    names = getattr(boards, "column_names" if hasattr(boards, "num_columns") else "columns", ())
    array = np.asarray(boards)
    return _arranged(array, names) if array.ndim == 2 else array


def one_board(board: Any) -> NDArray[Any]:
    """The same for one board, which may be a row of a frame."""
    array = np.asarray(board.__array__())
    is_row = array.ndim == 1 and hasattr(board, "iloc")
    # The labels of a column, as against a row's, are numbers that say nothing of its cells.
    has_names = is_row and all(isinstance(name, str) for name in board.index)
    return _arranged(array, board.index) if has_names else array


def _arranged(cells: NDArray[Any], names: Any) -> NDArray[Any]:
    order = cell_order([str(name) for name in names])
    if order is None or len(names) != cells.shape[-1]:
        return cells
    places, rows = order
    if places != sorted(places):
        cells = cells[..., places]
    return cells.reshape(*cells.shape[:-1], rows, len(places) // rows) if rows else cells
