"""Training a Transformer on a GPU: sentences lie end to end in rows, so that every batch has the same shape.

Such a step is compiled once and whole. It also mixes all lengths, where a large batch of padded sentences holds one.
"""

from collections.abc import Callable
from dataclasses import dataclass
from functools import cache

import numpy as np
import torch
from torch import Tensor
from torch.nn.attention import SDPBackend, sdpa_kernel

from model.networks.transformer import Transformer
from model.runtimes.pytorch import send
from model.runtimes.runtime import Integers
from model.vocabulary import END, MARKS, PAD
from training.translation import SMOOTHING, Inputs, TranslationTask, scored_pieces

EMPTY = -1  # In a row's list of examples.
_FILL = 0.98  # The share of the fuller side that the rows are planned to hold.
_RIVALS = 1024  # Pieces that are scored beside those of the target language.
_KERNELS = [SDPBackend.EFFICIENT_ATTENTION, SDPBackend.MATH]  # With a mask, cuDNN's has been known to give NaN.


@dataclass(frozen=True)
class Packed:
    """A batch is (row, place): the examples of each row, and then EMPTY."""

    task: TranslationTask
    longest: int  # Of the examples.
    unit: str = "tokens"

    @property
    def width(self) -> int:
        return _aligned(self.longest)

    @property
    def scored(self) -> int:
        return _aligned(max(len(shortlist.pieces) for shortlist in self.task.shortlists.values()) + _RIVALS, 256)

    def batches(self, generator: np.random.Generator) -> list[Integers]:
        """The directions take turns, so that an update has both."""
        examples, height, turns = self.task.examples, max(1, self.task.batch // self.width), []
        shown = examples.epoch(generator)
        shown = shown[np.maximum(*examples.lengths.T)[shown] <= self.width]  # A teacher may have written more.
        for into in (0, 1):
            if len(own := shown[examples.into[shown] == into]):
                rows = generator.permutation(np.append(own, EMPTY)[pack(examples.lengths[own], self.width)])
                rows = np.pad(rows, ((0, -len(rows) % height), (0, 0)), constant_values=EMPTY)
                turns += [
                    (n * height / len(rows), batch) for n, batch in enumerate(np.split(rows, len(rows) // height))
                ]
        return [batch for _, batch in sorted(turns, key=lambda turn: turn[0])]

    def loss(self, network: Transformer, batch: Integers) -> tuple[Tensor, int]:
        into, splitter = self.task.examples.into[batch[0, 0]], self.task.splitter
        source, target = self._rows(batch, 0), self._rows(batch, 1)
        previous = np.insert(np.where(target == END, MARKS[into], target)[:, :-1], 0, MARKS[into], axis=1)
        if splitter:
            width = _aligned(round(self.width * (1 + splitter.share) + 1))
            source = splitter(source, np.random.default_rng([torch.initial_seed(), batch[0, 0]]), width - self.width)
            source = np.pad(source, ((0, 0), (0, width - source.shape[1])), constant_values=PAD)
        own, size = self.task.shortlists[into].pieces, len(network.output_bias)
        arrays = source, previous, target, *scored_pieces(own, source, target, size, self.scored)
        given = Inputs(*(part.clone() for part in send(network.output_bias.device, *arrays)))  # Each is then aligned.
        with sdpa_kernel(_KERNELS):
            return _compiled()(network, given), int(np.count_nonzero(target != PAD))

    def dev_loss(self, network: Transformer) -> float:
        return self.task.dev_loss(network)

    def _rows(self, batch: Integers, side: int) -> Integers:
        examples, real = self.task.examples, batch != EMPTY
        filled = (examples.lengths[batch, side] * real).sum(axis=1, keepdims=True)
        rows = np.full((len(batch), self.width), PAD)
        rows[np.arange(self.width) < filled] = examples.joined(batch[real], side)
        return rows


def pack(lengths: Integers, width: int) -> Integers:
    """(example, side) lengths -> (row, place) examples, such that neither side of a row is longer than `width`.

    In each round, the longest that are waiting go to the emptiest rows.
    """
    waiting = np.argsort(-lengths.max(axis=1).astype(np.int16), kind="stable")  # Sixteen bits sort in linear time.
    filled, rounds = np.zeros((0, 3), np.int16), []  # A row's two sides, and its count of examples.
    while len(waiting):
        rows = np.argsort(np.maximum(filled[:, 0], filled[:, 1]), kind="stable")[: len(waiting)]
        offered = waiting[: len(rows)]
        fits = (filled[rows, :2] + lengths[offered] <= width).all(axis=1)
        if fits.sum() <= len(rows) // 8:
            filled = np.pad(filled, ((0, int(lengths[waiting].sum(axis=0).max() / _FILL / width) + 1), (0, 0)))
        rows, waiting = rows[fits], np.append(offered[~fits], waiting[len(offered) :])
        rounds.append((rows, filled[rows, 2], offered[fits]))
        filled[rows] += np.insert(lengths[offered[fits]], 2, 1, axis=1).astype(np.int16)
    table = np.full((len(filled), filled[:, 2].max()), EMPTY)
    for rows, places, examples in rounds:
        table[rows, places] = examples
    return table[filled[:, 2] > 0]


def _aligned(size: int, multiple: int = 16) -> int:
    return size + -size % multiple


@cache
def _compiled() -> Callable[[Transformer, Inputs], Tensor]:
    return torch.compile(_loss, dynamic=False, fullgraph=True)


def _loss(network: Transformer, given: Inputs) -> Tensor:
    """Cross-entropy with label smoothing, in a form for which the compiler keeps no copy of the logits."""
    logits = network.logits(network.packed(given.source, given.previous).flatten(0, 1), given.pieces).float()
    is_right = torch.arange(len(given.pieces), device=logits.device) == given.labels.view(-1, 1)
    wanted = is_right * (1 - SMOOTHING) + SMOOTHING / len(given.pieces)
    return ((logits.logsumexp(-1) - (logits * wanted).sum(-1)) * (given.target.flatten() != PAD)).sum()
