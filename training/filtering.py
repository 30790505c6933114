"""Finds the pairs of a noisy file whose two sides say different things, by the scores of a trained model."""

import sys
from collections.abc import Sequence
from dataclasses import replace

import numpy as np
import torch
from torch.nn import functional as F
from tqdm import tqdm

from model.checkpoint import Checkpoint
from model.runtimes.runtime import POSITIONS
from model.text.parallel import Pair
from model.vocabulary import PAD
from training.examples import Tokeniser
from training.optimiser import fast_type
from training.translation import TranslationTask

_BATCH = {"cpu": 1536, "cuda": 32_768}  # Positions.


def worst_pairs(judge: Checkpoint, pairs: Sequence[Pair], share: float, device: torch.device) -> list[int]:
    """The indices of that share of the pairs."""
    return np.argsort(-_misfits(judge, pairs, device), kind="stable")[: int(share * len(pairs))].tolist()


@torch.no_grad()
def _misfits(judge: Checkpoint, pairs: Sequence[Pair], device: torch.device) -> np.ndarray:
    """Each target's loss, over what the rarity of its pieces alone would cost.

    By the loss itself, a faithful pair with rare words would look as bad as a loose one.
    """
    into = max(judge.shortlists)
    tokeniser = Tokeniser(judge.vocabulary, judge.languages, sys.maxsize)
    examples = tokeniser.plain([(pair, (1.0 - into, float(into))) for pair in pairs])
    examples = replace(examples, weights=examples.weights * (examples.lengths.max(axis=1) <= POSITIONS))
    counts = np.bincount(examples.joined(np.arange(len(examples)), 1), minlength=len(judge.vocabulary)) + 1
    rarity = -np.log(counts / counts.sum())
    rarity[PAD] = 0
    network = judge.network().to(device, fast_type(device)).eval()
    task = TranslationTask(examples, examples, judge.shortlists, _BATCH[device.type])
    misfits = np.zeros(len(pairs))
    for batch in tqdm(task.batches(np.random.default_rng(0)), "Filtering", leave=False, mininterval=1):
        given = task.inputs(network, examples, batch)
        losses = F.cross_entropy(given.logits(network), given.labels.flatten(), reduction="none")
        summed = (losses.view_as(given.target).float() * (given.target != PAD)).sum(1)
        misfits[batch] = summed.cpu().numpy() / rarity[examples.padded(batch, 1)].sum(axis=1)
    return misfits
