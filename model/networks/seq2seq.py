"""What the search and the trainer ask of a translation network."""

from abc import ABC, abstractmethod
from typing import Any, ClassVar

from torch import Tensor, nn
from torch.nn import functional as F

from model.runtimes.runtime import Rows

HIDDEN = -1e4  # Added to a score to rule it out. It fits in half precision.
State = list[Tensor]


class Seq2Seq(nn.Module, ABC):
    """`memory` has a row for each sentence, and `cache` one for each hypothesis."""

    NAME: ClassVar[str]  # In a model folder.
    shape: Any  # A dataclass of its sizes.
    embedding: nn.Embedding  # Of the source, the target and the output alike.
    output_bias: nn.Parameter

    @abstractmethod
    def forward(self, source: Tensor, previous: Tensor) -> Tensor:
        """The teacher-forced pass: the decoder's states, (batch, time, width)."""

    @abstractmethod
    def encode(self, source: Tensor, positions: Tensor) -> tuple[State, State]:
        """The memory of (sentence, time) ids, and the cache from which each sentence begins."""

    @abstractmethod
    def step(
        self, memory: State, cache: State, rows: Rows[Tensor], mask: Tensor | None
    ) -> tuple[Tensor, Tensor, State]:
        """States (row, width), attention (sentence, head, beam, source time), and the next cache.

        `mask` hides the unwritten times of a cache that has a fixed length.
        """

    def output_layer(self, pieces: Tensor) -> State:
        return [self.embedding(pieces), self.output_bias[pieces]]

    def logits(self, states: Tensor, pieces: Tensor) -> Tensor:
        return F.linear(states, *self.output_layer(pieces))

    def choose(
        self,
        memory: State,
        cache: State,
        output: State,
        pieces: Tensor,
        columns: Tensor,
        rows: Rows[Tensor],
        count: Tensor,
        mask: Tensor | None = None,
    ) -> State:
        """One step of a search: the fields of `Choices`, and then the next cache.

        `output` is the output layer of `pieces`, which are all that the batch may choose from. `columns` picks
        each sentence's own out of them, so that its neighbours make no difference to it.
        """
        states, attention, cache = self.step(memory, cache, rows, mask)
        own = columns[rows.sentences]
        scores = F.linear(states, *output).gather(1, own).float().log_softmax(-1)
        best, choices = scores.topk(count)  # type: ignore[arg-type]
        return [best, pieces[own.gather(1, choices)], scores, attention, *cache]


def attend(query: Tensor, keys: Tensor, values: Tensor, mask: Tensor | None) -> tuple[Tensor, Tensor]:
    """Scaled dot-product attention of (..., queries, width) over (..., keys, width): the result and its weights."""
    scores = query @ keys.mT * query.shape[-1] ** -0.5
    weights = (scores if mask is None else scores + mask).softmax(-1)
    return weights @ values, weights


def by_sentence(states: Tensor, rows: Rows[Tensor]) -> Tensor:
    """(row, 1, width) -> (sentence, beam, width). A sentence's rows then share its memory, with no copy."""
    return states.squeeze(1)[rows.grid]


def by_row(states: Tensor, rows: Rows[Tensor]) -> Tensor:
    """The inverse of `by_sentence`."""
    return states.reshape(-1, 1, states.shape[-1])[rows.cells]
