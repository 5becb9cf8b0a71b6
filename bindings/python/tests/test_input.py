"""The forms that boards come in, and the errors for those that are none."""

import array
import gzip
import pickle
import tracemalloc
from collections import deque

import numpy as np
import pandas as pd
import polars as pl
import pyarrow as pa
import pytest
from reference import command, ordered, refused, search

import jiugong
from jiugong import Board

# A test that causes a note has to expect it.
pytestmark = pytest.mark.filterwarnings("error::jiugong.Note")

CELLS = [1, 2, 3, 0, 4, 6, 7, 5, 8]
GRID = [[1, 2, 3], [0, 4, 6], [7, 5, 8]]
BOARDS = np.random.default_rng(1).permuted(np.tile(np.arange(9), (200, 1)), axis=1)
LISTS = BOARDS.tolist()
GRIDS = BOARDS.reshape(-1, 3, 3).tolist()
TEXTS = ["".join(map(str, board)) for board in LISTS]
DISTANCES = [search(ordered(9), 3).get(tuple(board), -1) for board in LISTS]


@pytest.mark.parametrize(
    "board",
    [
        "123.46758",
        "1 2 3\n_ 4 6\n7 5 8",
        b"123046758",
        bytes(CELLS),
        123046758,
        CELLS,
        GRID,
        tuple(map(tuple, GRID)),
        deque(CELLS),
        array.array("b", CELLS),
        [1, 2, 3, None, 4, 6, 7, 5, 8],
        [1, 2, 3, -1, 4, 6, 7, 5, 8],
        [[1, 2, 3], [9, 4, 6], [7, 5, 8]],
        [["1", "2", "3"], [" ", "4", "6"], ["7", "5", "8"]],
        ["123", "x46", "758"],
        ["1 2 3", "0 4 6", "7 5 8"],
        list(np.array(CELLS)),
        list(np.array(GRID)),
        np.array(GRID, np.float32),
        np.array(GRID).T.copy().T,
        np.array("123046758"),
        pd.Series(CELLS),
        pd.DataFrame(GRID),
        pl.Series(CELLS),
        Board(CELLS),
    ],
    ids=lambda board: type(board).__name__,
)
def test_a_board_in_any_form(board):
    assert Board(board).cells == tuple(CELLS)
    assert jiugong.distance(board) == jiugong.distance(ordered(9), board) == 3
    assert jiugong.distances([board, board], [board, ordered(9)]).tolist() == [0, 3]
    for count in 1, 3, 9:
        assert jiugong.distances([ordered(9)] * count, board).tolist() == [3] * count


def test_where_the_size_comes_from():
    flat = [4, 1, 2, 5, 0, 3]
    assert jiugong.distance(flat, size="3x2") == jiugong.distance(flat, "12/34/50") == 9
    assert jiugong.distance("412/503", [1, 2, 3, 4, 5, 0]) == 5
    assert jiugong.distances(np.array([flat]), [[1, 2, 3], [4, 5, 0]]).tolist() == [5]
    assert jiugong.distances(np.array([flat]), np.array([Board.ordered("3x2")])).tolist() == [9]
    assert jiugong.distances([flat], size=(2, 3)).tolist() == [5]
    refused("2x3 or 3x2: say which with size=", jiugong.distance, flat)
    refused("row 0: the board could be 2x3 or 3x2", jiugong.distances, np.array([flat]))


def test_a_row_of_the_goal_is_not_taken_for_a_smaller_board():
    goal = [[0, 1, 2, 3], [4, 5, 6, 7]]
    assert jiugong.distances([goal, "1 0 2 3/4 5 6 7"], goal).tolist() == [0, 1]


def test_text_may_hold_its_goal_but_not_in_a_batch():
    assert jiugong.distance("13524678. 46758123.") == 22
    refused("two boards", jiugong.distance, "13524678. 12345678.", "spiral")
    refused("row 0: there are two boards", jiugong.distances, ["13524678. 46758123."])


def unaligned(boards):
    return np.frombuffer(b"." + boards.tobytes(), boards.dtype, offset=1).reshape(boards.shape)


