"""Converts between the numbers in a caller's array and the library's cells, where the blank is 0."""

from typing import Any

import numpy as np
from numpy.typing import NDArray

from jiugong import _native
from jiugong._types import Blank, Cells

_NO_TILE = np.uint8(255)


def narrow(integers: NDArray[Any]) -> Cells:
    """Integers as flat bytes, copied only if need be. One that doesn't fit becomes 128 or more."""
    integers = np.require(integers, integers.dtype.newbyteorder("="), ["C", "A"]).ravel()
    # As unsigned, a negative number is a large one.
    integers = integers.view(f"u{integers.itemsize}")
    return integers if integers.itemsize == 1 else _native.narrow(integers)


class Numbering:
    """What `blank=` says of an array. A blank that is no number, such as "x", is 0 there."""

    def __init__(self, shape: tuple[int, int], blank: Blank | None) -> None:
        if blank is None:
            self._blank = 0
            first_tile = 1
        else:
            self._blank, first_tile = _native.numbering(shape, blank)
        self._shift = 1 - first_tile

    def read(self, numbers: NDArray[Any]) -> Cells:
        """The cells, flat. NaN is the blank, and a number that is no cell becomes no tile."""
        if numbers.dtype.kind != "f" and self._blank == 0:
            return narrow(numbers)
        numbers = numbers.ravel()
        with np.errstate(invalid="ignore"):
            small = numbers.astype(np.int8)
        cells: Cells = (small + self._shift).view(np.uint8)
        # Each step below could assign through a mask, but only arithmetic on bytes is vectorised.
        # 0 is not a tile, and the caller's blank becomes 0.
        cells |= (cells == 0) * _NO_TILE
        cells *= small != self._blank
        # Nor is a number that the cast has changed, such as 257 or 1.5. But NaN is the blank.
        cells |= (small != numbers) * _NO_TILE
        cells *= ~np.isnan(numbers)
        return cells

    def write(self, cells: Cells) -> NDArray[Any]:
        """The numbers, as uint8, or as int8 if the blank is -1."""
        if self._blank == 0:
            return cells
        numbers: NDArray[np.int8] = cells.view(np.int8) - self._shift
        numbers += (cells == 0) * np.int8(self._blank + self._shift)
        return numbers if self._blank < 0 else numbers.view(np.uint8)
