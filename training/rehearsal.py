"""Against forgetting: a model that is fine-tuned is held to its old predictions on sentences that it makes up."""

from dataclasses import dataclass

import numpy as np
import torch
from torch import Tensor

from model.checkpoint import Checkpoint
from model.networks.seq2seq import Seq2Seq
from model.runtimes.runtime import Integers
from model.text.languages import Language
from model.translator import Options, Translator, engines_of
from model.vocabulary import PAD
from training.examples import Examples
from training.preparation import Weighted
from training.translation import TranslationTask

_ROUND_TRIPS = 2
_SPELLS = 3  # An epoch rehearses one in so many of the made-up pairs.


@dataclass(frozen=True)
class Rehearsal:
    """A task with batches of `examples` among its own. Those have their indices inverted."""

    task: TranslationTask
    examples: Examples
    old: Seq2Seq
    unit: str = "tokens"

    def batches(self, generator: np.random.Generator) -> list[Integers]:
        both = self.task.batches(generator) + [~batch for batch in self.examples.batches(self.task.batch, generator)]
        return [both[index] for index in generator.permutation(len(both))]

    def loss(self, network: Seq2Seq, batch: Integers) -> tuple[Tensor, int]:
        """The made-up pairs are often odd, so the target is the old network's whole distribution and not their text."""
        if batch[0] >= 0:
            return self.task.loss(network, batch)
        given = self.task.inputs(network, self.examples, ~batch)
        with torch.no_grad():
            wanted = given.logits(self.old).softmax(-1).mul_((given.target != PAD).view(-1, 1))
        loss = -(given.logits(network).log_softmax(-1) * wanted).sum(1).float().sum()
        return loss, int(self.examples.lengths[~batch, 1].sum())

    def dev_loss(self, network: Seq2Seq) -> float:
        return self.task.dev_loss(network)


def affordable(count: int, minutes: float | None) -> int:
    """So many pairs, or as many as a slow core makes in about a sixth of the run."""
    return min(count, max(100, round(600 * minutes))) if minutes else count


def rehearsal_pairs(checkpoint: Checkpoint, each_epoch: int, device: str, seed: int) -> Weighted:
    """A few random words, translated there and back, settle into a sentence such as the model was trained on."""
    translator, generator = Translator(engines_of(checkpoint, device)), np.random.default_rng(seed)
    first, second = (Language(code, converted=False) for code in checkpoint.languages)
    # A vocabulary lists its commonest pieces first, and Zipf's law says how often each comes.
    words = [
        text
        for id_ in checkpoint.shortlists[1].pieces
        if (text := checkpoint.vocabulary.text(int(id_))).strip().isalpha()
    ]
    odds = 1 / np.arange(10, len(words) + 10)
    drawn = generator.choice(len(words), (each_epoch * _SPELLS, 10), p=odds / odds.sum())
    seconds = [
        "".join(words[index] for index in row[: generator.integers(3, 11)]) + "....?"[n % 5]
        for n, row in enumerate(drawn)
    ]
    for _ in range(_ROUND_TRIPS):
        firsts = translator.translate(seconds, Options(second, first, 1))
        seconds = translator.translate(firsts, Options(first, second, 1))
    return [(pair, (1 / _SPELLS,) * 2) for pair in zip(firsts, seconds, strict=True)]
