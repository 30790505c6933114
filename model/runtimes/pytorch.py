"""Runs any network in PyTorch: in half precision on CUDA, and in fp32 on a CPU."""

import numpy as np
import torch
from torch import Tensor

from model.networks.seq2seq import HIDDEN, Output, Seq2Seq, Step
from model.runtimes.runtime import Choices, Decoding, Integers, Layout, layout
from model.vocabulary import PAD


class TorchRuntime:
    def __init__(self, network: Seq2Seq, device: str) -> None:
        on_gpu = device == "cuda"
        self.name = f"{device} (PyTorch, {'fp16' if on_gpu else 'fp32'})"
        self.batch = 32_768 if on_gpu else 2048
        self.network = network.to(device, torch.half if on_gpu else torch.float).eval()
        self.device = network.output_bias.device  # With its index, which other threads would not assume.

    def encode(self, source: Integers, candidates: Integers, count: int, steps: int) -> Decoding:
        return _Decoding(self, source, candidates, count)


@torch.inference_mode()
def output_layer(network: Seq2Seq, pieces: Tensor) -> tuple[Tensor, Tensor]:
    weight, bias = network.output_layer(pieces)
    return weight, bias.masked_fill(pieces == PAD, HIDDEN)


def pooled(candidates: Integers) -> tuple[Integers, Integers]:
    """The pieces that any sentence may use, and each sentence's as (sentence, column) indices into them."""
    places = np.zeros(candidates.max() + 1, np.int64)
    places[candidates] = 1
    pieces = places.nonzero()[0]
    places[pieces] = np.arange(len(pieces))
    return pieces, places.take(candidates)


def send(device: torch.device, *arrays: Integers) -> list[Tensor]:
    """To the device, in one copy that does not wait for the work queued there."""
    joined = torch.from_numpy(np.concatenate(arrays, axis=None))
    if device.type == "cuda":
        joined = joined.pin_memory().to(device, non_blocking=True)
    return [part.view(a.shape) for part, a in zip(joined.split([a.size for a in arrays]), arrays, strict=True)]


class _Decoding:
    @torch.inference_mode()
    def __init__(self, runtime: TorchRuntime, source: Integers, candidates: Integers, count: int) -> None:
        self.network, self.device, self.position = runtime.network, runtime.device, 0
        ids, positions, pieces, self.columns, self.candidates = send(
            self.device, source, np.arange(source.shape[1]), *pooled(candidates), candidates
        )
        self.memory, self.cache = self.network.encode(ids, positions)
        self.layer, self.count = output_layer(self.network, pieces), torch.tensor(count)
        self.layout = Layout(*send(self.device, *layout(list(range(len(source))), len(source))))

    @torch.inference_mode()
    def step(self, previous: list[int]) -> Choices:
        ids, position = send(self.device, np.array(previous)[:, None], np.array([self.position]))
        output = Output(*self.layer, self.columns, self.candidates, self.count)
        best, pieces, scores, attention, *self.cache = self.network.choose(
            self.memory, self.cache, Step(ids, position, self.layout), output
        )
        self.position += 1
        return Choices(best.tolist(), pieces.tolist(), scores, attention)

    @torch.inference_mode()
    def reorder(self, parents: list[int], sentences: list[int]) -> None:
        rows, *places = send(self.device, np.array(parents), *layout(sentences, len(self.columns)))
        self.cache, self.layout = [past[rows] for past in self.cache], Layout(*places)

    @torch.inference_mode()
    def keep(self, sentences: Integers) -> None:
        (kept,) = send(self.device, sentences)
        self.columns, self.candidates, *self.memory = (
            tensor[kept] for tensor in (self.columns, self.candidates, *self.memory)
        )
