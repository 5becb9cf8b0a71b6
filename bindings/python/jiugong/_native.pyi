from typing import Any, Final, TypeAlias, final

import numpy as np
from numpy.typing import DTypeLike, NDArray

from jiugong._types import Blank, BoardLike, Cells, Notation, Path, Size

__all__ = [
    "VERSION",
    "Answer",
    "Board",
    "Engine",
    "Style",
    "board_columns",
    "cell_order",
    "legal_moves",
    "narrow",
    "numbering",
    "pack",
    "read",
    "read_goal",
    "read_pair",
    "step",
]

_GradeFields: TypeAlias = tuple[
    str, int | None, int | None, int | None, str, str | None, int | None, int | None
]

VERSION: Final[str]

@final
class Board:
    """A grid of the tiles 1, 2, … and one blank. It is immutable and hashable."""

    def __new__(
        cls, board: BoardLike, *, size: Size | None = None, blank: Blank | None = None
    ) -> Board: ...
    @staticmethod
    def ordered(size: Size | None = None) -> Board: ...
    @staticmethod
    def blank_first(size: Size | None = None) -> Board: ...
    @staticmethod
    def spiral(size: Size | None = None) -> Board: ...
    @property
    def size(self) -> tuple[int, int]: ...
    @property
    def cells(self) -> tuple[int, ...]: ...
    @property
    def blank(self) -> int: ...
    def play(self, moves: object, /, *, notation: Notation = "blank") -> Board | None: ...
    def slide(self, tile: int) -> Board | None: ...
    def legal_moves(self) -> str: ...
    def can_reach(self, goal: BoardLike | None = None) -> bool: ...
    def __array__(self, dtype: DTypeLike | None = None, copy: bool | None = None) -> Cells: ...
    def __eq__(self, other: object, /) -> bool: ...
    def __hash__(self) -> int: ...
    def __lt__(self, other: Board, /) -> bool: ...
    def __le__(self, other: Board, /) -> bool: ...
    def __gt__(self, other: Board, /) -> bool: ...
    def __ge__(self, other: Board, /) -> bool: ...
    def _repr_svg_(self) -> str: ...

@final
class Style:
    def __new__(cls, notation: str, blank: Blank | None, order: str | None = None) -> Style: ...

@final
class Answer:
    def __new__(
        cls,
        moves: str | None,
        distance: str | None,
        style: Style,
        extract: bool,
        marker: str | None,
    ) -> Answer: ...

@final
class Engine:
    def __new__(
        cls,
        table: Path | None,
        cache: Path | None,
        has_cache: bool,
        may_build: bool,
        threads: int | None,
        time_limit: float | None,
    ) -> Engine: ...
    def is_busy(self) -> bool: ...
    def distance(
        self, start: object, goal: object, size: Size | None, blank: Blank | None
    ) -> int | None: ...
    def bounds(self, start: Board, goal: Board, effort: int | None) -> tuple[int, int] | None: ...
    def solve_quickly(
        self, start: Board, goal: Board, style: Style, effort: int | None
    ) -> str | None: ...
    def solutions(self, start: Board, goal: Board, style: Style, limit: int) -> list[str]: ...
    def count_solutions(self, start: Board, goal: Board) -> int: ...
    def hint(self, start: Board, goal: Board, style: Style) -> str | None: ...
    def check(
        self, start: Board, goal: Board, answer: Answer, effort: int | None
    ) -> _GradeFields: ...
    def distances(
        self, size: Size, starts: Cells, goals: Cells, out: NDArray[np.int16]
    ) -> None: ...
    def batch_bounds(
        self, effort: int | None, size: Size, starts: Cells, goals: Cells, out: NDArray[np.int16]
    ) -> None: ...
    def hints(self, size: Size, starts: Cells, goals: Cells, out: NDArray[np.bool_]) -> None: ...
    def random(
        self,
        goal: Board,
        count: int,
        is_per_distance: bool,
        distances: tuple[int, int] | None,
        seed: int | None,
        unique: bool,
    ) -> Cells: ...
    def all_boards(self, goal: Board) -> tuple[Cells, NDArray[np.int16]]: ...
    def prepare(self, size: Size, goal: Board | None) -> None: ...

def board_columns(
    names: list[str], row: list[str], size: Size | None, blank: Blank | None
) -> tuple[list[int], list[int] | None, tuple[int, int] | None] | None: ...
def cell_order(names: list[str]) -> tuple[list[int], int | None] | None: ...
def legal_moves(size: Size, boards: Cells, _goals: object, out: NDArray[np.bool_]) -> None: ...
def narrow(numbers: NDArray[Any]) -> Cells: ...
def numbering(size: Size, blank: Blank) -> tuple[int, int]: ...
def pack(
    boards: object, first_row: int, are_goals: bool, size: Size, blank: Blank | None
) -> Cells: ...
def read(
    path: Path,
    goal: object,
    size: Size | None,
    blank: Blank | None,
    pairs: bool,
    scan: bool,
    header: bool | None,
    start_column: str | None,
    goal_column: str | None,
    encoding: str | None,
) -> tuple[Cells, Cells, tuple[int, int], list[str]]: ...
def read_goal(goal: object, size: Size | None, blank: Blank | None) -> Board: ...
def read_pair(
    start: object, goal: object, size: Size | None, blank: Blank | None
) -> tuple[Board, Board]: ...
def step(
    size: Size,
    boards: Cells,
    _goals: object,
    actions: Cells,
    after: Cells,
    moved: NDArray[np.bool_],
) -> None: ...
