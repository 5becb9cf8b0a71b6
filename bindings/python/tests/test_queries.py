"""Every call, against a plain search and against the command."""

import json
import pickle
import random
from dataclasses import dataclass
from itertools import islice
from types import SimpleNamespace
from xml.etree import ElementTree

import numpy as np
import polars as pl
import pyarrow as pa
import pytest
from reference import all_solutions, best_moves, command, korf, ordered, refused, search

import jiugong
from jiugong import Board

pytestmark = pytest.mark.filterwarnings("ignore::jiugong.Note")
WHOLE = [(2, 2), (2, 3), (3, 2), (2, 4), (4, 2), (3, 3)]
LARGE = [(2, 5), (5, 2), (3, 4), (4, 3), (2, 6), (6, 2), (4, 4)]
LARGE += [(2, 7), (5, 3), (5, 5), (4, 9), (8, 8), (2, 32), (32, 2)]


@pytest.mark.parametrize("size", WHOLE + LARGE, ids=str)
def test_every_call_agrees_with_a_search(size):
    rng = random.Random(1)
    cols = size[1]
    cells = size[0] * size[1]
    goal = (*rng.sample(range(1, cells), cells - 1), 0)
    found = search(goal, cols, None if size in WHOLE else 12 if cells <= 16 else 9)
    starts = [goal, *rng.choices(list(found), k=150)]
    for start in starts[1:20]:
        # Swapping two tiles makes a board unsolvable.
        starts.append(tuple({1: 2, 2: 1}.get(cell, cell) for cell in start))

    for start in starts[::3]:
        solutions = all_solutions(start, cols, found)
        best = best_moves(start, cols, found)
        hint = "".join(sorted(best)) if start in found else None
        assert jiugong.distance(start, goal, size=size) == found.get(start)
        assert jiugong.solve(start, goal, size=size) == (solutions[0] if solutions else None)
        assert list(jiugong.solutions(start, goal, size=size)) == solutions
        assert jiugong.solve(start, goal, size=size, quick=True) == next(iter(solutions), None)
        assert jiugong.bounds(start, goal, size=size) == (
            (found[start],) * 2 if solutions else None
        )
        assert jiugong.count_solutions(start, goal, size=size) == len(solutions)
        assert jiugong.hint(start, goal, size=size) == hint
        grade = jiugong.check(start, solutions[-1] if solutions else "-1", goal, size=size)
        assert grade.verdict == ("optimal" if solutions else "right")
        assert grade.bounds == jiugong.bounds(start, goal, size=size)

    array = np.array(starts, np.uint8).reshape(-1, *size)
    for goals in goal, np.tile(goal, (len(starts), 1)):
        distances = jiugong.distances(array, goals)
        hints = jiugong.hints(array, goals)
        assert (distances.dtype, hints.dtype) == (np.int16, bool)
        assert distances.tolist() == [found.get(start, -1) for start in starts]
        assert hints.tolist() == [[m in best_moves(s, cols, found) for m in "udlr"] for s in starts]


def test_korfs_boards(fifteen):
    boards, distances = korf()
    assert jiugong.distances(np.array(boards), "blank-first").tolist() == distances
    moves = jiugong.solve(boards[0], "blank-first")
    assert len(moves) == distances[0]
    assert jiugong.check(boards[0], moves, "blank-first").verdict == "optimal"


@pytest.mark.parametrize("goal", ["12345678.", "1238.4765", "1.2/345"])
def test_all_boards(goal):
    goal = Board(goal)
    found = search(goal.cells, goal.size[1])
    boards, distances = jiugong.all_boards(goal)
    assert boards.shape == (len(found), *goal.size)
    rows = map(tuple, boards.reshape(len(boards), -1).tolist())
    assert dict(zip(rows, distances.tolist(), strict=True)) == found


def test_all_boards_stops_at_ten_cells():
    assert len(jiugong.all_boards(size="2x5")[1]) == 1_814_400
    with pytest.raises(jiugong.Error, match="up to 10 cells, not 12"):
        jiugong.all_boards(size="3x4")


def test_the_most_solutions_come_in_order():
    start = (8, 6, 7, 2, 5, 4, 3, 0, 1)
    expected = all_solutions(start, 3, search(ordered(9), 3))
    assert list(jiugong.solutions(start)) == expected
    assert list(islice(jiugong.solutions(start, order="urld"), 5)) == expected[::-1][:5]


@pytest.mark.parametrize("notation", ["blank", "tile", "numbers"])
def test_notation_order_and_blank_are_the_commands(notation):
    start = "756143280"
    keywords = {"notation": notation, "order": "ruld", "blank": 8}
    flags = ["solve", start, *(f"--{key}={value}" for key, value in keywords.items())]
    assert [jiugong.solve(start, **keywords)] == command(*flags)
    assert [jiugong.hint(start, **keywords)] == command(*flags, "--hint")
    assert list(jiugong.solutions(start, **keywords)) == command(*flags, "--all")


