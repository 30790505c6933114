"""Static int8 quantisation. Fixed scales keep a sentence's result apart from its neighbours in the batch."""

from collections import defaultdict
from collections.abc import Iterable
from typing import Any, NamedTuple

import numpy as np
import torch
from numpy.typing import NDArray
from torch import Tensor, nn
from torch.nn import functional as F
from torch.overrides import TorchFunctionMode

from model.networks.seq2seq import Seq2Seq

OUTPUT = "output"  # The name of the output layer's range. The others go by the names of their weights.
Ranges = dict[str, NDArray[np.float32]]
"""The least and the greatest input of each linear layer, (2, features)."""
_ALIKE = 2  # Rows share a scale, which is far quicker, if that costs a typical one less than a bit.


class _Watcher(TorchFunctionMode):
    def __init__(self, network: nn.Module) -> None:
        self.names = {parameter: name for name, parameter in network.named_parameters()}
        self.extremes: defaultdict[str, list[Tensor]] = defaultdict(list)

    def __torch_function__(self, function: Any, types: Any, args: Any = (), kwargs: Any = None) -> Any:
        if function is F.linear:
            self.extremes[self.names.get(args[1], OUTPUT)].append(torch.stack(args[0].flatten(0, -2).aminmax(dim=0)))
        return function(*args, **(kwargs or {}))


@torch.no_grad()
def calibrate(network: Seq2Seq, batches: Iterable[tuple[Tensor, Tensor]]) -> Ranges:
    """Watch the teacher-forced pass over some (source, previous) batches."""
    with _Watcher(network.eval()) as watcher:
        for source, previous in batches:
            network.logits(network(source, previous), previous[0])
    seen = {name: torch.cat(extremes).float().cpu() for name, extremes in watcher.extremes.items()}
    return {name: torch.stack(extremes.aminmax(dim=0)).numpy() for name, extremes in seen.items()}


def input_scale(extremes: NDArray[np.float32]) -> tuple[np.float32, np.uint8]:
    """The step and the zero point that spread a range over 0 to 255."""
    low, high = min(np.quantile(extremes[0], 0.01), 0), max(np.quantile(extremes[1], 0.99), 1e-6)
    return np.float32((high - low) / 255), np.uint8(round(-low / (high - low) * 255))


class Layer(NamedTuple):
    """A linear layer is (inputs @ weight.T) * scale + bias."""

    weight: NDArray[np.int8]
    scale: NDArray[np.float32]  # One for each row of the weights, or one for all.
    bias: NDArray[np.float32]


def quantise(weight: Tensor, bias: Tensor, extremes: NDArray[np.float32] | None, shared: bool = True) -> Layer:
    """With the `extremes` of its inputs, the layer reads their integers. Its rows may have a `shared` scale.

    Past ±64, the sums of processors without VNNI would overflow.
    """
    scales = weight.detach().abs().amax(1).clamp(min=1e-8) / 64
    if shared and scales.max() < _ALIKE * scales.square().mean().sqrt():
        scales = scales.max()
    integers = (weight.detach() / scales[..., None]).round()
    if extremes is not None:
        step, zero = input_scale(extremes)
        scales = scales * float(step)
        bias = bias - float(zero) * integers.sum(1) * scales
    return Layer(integers.to(torch.int8).numpy(), scales.numpy(), bias.detach().numpy())
