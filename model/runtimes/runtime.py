"""The calls by which the search runs a network, wherever that is."""

from typing import Any, Generic, NamedTuple, Protocol, TypeVar

import numpy as np
from numpy.typing import NDArray

POSITIONS = 512  # The longest source or target that a network can take.
Integers = NDArray[np.int64]
Array = TypeVar("Array")


class Rows(NamedTuple, Generic[Array]):
    """The live hypotheses of a batch. A sentence has as many as are worth going on with."""

    previous: Array  # (row, 1): the piece that each last chose.
    position: Array  # (1,)
    parents: Array  # (row,): the row that it was at the last step.
    sentences: Array  # (row,)
    grid: Array  # (sentence, beam): each sentence's rows, filled out with any row.
    cells: Array  # (row,): where each is in the flattened grid.


class Choices(NamedTuple):
    best: list[list[float]]  # (row, count): the highest log-probabilities, in falling order.
    pieces: list[list[int]]  # (row, count): the pieces that have them.
    scores: Any  # (row, column): all of them. It and `attention` stay on the device until `tolist`.
    attention: Any  # (sentence, head, beam, source time)


class Decoding(Protocol):
    """A batch that is being decoded."""

    def step(self, rows: Rows[Integers]) -> Choices: ...

    def keep(self, sentences: Integers) -> None:
        """Forget the other sentences, and number these from zero."""


class Runtime(Protocol):
    name: str
    batch: int  # Source positions times beam size at which it runs best.

    def encode(self, source: Integers, pieces: Integers, columns: Integers, count: int, steps: int) -> Decoding:
        """Begin on (sentence, time) ids. A sentence may choose from `pieces[columns[sentence]]`.

        Each of at most `steps` steps gives each row's `count` best.
        """
