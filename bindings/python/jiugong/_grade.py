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
    at_least: int | None
    """The least that the distance can be, or None if the puzzle is unsolvable."""
    at_most: int | None
    """The most that it can be. The two differ only with `quick` or an `effort`."""

    @property
    def solved(self) -> bool:
        """Whether the verdict passes, as it does where `jiugong check` exits with 0."""
        return self.verdict in ("optimal", "longer", "solved", "right")

    @property
    def bounds(self) -> tuple[int, int] | None:
        """The least and the most that the distance can be, or None if the puzzle is unsolvable."""
        if self.at_least is None or self.at_most is None:
            return None
        return self.at_least, self.at_most


def as_text(answer: Any) -> str | None:
    """An answer as text, or None for a missing one. Messages and other records become JSON."""
    try:
        data = _plain(answer)
        if isinstance(data, dict | list):
            return json.dumps(data, ensure_ascii=False)
    except RecursionError:
        return None
    return None if data is None else str(data)


def _plain(value: Any) -> object:
    """A value as JSON could hold it: an SDK's objects become dicts, and arrays become lists."""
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
    # A dataclass with a `__str__` of its own, such as a class for moves, is read as that text.
    if is_dataclass(value) and "__str__" not in vars(type(value)):
        return {field.name: _plain(getattr(value, field.name)) for field in fields(value)}
    return None if str(value) in ("None", "<NA>") else str(value)
