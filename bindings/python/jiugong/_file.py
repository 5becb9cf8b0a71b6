"""Reads a file of boards into arrays."""

# `help` then shows the types by their short names.
from __future__ import annotations

import codecs
from contextlib import suppress

from jiugong import _native
from jiugong._report import Error, warn
from jiugong._types import Blank, BoardLike, Cells, Path, Size

# The library knows encodings by the labels of the WHATWG Encoding Standard. These are the ones
# whose names in Python differ by more than punctuation.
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
    header: bool | None = None,
    start_column: str | None = None,
    goal_column: str | None = None,
    encoding: str | None = None,
) -> tuple[Cells, Cells]:
    r"""The starts and the goals in a file, as two uint8 arrays of shape (N, rows, cols).

    It reads what `jiugong bulk` does: free text, CSV, TSV, JSON or JSON Lines, gzipped or not.
    With one board per line, `goal` makes each a start, and `pairs` takes them two at a time. With
    either of those, `scan` takes every board in a log or any other text, whatever is around it.

    `header` says whether a first row of `0,1,2,...`, which pandas writes, is a header or a board.
    The other keywords name the columns or keys, and the encoding, where they are not to be guessed.
    `blank` describes the file. In the arrays the blank is always 0, so they can go straight to
    `distances`.

    >>> from pathlib import Path
    >>> _ = Path("boards.csv").write_text("name,start,goal\nAda,123456780,123046758\n")
    >>> jiugong.distances(*jiugong.read("boards.csv"))
    array([3], dtype=int16)
    """
    if pairs and goal is not None:
        raise Error("pairs=True takes each goal from the file, so it can't go with goal=")
    starts, goals, shape, notes = _native.read(
        path,
        goal,
        size=size,
        blank=blank,
        pairs=bool(pairs),
        scan=bool(scan),
        header=None if header is None else bool(header),
        start_column=start_column,
        goal_column=goal_column,
        encoding=encoding and _label(encoding),
    )
    for note in notes:
        warn(f"{path}: {note}")
    return starts.reshape(-1, *shape), goals.reshape(-1, *shape)


def _label(encoding: str) -> str:
    """The library's name for an encoding. One that Python doesn't know may be that already."""
    with suppress(LookupError, ValueError):
        name = codecs.lookup(encoding).name
        return _LABELS.get(name, name.replace("_", "-").replace("iso", "iso-"))
    return encoding
