"""Runs the Transformer as int8 in ONNX Runtime. Once its graphs are cached, this needs no PyTorch."""

from collections.abc import Iterator
from functools import cache, partial
from weakref import WeakSet

import numpy as np
from onnxruntime import InferenceSession

from model.checkpoint import Checkpoint
from model.runtimes.cache import cached_session
from model.runtimes.runtime import POSITIONS, Choices, Decoding, Integers, Layout, layout

_POSITIONS = np.arange(POSITIONS)
_POSITION = list(_POSITIONS[:, None])
_NONE = np.zeros((0, 0), np.int64)
_NO_LAYER = {"candidates": _NONE, "shared": _NONE.ravel(), "own": _NONE}  # The first run gathers the whole batch's.
_CALL = 12  # Positions that cost as much as one more call of the encoder.
_LONG = 16  # Pieces. A lone sentence of more gains from a second thread in the encoder. No decoder's step does.


class OnnxRuntime:
    name = "cpu (ONNX Runtime, int8)"
    batch = 1152  # Larger batches spill out of the processor's cache.

    def __init__(self, checkpoint: Checkpoint, threads: int = 1) -> None:
        network = cache(checkpoint.network)

        def graph(name: str) -> bytes:
            from model.runtimes.export import export

            return export(network(), checkpoint.ranges, name)

        def session(name: str, threads: int = 1) -> InferenceSession:
            return cached_session(checkpoint.folder, name, partial(graph, name), name == "alone", threads)

        sessions = [session(name) for name in ("encode", "step", "alone")]
        sessions.append(session("encode", 2) if threads > 1 else sessions[0])
        self.encoded, self.stepped = ([output.name for output in session.get_outputs()] for session in sessions[:2])
        # The public `run` only adds checks, which cost a twentieth of a step.
        self.encoder, self.step, self.step_alone, self.wide_encoder = (session._sess.run for session in sessions)
        self.cache = [name for name in self.encoded if name.startswith("cache")]
        self.memory = ["candidates"] + [name for name in self.encoded if name.startswith(("memory", "own"))]
        self._running: WeakSet[_Decoding] = WeakSet()

    def encode(self, source: Integers, candidates: Integers, count: int, steps: int) -> Decoding:
        length, alone = source.shape[1], len(source) == 1
        encoder = self.wide_encoder if alone and length > _LONG and not self._running else self.encoder
        self._running.add(decoding := _Decoding(self, alone))
        shared = candidates.shape[1] if alone else np.logical_and.accumulate((candidates == candidates[0]).all(0)).sum()
        parts: list[list[np.ndarray]] = []
        layer = {"candidates": candidates, "shared": candidates[0, :shared], "own": candidates[:, shared:]}
        for rows, longest in [(slice(1), length)] if alone else _alike(np.count_nonzero(source, axis=1).tolist()):
            # Attention's kernels sum in fours. In whole fours, more padding cannot change their rounding.
            spare = np.array([0, length - longest + -length % 4])
            inputs = {"source": source[rows, :longest], "positions": _POSITIONS[:longest], "spare": spare}
            parts.append(encoder(self.encoded, inputs | (_NO_LAYER if parts else layer), None))
        for name, arrays in zip(self.encoded, zip(*parts, strict=True), strict=True):
            is_split = len(arrays) > 1 and name.startswith(("memory", "cache"))
            decoding.inputs[name] = np.concatenate(arrays) if is_split else arrays[0]
        decoding.inputs.update(candidates=candidates[0] if alone else candidates, count=np.array([count]))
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
        self.run = runtime.step_alone if alone else runtime.step
        self.inputs: dict[str, np.ndarray] = {}

    def step(self, previous: list[int]) -> Choices:
        inputs, runtime = self.inputs, self.runtime
        inputs["previous"], inputs["position"] = np.array(previous)[:, None], next(self.positions)
        best, pieces, scores, attention, *cache = self.run(runtime.stepped, inputs, None)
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