LAYOUTS = {
    "flat": lambda boards: boards,
    "grids": lambda boards: boards.reshape(-1, 3, 3),
    "columns first": np.asfortranarray,
    "backwards": lambda boards: boards[::-1].copy()[::-1],
    "every other cell": lambda boards: boards.repeat(2, axis=1)[:, ::2],
    "transposed": lambda boards: boards.reshape(-1, 3, 3).swapaxes(1, 2).copy().swapaxes(1, 2),
    "unaligned": unaligned,
}


@pytest.mark.parametrize("layout", LAYOUTS)
@pytest.mark.parametrize("dtype", [*"bBhHiIlLqQefdg", ">i2", ">u8", ">f4", "U1", "S1"])
def test_any_type_and_strides(dtype, layout):
    boards = LAYOUTS[layout](BOARDS.astype(dtype))
    goals = np.broadcast_to(np.array(ordered(9), dtype), BOARDS.shape)
    assert jiugong.distances(boards).tolist() == DISTANCES
    assert jiugong.distances(goals, boards).tolist() == DISTANCES
    assert not jiugong.hints(boards, boards).any()


COLUMNS = {
    "lists": lambda: LISTS,
    "a generator": lambda: (Board(board) for board in LISTS),
    "numpy objects": lambda: BOARDS.astype(object),
    "numpy text": lambda: np.array(TEXTS),
    "pandas text": lambda: pd.Series(TEXTS, index=range(200, 0, -1)),
    "pandas categories": lambda: pd.Series(TEXTS, dtype="category"),
    "pandas lists": lambda: pd.Series(LISTS),
    "pandas grids": lambda: pd.Series(GRIDS),
    "pandas arrays": lambda: pd.Series(list(BOARDS)),
    "pandas boards": lambda: pd.Series(map(Board, LISTS)),
    "pandas arrow": lambda: pd.Series(LISTS, dtype=pd.ArrowDtype(pa.list_(pa.int8()))),
    "pandas cells": lambda: pd.DataFrame(BOARDS),
    "pandas nullable cells": lambda: pd.DataFrame(BOARDS, dtype="Int64"),
    "polars text": lambda: pl.Series(TEXTS),
    "polars categories": lambda: pl.Series(TEXTS, dtype=pl.Categorical),
    "polars lists": lambda: pl.Series(LISTS),
    "polars grids": lambda: pl.Series(GRIDS),
    "polars arrays": lambda: pl.Series(LISTS, dtype=pl.Array(pl.UInt8, 9)),
    "polars square arrays": lambda: pl.Series(GRIDS, dtype=pl.Array(pl.Int64, (3, 3))),
    "polars null blanks": lambda: pl.Series([[cell or None for cell in row] for row in LISTS]),
    "polars cells": lambda: pl.DataFrame(BOARDS),
    "arrow": lambda: pa.chunked_array([GRIDS[:50], GRIDS[50:]]),
}


@pytest.mark.parametrize("column", COLUMNS)
def test_columns(column):
    assert jiugong.distances(COLUMNS[column]()).tolist() == DISTANCES
    assert jiugong.distances([ordered(9)] * 200, COLUMNS[column]()).tolist() == DISTANCES


@pytest.mark.parametrize("library", [pd, pl])
def test_a_long_column_is_taken_by_position(library):
    column = library.Series(TEXTS * 1000)[::-1]
    assert jiugong.distances(column).tolist() == DISTANCES[::-1] * 1000
    assert refused("row 200000", jiugong.distances, library.Series([*column, "0"])).row == 200_000


def test_parquet(tmp_path):
    pl.DataFrame({"start": GRIDS, "goal": ["ordered"] * 200}).write_parquet(tmp_path / "a.parquet")
    for library in pd, pl:
        frame = library.read_parquet(tmp_path / "a.parquet")
        assert jiugong.distances(frame["start"], frame["goal"]).tolist() == DISTANCES


