"""Moves on many boards at once. They need no table, and so no `Solver`."""

# `help` then shows the types by their short names.
from __future__ import annotations

from typing import Any

import numpy as np
from numpy.typing import ArrayLike, NDArray

from jiugong import _native
from jiugong._batch import Batch
from jiugong._numbering import narrow
from jiugong._report import Error
from jiugong._types import Blank, Boards, Cells, Mover, Size


def step(
    boards: Boards,
    actions: ArrayLike,
    *,
    size: Size | None = None,
    blank: Blank | None = None,
    notation: Mover = "blank",
) -> tuple[NDArray[Any], NDArray[np.bool_]]:
    """The boards after their actions, and whether each was legal. An illegal one changes nothing.

    It takes its boards as `distances` does, and gives a new uint8 array, which is flat if they are.
    `actions` is one integer or N: 0 to 3 for up, down, left and right, as in `hints`.

    >>> after, moved = jiugong.step([[1, 2, 3, 0], [1, 2, 3, 0]], [0, 1])
    >>> after.tolist(), moved.tolist()
    ([[1, 0, 3, 2], [1, 2, 3, 0]], [True, False])
    """
    batch, opposite = Batch(boards, None, size, blank), is_opposite(notation)
    after, moved = np.empty(batch.shape(), np.uint8), np.empty(batch.count, bool)
    moves = _moves(np.asarray(actions), batch.count)
    batch.run(_native.step, moves ^ 1 if opposite else moves, after, moved)
    return batch.numbering.write(after), moved


def legal_moves(
    boards: Boards,
    *,
    size: Size | None = None,
    blank: Blank | None = None,
    notation: Mover = "blank",
) -> NDArray[np.bool_]:
    """Whether up, down, left and right are legal on each board, as bool of shape (N, 4).

    >>> jiugong.legal_moves(["12345678.", "123.46758"])
    array([[ True, False,  True, False],
           [ True,  True, False,  True]])
    """
    return mask(_native.legal_moves, Batch(boards, None, size, blank), notation)


def mask(work: Any, batch: Batch, notation: Mover) -> NDArray[np.bool_]:
    """Has `work` say yes or no to the blank's four moves on each board."""
    opposite, out = is_opposite(notation), np.empty((batch.count, 4), bool)
    batch.run(work, out)
    return out[:, [1, 0, 3, 2]] if opposite else out


def is_opposite(notation: Mover) -> bool:
    if notation not in ("blank", "tile"):
        raise Error(f"the notation of hints and actions is 'blank' or 'tile', not {notation!r}")
    return notation == "tile"


def _moves(actions: NDArray[Any], count: int) -> Cells:
    if actions.shape not in ((), (count,)):
        raise Error(f"actions is one or one for each board, not {actions.shape} for {count}")
    if actions.dtype.kind not in "iu" and count:
        raise Error(f"actions are integers from 0 to 3, not {actions.dtype}")
    actions = np.broadcast_to(actions, count)
    moves = narrow(actions)
    if moves.max(initial=0) > 3:
        row = int(np.argmax(moves > 3))
        raise Error(f"row {row}: an action is 0 to 3, not {actions[row]}", row)
    return moves
