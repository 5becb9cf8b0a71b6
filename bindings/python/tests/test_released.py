"""The calls of the release b17e380, which every later release keeps.

Add to this file, and change nothing in it. A release may add names and optional arguments, reword
messages, and answer what was an error, so none of that is pinned.
"""

import dataclasses
import inspect
import pickle
from collections.abc import Iterator

import numpy as np
import pytest

import jiugong
from jiugong import Board, Error, Grade, Solver

START = "123.46758"
GRID = [[1, 2, 3], [0, 4, 6], [7, 5, 8]]
SOLVED = [[1, 2, 3], [4, 5, 6], [7, 8, 0]]
UNSOLVABLE = "21345678."

# Each is both a function and a method of `Solver`.
QUERIES = {
    "distance": lambda start, goal=None, *, size=None, blank=None: ...,
    "solve": lambda start, goal=None, *, size=None, blank=None, notation="blank", order="dlru": ...,
    "count_solutions": lambda start, goal=None, *, size=None, blank=None: ...,
    "check": lambda start, moves, goal=None, extract=False, *, distance=None, size=None, blank=None, notation="blank": ...,
    "distances": lambda starts, goals=None, *, size=None, blank=None: ...,
    "hints": lambda starts, goals=None, *, size=None, blank=None, notation="blank": ...,
    "random": lambda count, size=None, goal=None, distance=None, seed=None, unique=False, *, blank=None: ...,
    "all_boards": lambda goal=None, *, size=None, blank=None: ...,
}  # fmt: skip
QUERIES["solutions"] = QUERIES["hint"] = QUERIES["solve"]

SIGNATURES = [
    *((getattr(owner, name), QUERIES[name]) for owner in (jiugong, Solver()) for name in QUERIES),
    (jiugong.read, lambda path, goal=None, *, size=None, blank=None, pairs=False, start_column=None, goal_column=None, encoding=None: ...),
    (Solver, lambda *, table=None, cache=None, may_build=True, threads=None: ...),
    (Solver().prepare, lambda size, goal=None: ...),
    (Board, lambda board, *, size=None, blank=None: ...),
    (Board.ordered, lambda size=None: ...),
    (Board.blank_first, lambda size=None: ...),
    (Board.spiral, lambda size=None: ...),
    (Board(START).play, lambda step, /: ...),
    (Board(START).slide, lambda tile: ...),
    (Board(START).legal_moves, lambda: ...),
    (Board(START).can_reach, lambda goal=None: ...),
    (Grade, lambda verdict, shortest, played, remaining, detail, extracted: ...),
    (Error, lambda message, row=None, file=None, line=None: ...),
]  # fmt: skip


@pytest.mark.parametrize(("call", "released"), SIGNATURES, ids=lambda call: call.__name__)
def test_signatures(call, released):
    now, then = (inspect.signature(function).parameters for function in (call, released))
    for place, (name, old) in enumerate(then.items()):
        assert now[name].kind == old.kind
        assert old.kind == old.KEYWORD_ONLY or list(now)[place] == name
        assert old.default in (old.empty, now[name].default)
    assert all(now[name].default is not now[name].empty for name in now.keys() - then.keys())


def test_names():
    others = {"Board", "Error", "Grade", "Note", "Solver", "__version__", "read"}
    assert {*QUERIES, *others} <= set(jiugong.__all__)
    assert isinstance(jiugong.__version__, str)
    assert issubclass(jiugong.Note, UserWarning)
    assert issubclass(Error, ValueError)


def same(result, expected):
    """Equal, and of the same types: 3 is neither 3.0 nor NumPy's 3."""
    assert repr(result) == repr(expected)


def test_one_board():
    calls = jiugong.distance, jiugong.solve, jiugong.hint, jiugong.count_solutions
    same([call(START) for call in calls], [3, "rdr", "r", 1])
    same([call(SOLVED) for call in calls], [0, "", "", 1])
    same([call(UNSOLVABLE) for call in calls], [None, None, None, 0])
    same([jiugong.distance("283104765", goal) for goal in ("spiral", "ordered")], [4, None])
    same(jiugong.distance("102345678", "blank-first"), 1)
    same(jiugong.distance([4, 1, 2, 5, 6, 3], size=(2, 3), blank=6), 5)
    same([jiugong.solve(START, notation=name) for name in ("tile", "numbers")], ["lul", "4 5 8"])
    same(jiugong.solve("0 3/2 1", order="rlud"), "rdlurd")
    same([jiugong.hint("8672543.1"), jiugong.count_solutions("8672543.1")], ["lru", 40])
    assert isinstance(jiugong.solutions(START), Iterator)
    same(list(jiugong.solutions("0 3/2 1")), ["druldr", "rdlurd"])
    same(list(jiugong.solutions(UNSOLVABLE)), [])