@pytest.mark.parametrize(
    "column",
    [
        [CELLS, None],
        pd.Series([TEXTS[0], None]),
        pd.Series([TEXTS[0], None], dtype="string"),
        pd.Series([CELLS, None]),
        pd.Series([123046758, None]),
        pl.Series([TEXTS[0], None]),
        pl.Series([CELLS, None]),
        pl.Series([CELLS, None], dtype=pl.Array(pl.UInt8, 9)),
        pd.DataFrame([CELLS, [None] * 9]),
        np.ma.masked_array([CELLS, CELLS], [[False] * 9, [True] * 9]),
    ],
)
def test_a_null_is_an_error(column):
    assert refused("row 1: the board is missing", jiugong.distances, column).row == 1
    assert (
        refused("the goal: the board is missing", jiugong.distances, [CELLS] * 2, column).row == 1
    )


@pytest.mark.parametrize("dtype", [np.int8, np.int64, float])
def test_other_blanks_in_an_array(dtype):
    for blank, boards in (
        (9, np.where(BOARDS == 0, 9, BOARDS)),
        (-1, np.where(BOARDS == 0, -1, BOARDS)),
        (8, (BOARDS - 1) % 9),
    ):
        assert jiugong.distances(boards.astype(dtype), blank=blank).tolist() == DISTANCES
        assert jiugong.distances(boards.tolist(), blank=blank).tolist() == DISTANCES
    refused("unless blank=", jiugong.distances, np.where(BOARDS == 0, 9, BOARDS).astype(dtype))


@pytest.mark.parametrize(
    ("blank", "goal"),
    [
        (8, [0, 1, 2, 3, 4, 5, 6, 7, 8]),
        (9, [1, 2, 3, 4, 5, 6, 7, 8, 9]),
        (-1, [1, 2, 3, 4, 5, 6, 7, 8, -1]),
        ("x", [1, 2, 3, 4, 5, 6, 7, 8, 0]),
    ],
)
def test_boards_come_back_with_the_callers_blank(blank, goal):
    boards = jiugong.random(per_distance=5, distance=(0, 9), seed=1, blank=blank)
    assert boards[0].ravel().tolist() == goal
    assert boards.dtype == (np.int8 if blank == -1 else np.uint8)
    distances = jiugong.distances(boards, blank=blank)
    assert distances.tolist() == sorted([*range(10)] * 5)
    after, _ = jiugong.step(boards, jiugong.hints(boards, blank=blank).argmax(1), blank=blank)
    assert (jiugong.distances(after, blank=blank) == distances - 1)[5:].all()
    boards, distances = jiugong.all_boards(blank=blank)
    assert boards[distances == 0].ravel().tolist() == goal
    assert (jiugong.distances(boards, blank=blank) == distances).all()


@pytest.mark.parametrize("number", [0, -2, 10, 255, 257, 265, 1.5, np.inf])
def test_another_blank_lets_no_other_number_in(number):
    for cell in 0, 8:
        boards = np.array([range(1, 10)] * 2, type(number))
        boards[1, cell] = number
        assert refused("row 1", jiugong.distances, boards, blank=9).row == 1


def test_a_null_cell_is_the_blank():
    rows = [[cell or None for cell in row] for row in LISTS]
    polars = pl.DataFrame(rows, orient="row")
    for frame in pd.DataFrame(rows), pd.DataFrame(rows, dtype="Int8"), polars, polars.to_arrow():
        assert jiugong.distances(frame).tolist() == DISTANCES


NAMES = {
    "t0 to t15": ((4, 4), lambda at, _: f"t{at}"),
    "numbers": ((4, 4), lambda at, _: str(at)),
    "board.1 to board.25": ((5, 5), lambda at, _: f"board.{at + 1}"),
    "r0c0 to r2c3": ((3, 4), lambda at, cols: f"r{at // cols}c{at % cols}"),
    "col1_row1 to col3_row3": ((3, 3), lambda at, cols: f"col{at % cols + 1}_row{at // cols + 1}"),
}


@pytest.mark.parametrize("names", NAMES)
@pytest.mark.filterwarnings("ignore::jiugong.Note")
def test_columns_of_cells_go_by_their_names(names):
    size, name = NAMES[names]
    found = search(ordered(size[0] * size[1]), size[1], 6)
    columns = [name(at, size[1]) for at in range(size[0] * size[1])]
    frame = pd.DataFrame(list(found), columns=columns)[sorted(columns, reverse=True)]
    expected = list(found.values())
    for boards in frame, pl.from_pandas(frame), pa.Table.from_pandas(frame):
        assert jiugong.distances(boards).tolist() == expected
        assert not jiugong.distances(list(found), boards, size=size).any()
    assert jiugong.distances(pd.concat([frame] * 400)).tolist() == expected * 400
    assert frame.apply(jiugong.distance, axis=1).tolist() == expected


