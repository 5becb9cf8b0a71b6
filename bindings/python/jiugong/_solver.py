"""Every query. The package's functions are the methods of one shared solver."""

# `help` then shows the types by their short names.
from __future__ import annotations

import numbers
import operator
import os
import sys
from collections.abc import Iterator
from functools import partial
from typing import Any, Literal
from weakref import WeakValueDictionary

import numpy as np
from numpy.typing import ArrayLike, NDArray

from jiugong import _native
from jiugong._batch import Batch
from jiugong._grade import Grade, as_text
from jiugong._moves import as_moves, mask
from jiugong._native import Answer, Engine, Style, read_goal, read_pair
from jiugong._numbering import Numbering
from jiugong._report import Error
from jiugong._types import Blank, BoardLike, Boards, Mover, Notation, Path, Size

# The next size has 240 million boards, which would take 3 GB.
_MOST_CELLS_TO_LIST = 10
# The library counts distances in 16 bits.
_LONGEST_DISTANCE = 2**16 - 1


class Solver:
    """Answers queries, and keeps the tables that they needed. Threads may share one.

    3x3 is built in. From 10 cells it searches, and builds a table once that would save time.

    table
        A table file, to answer from it and no other.
    cache
        The folder for the tables that are built, or False to keep them in memory only. The default
        is `JIUGONG_CACHE`, else jiugong's folder among the user's caches.
    may_build
        Whether a query may build a table of 10 cells or more. If not, it uses one that is in the
        cache, or else searches.
    threads
        For batches, builds and long searches. The default is one for each core.
    time_limit
        The most seconds for one board, or 0 for no limit. The default is 10 for exact answers on
        sizes over 12 cells, but 4x4 has none.

    It pickles as these settings, without its tables.

    >>> jiugong.Solver(threads=1, may_build=False).distance("4 1 2/5 0 3")
    5
    """

    def __init__(
        self,
        *,
        table: Path | None = None,
        cache: Path | Literal[False] | None = None,
        may_build: bool = True,
        threads: int | None = None,
        time_limit: float | None = None,
    ) -> None:
        # Another process may have another working folder.
        table = None if table is None else os.path.abspath(table)
        folder = os.path.abspath(cache) if cache else None
        threads = None if threads is None else _whole("threads", threads, 1, sys.maxsize)
        time_limit = None if time_limit is None else _seconds(time_limit)
        self._new_engine = partial(
            Engine, table, folder, cache is not False, bool(may_build), threads, time_limit
        )
        self._engine = self._new_engine()
        _SOLVERS[id(self)] = self
        self._settings: dict[str, Any] = {
            "table": table,
            "cache": folder or cache,
            "may_build": may_build,
            "threads": threads,
            "time_limit": time_limit,
        }

    def __reduce__(self) -> tuple[Any, ...]:
        # The shared solver unpickles as the other process's own. So a worker that is sent
        # `jiugong.distances` again and again opens its tables once.
        if self is SHARED:
            return _shared, ()
        return partial(type(self), **self._settings), ()

    def __repr__(self) -> str:
        return f"Solver({', '.join(f'{key}={value!r}' for key, value in self._settings.items())})"

    def distance(
        self,
        start: BoardLike,
        goal: BoardLike | None = None,
        *,
        size: Size | None = None,
        blank: Blank | None = None,
    ) -> int | None:
        """The least number of moves from `start` to `goal`, or None if no moves lead there.

        >>> jiugong.distance([1, 2, 3, 0, 4, 6, 7, 5, 8])
        3
        >>> jiugong.distance("283104765", "spiral")
        4
        """
        return self._engine.distance(start, goal, size, blank)

    def bounds(
        self,
        start: BoardLike,
        goal: BoardLike | None = None,
        *,
        size: Size | None = None,
        blank: Blank | None = None,
        effort: int | None = None,
    ) -> tuple[int, int] | None:
        """The least and the most that the distance can be, or None if there is no solution.

        They are the same on any machine, and more `effort` never loosens them. They meet on 4x4,
        on sizes of up to 12 cells, and on any board near its goal. If the solver's `time_limit`
        cuts the work short, they are the best so far.

        >>> jiugong.bounds("123.46758")
        (3, 3)
        >>> at_least, at_most = jiugong.bounds(jiugong.random(1, "6x6", seed=1)[0])
        >>> 100 < at_least < at_most < 300
        True
        """
        return self._engine.bounds(*read_pair(start, goal, size, blank), _effort(effort))

    def solve(
        self,
        start: BoardLike,
        goal: BoardLike | None = None,
        *,
        size: Size | None = None,
        blank: Blank | None = None,
        notation: Notation = "blank",
        order: str = "dlru",
        quick: bool = False,
        effort: int | None = None,
    ) -> str | None:
        """The first shortest solution in `order`, or None if there is no solution.

        With `quick` or an `effort`, it has as many moves as the upper one of `bounds`, and may not
        be the shortest.

        >>> jiugong.solve("123.46758")
        'rdr'
        >>> jiugong.solve("123.46758", notation="numbers")
        '4 5 8'
        """
        pair = read_pair(start, goal, size, blank)
        style = Style(notation, blank, order)
        if effort := _effort(effort, quick):
            return self._engine.solve_quickly(*pair, style, effort)
        return next(iter(self._engine.solutions(*pair, style, 1)), None)

    def solutions(
        self,
        start: BoardLike,
        goal: BoardLike | None = None,
        *,
        size: Size | None = None,
        blank: Blank | None = None,
        notation: Notation = "blank",
        order: str = "dlru",
    ) -> Iterator[str]:
        """Every shortest solution, sorted by `order`. They are worked out as they are asked for.

        >>> list(jiugong.solutions("0 3/2 1"))
        ['druldr', 'rdlurd']
        """
        pair = read_pair(start, goal, size, blank)
        style = Style(notation, blank, order)

        # The engine is looked up at each call, because a fork may replace it.
        def first(limit: int) -> list[str]:
            return self._engine.solutions(*pair, style, limit)

        # No search is kept between calls, so each finds the earlier solutions again. Asking for
        # four times as many each time keeps that to a third of the work.
        def all_from(found: list[str]) -> Iterator[str]:
            yield from found
            limit = 1
            while len(found) == limit:
                found = first(4 * limit)
                yield from found[limit:]
                limit *= 4

        # The first search is made now, so that an error is raised by this call.
        return all_from(first(1))

    def count_solutions(
        self,
        start: BoardLike,
        goal: BoardLike | None = None,
        *,
        size: Size | None = None,
        blank: Blank | None = None,
    ) -> int:
        """The number of shortest solutions, counted without listing them. A solved board has one.

        >>> jiugong.count_solutions("8672543.1")
        40
        """
        return self._engine.count_solutions(*read_pair(start, goal, size, blank))

    def hint(
        self,
        start: BoardLike,
        goal: BoardLike | None = None,
        *,
        size: Size | None = None,
        blank: Blank | None = None,
        notation: Notation = "blank",
        order: str = "dlru",
    ) -> str | None:
        """Every move that begins a shortest solution, or None if there is no solution.

        >>> jiugong.hint("8672543.1")
        'lru'
        """
        pair = read_pair(start, goal, size, blank)
        return self._engine.hint(*pair, Style(notation, blank, order))

    def check(
        self,
        start: BoardLike,
        moves: object,
        goal: BoardLike | None = None,
        extract: bool = False,
        *,
        distance: object = None,
        size: Size | None = None,
        blank: Blank | None = None,
        notation: Notation = "blank",
        marker: str | None = None,
        quick: bool = False,
        effort: int | None = None,
    ) -> Grade:
        """Grades an answer: moves, a claimed `distance`, or both.

        The moves are text in any form, or a sequence of moves, tiles or boards. With `extract`,
        they are a whole reply, and the answer that it marks last is graded. A `marker`, such as
        "<answer>" or "####", is then the only one that counts, and implies `extract`. A list of chat
        messages, one message or an API's response stands for the text of its last assistant message.
        An answer that is missing or can't be read is graded "unreadable", and raises nothing.

        With `quick` or an `effort`, moves that reach the goal within its `bounds` are "solved", unless
        they are proved optimal.

        >>> jiugong.check("123.46758", ["right", "down"]).detail
        'after 2 moves, the goal is 1 move away'
        >>> jiugong.check("123.46758", "Hmm, up? No. <answer>RDR</answer>", extract=True).verdict
        'optimal'
        """
        pair = read_pair(start, goal, size, blank)
        if not isinstance(marker, str | None):
            raise Error(f"a marker is text, such as '<answer>', not {marker!r}")
        style = Style(notation, blank)
        answer = Answer(as_text(moves), as_text(distance), style, bool(extract), marker)
        return Grade(*self._engine.check(*pair, answer, _effort(effort, quick)))

    def distances(
        self,
        starts: Boards,
        goals: BoardLike | Boards | None = None,
        *,
        size: Size | None = None,
        blank: Blank | None = None,
    ) -> NDArray[np.int16]:
        """The distance of each start, or -1 where there is no solution, as int16 of shape (N,).

        `starts` is an array of shape (N, cells) or (N, rows, cols), or a sequence or Series of
        boards. `goals` is one board or N. A contiguous uint8 array is not copied. The work is
        spread over the solver's threads, without the GIL.

        >>> jiugong.distances(["123.46758", "21345678.", [[1, 2, 3], [4, 5, 6], [7, 0, 8]]])
        array([ 3, -1,  1], dtype=int16)
        """
        batch = Batch(starts, goals, size, blank)
        out = np.empty(batch.count, np.int16)
        batch.run(self._engine.distances, out)
        return out

    def batch_bounds(
        self,
        starts: Boards,
        goals: BoardLike | Boards | None = None,
        *,
        size: Size | None = None,
        blank: Blank | None = None,
        effort: int | None = None,
    ) -> NDArray[np.int16]:
        """The `bounds` of each start, or -1 twice where there is no solution, as int16 (N, 2).

        It takes its boards as `distances` does, and spreads them over the solver's threads.

        >>> jiugong.batch_bounds(["123.46758", "21345678."]).tolist()
        [[3, 3], [-1, -1]]
        """
        batch = Batch(starts, goals, size, blank)
        out = np.empty((batch.count, 2), np.int16)
        batch.run(partial(self._engine.batch_bounds, _effort(effort)), out)
        return out

    def hints(
        self,
        starts: Boards,
        goals: BoardLike | Boards | None = None,
        *,
        size: Size | None = None,
        blank: Blank | None = None,
        notation: Mover = "blank",
    ) -> NDArray[np.bool_]:
        """Whether up, down, left and right are best moves for each start, as bool of shape (N, 4).

        It takes its boards as `distances` does. A solved or unsolvable board has no best move.

        >>> jiugong.hints(["8672543.1", "12345678."])
        array([[ True, False,  True,  True],
               [False, False, False, False]])
        """
        return mask(self._engine.hints, Batch(starts, goals, size, blank), notation)

    def step(
        self,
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
        batch = Batch(boards, None, size, blank)
        after = np.empty(batch.shape(), np.uint8)
        moved = np.empty(batch.count, bool)
        batch.run(_native.step, as_moves(actions, batch.count, notation), after, moved)
        return batch.numbering.write(after), moved

    def legal_moves(
        self,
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

    def random(
        self,
        count: int | None = None,
        size: Size | None = None,
        goal: BoardLike | None = None,
        distance: int | tuple[int, int] | range | None = None,
        seed: int | None = None,
        unique: bool = False,
        *,
        per_distance: int | None = None,
        blank: Blank | None = None,
    ) -> NDArray[Any]:
        """Solvable starts, each as likely as any other, as uint8 of shape (N, rows, cols).

        The size is the goal's, or else 3x3. `distance` is a number, a range, or the least and the
        most; without it, any but 0. `per_distance`, in place of `count`, gives that many at each
        distance, nearest first. A seed gives the boards that it gives `jiugong random`.

        >>> jiugong.random(2, distance=31, seed=1, unique=True).reshape(2, 9)
        array([[8, 6, 7, 2, 5, 4, 3, 0, 1],
               [6, 4, 7, 8, 5, 0, 3, 2, 1]], dtype=uint8)
        >>> jiugong.distances(jiugong.random(per_distance=2, distance=(5, 7)))
        array([5, 5, 6, 6, 7, 7], dtype=int16)
        """
        board = read_goal(goal, size, blank)
        if (count is None) == (per_distance is None):
            raise Error("random takes either count or per_distance=")
        if per_distance is None:
            count = _whole("count", count, 0, sys.maxsize)
        else:
            count = _whole("per_distance", per_distance, 0, sys.maxsize)
        seed = None if seed is None else _whole("seed", seed, 0, 2**64 - 1)
        span = None if distance is None else _span(distance)
        cells = self._engine.random(
            board, count, per_distance is not None, span, seed, bool(unique)
        )
        return Numbering(board.size, blank).write(cells).reshape(-1, *board.size)

    def all_boards(
        self,
        goal: BoardLike | None = None,
        *,
        size: Size | None = None,
        blank: Blank | None = None,
    ) -> tuple[NDArray[Any], NDArray[np.int16]]:
        """Every board that can reach `goal`, and its distance, in no promised order.

        The size is the goal's, or else 3x3, and has at most 10 cells.

        >>> boards, distances = jiugong.all_boards()
        >>> boards.shape, int(distances.max())
        ((181440, 3, 3), 31)
        """
        board = read_goal(goal, size, blank)
        if len(board.cells) > _MOST_CELLS_TO_LIST:
            raise Error(
                f"all_boards takes up to {_MOST_CELLS_TO_LIST} cells, not {len(board.cells)}: "
                "take a sample with random"
            )
        cells, distances = self._engine.all_boards(board)
        return Numbering(board.size, blank).write(cells).reshape(-1, *board.size), distances

    def prepare(self, size: Size, goal: BoardLike | None = None) -> None:
        """Fills the cache ahead of need, with the table for `goal` or else all those of `size`.

        >>> jiugong.Solver(cache="tables").prepare("2x5")
        >>> jiugong.Solver(cache="tables", may_build=False).distance("1 2 3 4 5/6 7 8 0 9")
        1
        """
        self._engine.prepare(size, None if goal is None else read_goal(goal, size, None))


_SOLVERS: WeakValueDictionary[int, Solver] = WeakValueDictionary()
SHARED = Solver()


def _after_fork() -> None:
    """Replaces each engine that another thread was using.

    A child has none of its parent's other threads, so a lock that one held is never released.
    """
    for solver in _SOLVERS.values():
        if solver._engine.is_busy():
            solver._engine = solver._new_engine()


if hasattr(os, "register_at_fork"):
    os.register_at_fork(after_in_child=_after_fork)


def _shared() -> Solver:
    return SHARED


def _whole(name: str, value: Any, least: int, most: int) -> int:
    """Checks that the argument with this name is an integer in a range."""
    if not hasattr(value, "__index__") or not least <= operator.index(value) <= most:
        raise Error(f"{name} is an integer from {least} to {most}, not {value!r}")
    return operator.index(value)


def _effort(effort: object, quick: bool = False) -> int | None:
    """The effort that the two keywords ask for, or None for an exact answer."""
    if effort is None:
        return 1 if quick else None
    return _whole("effort", effort, 1, 2**32 - 1)


def _seconds(limit: Any) -> float:
    if not isinstance(limit, numbers.Real) or not float(limit) >= 0:
        raise Error(f"time_limit is a number of seconds, or 0 for none, not {limit!r}")
    return float(limit)


def _span(distance: object) -> tuple[int, int]:
    """The least and the most of a number, a pair or a range. The most may be any large number."""
    least: object
    most: object
    match distance:
        case range(step=1, start=least, stop=stop):
            most = stop - 1
        case range():
            raise Error(f"a range of distances has a step of 1, unlike {distance!r}")
        case (least, most):
            pass
        case _:
            least = most = distance
    least = _whole("distance", least, 0, _LONGEST_DISTANCE)
    most = _whole("the most distance", most, least, sys.maxsize)
    return least, min(most, _LONGEST_DISTANCE)
