"""Signals, threads, forks, terminals, notebooks and clusters."""

import gzip
import multiprocessing
import os
import pty
import signal
import subprocess
import sys
import threading
import warnings
from concurrent.futures import ThreadPoolExecutor
from contextlib import suppress

import dask.dataframe as dd
import numpy as np
import pandas as pd
import pytest
from dask.distributed import Client, LocalCluster
from jupyter_client.manager import start_new_kernel
from reference import FAR, HARDEST

import jiugong

TEN_CELLS = "1 2 3 4 5/6 7 0 8 9"


def interrupt(call, after=0.3):
    """Sends Ctrl-C to a process that is in `call`, and sees that it answers afterwards."""
    script = f"""
import numpy as np, polars as pl, jiugong, signal, warnings
signal.signal(signal.SIGINT, signal.default_int_handler)
warnings.simplefilter("ignore")
hardest, far = {HARDEST}, {FAR}
many = lambda board, count: np.broadcast_to(np.uint8(board), (count, len(board)))
print(flush=True)
try:
    while True:
        {call}
        print("finished", flush=True)
except KeyboardInterrupt:
    print("stopped", jiugong.distance("123.46758"), flush=True)
"""
    with subprocess.Popen([sys.executable, "-c", script], stdout=subprocess.PIPE, text=True) as run:
        try:
            run.stdout.readline()
            with suppress(subprocess.TimeoutExpired):
                run.wait(after)
            run.send_signal(signal.SIGINT)
            # Unless it is stopped, each call takes far longer than this or prints "finished".
            return run.communicate(timeout=5)[0]
        finally:
            run.kill()


@pytest.mark.parametrize(
    "call",
    [
        "jiugong.count_solutions(hardest)",
        "list(jiugong.solutions(hardest))",
        "jiugong.Solver(time_limit=0).distance(far, 'blank-first')",
        "[jiugong.bounds(board) for board in jiugong.random(1000, '8x8')]",
        "jiugong.distances(many(hardest, 1000))",
        # The first thread is soon done, and waits for the other.
        "jiugong.Solver(time_limit=0).hints([list(range(25)), far], 'blank-first')",
        "jiugong.hints(many(range(9), 500_000_000))",
        "jiugong.distances(['1 2 3 4 5 6 7 8 _'] * 20_000_000)",
        "jiugong.distances(pl.select(pl.repeat([1, 2, 3, 0], 5_000_000)).to_series())",
        "jiugong.random(300_000_000, '2x3')",
        "jiugong.random(100_000, '4x4', distance=66)",
    ],
)
def test_ctrl_c_stops_long_work(call, fifteen):
    assert interrupt(call) == "stopped 3\n"


def test_ctrl_c_stops_read(tmp_path):
    # One never opens, and the other is gigabytes of boards.
    os.mkfifo(tmp_path / "pipe")
    (tmp_path / "long").write_bytes(gzip.compress(b"123.46758 12345678.\n" * 500_000) * 1000)
    for name in "pipe", "long":
        assert interrupt(f"jiugong.read('{tmp_path / name}')") == "stopped 3\n"


def test_ctrl_c_stops_a_build_and_leaves_no_table(tmp_path):
    call = f"jiugong.Solver(cache='{tmp_path}', threads=1).prepare('4x4')"
    assert interrupt(call) == "stopped 3\n"
    assert os.listdir(tmp_path) == ["jiugong.lock"]


@pytest.mark.parametrize("call", [jiugong.distances, jiugong.hints])
def test_a_batch_releases_the_gil(call):
    boards = jiugong.random(400_000, seed=1)
    ticks = [0]
    done = threading.Event()

    def tick():
        while not done.wait(0.0001):
            ticks[0] += 1

    # With no forced switches, the other thread runs only while this one gives up the GIL.
    interval = sys.getswitchinterval()
    ticker = threading.Thread(target=tick)
    sys.setswitchinterval(1000)
    try:
        ticker.start()
        before = ticks[0]
        for _ in range(20):
            call(boards)
        during = ticks[0] - before
    finally:
        done.set()
        sys.setswitchinterval(interval)
        ticker.join()
    assert during > 20


def test_many_boards_build_a_table_with_one_warning_at_the_callers_line(tmp_path, capsys):
    solver = jiugong.Solver(cache=tmp_path)
    assert solver.distance(TEN_CELLS) == 2
    assert not os.listdir(tmp_path)
    with pytest.warns(jiugong.Note, match="building the table") as notes:
        assert solver.distances(jiugong.random(100_000, "2x5", seed=1)).min() > 0
    assert [note.filename for note in notes] == [__file__]
    assert capsys.readouterr().err == ""


def test_a_warning_may_be_made_an_error(tmp_path):
    with warnings.catch_warnings():
        warnings.simplefilter("error")
        jiugong.Solver(cache=tmp_path).prepare("2x5")
        with pytest.raises(jiugong.Note):
            jiugong.Solver(cache=False).all_boards(size="2x5")


BUILD = "import jiugong; jiugong.Solver(cache=False).prepare('2x5'); print('done')"
SEARCH = f"""import jiugong
try: jiugong.Solver(time_limit=3).distance({FAR}, 'blank-first')
except jiugong.Error: print('done')"""