def test_a_frame_with_other_columns_is_read_as_its_csv_is(tmp_path):
    frame = pd.DataFrame(BOARDS, columns=[f"t{at}" for at in range(9)])
    frame.insert(0, "id", range(len(frame)))
    frame["note"] = "easy"
    for boards in frame, pl.from_pandas(frame), pa.Table.from_pandas(frame):
        assert jiugong.distances(boards).tolist() == DISTANCES
    frame["goal"] = TEXTS
    frame.to_csv(tmp_path / "a.csv", index=False)
    with pytest.warns(jiugong.Note):
        assert not jiugong.distances(*jiugong.read(tmp_path / "a.csv")).any()
    assert not jiugong.distances(frame).any()
    refused("goals of its own", jiugong.distances, frame, GRID)


def test_the_numbers_that_pandas_writes_for_a_header_need_a_keyword(tmp_path):
    path = tmp_path / "a.csv"
    pd.DataFrame(BOARDS).to_csv(path, index=False)
    refused("header=True", jiugong.read, path, "ordered")
    with pytest.warns(jiugong.Note, match="taken for the start"):
        assert jiugong.read(path, "ordered", header=True)[0].tolist() == GRIDS
    assert jiugong.read(path, "ordered", header=False)[0][1:].tolist() == GRIDS


def test_columns_whose_names_show_no_size_or_no_order():
    board = [1, 2, 3, 4, 5, 6, 7, 8, 9, 0, 10, 11]
    frame = pd.DataFrame([board], columns=[f"t{at}" for at in range(12)]).sort_index(axis=1)
    assert jiugong.distances(frame, size="4x3").tolist() == [2]
    assert jiugong.distances(frame, Board.ordered("3x4")).tolist() == [2]
    refused("size=", jiugong.distances, frame)
    assert jiugong.distances(pd.DataFrame(BOARDS, columns=[*"ihgfedcba"])).tolist() == DISTANCES


def test_empty_batches():
    for empty in [], np.empty((0, 9), np.uint8), pd.Series([], dtype=str):
        assert jiugong.distances(empty).shape == (0,)
        assert jiugong.distances(empty, GRID).shape == (0,)
        assert jiugong.hints(empty, empty).shape == (0, 4)


def test_bytes_are_not_copied():
    boards = np.tile(BOARDS.astype(np.uint8), (2000, 1))
    tracemalloc.start()
    try:
        distances = jiugong.distances(boards, boards)
        peak = tracemalloc.get_traced_memory()[1]
    finally:
        tracemalloc.stop()
    assert distances.nbytes < peak < 2 * distances.nbytes


@pytest.mark.parametrize(
    ("dtype", "value", "cause"),
    [
        (np.uint8, 2, "tile 2 appears twice, and tile 1 is missing"),
        (np.uint8, 12, '"12" is not a tile'),
        (np.int8, -127, "-127 is not a tile"),
        (np.int16, 257, "257 is not a tile"),
        (np.int32, -255, "-255 is not a tile"),
        (np.int64, 2**32 + 1, "4294967297 is not a tile"),
        (np.uint64, 2**63 + 1, "9223372036854775809 is not a tile"),
        (float, 1.5, "1.5 is not a whole number"),
        (float, 257, "257 is not a tile"),
        (float, np.inf, "inf is not a whole number"),
        (float, np.nan, "can't both be the blank"),
    ],
)
def test_a_bad_cell_names_its_row(dtype, value, cause):
    good = np.tile(np.array(CELLS, dtype), (600_000, 1))
    for row in 0, 70, 599_998:
        bad = good.copy()
        bad[row, 0] = bad[-1, 0] = value
        assert refused(cause, jiugong.distances, bad).row == row
        assert cause in str(refused(f"row {row}: the goal: ", jiugong.hints, good, bad))
    refused(cause, jiugong.distance, bad[-1])


