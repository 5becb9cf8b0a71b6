"""`step` and `legal_moves`, against plain moves on tuples."""

import numpy as np
import pandas as pd
import pytest
from reference import neighbours, refused

import jiugong

SIZES = [(2, 2), (3, 3), (2, 5), (4, 3), (4, 4), (5, 5), (7, 9), (8, 8), (32, 2)]


def shuffled(size, count=300):
    cells = np.tile(np.arange(size[0] * size[1], dtype=np.uint8), (count, 1))
    return np.random.default_rng(1).permuted(cells, axis=1)


@pytest.mark.parametrize("size", SIZES, ids=str)
@pytest.mark.parametrize(("notation", "letters"), [("blank", "udlr"), ("tile", "durl")])
def test_moves_agree_with_plain_ones(size, notation, letters):
    boards = shuffled(size)
    keywords = {"size": size, "notation": notation}
    actions = np.random.default_rng(2).integers(4, size=len(boards))
    before = list(map(tuple, boards.tolist()))
    moves = [dict(neighbours(board, size[1])) for board in before]
    expected = [
        (legal.get(letters[action], board), letters[action] in legal)
        for board, legal, action in zip(before, moves, actions, strict=True)
    ]
    after, moved = jiugong.step(boards, actions, **keywords)
    assert list(zip(map(tuple, after.tolist()), moved.tolist(), strict=True)) == expected
    assert list(map(tuple, boards.tolist())) == before
    legal = jiugong.legal_moves(boards, **keywords)
    assert legal.tolist() == [[letter in each for letter in letters] for each in moves]
    assert (after.dtype, moved.dtype, legal.dtype) == (np.uint8, bool, bool)


def test_the_best_moves_lead_to_the_goal():
    # More rows than are taken at once.
    boards = jiugong.random(600_000, distance=4, seed=1)
    for _ in range(4):
        boards, moved = jiugong.step(boards, jiugong.hints(boards).argmax(axis=1))
        assert moved.all()
    assert (boards == np.asarray(jiugong.Board.ordered())).all()


def test_boards_come_back_in_their_shape():
    flat = [[1, 0, 3, 2]]
    grid = [[[1, 0], [3, 2]]]
    for boards, expected in (
        ([[1, 2, 3, 0]], flat),
        (np.float32([[1, 2, 3, 0]]), flat),
        (pd.DataFrame([[1, 2, 3, 0]]), flat),
        (np.int64([[[1, 2], [3, 0]]]), grid),
        (["1 2/3 0"], grid),
        ([["1 2", "3 0"]], grid),
        ([jiugong.Board.ordered("2x2")], grid),
    ):
        assert jiugong.step(boards, 0)[0].tolist() == expected
    for shape in (0, 16), (0, 2, 3):
        assert jiugong.step(np.empty(shape, np.uint8), [])[0].shape == shape
    assert jiugong.step([], [], size="2x3")[0].shape == (0, 2, 3)
    assert jiugong.legal_moves([]).shape == (0, 4)


@pytest.mark.parametrize("size", SIZES, ids=str)
def test_a_bad_board_names_its_row(size):
    cells = size[0] * size[1]
    for value in 0, 1, cells, 64, 65, 255:
        boards = shuffled(size)
        boards[7, boards[7] == 2] = value
        assert refused("row 7: ", jiugong.step, boards, 0, size=size).row == 7
        assert refused("row 7: ", jiugong.legal_moves, boards, size=size).row == 7


def test_bad_actions():
    boards = shuffled((3, 3), 3)
    for action in 4, -1, 256:
        assert refused(f"0 to 3, not {action}", jiugong.step, boards, [0, 0, action]).row == 2
    refused("not (2,) for 3", jiugong.step, boards, [0, 1])
    refused("integers from 0 to 3", jiugong.step, boards, [0.5, 1, 2])
    refused("integers from 0 to 3", jiugong.step, boards, "u")
    refused("put a single one in a list", jiugong.step, boards[0], 0)