@pytest.mark.parametrize(("script", "line"), [(BUILD, b"building [####"), (SEARCH, b"searching: ")])
def test_progress_on_a_terminal(script, line):
    ours, theirs = pty.openpty()
    with subprocess.Popen([sys.executable, "-c", script], stdout=theirs, stderr=theirs):
        os.close(theirs)
        screen = b""
        # Linux ends a terminal's output with an error.
        with suppress(OSError):
            while more := os.read(ours, 4096):
                screen += more
    os.close(ours)
    assert b"\r" + line in screen
    assert screen.endswith(b" \rdone\r\n")


def test_progress_and_pictures_in_a_notebook():
    manager, client = start_new_kernel()
    shown = []
    try:
        cell = f"{BUILD}; jiugong.Board.spiral()"
        client.execute_interactive(cell, output_hook=lambda out: shown.append(out["content"]))
    finally:
        client.stop_channels()
        manager.shutdown_kernel(now=True)
    assert any("\rbuilding [####" in content.get("text", "") for content in shown)
    assert any("image/svg+xml" in content.get("data", {}) for content in shown)


def label(boards):
    return jiugong.distances(boards).tolist(), jiugong.random(8).tobytes()


def test_after_a_fork(fifteen):
    batches = [jiugong.random(100_000, distance=20), jiugong.random(50, "4x4", distance=20)] * 2
    # The parent has used its threads and tables before the fork.
    results = [label(boards) for boards in batches]
    with multiprocessing.get_context("fork").Pool(2, maxtasksperchild=1) as pool:
        results += pool.map_async(label, batches, chunksize=1).get(60)
    assert [distances for distances, _ in results] == [[20] * len(boards) for boards in batches] * 2
    assert len({boards for _, boards in results}) == len(results)


@pytest.mark.parametrize("has_cache", [True, False])
@pytest.mark.filterwarnings("ignore:.*fork", "ignore::jiugong.Note")
def test_a_fork_during_a_build(has_cache, tmp_path, monkeypatch):
    solver = jiugong.Solver(cache=has_cache and tmp_path, threads=1)
    building = threading.Event()
    monkeypatch.setattr("jiugong._report.Reporter.progress", lambda *_: building.set())

    def build():
        assert len(solver.random(1, "3x4", distance=30, seed=1)) == 1

    parent = threading.Thread(target=build)
    child = multiprocessing.get_context("fork").Process(target=build)
    parent.start()
    try:
        assert building.wait(60)
        child.start()
        assert parent.is_alive()
        child.join(120)
        assert child.exitcode == 0
    finally:
        child.kill()
        parent.join()


@pytest.mark.filterwarnings("ignore:.*fork")
def test_forks_during_a_search():
    """As it goes, it builds ever stronger heuristics, and holds their lock."""
    solver = jiugong.Solver(threads=1, time_limit=3)
    near = jiugong.Board.blank_first("5x5").play("r").play("d")
    solutions = solver.solutions(near, "blank-first")

    def ask():
        assert solver.bounds(near, "blank-first") == (2, 2)
        assert list(solutions) == ["ul"]

    with ThreadPoolExecutor() as pool:
        search = pool.submit(solver.distance, FAR, "blank-first")
        forks = 0
        while not search.done():
            child = multiprocessing.get_context("fork").Process(target=ask)
            child.start()
            child.join(60)
            child.kill()
            assert child.exitcode == 0
            forks += 1
    assert forks > 1
    assert isinstance(search.exception().__cause__, TimeoutError)


@pytest.mark.filterwarnings("ignore::jiugong.Note")
def test_dask_workers_build_one_cache(tmp_path):
    def label(part, solver):
        with warnings.catch_warnings(record=True) as notes:
            warnings.simplefilter("always")
            distances = solver.distances(part["board"], "blank-first")
        builds = sum("building" in str(note.message) for note in notes)
        first = np.arange(len(part)) == 0
        return part.assign(distance=distances, builds=first * builds, worker=os.getpid())

    boards, distances = jiugong.Solver(cache=False).all_boards("blank-first", size="2x5")
    boards = boards[:1_800_000:18]
    distances = distances[:1_800_000:18].tolist()
    frame = pd.DataFrame({"board": [str(jiugong.Board(board)) for board in boards]})
    meta = {"board": str, "distance": "int16", "builds": int, "worker": int}
    solver = jiugong.Solver(cache=tmp_path)
    cluster = LocalCluster(
        n_workers=2, threads_per_worker=1, host="127.0.0.1", dashboard_address=None
    )
    with cluster, Client(cluster):
        labelled = dd.from_pandas(frame, 10).map_partitions(label, solver, meta=meta).compute()
        frame.loc[10_003, "board"] = "0"
        with pytest.raises(jiugong.Error, match="row 3: "):
            dd.from_pandas(frame, 10).map_partitions(label, solver, meta=meta).compute()
    assert labelled["distance"].tolist() == distances
    assert labelled["builds"].sum() == 1
    assert len(set(labelled["worker"]) - {os.getpid()}) == 2
