"""The least number of moves between any two sliding-puzzle boards, of up to 64 cells.

A board is text in any form, a flat or nested sequence, a NumPy array or a `Board`. A goal is a
board, or "ordered" (the default), "blank-first" or "spiral".

>>> import jiugong
>>> jiugong.distance("12345678.", [[1, 2, 3], [0, 4, 6], [7, 5, 8]])
3
>>> jiugong.distances(jiugong.random(4, distance=20))
array([20, 20, 20, 20], dtype=int16)

These keywords mean the same wherever they apply:

size
    Rows by columns, as "3x4" or (3, 4), where a board doesn't show them.
blank
    What stands for the blank, such as 9 or -1. It is 8 if a 3x3 board's tiles count from 0.
    `random`, `all_boards` and `step` give their boards in that spelling, as int8 if it is -1.
notation
    What a move names: where the "blank" goes, where the "tile" goes, or the tiles' "numbers".
order
    The alphabet that chooses among equally short solutions.
quick
    Settles for a short solution and proved `bounds`, where an exact search would take too long.
effort
    As `quick`, with about this many times the work, for tighter bounds and a shorter solution.
"""

from jiugong._file import read
from jiugong._grade import Grade
from jiugong._native import VERSION as __version__
from jiugong._native import Board
from jiugong._report import Error, Note
from jiugong._solver import SHARED as _shared
from jiugong._solver import Solver

__all__ = [
    "Board",
    "Error",
    "Grade",
    "Note",
    "Solver",
    "__version__",
    "all_boards",
    "batch_bounds",
    "bounds",
    "check",
    "count_solutions",
    "distance",
    "distances",
    "hint",
    "hints",
    "legal_moves",
    "random",
    "read",
    "solutions",
    "solve",
    "step",
]

all_boards = _shared.all_boards
batch_bounds = _shared.batch_bounds
bounds = _shared.bounds
check = _shared.check
count_solutions = _shared.count_solutions
distance = _shared.distance
distances = _shared.distances
hint = _shared.hint
hints = _shared.hints
legal_moves = _shared.legal_moves
random = _shared.random
solutions = _shared.solutions
solve = _shared.solve
step = _shared.step

# Tracebacks and pickles then use the public names.
for _class in (Error, Grade, Note, Solver):
    _class.__module__ = __name__
