"""The translator's objective: predict each next piece of the target."""

from dataclasses import dataclass
from typing import Any, NamedTuple

import numpy as np
import torch
from torch import Tensor

from model.networks.seq2seq import Seq2Seq
from model.runtimes.pytorch import send
from model.runtimes.runtime import Integers
from model.shortlist import Shortlist
from model.vocabulary import PAD
from training.examples import Examples
from training.sampling import Splitter

SMOOTHING = 0.1
_DEV_BATCH = 4096  # Positions. A few hundred pairs would fill a larger one with padding.
_RIVALS = 4096  # Source positions whose pieces are scored too, so that the network learns not to copy them.


class Inputs(NamedTuple):
    source: Tensor
    previous: Tensor
    target: Tensor
    pieces: Tensor  # Those that are scored.
    labels: Tensor  # The target's places among them.

    def logits(self, network: Seq2Seq) -> Tensor:
        """(position, piece)"""
        return network.logits(network(self.source, self.previous).flatten(0, 1), self.pieces)


@dataclass(frozen=True)
class TranslationTask:
    examples: Examples
    dev: Examples
    shortlists: dict[int, Shortlist]
    batch: int
    teacher_forcing: float = 1.0
    splitter: Splitter | None = None
    unit: str = "tokens"

    def batches(self, generator: np.random.Generator) -> list[Integers]:
        return self.examples.batches(self.batch, generator)

    def loss(self, network: Seq2Seq, batch: Integers) -> tuple[Tensor, int]:
        return self._loss(network, self.examples, batch)

    def dev_loss(self, network: Seq2Seq) -> float:
        batches = self.dev.batches(min(self.batch, _DEV_BATCH), np.random.default_rng(0))
        losses = [self._loss(network, self.dev, batch) for batch in batches]
        return sum(float(loss) for loss, _ in losses) / sum(count for _, count in losses)

    def inputs(self, network: Seq2Seq, examples: Examples, batch: Integers) -> Inputs:
        source, previous, target = examples.teacher_forced(batch)
        if network.training and self.splitter:
            source = self.splitter(source, np.random.default_rng([torch.initial_seed(), batch[0]]))
        own = self.shortlists[examples.into[batch[0]]].pieces
        scored = scored_pieces(own, source, target, len(network.output_bias))
        return Inputs(*send(network.output_bias.device, source, previous, target, *scored))

    def _loss(self, network: Seq2Seq, examples: Examples, batch: Integers) -> tuple[Tensor, int]:
        given = self.inputs(network, examples, batch)
        if network.training and self.teacher_forcing < 1:
            with torch.no_grad():
                guesses = given.pieces[given.logits(network).argmax(-1)].view_as(given.target)
            guessed = torch.rand(guesses.shape, device=guesses.device) >= self.teacher_forcing
            read = torch.where(guessed, guesses, given.target)
            given = given._replace(previous=torch.cat([given.previous[:, :1], read[:, :-1]], dim=1))
        loss = _SmoothedLoss.apply(given.logits(network), given.labels.flatten(), given.target.flatten() != PAD)
        return loss, int(examples.lengths[batch, 1].sum())


def scored_pieces(
    own: Integers, source: Integers, target: Integers, size: int, count: int = 0
) -> tuple[Integers, Integers]:
    """The pieces to score out of `size`, and the target's places among them. They are `count`, if that is given.

    Only those that a search could choose are needed, which halves the output layer.
    """
    need = np.zeros(size, np.int8)
    for rank, ids in enumerate((source.ravel()[:_RIVALS], own, target), 1):
        need[ids] = rank
    count = int(max(count or np.count_nonzero(need), np.count_nonzero(need == 3)))
    scored = np.argsort(-need, kind="stable")[: count + -count % 256]  # Few shapes: each needs its own kernel.
    columns = np.zeros(size, np.int64)
    columns[scored] = np.arange(len(scored))
    return scored, columns[target]


class _SmoothedLoss(torch.autograd.Function):
    """Summed cross-entropy with label smoothing, over the `real` rows of (rows, pieces).

    The logits are a step's largest tensor. This way they are never copied, nor widened to fp32.
    """

    @staticmethod
    def forward(context: Any, logits: Tensor, labels: Tensor, real: Tensor) -> Tensor:
        scores = logits.log_softmax(-1)
        right = scores[torch.arange(len(labels), device=labels.device), labels].float()
        mean = scores @ scores.new_full(scores.shape[1:], 1 / scores.shape[1])
        context.save_for_backward(scores, right, labels, real)
        return -(((1 - SMOOTHING) * right + SMOOTHING * mean) * real).sum()

    @staticmethod
    def backward(context: Any, outer: Tensor) -> tuple[Tensor, None, None]:
        scores, right, labels, real = context.saved_tensors
        floor = SMOOTHING / scores.shape[1]
        gradient = scores.exp_().sub_(floor)
        rows = torch.arange(len(labels), device=labels.device)
        gradient[rows, labels] = (right.exp() - floor - (1 - SMOOTHING)).to(scores.dtype)
        return gradient.mul_((real * outer)[:, None].to(scores.dtype)), None, None
