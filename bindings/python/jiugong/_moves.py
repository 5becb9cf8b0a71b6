"""The four moves in arrays: up, down, left and right are the numbers, or the columns, 0 to 3."""

from collections.abc import Callable

import numpy as np
from numpy.typing import ArrayLike, NDArray

from jiugong._batch import Batch
from jiugong._numbering import narrow
from jiugong._report import Error
from jiugong._types import Cells, Mover


def mask(work: Callable[..., None], batch: Batch, notation: Mover) -> NDArray[np.bool_]:
    """Runs `work`, which flags each of the blank's four moves, and puts the flags in `notation`."""
    is_opposite = _is_opposite(notation)
    out = np.empty((batch.count, 4), bool)
    batch.run(work, out)
    return out[:, [1, 0, 3, 2]] if is_opposite else out


def as_moves(actions: ArrayLike, count: int, notation: Mover) -> Cells:
    """Checks the actions, and converts them to the blank's move on each of `count` boards."""
    actions = np.asarray(actions)
    if actions.shape not in ((), (count,)):
        raise Error(f"actions is one or one for each board, not {actions.shape} for {count}")
    if actions.dtype.kind not in "iu" and count:
        raise Error(f"actions are integers from 0 to 3, not {actions.dtype}")
    actions = np.broadcast_to(actions, count)
    moves = narrow(actions) if count else np.empty(0, np.uint8)
    if moves.max(initial=0) > 3:
        row = int(np.argmax(moves > 3))
        raise Error(f"row {row}: an action is 0 to 3, not {actions[row]}", row)
    # Opposite moves differ only in their lowest bit.
    return moves ^ np.uint8(1) if _is_opposite(notation) else moves


def _is_opposite(notation: Mover) -> bool:
    """Whether directions are the tile's, which goes the opposite way to the blank."""
    if notation not in ("blank", "tile"):
        raise Error(f"the notation of hints and actions is 'blank' or 'tile', not {notation!r}")
    return notation == "tile"
