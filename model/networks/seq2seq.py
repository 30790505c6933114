"""What the search and the trainer ask of a translation network."""

from abc import ABC, abstractmethod
from typing import Any, ClassVar, NamedTuple

import torch
from torch import Tensor, nn
from torch.nn import functional as F
from torch.overrides import wrap_torch_function

from model.runtimes.runtime import Layout

HIDDEN = -1e4  # Added to a score to rule it out. It fits in half precision.
State = list[Tensor]


class Step(NamedTuple):
    """What the decoder reads next. With no `layout`, one sentence owns all rows, and attention has a row for each."""

    previous: Tensor  # (row, 1): the piece that each last chose.
    position: Tensor  # (1,)
    layout: Layout[Tensor] | None
    unwritten: Tensor | None = None  # A mask over the times of a cache that has a fixed length.


class Output(NamedTuple):
    """The output layer of the pieces that a batch may choose from."""

    weight: Tensor
    bias: Tensor
    columns: Tensor  # (sentence, column): each sentence's own rows of those, so that its neighbours make no difference.
    candidates: Tensor  # The pieces of these columns.
    best: Tensor  # How many to give.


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
    def step(self, memory: State, cache: State, step: Step) -> tuple[Tensor, Tensor, State]:
        """States (row, width), attention (sentence, head, beam, source time), and the next cache."""

    def output_layer(self, pieces: Tensor) -> tuple[Tensor, Tensor]:
        return self.embedding(pieces), self.output_bias[pieces]

    def logits(self, states: Tensor, pieces: Tensor) -> Tensor:
        return F.linear(states, *self.output_layer(pieces))

    def choose(self, memory: State, cache: State, step: Step, output: Output) -> State:
        """One step of a search: the fields of `Choices`, and then the next cache."""
        states, attention, cache = self.step(memory, cache, step)
        scores = own_logits(states, output, step.layout).float().log_softmax(-1)
        best, choices = scores.topk(output.best)  # type: ignore[arg-type]
        pieces = (
            output.candidates[step.layout.sentences].gather(1, choices) if step.layout else output.candidates[choices]
        )
        return [best, pieces, scores, attention, *cache]


@wrap_torch_function(lambda states, *_: (states,))  # An exporter sees it whole, and can skip the others' columns.
def own_logits(states: Tensor, output: Output, layout: Layout[Tensor] | None) -> Tensor:
    """(row, column), for the candidates of each row's sentence."""
    logits = F.linear(states, output.weight, output.bias)
    return logits.gather(1, output.columns[layout.sentences]) if layout else logits


def attend(query: Tensor, keys: Tensor, values: Tensor, mask: Tensor | None) -> tuple[Tensor, Tensor]:
    """Dot-product attention of scaled (..., queries, width) over (..., keys, width): the result and its weights."""
    scores = query @ keys.mT
    weights = (scores if mask is None else scores + mask).softmax(-1)
    if torch.compiler.is_compiling():  # Training has no use for the weights, and the compiler then leaves them out.
        return F.scaled_dot_product_attention(query, keys, values, mask, scale=1.0), weights
    return weights @ values, weights


def by_sentence(states: Tensor, layout: Layout[Tensor] | None) -> Tensor:
    """(row, 1, width) -> (sentence, beam, width). A sentence's rows then share its memory, with no copy."""
    return states.squeeze(1)[layout.grid] if layout else states


def by_row(states: Tensor, layout: Layout[Tensor] | None) -> Tensor:
    """The inverse of `by_sentence`."""
    return states.reshape(-1, 1, states.shape[-1])[layout.cells] if layout else states