def test_hints_for_the_tile():
    boards = jiugong.random(50, seed=2)
    hints = [[m in jiugong.hint(board, notation="tile") for m in "udlr"] for board in boards]
    assert jiugong.hints(boards, notation="tile").tolist() == hints


@pytest.mark.parametrize(
    ("keywords", "flags"),
    [
        ({}, ""),
        ({"distance": 9, "unique": True}, "--distance 9 --unique"),
        ({"distance": (5, 10), "goal": "spiral"}, "--distance 5-10 --goal spiral"),
        ({"distance": range(25, 1000)}, "--distance 25-999"),
        ({"size": "2x4"}, "--size 2x4"),
        ({"goal": [[0, 1], [2, 3], [4, 5]]}, "--goal 01/23/45"),
        ({"size": "5x5", "distance": 12}, "--size 5x5 --distance 12"),
        ({"size": (4, 4), "distance": 30}, "--size 4x4 --distance 30"),
    ],
)
def test_a_seed_gives_the_commands_boards(keywords, flags, fifteen):
    lines = command("random", "--count=40", "--seed=7", "--format=jsonl", *flags.split())
    boards = jiugong.random(40, seed=7, **keywords)
    assert boards.dtype == np.uint8
    assert boards.tolist() == [json.loads(line)["start"] for line in lines]


@pytest.mark.parametrize(("size", "distance"), [("2x3", None), ("3x3", (4, 9)), ("4x4", (9, 12))])
def test_boards_per_distance_are_the_commands(size, distance, fifteen):
    flags = [f"--size={size}", *(["--distance={}-{}".format(*distance)] if distance else [])]
    lines = command("random", "--per-distance=3", "--seed=7", "--format=jsonl", *flags)
    boards = jiugong.random(per_distance=3, size=size, distance=distance, seed=7)
    assert boards.tolist() == [json.loads(line)["start"] for line in lines]


def test_boards_without_a_seed_differ():
    assert jiugong.random(20).tolist() != jiugong.random(20).tolist()
    assert jiugong.random(0, "2x3").shape == (0, 2, 3)


@pytest.mark.parametrize("moves", ["rdr", "Right, Down", "rlrdr", "l", "4 5 8", "banana", "-1"])
def test_grades_are_the_commands(moves):
    grade = jiugong.check("123.46758", moves)
    assert [f"{grade.verdict}\t{grade.detail}"] == command("check", "123.46758", "--moves", moves)
    assert grade.solved == (moves in ("rdr", "rlrdr", "4 5 8"))


def test_a_grades_fields():
    grade = jiugong.check("123.46758", "<think>uu</think> Final answer: R, U", None, True)
    assert (grade.verdict, grade.shortest, grade.played, grade.remaining) == ("incomplete", 3, 2, 3)
    assert grade.extracted == "R, U"
    assert pickle.loads(pickle.dumps(grade)) == grade
    assert jiugong.check("123.46758", None, distance=3).verdict == "right"
    assert jiugong.check("123.46758", "rdr", distance=4).verdict == "wrong"


@pytest.mark.parametrize(
    "moves",
    [
        ["right", "down", "right"],
        np.array(list("rdr")),
        (4, 5, 8),
        np.array([4, 5, 8]),
        b"rdr",
        [Board("1234.6758"), Board("1234567.8"), Board("12345678.")],
        np.array([Board("123.46758"), Board("1234.6758"), Board("1234567.8"), Board("12345678.")]),
    ],
    ids=repr,
)
def test_moves_in_a_sequence(moves):
    assert jiugong.check("123.46758", moves).verdict == "optimal"


@pytest.mark.parametrize("reply", [None, float("nan"), "\ud800", {"a": 1}], ids=ascii)
def test_a_missing_reply_is_a_grade(reply):
    assert jiugong.check("12345678.", reply).verdict == "unreadable"


def chat(*replies):
    messages = [{"role": "user", "content": "Answer as <answer>UL</answer>."}]
    return messages + [{"role": "assistant", "content": reply} for reply in replies]


@dataclass
class Response:
    choices: list


ANSWER = "So: <answer>RDR</answer>"
THOUGHT = {"type": "thinking", "thinking": "<answer>U</answer>"}
REPLIES = {
    "messages": chat("<answer>U</answer>", ANSWER),
    "a message": chat(ANSWER)[1],
    "parts": chat([{"type": "text", "text": ANSWER}, THOUGHT]),
    "half an emoji": chat(f"\ud83d {ANSWER}"),
    "a response": Response([SimpleNamespace(message=SimpleNamespace(**chat(ANSWER)[1]))]),
    "numpy": np.array(chat(ANSWER)),
    "polars": pl.Series([chat(ANSWER)])[0],
    "arrow": pa.array([chat(ANSWER)])[0],
}


