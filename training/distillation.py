"""Sequence-level distillation (Kim and Rush): a small network learns from a larger one's translations.

Those are more regular than people's, and they fit their source even where the corpus is badly aligned.
"""

import multiprocessing
from dataclasses import dataclass, replace
from functools import cached_property
from itertools import pairwise
from pathlib import Path

import numpy as np
import torch
from tqdm import tqdm

from model.checkpoint import Checkpoint
from model.engine import Engine
from model.runtimes.runtime import Integers
from model.search import Query, Settings, search
from model.shortlist import Shortlist
from model.translator import engines_of
from model.vocabulary import END
from training.examples import Examples
from training.processes import in_processes

BATCH = {"cpu": 4096, "cuda": 65_536}  # Source positions.
_ROW = 10  # The positions that take as much memory as one more sentence does.
_GPU_MEMORY = 7 * 2**30  # For each process. The search is in Python, so one alone would leave the GPU idle.


@dataclass(frozen=True)
class Teacher:
    folder: Path
    device: str
    beam_size: int

    def taught(self, examples: Examples) -> Examples:
        """Each source with the teacher's translation, and with its own, weighted by how far the two agree."""
        order = np.lexsort((examples.lengths[:, 0], examples.into))
        parts = np.cumsum(examples.lengths[order, 0] + _ROW) // BATCH[self.device] * 2 + examples.into[order]
        edges = [0, *(np.flatnonzero(np.diff(parts)) + 1), len(order)]
        jobs = [examples.only(order[start:end]) for start, end in pairwise(edges)]
        taught = in_processes(replace(self)._taught, jobs, self._processes())  # The copy has no engines to pickle.
        return Examples.of(list(tqdm(taught, "Distilling", len(jobs), leave=False, mininterval=1)))

    def _processes(self) -> int:
        return max(1, torch.cuda.mem_get_info()[1] // _GPU_MEMORY) if self.device == "cuda" else 16

    def _taught(self, batch: Examples) -> Examples:
        engine, everyone = self._engines[batch.into[0]], np.arange(len(batch))
        sources, references = (_rows(batch.joined(everyone, side), batch.lengths[:, side]) for side in (0, 1))
        shortlist, queries = self._shortlists[engine.into], list(map(Query, sources))
        found = search(engine.runtime, shortlist, engine.into, queries, Settings(self.beam_size))
        targets = [[*results[0].ids, END] for results in found]
        weights = batch.weights * np.square(list(map(agreement, targets, references)))
        lengths = np.array(list(map(len, targets)))
        starts = len(batch.ids) + np.cumsum(lengths) - lengths
        return Examples(
            np.concatenate([batch.ids, np.array([id_ for target in targets for id_ in target], np.int32)]),
            np.vstack([np.column_stack([batch.starts[:, 0], starts]), batch.starts]),
            np.vstack([np.column_stack([batch.lengths[:, 0], lengths]), batch.lengths]),
            np.tile(batch.into, 2),
            np.concatenate([batch.weights, weights]),
        )

    @cached_property
    def _shortlists(self) -> dict[int, Shortlist]:
        """With no link left out, since the student would lose for good what a cut took from the teacher."""
        cut = {into: engine.checkpoint.shortlists[into] for into, engine in self._engines.items()}
        return {into: replace(shortlist, odds=np.ones_like(shortlist.odds)) for into, shortlist in cut.items()}

    @cached_property
    def _engines(self) -> dict[int, Engine]:
        if self.device == "cuda" and multiprocessing.parent_process():  # Or each would hoard what it has freed.
            torch.cuda.set_per_process_memory_fraction(0.88 / self._processes())
        return {engine.into: engine for engine in engines_of(Checkpoint.read(self.folder), self.device)}


def agreement(first: list[int], second: list[int]) -> float:
    """The share of their distinct pieces that two translations have in common."""
    ours, theirs = set(first), set(second)
    return 2 * len(ours & theirs) / (len(ours) + len(theirs))


def _rows(ids: np.ndarray, lengths: Integers) -> list[list[int]]:
    flat = ids.tolist()
    return [flat[start:end] for start, end in pairwise([0, *np.cumsum(lengths).tolist()])]