def test_a_bad_row_is_found_before_any_search(tmp_path):
    boards = jiugong.random(2000, "4x4", seed=1)
    boards[-1] = 0
    solver = jiugong.Solver(cache=tmp_path, may_build=False)
    assert refused("row 1999", solver.distances, boards).row == 1999


LOOP = []
LOOP += [LOOP, LOOP]


@pytest.mark.parametrize(
    ("board", "cause"),
    [
        (None, "the board is missing"),
        ([], "the board is missing"),
        ("", "no board"),
        ([1, 2, 3, 4, 5, 6, 7, 8, 0, 1], "10 cells"),
        ([123, 456, 780], "123 is not a tile"),
        ([12, 30], "each number is one cell"),
        ([[1, 2, 3], [4, 0]], "the rows differ in length"),
        ([[1, 2, 3], 4, 5, 0], "the rows differ in length"),
        ([CELLS], "1x9 is not a puzzle"),
        (np.arange(121).reshape(11, 11), "11x11 is over the limit"),
        (range(81), "over the limit"),
        (range(10**12), "too many for one board"),
        ([10**400, *CELLS[1:]], "neither a board nor a cell"),
        (1234.5678, "not a whole number"),
        (12345678, "the blank is missing"),
        (set(CELLS), "neither a board nor a cell"),
        (dict.fromkeys(CELLS), "neither a board nor a cell"),
        (pd.DataFrame([CELLS]), "1x9 is not a puzzle"),
        (LOOP, "neither a board nor a cell"),
        ("\x1b[2J\ud800", "no board"),
    ],
    ids=lambda value: type(value).__name__,
)
def test_what_is_no_board(board, cause):
    assert "\x1b" not in str(refused(cause, jiugong.distance, board))
    assert refused("row 1", jiugong.distances, [CELLS, board]).row == 1


@pytest.mark.parametrize(
    ("starts", "goals", "cause"),
    [
        (CELLS, None, "put a single one in a list"),
        (np.array(GRID), None, "put a single one in a list"),
        (TEXTS[0], None, "put a single one in a list"),
        (None, None, "a sequence of boards"),
        (BOARDS[:, :7], None, "row 0: 7 cells"),
        (BOARDS.reshape(-1, 1, 9), None, "row 0: 1x9 is not a puzzle"),
        (BOARDS.astype(bool), None, "row 0: tile 1 appears twice"),
        (BOARDS.astype(complex), None, "row 0: "),
        ([GRID, "412/503"], None, "row 1: 6 cells, where 3x3 has 9"),
        (BOARDS, BOARDS[:2], "not 2 for 200"),
        (BOARDS[:3], [[1, 1, 3], [4, 5, 6], [7, 8, 0]], "the goal: tile 1 appears twice"),
        (BOARDS[:2], np.zeros((2, 9), int), "row 0: the goal: "),
        (BOARDS, Board.ordered("4x4"), "the goal: the board is 4x4, where 3x3 is wanted"),
        (BOARDS, "snail shell", "the named goals are"),
    ],
    ids=lambda value: type(value).__name__,
)
def test_what_is_no_batch(starts, goals, cause):
    refused(cause, jiugong.distances, starts, goals)


def test_bad_keywords():
    refused("a size is rows by columns", jiugong.distance, CELLS, size=3)
    refused("where 2x3 is wanted", jiugong.distance, GRID, size="2x3")
    refused("blank=3 is a tile", jiugong.distance, CELLS, blank=3)
    refused("blank=3 is a tile", jiugong.distances, BOARDS, size="3x3", blank=3)
    refused("notation", jiugong.solutions, CELLS, notation="arrows")
    refused("notation of hints", jiugong.hints, BOARDS, notation="numbers")
    refused("an order has", jiugong.solve, CELLS, order="uuuu")
    refused("threads is an integer from 1", jiugong.Solver, threads=0)
    refused("count is an integer", jiugong.random, -1)
    refused("either count or per_distance=", jiugong.random)
    refused("either count or per_distance=", jiugong.random, 1, per_distance=1)
    refused("blank=3 is a tile", jiugong.random, 1, goal=Board.ordered(), blank=3)
    refused("seed is an integer", jiugong.random, 1, seed=0.5)
    refused("distance is an integer", jiugong.random, 1, distance=-1)
    refused("distances run from 0 to 31", jiugong.random, 1, distance=257)
    refused("a step of 1", jiugong.random, 1, distance=range(0, 9, 2))
    refused("distances run from 0 to 31", jiugong.random, 1, distance=32)
    refused("2 is the most", jiugong.random, 3, distance=1, unique=True)
    with pytest.raises(MemoryError):
        jiugong.random(2**62)