def test_arrays():
    boards = [START, UNSOLVABLE, SOLVED]
    same(jiugong.distances(boards), np.int16([3, -1, 0]))
    same(jiugong.distances(np.array([GRID, SOLVED]), [SOLVED, GRID]), np.int16([3, 3]))
    same(jiugong.hints(boards), np.bool_([[0, 0, 0, 1], [0] * 4, [0] * 4]))
    same(jiugong.hints([START], notation="tile"), np.bool_([[0, 0, 1, 0]]))
    boards, distances = jiugong.all_boards(size="2x2")
    assert (boards.dtype, boards.shape, distances.dtype) == (np.uint8, (12, 2, 2), np.int16)
    assert sorted(distances) == [0, 1, 1, 2, 2, 3, 3, 4, 4, 5, 5, 6]


def test_seeds():
    same(jiugong.random(2, seed=1), np.uint8([Board("36182.745"), Board("825614.73")]))
    for distance in (5, 9), range(5, 10):
        boards = jiugong.random(2, "2x3", None, distance, 1, True)
        same(boards, np.uint8([Board("254/103"), Board("410/532")]))
    fifteen = Board("7 10 0 5/15 11 2 8/6 3 14 4/12 9 13 1")
    same(jiugong.random(1, "4x4", seed=1), np.uint8([fifteen]))


@pytest.mark.parametrize(
    ("moves", "keywords", "expected"),
    [
        ("rdr", {}, ("optimal", 3, 3, 0, None)),
        ([4, 5, 8], {}, ("optimal", 3, 3, 0, None)),
        ("lul", {"notation": "tile"}, ("optimal", 3, 3, 0, None)),
        ("rlrdr", {}, ("longer", 3, 5, 0, None)),
        (["right", "down"], {}, ("incomplete", 3, 2, 1, None)),
        ("l", {}, ("illegal", 3, 0, 3, None)),
        ("banana", {}, ("unreadable", 3, None, None, None)),
        (None, {}, ("unreadable", 3, None, None, None)),
        (None, {"distance": 3}, ("right", 3, None, None, None)),
        (None, {"distance": 4}, ("wrong", 3, None, None, None)),
        ("Up? No. <answer>RDR</answer>", {"extract": True}, ("optimal", 3, 3, 0, "RDR")),
    ],
)
def test_grades(moves, keywords, expected):
    grade = jiugong.check(START, moves, **keywords)
    same((grade.verdict, grade.shortest, grade.played, grade.remaining, grade.extracted), expected)
    assert isinstance(grade.detail, str)
    assert Grade(*dataclasses.astuple(grade)) == grade


def test_a_board():
    board = Board("4 1 2/5 0 3")
    same((board.size, board.cells, board.blank), ((2, 3), (4, 1, 2, 5, 0, 3), 4))
    same([str(board), repr(board)], ["4 1 2/5 0 3", "Board([[4, 1, 2], [5, 0, 3]])"])
    same([board.play("up"), board.slide(1)], [Board("402/513")] * 2)
    same([board.play("d"), board.slide(4)], [None, None])
    same([board.legal_moves(), board.can_reach(), board.can_reach("213/450")], ["ulr", True, False])
    same(np.asarray(Board(START)), np.uint8(GRID))
    named = Board.blank_first(), Board.ordered(), Board.spiral()
    assert list(map(str, sorted(named))) == [".12345678", "12345678.", "1238.4765"]
    assert len({board, Board(board), Board(board.cells, size="3x2")}) == 2
    assert "<svg" in board._repr_svg_()


def test_files_and_errors(tmp_path):
    path = tmp_path / "boards.csv"
    path.write_text("a,b\n123456780,123046758\n")
    boards = jiugong.read(path, start_column="b", goal_column="a", encoding="utf-8")
    same(boards, (np.uint8([GRID]), np.uint8([SOLVED])))
    path.write_text("start\n123046758\n")
    with pytest.warns(jiugong.Note):
        same(jiugong.read(str(path)), boards)

    def place(call, *arguments):
        with pytest.raises(Error) as caught:
            call(*arguments)
        return caught.value.row, caught.value.file, caught.value.line

    path.write_text("123046758 123456780\n113046758 123456780\n")
    same(place(jiugong.read, path), (None, str(path), 2))
    same(place(jiugong.distances, [START, "113046758"]), (1, None, None))
    same(place(jiugong.distance, "113046758"), (None, None, None))
    same(place(Solver(cache=tmp_path, may_build=False).distance, Board.spiral("2x5")), (None,) * 3)


def test_pickles():
    """The names that the release's pickles hold."""
    assert pickle.loads(b"cjiugong\nBoard\n(V123.46758\ntR.") == Board(START)
    assert pickle.loads(b"cjiugong._solver\n_shared\n(tR.") is jiugong.distance.__self__
