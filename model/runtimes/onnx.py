"""Runs the Transformer as int8 in ONNX Runtime. Once its graphs are cached, this needs no PyTorch."""

from collections.abc import Callable
from functools import cache, partial
from typing import Any

import numpy as np

from model.checkpoint import Checkpoint
from model.runtimes.cache import cached_session
from model.runtimes.runtime import POSITIONS, Choices, Decoding, Integers, Layout, layout

_POSITIONS = np.arange(POSITIONS)
_POSITION = list(_POSITIONS[:, None])
# Attention's kernels sum in fours. The memory is padded to whole fours, so more padding cannot change their rounding.
_SPARE = [np.array([0, -length % 4]) for length in range(4)]


class OnnxRuntime:
    name = "cpu (ONNX Runtime, int8)"
    batch = 1152  # Larger batches spill out of the processor's cache, and pool more of the shortlists.

    def __init__(self, checkpoint: Checkpoint) -> None:
        network = cache(checkpoint.network)

        def graph(name: str) -> bytes:
            from model.runtimes.export import export

            return export(network(), checkpoint.ranges, name)

        sessions = [
            cached_session(checkpoint.folder, name, partial(graph, name), planned=name == "alone")
            for name in ("encode", "step", "alone")
        ]
        self.encoded, self.stepped = ([output.name for output in session.get_outputs()] for session in sessions[:2])
        # The public `run` only adds checks, which cost a twentieth of a step.
        self.encoder, self.step, self.step_alone = (session._sess.run for session in sessions)
        self.cache = [name for name in self.encoded if name.startswith("cache")]
        self.memory = ["candidates"] + [name for name in self.encoded if name.startswith(("memory", "own"))]

    def encode(self, source: Integers, candidates: Integers, count: int, steps: int) -> Decoding:
        length, alone = source.shape[1], len(source) == 1
        shared = candidates.shape[1] if alone else np.logical_and.accumulate((candidates == candidates[0]).all(0)).sum()
        inputs = {"source": source, "positions": _POSITIONS[:length], "spare": _SPARE[length % 4]}
        inputs |= {"candidates": candidates, "shared": candidates[0, :shared], "own": candidates[:, shared:]}
        inputs = dict(zip(self.encoded, self.encoder(self.encoded, inputs, None), strict=True))
        inputs |= {"candidates": candidates[0] if alone else candidates, "count": np.array([count])}
        if alone:
            return _Alone(self, self.step_alone, inputs)
        decoding, first = _Batch(self, self.step, inputs), list(range(len(source)))
        decoding.reorder(first, first)
        return decoding


class _Decoding:
    def __init__(self, runtime: OnnxRuntime, run: Callable[..., list[Any]], inputs: dict[str, np.ndarray]) -> None:
        self.runtime, self.run, self.inputs, self.positions = runtime, run, inputs, iter(_POSITION)

    def results(self, previous: list[int]) -> tuple[Any, Any, Any, Any]:
        inputs, runtime = self.inputs, self.runtime
        inputs["previous"], inputs["position"] = np.array(previous)[:, None], next(self.positions)
        best, pieces, scores, attention, *cache = self.run(runtime.stepped, inputs, None)
        inputs.update(zip(runtime.cache, cache, strict=True))
        return best.tolist(), pieces.tolist(), scores, attention

    def keep(self, sentences: Integers) -> None:
        for name in self.runtime.memory:
            self.inputs[name] = self.inputs[name].take(sentences, axis=0)


class _Alone(_Decoding):
    """One sentence's graph is spared the sorting of rows into sentences, and its rows seldom move."""

    def step(self, previous: list[int]) -> Choices:
        best, pieces, scores, attention = self.results(previous)
        return Choices(best, pieces, scores, attention.swapaxes(0, 2))

    def reorder(self, parents: list[int], sentences: list[int]) -> None:
        rows = np.array(parents)
        for name in self.runtime.cache:
            self.inputs[name] = self.inputs[name].take(rows, axis=0)


class _Batch(_Decoding):
    """Its graph moves the rows, since each further call would be another wait for the interpreter's lock."""

    def step(self, previous: list[int]) -> Choices:
        choices = Choices(*self.results(previous))
        self.inputs["parents"] = np.arange(len(previous))
        return choices

    def reorder(self, parents: list[int], sentences: list[int]) -> None:
        places = layout(sentences, len(self.inputs["candidates"]))
        self.inputs.update(zip(Layout._fields, places, strict=True), parents=np.array(parents))
