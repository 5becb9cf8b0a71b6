"""Files of boards."""

# `help` then shows the types by their short names.
from __future__ import annotations

import codecs
from contextlib import suppress

from jiugong import _native
from jiugong._report import Error, warn
from jiugong._types import Blank, BoardLike, Cells, Path, Size

# Python's names for which the library, following the Encoding Standard, has quite another.
_LABELS = {
    "big5hkscs": "big5",
    "cp874": "windows-874",
    "cp932": "shift_jis",
    "cp949": "euc-kr",
    "cp950": "big5",
    "mac-cyrillic": "x-mac-cyrillic",
    "mac-roman": "macintosh",
    "utf-16-be": "utf-16be",
    "utf-16-le": "utf-16le",
    "utf-8-sig": "utf-8",
}


def read(
    path: Path,
    goal: BoardLike | None = None,
    *,
    size: Size | None = None,
    blank: Blank | None = None,
    pairs: bool = False,
    scan: bool = False,
    start_column: str | None = None,
    goal_column: str | None = None,
    encoding: str | None = None,
) -> tuple[Cells, Cells]:
    r"""The starts and the goals in a file, as two uint8 arrays of shape (N, rows, cols).

    It reads what `jiugong bulk` does: free text, CSV, TSV, JSON or JSON Lines, gzipped or not.
    Boards that stand alone are starts under `goal`, and go two by two under `pairs`. With one of
    those, `scan` takes every board in a log or any other text, whatever stands around it.

    The other keywords name the columns or keys, and the encoding, where they are not to be guessed.
    `blank` tells of the file: in the arrays the blank is always 0, so they go straight to `distances`.

    >>> from pathlib import Path
    >>> _ = Path("boards.csv").write_text("name,start,goal\nAda,123456780,123046758\n")
    >>> jiugong.distances(*jiugong.read("boards.csv"))
    array([3], dtype=int16)
    """
    if pairs and goal is not None:
        raise Error("pairs=True takes each goal from the file, so it can't go with goal=")
    names = (start_column, goal_column, encoding and _label(encoding))
    flags = (bool(pairs), bool(scan))
    starts, goals, shape, notes = _native.read(path, goal, size, blank, flags, names)
    for note in notes:
        warn(f"{path}: {note}")
    return starts.reshape(-1, *shape), goals.reshape(-1, *shape)


def _label(encoding: str) -> str:
    """The library's name for an encoding. One that Python doesn't know may be that already."""
    with suppress(LookupError, ValueError):
        name = codecs.lookup(encoding).name
        return _LABELS.get(name, name.replace("_", "-").replace("iso", "iso-"))
    return encoding
