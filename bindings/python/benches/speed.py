"""Times the package against the command, `sorted` and slidingpuzzle, and prints a table.

The command is the `jiugong` on the PATH. Work and its baseline run in turn, and the median counts.
"""

import subprocess
import tempfile
from collections.abc import Callable
from statistics import median
from timeit import Timer

import numpy as np
import slidingpuzzle
from numpy.typing import NDArray

import jiugong

PAIRS = 10_000_000
SEARCHES = 100
ROUNDS = 15

Boards = NDArray[np.uint8]


def seconds(*timers: Timer, calls: int = 1) -> list[float]:
    rounds = [[timer.timeit(calls) / calls for timer in timers] for _ in range(ROUNDS)]
    return [median(times) for times in zip(*rounds, strict=True)]


def packed(starts: Boards, goals: Boards) -> bytes:
    """Lines such as `123046758 123456780`."""
    space, newline = (np.full((len(starts), 1), ord(end), np.uint8) for end in " \n")
    return np.hstack([starts + ord("0"), space, goals + ord("0"), newline]).tobytes()


def time_slidingpuzzle(starts: Boards, goals: Boards) -> float:
    """Its seconds a pair. It knows only the ordered goal, so it gets pairs that rename to that."""
    rows = np.flatnonzero(goals[:, -1] == 0)[:SEARCHES]
    renamed = np.take_along_axis((goals[rows].argsort() + 1) % 9, starts[rows], axis=1)
    found: list[int] = []

    def search() -> None:
        for board in renamed.reshape(-1, 3, 3):
            is_solvable = slidingpuzzle.is_solvable(board)
            found.append(len(slidingpuzzle.search(board).solution) if is_solvable else -1)

    taken = Timer(search).timeit(1)
    assert found == jiugong.distances(starts[rows], goals[rows]).tolist()
    return taken / SEARCHES


def time_arrays(starts: Boards, goals: Boards) -> list[float]:
    """The seconds a pair of `bulk`, and of `distances` on uint8 and on int64, on one thread."""
    solver = jiugong.Solver(threads=1)
    wide = (starts.astype(np.int64), goals.astype(np.int64))
    with tempfile.NamedTemporaryFile() as file:
        file.write(packed(starts, goals))
        file.flush()
        bulk = ["jiugong", "bulk", file.name, "--threads", "1"]
        expected = np.fromstring(subprocess.check_output(bulk), np.int16, sep="\n")
        assert np.array_equal(solver.distances(starts, goals), expected)
        assert np.array_equal(solver.distances(*wide), expected)
        work: list[Callable[[], object]] = [
            lambda: subprocess.run(bulk, stdout=subprocess.DEVNULL, check=True),
            lambda: solver.distances(starts, goals),
            lambda: solver.distances(*wide),
        ]
        return [taken / PAIRS for taken in seconds(*map(Timer, work))]


def time_loop(boards: Boards) -> list[float]:
    """The seconds a board of `distances`, `hints` and `step`, with one goal, on one thread."""
    solver = jiugong.Solver(threads=1)
    actions = np.random.default_rng(2).integers(4, size=PAIRS)
    work: list[Callable[[], object]] = [
        lambda: solver.distances(boards),
        lambda: solver.hints(boards),
        lambda: solver.step(boards, actions),
    ]
    return [taken / PAIRS for taken in seconds(*map(Timer, work))]


def time_lists(starts: Boards, goals: Boards) -> list[float]:
    """The seconds a pair of `sorted` on the start, and of `distance`."""
    # Many pairs, or the processor would learn the branches of one by heart.
    pairs = list(zip(starts[:1000].tolist(), goals[:1000].tolist(), strict=True))
    names = {"pairs": pairs, "jiugong": jiugong}
    calls = "sorted(start)", "jiugong.distance(start, goal)"
    timers = (Timer(f"for start, goal in pairs: {call}", globals=names) for call in calls)
    return [taken / len(pairs) for taken in seconds(*timers, calls=100)]


def main() -> None:
    ordered = np.tile(np.arange(9, dtype=np.uint8), (2, PAIRS, 1))
    starts, goals = np.random.default_rng(1).permuted(ordered, axis=2)
    bulk, narrow, wide = time_arrays(starts, goals)
    sort, single = time_lists(starts, goals)
    label, hints, step = time_loop(jiugong.random(PAIRS, seed=1))
    search = time_slidingpuzzle(starts, goals)
    print("| work | each | ratio |\n|---|---|---|")
    for work, taken, name, baseline in (
        ("`distances`, two `uint8` arrays", narrow, "`jiugong bulk`", bulk),
        ("the same as `int64`", wide, "`jiugong bulk`", bulk),
        ("`distance`, two lists", single, "`sorted`", sort),
        ("`hints`, solvable boards and one goal", hints, "`distances`", label),
        ("`step`, the same boards and `int64` actions", step, "`distances`", label),
    ):
        print(f"| {work} | {taken * 1e9:.3g} ns | {taken / baseline:.2f} times {name} |")
    ratio = float(f"{search / single:.2g}")
    print(f"| slidingpuzzle | {search * 1e3:.0f} ms | {ratio:,.0f} times `distance` |")


if __name__ == "__main__":
    main()
