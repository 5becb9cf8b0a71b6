"""Files of boards."""

# `help` then shows the types by their short names.
from __future__ import annotations

from jiugong import _native
from jiugong._report import Error, warn
from jiugong._types import Blank, BoardLike, Cells, Path, Size


def read(
    path: Path,
    goal: BoardLike | None = None,
    *,
    size: Size | None = None,
    blank: Blank | None = None,
    pairs: bool = False,
    start_column: str | None = None,
    goal_column: str | None = None,
    encoding: str | None = None,
) -> tuple[Cells, Cells]:
    r"""The starts and the goals in a file, as two uint8 arrays of shape (N, rows, cols).

    It reads what `jiugong bulk` does: free text, CSV, TSV, JSON or JSON Lines, gzipped or not.
    Boards that stand alone are starts under `goal`, and go two by two under `pairs`. The other
    keywords name the columns or keys, and the encoding, where they are not to be guessed.

    >>> from pathlib import Path
    >>> _ = Path("boards.csv").write_text("name,start,goal\nAda,123456780,123046758\n")
    >>> jiugong.distances(*jiugong.read("boards.csv"))
    array([3], dtype=int16)
    """
    if pairs and goal is not None:
        raise Error("pairs=True takes each goal from the file, so it can't go with goal=")
    names = (start_column, goal_column, encoding)
    starts, goals, shape, notes = _native.read(path, goal, size, blank, bool(pairs), names)
    for note in notes:
        warn(f"{path}: {note}")
    return starts.reshape(-1, *shape), goals.reshape(-1, *shape)
