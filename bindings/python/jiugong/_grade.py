"""Answers, and the grades that they get."""

import json
from collections.abc import Mapping
from dataclasses import dataclass, fields, is_dataclass
from types import SimpleNamespace
from typing import Any

import numpy as np


@dataclass(frozen=True)
class Grade:
    """What an answer amounts to. A list of them makes a DataFrame."""

    verdict: str
    """optimal, longer, solved, incomplete, illegal or unreadable; for a claim, right or wrong."""
    shortest: int | None
    """The puzzle's distance, or None if it is unsolvable or unknown. `bounds` tells which."""
    played: int | None
    """The number of moves before any illegal one, if moves were read."""
    remaining: int | None
    """The distance left after them, if the puzzle is solvable and that is known."""
    detail: str
    """An explanation for a person, on one line."""
    extracted: str | None
    """With `extract=True` or a `marker`, the part of the reply that was graded."""

    @property
    def solved(self) -> bool:
        """Whether the verdict passes, as it does where `jiugong check` exits with 0."""
        return self.verdict in ("optimal", "longer", "solved", "right")

    @property
    def bounds(self) -> tuple[int, int] | None:
        """The least and the most that the distance can be, or None if the puzzle is unsolvable."""
        return None if self.shortest is None else (self.shortest, self.shortest)


@dataclass(frozen=True)
class QuickGrade(Grade):
    """A grade under `quick=True`. Like the command's row, it has two more columns."""

    at_least: int | None
    at_most: int | None

    @property
    def bounds(self) -> tuple[int, int] | None:
        if self.at_least is None or self.at_most is None:
            return None
        return self.at_least, self.at_most


def as_text(answer: Any) -> str | None:
    """An answer as text, or None for a missing one. Messages and other records become JSON."""
    try:
        return _write(_plain(answer))
    except RecursionError:
        return None


def _write(data: object) -> str | None:
    match data:
        case None:
            return None
        case dict():
            return json.dumps(data, ensure_ascii=False)
        case list():
            return f"[{', '.join(str(_write(item)) for item in data)}]"
    return str(data)


def _plain(value: Any) -> object:
    """A value as JSON could hold it. An API's objects, arrays and Arrow's values are opened."""
    if isinstance(value, bytes):
        return value.decode(errors="replace")
    if isinstance(value, str | int):
        return value if type(value) is int else str(value)
    if isinstance(value, Mapping):
        return {str(key): _plain(item) for key, item in value.items()}
    if isinstance(value, list | tuple):
        return [_plain(item) for item in value]
    # As an array, a polars column of messages would lose its keys.
    for method in "model_dump", "to_list", "to_pylist", "as_py":
        if callable(getattr(value, method, None)):
            return _plain(getattr(value, method)())
    if isinstance(value, float | np.floating):
        return None if np.isnan(value) else float(value)
    if hasattr(value, "__array__"):
        return _plain(np.asarray(value).tolist())
    if isinstance(value, SimpleNamespace):
        return _plain(vars(value))
    # A class that says how it is written, as a move may, is taken at its word.
    if is_dataclass(value) and "__str__" not in vars(type(value)):
        return {field.name: _plain(getattr(value, field.name)) for field in fields(value)}
    return None if str(value) in ("None", "<NA>") else str(value)
