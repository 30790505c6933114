"""Runs any network in PyTorch: in half precision on CUDA, and in fp32 on a CPU."""

import numpy as np
import torch
from torch import Tensor

from model.networks.seq2seq import HIDDEN, Seq2Seq
from model.runtimes.runtime import Choices, Decoding, Integers, Rows
from model.vocabulary import PAD


class TorchRuntime:
    def __init__(self, network: Seq2Seq, device: str) -> None:
        on_gpu = device == "cuda"
        self.name = f"{device} (PyTorch, {'fp16' if on_gpu else 'fp32'})"
        self.batch = 32_768 if on_gpu else 2048
        self.network = network.to(device, torch.half if on_gpu else torch.float).eval()
        self.device = network.output_bias.device  # With its index, which other threads would not assume.

    def encode(self, source: Integers, pieces: Integers, columns: Integers, count: int, steps: int) -> Decoding:
        return _Decoding(self, source, pieces, columns, count)


@torch.inference_mode()
def output_layer(network: Seq2Seq, pieces: Tensor) -> list[Tensor]:
    weight, bias = network.output_layer(pieces)
    return [weight, bias.masked_fill(pieces == PAD, HIDDEN)]


def send(device: torch.device, *arrays: Integers) -> list[Tensor]:
    """To the device, in one copy that does not wait for the work queued there."""
    joined = torch.from_numpy(np.concatenate(arrays, axis=None))
    if device.type == "cuda":
        joined = joined.pin_memory().to(device, non_blocking=True)
    return [part.view(a.shape) for part, a in zip(joined.split([a.size for a in arrays]), arrays, strict=True)]


class _Decoding:
    @torch.inference_mode()
    def __init__(
        self, runtime: TorchRuntime, source: Integers, pieces: Integers, columns: Integers, count: int
    ) -> None:
        self.runtime, self.count = runtime, torch.tensor(count)
        ids, positions, self.pieces, self.columns = send(
            runtime.device, source, np.arange(source.shape[1]), pieces, columns
        )
        self.memory, self.cache = runtime.network.encode(ids, positions)
        self.output = output_layer(runtime.network, self.pieces)

    @torch.inference_mode()
    def step(self, rows: Rows[Integers]) -> Choices:
        best, pieces, scores, attention, *self.cache = self.runtime.network.choose(
            self.memory,
            self.cache,
            self.output,
            self.pieces,
            self.columns,
            Rows(*send(self.runtime.device, *rows)),
            self.count,
        )
        return Choices(best.tolist(), pieces.tolist(), scores, attention)

    @torch.inference_mode()
    def keep(self, sentences: Integers) -> None:
        (kept,) = send(self.runtime.device, sentences)
        self.columns, *self.memory = (tensor[kept] for tensor in (self.columns, *self.memory))
