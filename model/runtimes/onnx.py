"""Runs the Transformer as int8 in ONNX Runtime. Once its graphs are cached, this needs no PyTorch."""

from functools import cache, partial

import numpy as np

from model.checkpoint import Checkpoint
from model.runtimes.cache import cached_session
from model.runtimes.runtime import POSITIONS, Choices, Decoding, Integers, Layout, layout, pooled

_POSITIONS = np.arange(POSITIONS)
_POSITION = list(_POSITIONS[:, None])


class OnnxRuntime:
    name = "cpu (ONNX Runtime, int8)"
    batch = 768  # Larger batches spill out of the processor's cache, and pool more of the shortlists.

    def __init__(self, checkpoint: Checkpoint) -> None:
        network = cache(checkpoint.network)

        def graph(name: str) -> bytes:
            from model.runtimes.export import export

            return export(network(), checkpoint.ranges, name)

        sessions = [cached_session(checkpoint.folder, n, partial(graph, n)) for n in ("encode", "step", "alone")]
        self.encoded, self.stepped = ([output.name for output in session.get_outputs()] for session in sessions[:2])
        # The public `run` only adds checks, which cost a twentieth of a step.
        self.encoder, self.step, self.step_alone = (session._sess.run for session in sessions)
        self.cache = [name for name in self.encoded if name.startswith("cache")]
        self.memory = ["columns"] + [name for name in self.encoded if name.startswith("memory")]

    def encode(self, source: Integers, candidates: Integers, count: int, steps: int) -> Decoding:
        pieces, columns = pooled(candidates) if len(source) > 1 else (candidates[0], None)
        inputs = {"source": source, "positions": _POSITIONS[: source.shape[1]], "pieces": pieces}
        inputs = dict(zip(self.encoded, self.encoder(self.encoded, inputs, None), strict=True))
        inputs |= {"pieces": pieces, "count": np.array([count])}
        if columns is not None:
            inputs |= layout(list(range(len(source))), len(source))._asdict() | {"columns": columns}
        return _Decoding(self, inputs, columns is None)


class _Decoding:
    """One sentence `alone` has a graph of its own, which is spared the sorting of rows into sentences."""

    def __init__(self, runtime: OnnxRuntime, inputs: dict[str, np.ndarray], alone: bool) -> None:
        self.runtime, self.inputs, self.alone, self.positions = runtime, inputs, alone, iter(_POSITION)
        self.run = runtime.step_alone if alone else runtime.step

    def step(self, previous: list[int]) -> Choices:
        inputs, runtime = self.inputs, self.runtime
        inputs["previous"], inputs["position"] = np.array(previous)[:, None], next(self.positions)
        best, pieces, scores, attention, *cache = self.run(runtime.stepped, inputs, None)
        inputs.update(zip(runtime.cache, cache, strict=True))
        return Choices(best.tolist(), pieces.tolist(), scores, attention.swapaxes(0, 2) if self.alone else attention)

    def reorder(self, parents: list[int], sentences: list[int]) -> None:
        inputs, rows = self.inputs, np.array(parents)
        for name in self.runtime.cache:
            inputs[name] = inputs[name].take(rows, axis=0)
        if not self.alone:
            inputs.update(zip(Layout._fields, layout(sentences, len(inputs["columns"])), strict=True))

    def keep(self, sentences: Integers) -> None:
        for name in self.runtime.memory:
            self.inputs[name] = self.inputs[name].take(sentences, axis=0)
