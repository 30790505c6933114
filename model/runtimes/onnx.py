"""Runs the Transformer as int8 in ONNX Runtime. Once its graphs are cached, this needs no PyTorch."""

from functools import cache

import numpy as np

from model.checkpoint import Checkpoint
from model.runtimes.cache import cached_session
from model.runtimes.runtime import Choices, Integers, Rows


class OnnxRuntime:
    name = "cpu (ONNX Runtime, int8)"
    batch = 2048

    def __init__(self, checkpoint: Checkpoint) -> None:
        @cache
        def graphs() -> tuple[bytes, bytes]:
            from model.runtimes.export import export

            return export(checkpoint.network(), checkpoint.ranges)

        self.encoder = cached_session(checkpoint.folder, "encode", lambda: graphs()[0])
        self.decoder = cached_session(checkpoint.folder, "step", lambda: graphs()[1])
        self.encoded = [output.name for output in self.encoder.get_outputs()]
        self.stepped = [output.name for output in self.decoder.get_outputs()]
        self.step = self.decoder._sess.run  # The public `run` only adds checks, which cost a twentieth of a step.
        self.cache = [name for name in self.encoded if name.startswith("cache")]
        self.memory = ["columns"] + [name for name in self.encoded if name.startswith("memory")]

    def encode(self, source: Integers, pieces: Integers, columns: Integers, count: int, steps: int) -> "_Decoding":
        encoded = self.encoder.run(
            self.encoded, {"source": source, "positions": np.arange(source.shape[1]), "pieces": pieces}
        )
        return _Decoding(
            self, dict(zip(self.encoded, encoded, strict=True), pieces=pieces, columns=columns, count=np.array([count]))
        )


class _Decoding:
    def __init__(self, runtime: OnnxRuntime, inputs: dict[str, np.ndarray]) -> None:
        self.runtime, self.inputs = runtime, inputs

    def step(self, rows: Rows[Integers]) -> Choices:
        self.inputs.update(zip(rows._fields, rows, strict=True))
        best, pieces, scores, attention, *cache = self.runtime.step(self.runtime.stepped, self.inputs, None)
        self.inputs.update(zip(self.runtime.cache, cache, strict=True))
        return Choices(best.tolist(), pieces.tolist(), scores, attention)

    def keep(self, sentences: Integers) -> None:
        for name in self.runtime.memory:
            self.inputs[name] = self.inputs[name][sentences]