@pytest.mark.parametrize("reply", REPLIES)
def test_a_reply_may_be_data(reply):
    grade = jiugong.check("123.46758", REPLIES[reply], extract=True)
    assert (grade.verdict, grade.extracted) == ("optimal", "RDR")


@pytest.mark.parametrize("messages", [chat(), chat(None), chat([THOUGHT])], ids=str)
def test_only_the_assistants_text_is_graded(messages):
    assert jiugong.check("123.46758", messages, extract=True).verdict == "unreadable"


def test_only_the_marker_counts():
    reply = "#### RDR\n\n<answer>U</answer>"
    grades = [jiugong.check("123.46758", reply, marker=m) for m in ("####", "<answer>", "<moves>")]
    assert [grade.verdict for grade in grades] == ["optimal", "incomplete", "unreadable"]
    refused("a marker is text", jiugong.check, "123.46758", reply, marker=True)


def test_a_board():
    board = Board("4 1 2/5 0 3")
    assert (board.size, board.cells, board.blank) == ((2, 3), (4, 1, 2, 5, 0, 3), 4)
    assert (str(board), repr(board)) == ("4 1 2/5 0 3", "Board([[4, 1, 2], [5, 0, 3]])")
    assert np.asarray(board, float).tolist() == [[4, 1, 2], [5, 0, 3]]
    assert board.legal_moves() == "ulr"
    assert board.play("up") == board.slide(1) == Board("402/513")
    assert board.play("d") is board.slide(4) is board.slide(257) is None
    assert board.can_reach()
    assert not board.can_reach("213/450")
    assert len({board, Board(board), Board(board.cells, size="3x2")}) == 2
    assert Board.blank_first("2x3") < board
    picture = ElementTree.fromstring(board._repr_svg_())
    assert [text.text for text in picture.findall(".//{*}text")] == list("41253")


@pytest.mark.parametrize("size", WHOLE + LARGE, ids=str)
def test_a_board_pickles(size):
    for board in map(Board, jiugong.random(50, size, seed=3)):
        assert pickle.loads(pickle.dumps(board)) == board


def test_a_solver_pickles_as_its_settings(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    jiugong.Solver(cache="tables").prepare("2x5", "ordered")
    pickled = pickle.dumps(jiugong.Solver(cache="tables", may_build=False, threads=1))
    monkeypatch.chdir("/")
    solver = pickle.loads(pickled)
    assert solver.distance("1 2 3 4 5/6 7 0 8 9") == 2
    with pytest.raises(jiugong.Error, match=r"may_build=False forbids.*prepare\('2x5'\)"):
        solver.all_boards("1 2 0 3 4/5 6 7 8 9")
    assert pickle.loads(pickle.dumps(jiugong.distances)) == jiugong.distances


def test_a_solver_with_a_table_file(tmp_path):
    command("table", "build", "--size=2x3", "-o", tmp_path / "six.jgt")
    solver = pickle.loads(pickle.dumps(jiugong.Solver(table=tmp_path / "six.jgt")))
    assert solver.distance("412/503") == 5
    with pytest.raises(jiugong.Error, match="3x3"):
        solver.distances(["123.46758"])


def test_seeds_are_frozen():
    def boards(*texts):
        return [np.asarray(Board(text)).tolist() for text in texts]

    assert jiugong.random(2, seed=1).tolist() == boards("36182.745", "825614.73")
    for distance in (5, 9), range(5, 10):
        found = jiugong.random(2, "2x3", distance=distance, seed=1, unique=True)
        assert found.tolist() == boards("254/103", "410/532")
    assert jiugong.random(1, "4x4", seed=1).tolist() == boards(
        "7 10 0 5/15 11 2 8/6 3 14 4/12 9 13 1"
    )


def test_a_board_plays_moves_as_check_reads_them():
    start = Board("123.46758")
    for moves in "rdr", "Right, Down, Right", ["r", "d", "r"], [4, 5, 8]:
        assert start.play(moves) == Board.ordered()
    assert start.play("lul", notation="tile") == Board.ordered()
    with pytest.raises(jiugong.Error, match=r"move 3 \(d\) takes the blank off the board"):
        start.play("rdd")
    assert start.play("left") is start.play("right", notation="tile") is None


@pytest.mark.parametrize("size", ["2x5", "3x4", "4x4"])
def test_a_solver_that_may_not_build_searches(size, tmp_path):
    goal = Board.ordered(size)
    found = search(goal.cells, goal.size[1], 12)
    solver = jiugong.Solver(cache=tmp_path, may_build=False)
    assert solver.distances(list(found), goal).tolist() == list(found.values())
    assert solver.distance(list(found)[-1], goal) == 12
    assert not list(tmp_path.glob("*.jgt"))
