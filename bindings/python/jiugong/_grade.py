"""Answers, and the grades that they get."""

from dataclasses import dataclass
from typing import Any

import numpy as np


@dataclass(frozen=True)
class Grade:
    """What an answer amounts to. A list of them makes a DataFrame."""

    verdict: str
    """optimal, longer, incomplete, illegal or unreadable; for a claim, right or wrong."""
    shortest: int | None
    """The puzzle's distance, or None if it is unsolvable."""
    played: int | None
    """The number of moves before any illegal one, if moves were read."""
    remaining: int | None
    """The distance left after them, if the puzzle is solvable."""
    detail: str
    """An explanation for a person, on one line."""
    extracted: str | None
    """With `extract=True`, the part of the reply that was graded."""


def as_text(answer: Any) -> str | None:
    """An answer as text, or None for a missing one, as a DataFrame has them."""
    if hasattr(answer, "__array__"):
        answer = np.asarray(answer).tolist()
    if isinstance(answer, bytes):
        return answer.decode(errors="replace")
    if isinstance(answer, list | tuple):
        return f"[{', '.join(str(as_text(item)) for item in answer)}]"
    text = str(answer).encode(errors="replace").decode()
    return None if text in ("None", "nan", "<NA>") and not isinstance(answer, str) else text
