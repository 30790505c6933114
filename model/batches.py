"""Shares a job's sentences out in batches, among those who run them."""

from collections.abc import Callable, Iterable, Iterator
from dataclasses import dataclass
from typing import Any


@dataclass(frozen=True)
class Workers:
    """Who runs the batches: by default, the caller."""

    count: int = 1
    map: Callable[..., Iterable[Any]] = map
    progress: Callable[[int], object] = int  # Hears how many sentences each batch has finished.


def batches(lengths: dict[int, int], most: int, workers: int) -> Iterator[list[int]]:
    """The keys, the longest first, in batches of about `most` pieces and no more than that of padding.

    The last ones shrink, so that the workers finish together, but a few sentences are not left over for their own.
    """
    waiting, left = sorted(lengths, key=lengths.__getitem__), sum(lengths.values())
    while waiting:
        budget = min(most, max(left // workers, most // 4))
        rest = left - budget if left > budget * 5 // 4 else 0
        batch, longest, padding = [], lengths[waiting[-1]], 0
        while left > rest and (padding := padding + longest - lengths[waiting[-1]]) <= budget:
            batch.append(waiting.pop())
            left -= lengths[batch[-1]]
        yield batch
