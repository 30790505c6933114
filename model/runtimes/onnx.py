"""Runs the Transformer as int8 in ONNX Runtime. Once its graphs are cached, this needs no PyTorch."""

from collections.abc import Iterator
from functools import cached_property, partial
from weakref import WeakSet

import numpy as np
import safetensors.numpy

from model.checkpoint import Checkpoint
from model.folder import WEIGHTS
from model.runtimes.cache import cached_graph
from model.runtimes.runtime import POSITIONS, Choices, Decoding, Integers, Layout, layout
from model.runtimes.session import Session

_POSITIONS = np.arange(POSITIONS)
_POSITION = list(_POSITIONS[:, None])
_NONE = np.zeros((0, 0), np.int64)
_CALL = 4  # Positions that cost as much as one more call of the encoder.
_LONG = 16  # Pieces. A lone sentence of more gains from a second thread in the encoder. No decoder's step does.


class Encoder:
    """What the directions of a model share."""

    def __init__(self, checkpoint: Checkpoint, threads: int = 1) -> None:
        self.checkpoint = checkpoint
        self.embeddings = safetensors.numpy.load(checkpoint.folder.files[WEIGHTS])["embedding.weight"]
        self._graph, self._threads = cached_graph(checkpoint.folder, "encode", self._export), threads
        self.narrow = Session(self._graph)
        self.running: WeakSet[_Decoding] = WeakSet()

    @cached_property
    def wide(self) -> Session:
        return Session(self._graph, threads=2) if self._threads > 1 else self.narrow

    def _export(self) -> bytes:
        from model.runtimes.export import export_encoder

        return export_encoder(self.checkpoint.network(), self.checkpoint.ranges)


class OnnxRuntime:
    """For one direction, since the weights of the pieces that it always offers are packed once and for all."""

    name = "cpu (ONNX Runtime, int8)"
    batch = 1152  # Larger batches spill out of the processor's cache.

    def __init__(self, encoder: Encoder, into: int) -> None:
        checkpoint = encoder.checkpoint
        self.encoder, self.common = encoder, checkpoint.shortlists[into].always

        def export(alone: bool) -> bytes:
            from model.runtimes.export import export_step

            return export_step(checkpoint.network(), checkpoint.ranges, self.common, alone)

        self.step, self.step_alone = (
            Session(cached_graph(checkpoint.folder, f"step {into} {alone}", partial(export, alone)), planned=alone)
            for alone in (False, True)
        )
        encoded = encoder.narrow.outputs
        self.cache = [name for name in encoded if name.startswith("cache")]
        self.memory = ["candidates"] + [name for name in encoded if name.startswith(("memory", "own"))]

    def encode(self, source: Integers, candidates: Integers, count: int, steps: int) -> Decoding:
        encoder, length, alone = self.encoder, source.shape[1], len(source) == 1
        session = encoder.wide if alone and length > _LONG and not encoder.running else encoder.narrow
        encoder.running.add(decoding := _Decoding(self, alone))
        parts: list[list[np.ndarray]] = []
        inputs = {"embeddings": encoder.embeddings, "candidates": candidates, "own": candidates[:, len(self.common) :]}
        for rows, longest in [(slice(1), length)] if alone else _alike(np.count_nonzero(source, axis=1).tolist()):
            # Attention's kernels sum in fours. In whole fours, more padding cannot change their rounding.
            spare = np.array([0, length - longest + -length % 4])
            inputs.update(source=source[rows, :longest], positions=_POSITIONS[:longest], spare=spare)
            parts.append(session.run(inputs))
            inputs.update(candidates=_NONE, own=_NONE)  # The first run has gathered the whole batch's.
        state = decoding.inputs
        for name, arrays in zip(session.outputs, zip(*parts, strict=True), strict=True):
            is_split = len(arrays) > 1 and name.startswith(("memory", "cache"))
            state[name] = np.concatenate(arrays) if is_split else arrays[0]
        state.update(embeddings=encoder.embeddings, candidates=candidates, count=np.array([count]))
        if alone:
            state.update(candidates=candidates[0], own_weights=state["own_weights"][0, 0])
        decoding.arrange(list(range(len(source))))
        return decoding


def _alike(lengths: list[int]) -> Iterator[tuple[slice, int]]:
    """Runs of sentences of much the same length, and the longest of each. The encoder pays in full for padding."""
    start = 0
    for end in range(1, len(lengths) + 1):
        run = lengths[start : end + 1]
        if end == len(lengths) or len(run) * max(run) - sum(run) > _CALL:
            yield slice(start, end), max(lengths[start:end])
            start = end


class _Decoding:
    """One sentence `alone` has a graph that is spared the sorting of rows into sentences."""

    def __init__(self, runtime: OnnxRuntime, alone: bool) -> None:
        self.runtime, self.alone, self.positions = runtime, alone, iter(_POSITION)
        self.run = (runtime.step_alone if alone else runtime.step).run
        self.inputs: dict[str, np.ndarray] = {}

    def step(self, previous: list[int]) -> Choices:
        inputs, runtime = self.inputs, self.runtime
        inputs["previous"], inputs["position"] = np.array(previous)[:, None], next(self.positions)
        best, pieces, scores, attention, *cache = self.run(inputs)
        inputs.update(zip(runtime.cache, cache, strict=True))
        return Choices(best.tolist(), pieces.tolist(), scores, attention.swapaxes(0, 2) if self.alone else attention)

    def reorder(self, parents: list[int], sentences: list[int]) -> None:
        self._take(self.runtime.cache, np.array(parents))
        self.arrange(sentences)

    def keep(self, sentences: Integers) -> None:
        self._take(self.runtime.memory, sentences)

    def arrange(self, sentences: list[int]) -> None:
        if not self.alone:
            self.inputs.update(zip(Layout._fields, layout(sentences, len(self.inputs["candidates"])), strict=True))

    def _take(self, names: list[str], rows: Integers) -> None:
        for name in names:
            self.inputs[name] = self.inputs[name].take(rows, axis=0)
