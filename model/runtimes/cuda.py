"""Runs the Transformer's small batches as CUDA graphs, since launching their kernels takes longer than running them.

A graph has fixed shapes and addresses, so a batch is padded into a frame of the next size up.
"""

import threading
from collections.abc import Callable
from typing import Any

import numpy as np
import torch
from torch import Tensor

from model.networks.seq2seq import HIDDEN, Output, Seq2Seq, Step
from model.runtimes.pytorch import TorchRuntime, output_layer
from model.runtimes.runtime import Choices, Decoding, Integers, Layout, layout
from model.vocabulary import PAD

SENTENCES = (1, 8, 64)
LENGTHS = (16, 32, 64, 128)
LARGEST = 64 * 5 * 64  # Rows times length.
MOST = 64  # Frames.
# None is ever freed: graphs share cuBLAS's workspace, and freeing one may take that from the others.
_frames: list["_Frame"] = []
_graphs = threading.Lock()  # All graphs share the random generator's state, which a capture takes over.


class GraphRuntime(TorchRuntime):
    def __init__(self, network: Seq2Seq, device: str) -> None:
        super().__init__(network, device)
        self.output = output_layer(self.network, torch.arange(len(network.output_bias), device=self.device))
        self._own = threading.local()

    def encode(self, source: Integers, candidates: Integers, count: int, steps: int) -> Decoding:
        sentences = next((size for size in SENTENCES if size >= len(source)), None)
        length = next((size for size in LENGTHS if size >= source.shape[1] and _room(size) >= steps), None)
        if not sentences or not length or sentences * count * length > LARGEST:
            return super().encode(source, candidates, count, steps)
        own = vars(self._own).setdefault("frames", {})
        if (key := (sentences, length, max(2048, 1 << candidates.shape[1].bit_length()), count)) not in own:
            if len(_frames) >= MOST:
                return super().encode(source, candidates, count, steps)
            own[key] = _Frame(self, *key)
            _frames.append(own[key])
        frame: _Frame = own[key]
        frame.begin(source, candidates)
        return frame


def _room(length: int) -> int:
    """The steps that a frame for sources of this length can take."""
    return 3 * length


class _Frame:
    """The cache slides left at each step, and a mask hides what has not been written yet."""

    @torch.inference_mode()
    def __init__(self, runtime: GraphRuntime, sentences: int, length: int, columns: int, count: int) -> None:
        self.runtime, self.count, rows = runtime, torch.tensor(count), sentences * count
        self.batch = _Staged(runtime.device, (sentences, length), (sentences, columns))
        self.rows = _Staged(runtime.device, (rows, 1), (1,), (rows,), (rows,), (sentences, count), (rows,))
        self.previous, self.position, self.parents, *self.layout = self.rows.here
        self.times = torch.arange(_room(length) + 1, device=runtime.device)
        self.memory, empty = runtime.network.encode(self.batch.there[0], self.times[:length])
        self.cache = [past.new_zeros((rows, past.shape[1], _room(length), past.shape[3])) for past in empty]
        self.chosen = [
            torch.zeros((rows, count), dtype=kind, pin_memory=runtime.device.type == "cuda")
            for kind in (torch.float, torch.long)
        ]
        self._encode, _ = _recorded(self._encode_once, runtime.device)
        self._step, (self.scores, self.attention) = _recorded(self._step_once, runtime.device)

    def begin(self, source: Integers, candidates: Integers) -> None:
        for padded, given in zip(self.batch.here, (source, candidates), strict=True):
            padded.fill(PAD)
            padded[: len(given), : given.shape[1]] = given
        self.position[0], first = 0, list(range(len(source)))
        self._encode()
        self.reorder(first, first)

    def step(self, previous: list[int]) -> Choices:
        self.previous[: len(previous), 0] = previous
        self._step()
        if self.runtime.device.type == "cuda":
            torch.cuda.current_stream(self.runtime.device).synchronize()
        self.position += 1
        self.parents[:] = np.arange(len(self.parents))
        best, pieces = (chosen.numpy()[: len(previous)].tolist() for chosen in self.chosen)
        return Choices(best, pieces, self.scores, self.attention)

    def reorder(self, parents: list[int], sentences: list[int]) -> None:
        places = layout(sentences, *self.layout[1].shape)
        for padded, given in zip((self.parents, *self.layout), (np.array(parents), *places), strict=True):
            padded[: len(given)] = given

    @torch.inference_mode()
    def keep(self, sentences: Integers) -> None:
        kept = torch.from_numpy(sentences).to(self.runtime.device)
        for tensor in (self.batch.there[1], *self.memory):
            tensor[: len(kept)] = tensor[kept]

    def _encode_once(self) -> list[Tensor]:
        source, _ = self.batch.send()
        torch._foreach_copy_(self.memory, self.runtime.network.encode(source, self.times[: source.shape[1]])[0])
        torch._foreach_zero_(self.cache)
        return []

    def _step_once(self) -> list[Tensor]:
        runtime, (previous, position, parents, *places) = self.runtime, self.rows.send()
        unwritten = ((self.times + position < len(self.times) - 1) * HIDDEN).to(self.cache[0].dtype)
        best, pieces, scores, attention, *cache = runtime.network.choose(
            self.memory,
            [past[parents] for past in self.cache],
            Step(previous, position, Layout(*places), unwritten),
            Output(*runtime.output, self.batch.there[1], self.batch.there[1], self.count),
        )
        for kept, new in zip([*self.cache, *self.chosen], [*(c[:, :, 1:] for c in cache), best, pieces], strict=True):
            kept.copy_(new, non_blocking=True)
        return [scores, attention]


class _Staged:
    """Arrays of integers `here`, and their copies `there` on the device, which one transfer fills."""

    def __init__(self, device: torch.device, *shapes: tuple[int, ...]) -> None:
        sizes = [int(np.prod(shape)) for shape in shapes]
        self._host = torch.zeros(sum(sizes), dtype=torch.long, pin_memory=device.type == "cuda")
        self._device = self._host.to(device, copy=True)
        self.here = [part.view(shape).numpy() for part, shape in zip(self._host.split(sizes), shapes, strict=True)]
        self.there = [part.view(shape) for part, shape in zip(self._device.split(sizes), shapes, strict=True)]

    def send(self) -> list[Tensor]:
        self._device.copy_(self._host, non_blocking=True)
        return self.there


def _recorded(work: Callable[[], list[Tensor]], device: torch.device) -> tuple[Callable[[], Any], list[Tensor]]:
    """A call that does the work again, and the tensors in which it leaves its results. A CPU has no graphs."""
    results = work()  # Libraries set themselves up on first use, which a graph must not record.
    if device.type != "cuda":
        again = torch.inference_mode()(lambda: [old.copy_(new) for old, new in zip(results, work(), strict=True)])
        return again, results
    graph = torch.cuda.CUDAGraph()
    with _graphs, torch.cuda.graph(graph, capture_error_mode="thread_local"):  # Other threads go on meanwhile.
        results = work()

    def replay() -> None:
        with _graphs, torch.inference_mode():
            graph.replay()

    return replay, results
