"""What the arguments may be."""

from collections.abc import Iterable, Sequence
from os import PathLike
from typing import Any, Literal, Protocol, TypeAlias

import numpy as np
from numpy.typing import NDArray


class SupportsArray(Protocol):
    """An array, a Series, a tensor or a `Board`."""

    def __array__(self) -> NDArray[Any]: ...


BoardLike: TypeAlias = str | int | Sequence[Any] | SupportsArray
Boards: TypeAlias = Iterable[BoardLike] | SupportsArray
Size: TypeAlias = str | Sequence[int]
Blank: TypeAlias = str | int
Notation: TypeAlias = Literal["blank", "tile", "numbers"]
Mover: TypeAlias = Literal["blank", "tile"]
Path: TypeAlias = str | PathLike[str]
Cells: TypeAlias = NDArray[np.uint8]
