"""The calls by which the search runs a network, wherever that is."""

from typing import Any, Generic, NamedTuple, Protocol, TypeVar

import numpy as np
from numpy.typing import NDArray

POSITIONS = 512  # The longest source or target that a network can take.
Integers = NDArray[np.int64]
Array = TypeVar("Array")


class Layout(NamedTuple, Generic[Array]):
    """Where the live hypotheses of a batch belong. A sentence has as many rows as are worth going on with."""

    sentences: Array  # (row,)
    grid: Array  # (sentence, beam): each sentence's rows, filled out with any row.
    cells: Array  # (row,): where each is in the flattened grid.


def layout(sentences: list[int], held: int, width: int = 0) -> Layout[Integers]:
    """From each row's sentence, in rising order, among `held` sentences."""
    ranks, last, rank = [], -1, 0
    for sentence in sentences:  # NumPy's own ways let go of the interpreter's lock, which is slow to get back.
        rank, last = rank + 1 if sentence == last else 0, sentence
        ranks.append(rank)
    owners, width = np.array(sentences), width or max(ranks) + 1
    cells, grid = owners * width + ranks, np.zeros(held * width, np.int64)
    grid[cells] = np.arange(len(cells))
    return Layout(owners, grid.reshape(held, width), cells)


class Choices(NamedTuple):
    best: list[list[float]]  # (row, count): the highest log-probabilities, in falling order.
    pieces: list[list[int]]  # (row, count): the pieces that have them.
    scores: Any  # (row, column): all of them. It and `attention` stay on the device until `tolist`.
    attention: Any  # (sentence, head, beam, source time)


class Decoding(Protocol):
    """A batch that is being decoded."""

    def step(self, previous: list[int]) -> Choices:
        """From the piece that each row last chose. At first, each sentence has one row."""

    def reorder(self, parents: list[int], sentences: list[int]) -> None:
        """Replace the rows. Each new one goes on from an old one, and belongs to a sentence."""

    def keep(self, sentences: Integers) -> None:
        """Forget the other sentences, and number these from zero. `reorder` must follow."""


class Runtime(Protocol):
    name: str
    batch: int  # Source positions times beam size at which it runs best.

    def encode(self, source: Integers, candidates: Integers, count: int, steps: int) -> Decoding:
        """Begin on (sentence, time) ids, which may choose from (sentence, column) pieces.

        Those begin with the shortlist's `always`, any of which may be PAD instead.
        Each of at most `steps` steps gives each row's `count` best.
        """
