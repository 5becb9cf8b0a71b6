"""Boards whose exact distance is out of reach."""

import pickle
import re

import numpy as np
import pandas as pd
import pytest
from reference import FAR, command, neighbours, ordered, refused

import jiugong

GOAL = "blank-first"


def replay(board, cols, moves):
    for move in moves:
        board = dict(neighbours(board, cols))[move]
    return board


@pytest.mark.parametrize("size", [(3, 5), (5, 5), (8, 8), (2, 32)], ids=str)
def test_a_quick_solution_replays_and_is_the_commands(size):
    board = jiugong.Board(jiugong.random(1, size, seed=1)[0])
    moves = jiugong.solve(board, quick=True)
    at_least, at_most = jiugong.bounds(board)
    assert replay(board.cells, size[1], moves) == ordered(len(board.cells))
    assert at_least <= at_most == len(moves)
    assert [moves] == command("solve", board, "--quick")
    assert board == jiugong.Board(*command("random", "--seed=1", "--size={}x{}".format(*size)))


def test_bounds_hold_a_published_distance():
    at_least, at_most = jiugong.bounds(FAR, GOAL)
    assert at_least <= 95 <= at_most


def test_effort_is_the_commands_wherever_quick_works():
    board = jiugong.Board(FAR)
    loose = jiugong.bounds(board, GOAL)
    at_least, at_most = jiugong.bounds(board, GOAL, effort=6)
    assert loose[0] < at_least <= 95 <= at_most <= loose[1]
    assert jiugong.bounds(board, GOAL, effort=1) == loose
    moves = jiugong.solve(board, GOAL, effort=6)
    assert [moves] == command("solve", board, GOAL, "--effort=6")
    assert jiugong.check(board, moves, GOAL, effort=6).bounds == (at_least, at_most)


def test_a_batch_has_the_bounds_of_each_board():
    boards = np.uint8([FAR, range(25), [5, 14, *FAR[2:]]])
    for effort in None, 3:
        far = list(jiugong.bounds(FAR, GOAL, effort=effort))
        assert jiugong.batch_bounds(boards, GOAL, effort=effort).tolist() == [far, [0, 0], [-1, -1]]


def test_a_time_limit_gives_the_best_bounds_so_far():
    at_least, at_most = jiugong.Solver(time_limit=0.05).bounds(FAR, GOAL, effort=10**9)
    assert at_least <= 95 <= at_most


@pytest.mark.parametrize("effort", [0, -1, 1.5, "10", 2**32], ids=repr)
def test_a_bad_effort(effort):
    refused("effort is an integer from 1", jiugong.bounds, FAR, effort=effort)


@pytest.mark.parametrize("distance", [140, 258])
def test_a_distance_may_pass_a_byte(distance):
    """The blank goes round two rings. Each move takes a tile further, so no way back is shorter."""
    outer, inner = ("".join(move * side for move in "lurd") for side in (7, 5))
    start = replay(ordered(64), 8, (outer * 7 + "lu" + inner * 3)[:distance])
    cells_and_goals = [
        (divmod(at, 8), divmod(tile - 1, 8)) for at, tile in enumerate(start) if tile
    ]
    assert np.abs(np.diff(cells_and_goals, axis=1)).sum() == distance
    assert jiugong.distance(start) == distance
    assert jiugong.distances(np.int8([start])).tolist() == [distance]
    grade = jiugong.check(start, jiugong.solve(start))
    assert (grade.verdict, grade.shortest, grade.played) == ("optimal", distance, distance)


def test_quick_grades():
    moves = jiugong.solve(FAR, GOAL, quick=True)
    bounds = jiugong.bounds(FAR, GOAL)
    grades = [jiugong.check(FAR, given, GOAL, quick=True) for given in (moves, "ud" + moves, "")]
    assert [(grade.verdict, grade.solved) for grade in grades[:2]] == [
        ("solved", True),
        ("longer", True),
    ]
    assert not grades[2].solved
    assert {(grade.shortest, grade.bounds) for grade in grades} == {(None, bounds)}
    assert pd.DataFrame(grades)[["at_least", "at_most"]].values.tolist() == [list(bounds)] * 3
    assert pickle.loads(pickle.dumps(grades)) == grades
    assert jiugong.check([5, 14, *FAR[2:]], "-1", GOAL, quick=True).bounds is None


def test_a_board_that_runs_out_of_time():
    solver = pickle.loads(pickle.dumps(jiugong.Solver(time_limit=0.05)))
    error = refused("quick=True", solver.distance, FAR, GOAL)
    assert isinstance(error.__cause__, TimeoutError)
    at_least, at_most = re.search(r"at least (\d+) and at most (\d+)", str(error)).groups()
    assert int(at_least) <= 95 <= int(at_most)
    for call in solver.distances, solver.hints:
        assert refused("row 1: the time limit", call, np.uint8([range(25), FAR]), GOAL).row == 1


@pytest.mark.parametrize("limit", [-1, float("nan"), "10"], ids=repr)
def test_a_bad_time_limit(limit):
    refused("time_limit is a number of seconds", jiugong.Solver, time_limit=limit)


def test_what_needs_a_table():
    refused("5x5 has no table file", jiugong.Solver().prepare, "5x5")
    assert jiugong.Solver(may_build=False).distance(range(64), GOAL) == 0