def test_a_grade_names_keywords():
    assert "notation='tile'" in jiugong.check(CELLS, "lul").detail
    assert "extract=True" in jiugong.check(CELLS, "Let me see. <answer>rdr</answer>").detail


def test_read_is_the_commands_reader(tmp_path):
    path = tmp_path / "pairs.jsonl.gz"
    lines = command("random", "--pairs", "--size=2x4", "--count=20000", "--format=jsonl")
    path.write_bytes(gzip.compress("\n".join(lines).encode()))
    starts, goals = jiugong.read(path)
    assert (starts.dtype, starts.shape, goals.shape) == (np.uint8, (20000, 2, 4), (20000, 2, 4))
    assert jiugong.distances(starts, goals).tolist() == list(map(int, command("bulk", path)))


@pytest.mark.parametrize(
    ("name", "encodings"),
    [
        ("début", "utf-8-sig utf_8 U8 utf-16 utf_16_le UTF-16-BE latin_1 latin-1 cp1252 mac_roman"),
        ("początek", "iso8859_2 iso-8859-16 cp1250"),
        (
            "甲",
            "cp936 gb2312 gb18030 cp950 big5hkscs cp932 shift_jis euc_jp iso2022_jp cp949 euc_kr",
        ),
        ("старт", "koi8_r cp866 windows-1251 mac_cyrillic"),
    ],
)
def test_pythons_names_for_encodings(name, encodings, tmp_path):
    path = tmp_path / "boards.csv"
    for encoding in encodings.split():
        path.write_text(f"{name},goal\n123046758,123456780\n", encoding)
        assert jiugong.read(path, start_column=name, encoding=encoding)[0].tolist() == [GRID]
    refused("is not an encoding", jiugong.read, path, encoding="klingon")


def test_read_scans_a_log(tmp_path):
    path = tmp_path / "run.log"
    path.write_text("".join(f"12:00:01 run 7: {cells} took 0.013s\n" for cells in LISTS))
    with pytest.warns(jiugong.Note, match="200 boards"):
        starts, goals = jiugong.read(path, "ordered", scan=True)
    assert jiugong.distances(starts, goals).tolist() == DISTANCES
    refused("scan=True", jiugong.read, path, scan=True)


def test_reads_keywords_notes_and_errors(tmp_path):
    path = tmp_path / "boards.txt"
    path.write_text("\n".join(TEXTS))
    refused("goal= if they are all starts, or pairs=True", jiugong.read, path)
    refused("can't go with goal=", jiugong.read, path, GRID, pairs=True)
    assert jiugong.read(path, pairs=True)[1].tolist() == GRIDS[1::2]
    assert jiugong.read(path, CELLS)[1].tolist() == [GRID] * 200

    path.write_text("甲,乙\n123450,412503\n", "gbk")
    keywords = {"start_column": "乙", "goal_column": "甲", "encoding": "gbk", "size": "2x3"}
    assert jiugong.distances(*jiugong.read(path, **keywords)).tolist() == [5]

    path.write_text("start\n123046758\n")
    with pytest.warns(jiugong.Note, match="so it is 12345678.; goal= names") as notes:
        assert jiugong.read(path)[0].tolist() == [GRID]
    assert notes[0].filename == __file__

    path.write_text("")
    assert jiugong.read(path, size="3x4")[0].shape == (0, 3, 4)

    path.write_text("123046758 123456780\n113046758 123456780\n")
    error = pickle.loads(pickle.dumps(refused("boards.txt:2: tile 1 appears", jiugong.read, path)))
    assert (error.file, error.line, error.row) == (str(path), 2, None)
    assert isinstance(error, ValueError)
    missing = refused("cannot open it", jiugong.read, tmp_path / "none")
    assert isinstance(missing.__cause__, FileNotFoundError)
