"""What the package is compared with: a plain search, published distances, and the command."""

import re
import subprocess
from collections import deque
from functools import cache
from pathlib import Path

import pytest

import jiugong

ROOT = Path(__file__).parents[3]
STEPS = {"u": (-1, 0), "d": (1, 0), "l": (0, -1), "r": (0, 1)}
# One of the 15-puzzle's 17 boards at 80 moves, which takes seconds to search.
HARDEST = [0, 12, 9, 13, 15, 11, 10, 14, 3, 7, 2, 5, 4, 8, 6, 1]
# The first 5x5 board of Korf and Felner (2002). It is 95 moves from the goal with the blank first.
FAR = [14, 5, 9, 2, 18, 8, 23, 19, 12, 17, 15, 0, 10, 20, 4, 6, 11, 21, 1, 7, 24, 3, 16, 22, 13]


def ordered(cells):
    return (*range(1, cells), 0)


def neighbours(board, cols):
    blank = board.index(0)
    for letter, (down, right) in STEPS.items():
        row = blank // cols + down
        col = blank % cols + right
        if 0 <= row < len(board) // cols and 0 <= col < cols:
            after = list(board)
            after[blank], after[row * cols + col] = after[row * cols + col], 0
            yield letter, tuple(after)


@cache
def search(goal, cols, depth=None):
    """The distance of every board that can reach the goal, or of those up to a depth."""
    found = {goal: 0}
    queue = deque([goal])
    while queue and found[queue[0]] != depth:
        board = queue.popleft()
        for _, after in neighbours(board, cols):
            if after not in found:
                found[after] = found[board] + 1
                queue.append(after)
    return found


def best_moves(board, cols, found):
    nearer = found.get(board, 0) - 1
    return {
        letter: after for letter, after in neighbours(board, cols) if found.get(after) == nearer
    }


def all_solutions(board, cols, found):
    if found.get(board) == 0:
        return [""]
    best = sorted(best_moves(board, cols, found).items())
    return [letter + rest for letter, after in best for rest in all_solutions(after, cols, found)]


def korf():
    """Korf's 100 boards, and their distances to the goal with the blank first."""
    lines = (ROOT / "tests/data/korf.tsv").read_text().splitlines()
    rows = [[int(number) for number in line.split()] for line in lines if line[0] != "#"]
    return [row[:16] for row in rows], [row[16] for row in rows]


def refused(message, call, *arguments, **keywords):
    """The error of a call, which must say this, and name none of the command's flags."""
    with pytest.raises(jiugong.Error, match=re.escape(message)) as caught:
        call(*arguments, **keywords)
    assert "--" not in str(caught.value)
    return caught.value


def command(*arguments):
    """The lines that the `jiugong` on the PATH prints."""
    run = subprocess.run(
        ["jiugong", *map(str, arguments)], capture_output=True, text=True, check=False
    )
    assert run.returncode in (0, 1), run.stderr
    return run.stdout.splitlines()
